/* The review on the full screen. */
#include "commands/play/review.h"
#include "support/review/background_review.h"
#include "support/term/full_screen.h"
#include "support/term/player_card.h"

/* A mistake's link is its number. Those of the line's turns lie above. */
enum { FIRST_TURN_LINK = 1 << 30 };

static const char *const buttons[] = {"next", "reply", "better", "done", NULL};

static bool offers(const void *owner, const char *name) {
    return ((const review_view *)owner)->count > 0 || strcmp(name, "done") == 0;
}

static void put_player(canvas *out, area where, const review_view *self, const board_view *view, fpl_colour side) {
    char accuracy[16] = "";
    report_card card = {0};
    if (!is_judging(self)) card = report_card_of(&self->game->reviewed, side);
    if (card.moves > 0) snprintf(accuracy, sizeof accuracy, "%.0f%%", card.accuracy);
    player_card shown = {
        side, shown_name(self->game, side), "", CLOCK_STOPPED, fpl_position_turn(view->position) == side, accuracy};
    put_player_card(out, where, &shown, view, &self->game->prompt.look);
}

static void set_story(page *out, const review_view *self) {
    buffer text = {0};
    if (is_judging(self) && self->number == 0) {
        add_progress(&text, self);
    } else if (self->number == 0) {
        add_report_cards(&text, self);
    } else {
        add_mistake(&text, self, self->number);
        add_word(out, text.data, FACE_ALERT, NO_LINK);
        buffer_clear(&text);
        add_sentence(&text, self, self->number);
    }
    add_prose(out, text.data, FACE_PLAIN);
    buffer_free(&text);
    if (self->number > 0) {
        start_paragraph(out, 0);
        add_word(out, self->shown == LINE_OF_REPLY ? "Played:" : "Better:", FACE_COMMENT, NO_LINK);
        typeset_line(out, &self->line, self->game->prompt.notation, FIRST_TURN_LINK);
    }
    start_paragraph(out, 0);
    add_styled_lines(out, buffer_text(&self->game->prompt.notes));
}

/* In the rows that the story leaves, with the present mistake in sight. */
static void put_mistakes(canvas *out, area where, const review_view *self) {
    page list = {.width = (size_t)larger(where.width, 2)};
    buffer text = {0};
    for (size_t number = 1; number <= self->count; number++) {
        buffer_clear(&text);
        add_mistake(&text, self, number);
        start_paragraph(&list, 0);
        add_word(&list, text.data, FACE_PLAIN, (uint32_t)number);
    }
    int line = self->number > 0 ? (int)line_of_link(&list, (uint32_t)self->number) : 0;
    int first = larger(0, smaller(line - where.height / 2, (int)list.line_count - where.height));
    put_page(out, where, &list, (size_t)first, (uint32_t)self->number, self->game->prompt.look.has_colour);
    buffer_free(&text);
    page_free(&list);
}

static const char *keys_of(const review_view *self) {
    bool has_arrows = self->game->prompt.look.has_unicode;
    if (self->count == 0) return has_arrows ? "← → moves" : "h l moves";
    return has_arrows ? "↓ ↑ mistakes  ← → moves" : "j k mistakes  h l moves";
}

static void draw_review(review_view *self) {
    const board_prompt *prompt = &self->game->prompt;
    canvas *out = begin_frame();
    board_view view;
    view_position(&view, self->line.position, prompt->is_flipped);
    layout places = lay_out((area){0, 0, out->width, out->height}, &view, &prompt->look, GAME_PANEL(2));
    put_board(out, places.board, &view, &prompt->look, places.scale);
    char heading[64] = "Review. Esc leaves";
    if (self->number > 0)
        snprintf(heading, sizeof heading, "%zu of %zu%s. Esc leaves", self->number, self->count,
                 is_judging(self) ? "+" : "");
    put_text(out, places.heading, effect_pen(&prompt->look, EFFECT_FAINT), heading);
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) put_player(out, places.cards[side], self, &view, side);
    page story = {.width = (size_t)larger(places.body.width, 2)};
    set_story(&story, self);
    places.body = room_for_text(out, &places, (int)story.line_count, places.foot.height);
    put_page(out, take_top(&places.body, (int)story.line_count + 1), &story, 0,
             FIRST_TURN_LINK + (uint32_t)self->line.played, prompt->look.has_colour);
    put_mistakes(out, places.body, self);
    put_buttons(out, take_bottom(&places.foot, 1), &prompt->look, buttons, offers, self);
    put_text(out, places.foot, effect_pen(&prompt->look, EFFECT_FAINT), keys_of(self));
    end_frame();
    page_free(&story);
}

static void click(review_view *self, hotspot target) {
    if (target.kind == HOTSPOT_BUTTON) run_review_word(self, buttons[target.value]);
    if (target.kind != HOTSPOT_TEXT) return;
    if (target.value > FIRST_TURN_LINK)
        step_to(&self->line, (size_t)(target.value - FIRST_TURN_LINK));
    else
        show_mistake(self, (size_t)target.value);
}

static void press_key(review_view *self, int key) {
    switch (key) {
    case KEY_DOWN:
    case KEY_ENTER:
    case 'j':
    case 'n': run_review_word(self, "next"); break;
    case KEY_UP:
    case 'k':
    case 'p': run_review_word(self, "previous"); break;
    case 'r': run_review_word(self, "reply"); break;
    case 'b': run_review_word(self, "better"); break;
    case ' ':
    case 'l': step_forward(&self->line); break;
    case 'h': step_back(&self->line); break;
    case 'f': self->game->prompt.is_flipped = !self->game->prompt.is_flipped; break;
    default: step_by_key(&self->line, key); break;
    }
}

void review_on_screen(review_view *self) {
    if (!is_event_waiting()) draw_review(self);
    event next = read_event(is_judging(self) ? REVIEW_GLANCE_MS : WAIT_FOREVER);
    int key = next.key;
    if (key == EVENT_TIMEOUT || key == EVENT_REDRAW || key == MOUSE_DRAG || key == MOUSE_RELEASE) return;
    clear_notes(&self->game->prompt);
    self->is_closed = key == KEY_ESCAPE || key == 'q' || key == CONTROL_KEY('D') || key == EVENT_HANGUP;
    if (key == MOUSE_PRESS)
        click(self, next.target);
    else
        press_key(self, key);
}
