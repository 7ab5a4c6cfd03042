/* Practice on the full screen. */
#include "commands/train/trainer.h"
#include "support/term/full_screen.h"
#include "support/term/line_input.h"
#include "support/term/player_card.h"

#include <inttypes.h>

enum { STEP_MS = 800, FIRST_TURN_LINK = 1 };

static void put_player(canvas *out, area where, const trainer *self, const board_view *view, fpl_colour side) {
    const buffer *name = &self->task.names[side];
    player_card card = {side,
                        name->length > 0 ? name->data : fpl_variant_side_name(prompt_variant(&self->prompt), side), "",
                        CLOCK_STOPPED, fpl_position_turn(view->position) == side};
    put_player_card(out, where, &card, view, &self->prompt.look);
}

static void set_story(page *out, const trainer *self) {
    const exercise_source *source = &self->source;
    buffer text = {0};
    if (self->stage != STAGE_SEEKING)
        announce_exercise(&text, self);
    else if (source->running)
        buffer_printf(&text, "Looking for a mistake in game %" PRIu64 ", move %zu of %zu\n", source->place,
                      source->turn / 2 + 1, (source->reviewed.count + 1) / 2);
    else
        buffer_printf(&text, "Reading %s %" PRIu64 "\n", source->puzzles ? "line" : "game", source->place);
    add_styled_lines(out, buffer_text(&text));
    buffer_free(&text);
    start_paragraph(out, 0);
    if (self->stage == STAGE_REFUTING || self->stage == STAGE_SHOWING)
        typeset_line(out, &self->line, self->prompt.notation, FIRST_TURN_LINK);
}

static void add_status(buffer *out, const trainer *self) {
    const char *keys = self->prompt.look.has_unicode ? "← → step" : "Arrows step";
    const tally_of_practice *tally = &self->tally;
    size_t solved = tally->at_once + tally->with_help;
    if (self->prompt.notes.length > 0) return;
    buffer_add(out, styled(&self->prompt.look, STYLE_FAINT));
    if (self->stage == STAGE_REFUTING || self->stage == STAGE_SHOWING)
        buffer_printf(out, "%s, Enter %s", keys, self->stage == STAGE_SHOWING ? "goes on" : "retries");
    else if (solved + tally->given_up > 0)
        buffer_printf(out, "Solved %zu of %zu", solved, solved + tally->given_up);
    else
        buffer_add(out, self->stage == STAGE_ASKING ? "Click or type a move" : "");
    buffer_printf(out, "%s\n", styled(&self->prompt.look, STYLE_RESET));
}

void draw_trainer(trainer *self, const char *wait) {
    const style *look = &self->prompt.look;
    canvas *out = begin_frame();
    board_view view;
    view_prompt(&view, &self->prompt);
    panel_needs needs = {.least_columns = 26, .most_columns = 54, .heading_rows = 1, .foot_rows = 6};
    layout places = lay_out((area){0, 0, out->width, out->height}, &view, look, needs);
    put_board(out, places.board, &view, look, places.scale);
    put_text(out, places.heading, effect_pen(look, EFFECT_FAINT), buffer_text(&self->task.title));
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) put_player(out, places.cards[side], self, &view, side);
    page story = {.width = (size_t)larger(places.body.width, 2)};
    if (!wait) set_story(&story, self);
    put_page(out, room_for_text(out, &places, (int)story.line_count, 2), &story, 0,
             FIRST_TURN_LINK + (uint32_t)self->line.played, look->has_colour);
    buffer status = {0};
    if (wait)
        buffer_add(&status, wait);
    else if (places.is_beside)
        add_status(&status, self);
    put_board_prompt(out, places, &self->prompt, &view, buffer_text(&status));
    end_frame();
    buffer_free(&status);
    page_free(&story);
}

/* While the board has a line, and nothing is typed. False if the event is left to the prompt. */
static bool watch_line(trainer *self, event next) {
    int key = next.key;
    bool is_click = key == MOUSE_PRESS;
    if (key == EVENT_TIMEOUT) return step_forward(&self->line);
    if (key == EVENT_REDRAW || key == MOUSE_DRAG || key == MOUSE_RELEASE) return false;
    self->due_plies = 0;
    if (self->prompt.editor.text.length > 0 || self->prompt.has_sheet) return false;
    if (step_by_key(&self->line, key)) return true;
    if (is_click && next.target.kind == HOTSPOT_TEXT) {
        step_to(&self->line, (size_t)(next.target.value - FIRST_TURN_LINK));
        return true;
    }
    if (is_click && next.target.kind == HOTSPOT_BUTTON) return false;
    bool goes_on = key == KEY_ENTER || key == ' ';
    if (goes_on) clear_notes(&self->prompt);
    if (self->stage == STAGE_REFUTING)
        ask_again(self);
    else if (goes_on)
        leave_exercise(self);
    return goes_on || is_click;
}

static int time_to_wait(const trainer *self) {
    if (self->stage == STAGE_SEEKING) return self->source.running ? REVIEW_GLANCE_MS : 0;
    return self->line.played < self->due_plies ? STEP_MS : WAIT_FOREVER;
}

void practise_on_screen(trainer *self) {
    buffer line = {0};
    while (!self->is_finished) {
        if (self->stage == STAGE_SEEKING) seek_exercise(self);
        if (self->is_finished || *self->is_interrupted) break;
        if (!is_event_waiting()) draw_trainer(self, NULL);
        event next = read_event(time_to_wait(self));
        bool has_line = self->stage == STAGE_REFUTING || self->stage == STAGE_SHOWING;
        self->is_finished = next.key == EVENT_HANGUP;
        if (has_line && watch_line(self, next)) continue;
        if (handle_prompt_event(&self->prompt, next, &line)) run_prompt_line(&self->prompt, line.data);
    }
    buffer_free(&line);
}
