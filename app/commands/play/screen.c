/* The game on the full screen. */
#include "commands/play/session.h"
#include "support/term/character_board.h"
#include "support/term/full_screen.h"
#include "support/term/layout.h"
#include "support/term/page.h"
#include "support/term/piece_view.h"
#include "support/term/player_card.h"

#include <inttypes.h>
#include <stdlib.h>

static pen with_effects(const session *self, uint8_t effects) {
    return (pen){.effects = self->look.has_colour ? effects : 0};
}

static void put_heading(canvas *out, area where, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    const fpl_opening *found = fpl_position_plies(position) > 0 ? last_opening(self->openings, position) : NULL;
    buffer text = {0};
    if (found)
        buffer_printf(&text, "%s%s%s", found->eco, *found->eco ? " " : "", found->name);
    else if (strcmp(fpl_variant_name(variant_of(self)), "standard") != 0)
        buffer_add(&text, fpl_variant_name(variant_of(self)));
    put_text(out, where, with_effects(self, EFFECT_FAINT), buffer_text(&text));
    buffer_free(&text);
}

static void put_player(canvas *out, area where, const session *self, const board_view *view, fpl_colour side) {
    clock_text time = clock_text_of(self, side);
    player_card card = {side, shown_name(self, side), time.text,
                        .is_to_move = is_ongoing(self) && side_to_move(self) == side};
    if (card.is_to_move && fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING)
        card.clock = fpl_game_time_left(self->game, side, game_time(self)) < TENTHS_BELOW ? CLOCK_LOW : CLOCK_TICKING;
    put_player_card(out, where, &card, view, &self->look);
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
    size_t *back = &self->screen.moves_scrolled;
    history_row *rows = last_moves(self, (size_t)where.height + *back, &count);
    size_t shown = count < (size_t)where.height ? count : (size_t)where.height;
    if (*back > count - shown) *back = count - shown;
    int width = (where.width - NUMBER_COLUMNS) / 2;
    if (!(fpl_variant_traits_of(variant_of(self)) & FPL_VARIANT_LONG_TURNS)) width = smaller(width, SHORT_TURN_COLUMNS);
    for (size_t i = 0; i < shown; i++) {
        area line = take_top(&where, 1);
        char number[16];
        snprintf(number, sizeof number, "%3" PRIu32 ".", rows[i].number);
        put_text(out, line, with_effects(self, EFFECT_FAINT), number);
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
            bool is_last = i + 1 == count && (side == FPL_BLACK || !*rows[i].turns[FPL_BLACK].text);
            put_turn(out, (area){line.x + NUMBER_COLUMNS + side * width, line.y, width - (side == FPL_WHITE), 1},
                     with_effects(self, is_last ? EFFECT_BOLD : 0), rows[i].turns[side].text);
        }
    }
    free(rows);
}

/* Buttons */

const char *const button_commands[] = {"accept", "decline", "claim", "pass", "cancel", "go",     "resume", "new",
                                       "hint",   "undo",    "flip",  "help", "draw",   "resign", "quit"};

static bool is_offered(const session *self, const char *name) {
    const fpl_position *position = fpl_game_position(self->game);
    bool is_held = is_engines_turn(self) && self->holds_engines;
    bool is_to_move = is_ongoing(self) && !is_engines_turn(self);
    if (!strcmp(name, "accept") || !strcmp(name, "decline")) return fpl_game_offer(self->game) != FPL_NO_COLOUR;
    if (!strcmp(name, "claim")) return is_to_move && can_claim(position);
    if (!strcmp(name, "pass")) return is_to_move && fpl_position_test_move(position, FPL_PASS, NULL) == FPL_OK;
    if (!strcmp(name, "cancel")) return is_to_move && parts_to_cancel(position) > 0;
    if (!strcmp(name, "go")) return is_held;
    if (!strcmp(name, "resume")) return !is_held && fpl_game_clock_state(self->game) == FPL_CLOCK_PAUSED;
    if (!strcmp(name, "new")) return !is_ongoing(self);
    return is_ongoing(self) || (strcmp(name, "hint") != 0 && strcmp(name, "draw") != 0 && strcmp(name, "resign") != 0);
}

/* As many as fit. */
static void put_buttons(canvas *out, area where, const session *self) {
    static const pen on_light = {236, 253};
    static const pen on_dark = {252, 238};
    pen with = {0};
    if (self->look.has_colour) with = self->look.is_dark ? on_dark : on_light;
    for (size_t i = 0; i < COUNT_OF(button_commands); i++) {
        if (!is_offered(self, button_commands[i])) continue;
        char label[16];
        area box = where;
        box.width = snprintf(label, sizeof label, self->look.has_colour ? " %s " : "[%s]", button_commands[i]);
        if (box.width > where.width) return;
        put_text(out, box, with, label);
        set_hotspot(out, box, (hotspot){HOTSPOT_TEXT, (int32_t)i});
        where.x += box.width + 1;
        where.width -= box.width + 1;
    }
}

/* The choice among moves, over the board */

static void put_choices(canvas *out, const layout *places, const session *self, const board_view *view) {
    enum { FRAME_COLOUR = 236, LABEL_INK = 253, TALLEST = 6 };
    const choice_list *asked = &self->asked;
    bool has_colour = self->look.has_colour;
    int rows = places->scale.rows < LEAST_DRAWING_ROWS ? 1 : smaller(places->scale.rows, TALLEST);
    int width = larger(2 * rows, 4);
    int step = width;
    for (size_t i = 0; i < asked->count; i++)
        step = larger(step, (int)strlen(san_of(view->position, asked->moves[i]).text));
    int across = larger(1, smaller((int)asked->count, (smaller(places->board.width, out->width) - 3) / (step + 1)));
    int down = ((int)asked->count + across - 1) / across;
    area frame = {0, 0, across * (step + 1) + 3, down * (rows + 1) + 1 + (rows > 1)};
    frame.x = larger(0, places->board.x + (places->board.width - frame.width + 2) / 2);
    frame.y = larger(0, places->board.y + (places->board.height - frame.height) / 2);
    fill_area(out, frame, has_colour ? FRAME_COLOUR : 0);
    for (int i = 0; i < (int)asked->count; i++) {
        area slot = {frame.x + 2 + i % across * (step + 1), frame.y + 1 + i / across * (rows + 1), step, rows + 1};
        area box = {slot.x + (step - width) / 2, slot.y, width, rows};
        bool is_current = (size_t)i == asked->current;
        fill_area(out, box, !has_colour ? 0 : is_current ? CURSOR_COLOUR : WOOD_COLOUR);
        put_piece(out, box, view, piece_of_choice(self, asked->moves[i]), &self->look);
        if (is_current && !has_colour) reverse_area(out, box);
        move_name name = san_of(view->position, asked->moves[i]);
        int length = (int)strlen(name.text);
        put_text(out, (area){slot.x + (step - length) / 2, slot.y + rows, length, 1}, (pen){has_colour ? LABEL_INK : 0},
                 name.text);
        set_hotspot(out, slot, (hotspot){HOTSPOT_CHOICE, i});
    }
}

/* Messages and the prompt */

static void put_prompt(canvas *out, area where, const session *self) {
    int used = put_text(out, (area){where.x, where.y, where.width * 3 / 4, where.height},
                        with_effects(self, EFFECT_BOLD), prompt_of(self).text);
    draw_line_editor(out, (area){where.x + used, where.y, where.width - used, where.height}, &self->screen.editor);
}

static bool fits(const page *text, int rows) {
    return !text->has_split_text && (int)text->line_count <= rows;
}

/* Text that the panel cannot hold gets the window's whole width, over the board. */
static void put_sheet(canvas *out, session *self, const char *messages) {
    area window = {0, 0, out->width, out->height};
    page text = {.width = (size_t)out->width};
    add_styled_lines(&text, messages);
    area prompt = take_bottom(&window, 1);
    area sheet = take_bottom(&window, (int)text.line_count + 1);
    fill_area(out, (area){0, sheet.y, out->width, sheet.height + 1}, 0);
    area rule = take_top(&sheet, sheet.height > 1);
    size_t hidden = text.line_count - (size_t)sheet.height;
    if (self->screen.sheet_scrolled > hidden) self->screen.sheet_scrolled = hidden;
    pen faint = with_effects(self, EFFECT_FAINT);
    for (int x = 0; x < out->width; x++)
        put_text(out, (area){x, rule.y, 1, rule.height}, faint, self->look.has_unicode ? "─" : "-");
    put_text(out, (area){2, rule.y, rule.width - 2, rule.height}, faint,
             hidden > 0 ? " PgUp and PgDn scroll, Esc closes " : " Esc closes ");
    put_page(out, sheet, &text, self->screen.sheet_scrolled, NO_LINK, self->look.has_colour);
    put_prompt(out, prompt, self);
    page_free(&text);
}

/* Messages stand above the prompt, and long ones grow upwards over the panel. */
static void put_foot(canvas *out, const layout *places, session *self) {
    enum { LEAST_ROWS_FOR_BUTTONS = 4, LEAST_ROWS_FOR_A_GAP = 30 };
    area foot = places->foot;
    buffer messages = {0};
    if (!places->is_board_whole) buffer_add(&messages, "The window is too small for the board.\n");
    announce(&messages, self);
    buffer_add(&messages, buffer_text(&self->notes));
    page text = {.width = (size_t)larger(foot.width, 1)};
    add_styled_lines(&text, buffer_text(&messages));
    if (foot.height >= LEAST_ROWS_FOR_BUTTONS) put_buttons(out, take_bottom(&foot, 1), self);
    if (out->height >= LEAST_ROWS_FOR_A_GAP && places->is_beside) take_bottom(&foot, 1);
    area prompt = take_bottom(&foot, 1);
    area above = {foot.x, places->panel.y, foot.width, prompt.y - places->panel.y};
    self->screen.has_sheet = self->notes.length > 0 && !fits(&text, above.height);
    if (self->screen.has_sheet) {
        put_sheet(out, self, messages.data);
    } else {
        area lines = take_bottom(&above, (int)text.line_count);
        fill_area(out, lines, 0);
        if (lines.height > foot.height) fill_area(out, take_bottom(&above, 1), 0);
        put_page(out, lines, &text, 0, NO_LINK, self->look.has_colour);
        fill_area(out, prompt, 0);
        put_prompt(out, prompt, self);
    }
    page_free(&text);
    buffer_free(&messages);
}

void draw_screen(session *self) {
    self->screen.stale_at = next_tick(self);
    if (is_event_waiting()) return;
    canvas *out = begin_frame();
    board_view view;
    view_game(&view, self);
    view.cursor = self->screen.cursor;
    view.chosen_in_hand = self->held;
    panel_needs needs = {.least_columns = 26, .most_columns = 54, .heading_rows = 1, .foot_rows = 7};
    layout places = lay_out((area){0, 0, out->width, out->height}, &view, &self->look, needs);
    put_board(out, places.board, &view, &self->look, places.scale);
    put_heading(out, places.heading, self);
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) put_player(out, places.cards[side], self, &view, side);
    put_moves(out, places.body, self);
    if (places.foot.height == 0) places.panel = places.foot = (area){0, out->height - 1, out->width, 1};
    put_foot(out, &places, self);
    if (self->asked.count > 0) put_choices(out, &places, self, &view);
    end_frame();
}
