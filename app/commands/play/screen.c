/* The game on the full screen. */
#include "commands/play/session.h"
#include "support/term/full_screen.h"
#include "support/term/layout.h"
#include "support/term/player_card.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_heading(canvas *out, area where, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    const fpl_opening *found = fpl_position_plies(position) > 0 ? last_opening(self->openings, position) : NULL;
    buffer text = {0};
    if (found)
        buffer_printf(&text, "%s%s%s", found->eco, *found->eco ? " " : "", found->name);
    else if (strcmp(fpl_variant_name(variant_of(self)), "standard") != 0)
        buffer_add(&text, fpl_variant_name(variant_of(self)));
    put_text(out, where, effect_pen(&self->prompt.look, EFFECT_FAINT), buffer_text(&text));
    buffer_free(&text);
}

static void put_player(canvas *out, area where, const session *self, const board_view *view, fpl_colour side) {
    clock_text time = clock_text_of(self, side);
    player_card card = {side, shown_name(self, side), time.text,
                        .is_to_move = is_ongoing(self) && side_to_move(self) == side};
    if (card.is_to_move && fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING)
        card.clock = fpl_game_time_left(self->game, side, game_time(self)) < TENTHS_BELOW ? CLOCK_LOW : CLOCK_TICKING;
    char rating[32];
    unsigned elo = rating_of_level(&self->seats, side);
    snprintf(rating, sizeof rating, "(~%u%s)", elo, variant_of(self) == fpl_variant_standard() ? "" : " in chess");
    if (elo > 0) card.detail = rating;
    put_player_card(out, where, &card, view, &self->prompt.look);
}

/* A turn that is too long keeps its last parts. */
static void put_turn(canvas *out, area where, pen with, const char *turn) {
    const char *kept = turn;
    while ((int)strlen(kept) + 2 * (kept != turn) > where.width && strchr(kept + 1, ',')) kept = strchr(kept + 1, ',');
    int dots = kept == turn ? 0 : put_text(out, where, with, "..");
    put_text(out, (area){where.x + dots, where.y, where.width - dots, 1}, with, kept);
}

static void put_moves(canvas *out, area where, session *self) {
    enum { NUMBER_COLUMNS = 5, SHORT_TURN_COLUMNS = 12 };
    size_t count = 0;
    size_t *back = &self->prompt.moves_scrolled;
    history_row *rows = last_moves(self, (size_t)where.height + *back, &count);
    size_t shown = count < (size_t)where.height ? count : (size_t)where.height;
    if (*back > count - shown) *back = count - shown;
    int width = (where.width - NUMBER_COLUMNS) / 2;
    if (!(fpl_variant_traits_of(variant_of(self)) & FPL_VARIANT_LONG_TURNS)) width = smaller(width, SHORT_TURN_COLUMNS);
    for (size_t i = 0; i < shown; i++) {
        area line = take_top(&where, 1);
        char number[16];
        snprintf(number, sizeof number, "%3" PRIu32 ".", rows[i].number);
        put_text(out, line, effect_pen(&self->prompt.look, EFFECT_FAINT), number);
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
            bool is_last = i + 1 == count && (side == FPL_BLACK || !*rows[i].turns[FPL_BLACK].text);
            put_turn(out, (area){line.x + NUMBER_COLUMNS + side * width, line.y, width - (side == FPL_WHITE), 1},
                     effect_pen(&self->prompt.look, is_last ? EFFECT_BOLD : 0), rows[i].turns[side].text);
        }
    }
    free(rows);
}

/* Buttons */

const char *const button_commands[] = {"accept", "decline", "claim",  "pass", "cancel", "go",
                                       "resume", "review",  "new",    "hint", "undo",   "flip",
                                       "help",   "draw",    "resign", "quit", NULL};

bool offers_button(const void *owner, const char *name) {
    const session *self = owner;
    const fpl_position *position = fpl_game_position(self->game);
    bool is_held = is_engines_turn(self) && self->holds_engines;
    bool is_to_move = is_ongoing(self) && !is_engines_turn(self);
    if (!strcmp(name, "accept") || !strcmp(name, "decline")) return fpl_game_offer(self->game) != FPL_NO_COLOUR;
    if (!strcmp(name, "claim")) return is_to_move && can_claim(position);
    if (!strcmp(name, "pass")) return is_to_move && fpl_position_test_move(position, FPL_PASS, NULL) == FPL_OK;
    if (!strcmp(name, "cancel")) return is_to_move && parts_to_cancel(position) > 0;
    if (!strcmp(name, "go")) return is_held;
    if (!strcmp(name, "resume")) return !is_held && fpl_game_clock_state(self->game) == FPL_CLOCK_PAUSED;
    if (!strcmp(name, "review")) return !is_ongoing(self) && fpl_position_plies(position) > 0;
    if (!strcmp(name, "new")) return !is_ongoing(self);
    return is_ongoing(self) || (strcmp(name, "hint") != 0 && strcmp(name, "draw") != 0 && strcmp(name, "resign") != 0);
}

void draw_screen(session *self) {
    self->stale_at = next_tick(self);
    if (is_event_waiting()) return;
    canvas *out = begin_frame();
    board_view view;
    view_prompt(&view, &self->prompt);
    layout places = lay_out((area){0, 0, out->width, out->height}, &view, &self->prompt.look, GAME_PANEL(7));
    put_board(out, places.board, &view, &self->prompt.look, places.scale);
    put_heading(out, places.heading, self);
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) put_player(out, places.cards[side], self, &view, side);
    put_moves(out, places.body, self);
    buffer announcement = {0};
    announce(&announcement, self);
    put_board_prompt(out, places, &self->prompt, &view, buffer_text(&announcement));
    buffer_free(&announcement);
    end_frame();
}

/* The engine is looked in on more often than the screen needs drawing. */
line_status read_screen_input(session *self, buffer *line) {
    event next = {EVENT_TIMEOUT};
    while (next.key == EVENT_TIMEOUT && next_tick(self) == self->stale_at) {
        int wait = watch_game(self);
        if (wait == STOP_WAITING) return LINE_INTERRUPTED;
        next = read_event(wait);
    }
    if (next.key == EVENT_HANGUP) return LINE_END;
    return !check_flag(self) && handle_prompt_event(&self->prompt, next, line) ? LINE_READ : LINE_INTERRUPTED;
}
