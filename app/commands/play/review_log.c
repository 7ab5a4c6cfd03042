/* The review in the running log. */
#include "commands/play/review.h"
#include "support/engine/engine.h"
#include "support/review/background_review.h"

#include <poll.h>

static void print_review(const review_view *self) {
    buffer out = {0};
    if (self->game->prompt.is_interactive) buffer_add(&out, "\n");
    add_report_cards(&out, self);
    for (size_t number = 1; number <= self->count; number++) {
        buffer_printf(&out, "%3zu) ", number);
        add_mistake(&out, self, number);
        buffer_add(&out, " ");
        add_sentence(&out, self, number);
        buffer_add(&out, "\n");
    }
    if (self->count > 0 && self->game->prompt.is_interactive)
        buffer_add(
            &out, "Type a number, next or previous to see a mistake; reply or better to step along a line; or done.\n");
    fputs(out.data, stdout);
    buffer_free(&out);
}

static void print_board(const review_view *self) {
    const board_prompt *prompt = &self->game->prompt;
    const stepped_line *line = &self->line;
    buffer out = {0};
    board_view view;
    view_position(&view, line->position, prompt->is_flipped);
    buffer_add(&out, "\n");
    draw_board(&out, &view, &prompt->look);
    if (self->shown == LINE_OF_REPLY && line->played == turn_of_mistake(self, self->number)->parts) {
        add_mistake(&out, self, self->number);
        buffer_add(&out, " ");
        add_sentence(&out, self, self->number);
    } else {
        fpl_position *start = position_after(line->position, fpl_position_plies(line->position) - line->played);
        buffer_add(&out, self->shown == LINE_OF_REPLY ? "Played: " : "Better: ");
        add_numbered_moves(&out, prompt->notation, start, line->moves, line->played);
        fpl_position_free(start);
    }
    puts(out.data);
    buffer_free(&out);
}

/* A script waits. A person may type any line to stop it. */
static void show_progress(review_view *self) {
    if (self->game->prompt.is_interactive) {
        buffer text = {0};
        add_progress(&text, self);
        if (self->judged + 1 != self->told) printf("\r%s. Enter stops.", text.data);
        self->told = self->judged + 1;
        fflush(stdout);
        buffer_free(&text);
        self->is_closed = is_input_waiting(self->game->input);
    }
    poll(NULL, 0, REVIEW_GLANCE_MS);
}

/* Any other line ends the review, and is left for the game. */
void review_in_log(review_view *self) {
    session *game = self->game;
    if (is_judging(self)) {
        show_progress(self);
        return;
    }
    if (self->told <= self->judged) print_review(self);
    self->told = self->judged + 1;
    if (game->prompt.needs_drawing) print_board(self);
    game->prompt.needs_drawing = false;
    print_notes(&game->prompt);
    buffer line = {0};
    line_status status = self->count > 0 ? read_line(game->input, "review> ", &line) : LINE_INTERRUPTED;
    if (status == LINE_READ && (line.length == 0 || run_review_word(self, line.data))) {
        game->prompt.line_number++;
    } else {
        if (status != LINE_INTERRUPTED) unread_line(game->input, status, &line);
        self->is_closed = true;
    }
    buffer_free(&line);
}
