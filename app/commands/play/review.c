#include "commands/play/review.h"

#include "commands/play/stop_signals.h"
#include "support/base/words.h"
#include "support/engine/engine.h"
#include "support/review/background_review.h"
#include "support/review/review_text.h"

#include <stdlib.h>
#include <strings.h>

static fpl_position *before_mistake(const review_view *self, size_t number) {
    return position_after(self->game->reviewed.game, turn_of_mistake(self, number)->ply);
}

void add_mistake(buffer *out, const review_view *self, size_t number) {
    const fpl_review *review = turn_of_mistake(self, number)->review;
    fpl_position *before = before_mistake(self, number);
    add_numbered_moves(out, self->game->prompt.notation, before, review->played.moves, review->played_parts);
    buffer_add(out, grade_sign(review->grade));
    fpl_position_free(before);
}

void add_sentence(buffer *out, const review_view *self, size_t number) {
    fpl_position *before = before_mistake(self, number);
    add_verdict_and_better(out, self->game->prompt.notation, before, turn_of_mistake(self, number)->review);
    fpl_position_free(before);
}

void add_report_cards(buffer *out, const review_view *self) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        buffer_add_printable(out, shown_name(self->game, side));
        buffer_add(out, ": ");
        add_report_card(out, self->game->prompt.notation, &self->game->reviewed, side);
        buffer_add(out, ".\n");
    }
}

void add_progress(buffer *out, const review_view *self) {
    buffer_printf(out, "Reviewing move %zu of %zu", self->judged / 2 + 1, (self->game->reviewed.count + 1) / 2);
}

/* The board then has the line's first turn. */
static void show_line(review_view *self, review_line wanted) {
    const fpl_review *review = turn_of_mistake(self, self->number)->review;
    fpl_position *before = before_mistake(self, self->number);
    if (wanted == LINE_OF_REPLY)
        start_line(&self->line, before, review->played.moves, review->played_parts + review->refutation_plies);
    else
        start_line(&self->line, before, review->best.moves, review->better_plies);
    step_forward(&self->line);
    self->shown = wanted;
    fpl_position_free(before);
}

static void show_game(review_view *self) {
    const fpl_position *game = self->game->reviewed.game;
    fpl_position *start = position_after(game, 0);
    start_line(&self->line, start, NULL, 0);
    for (size_t ply = 0; ply < fpl_position_plies(game); ply++)
        continue_line(&self->line, (whole_turn){&(fpl_move){fpl_position_move_at(game, ply)}, 1});
    self->shown = LINE_OF_GAME;
    fpl_position_free(start);
}

void show_mistake(review_view *self, size_t number) {
    self->number = number;
    self->game->prompt.needs_drawing = number > 0;
    if (number > 0)
        show_line(self, LINE_OF_REPLY);
    else
        show_game(self);
}

static void follow_line(review_view *self, review_line wanted) {
    board_prompt *prompt = &self->game->prompt;
    if (self->number == 0) show_mistake(self, 1);
    bool is_new = self->shown != wanted;
    if (is_new) show_line(self, wanted);
    prompt->needs_drawing = true;
    if ((is_new && wanted == LINE_OF_BETTER) || step_forward(&self->line)) return;
    prompt->needs_drawing = is_new;
    say(prompt, "The line ends here.");
}

static void go_to_mistake(review_view *self, uint64_t number) {
    if (number <= self->count)
        show_mistake(self, (size_t)number);
    else if (is_judging(self))
        say(&self->game->prompt, "The coach has found no more yet.");
    else
        say(&self->game->prompt, self->count > 0 ? "There are no more mistakes." : "There is no mistake to show.");
}

bool run_review_word(review_view *self, const char *word) {
    uint64_t number = 0;
    bool is_reply = strcasecmp(word, "reply") == 0;
    if (strcasecmp(word, "done") == 0)
        self->is_closed = true;
    else if (strcasecmp(word, "next") == 0)
        go_to_mistake(self, self->number + 1);
    else if (strcasecmp(word, "previous") == 0)
        go_to_mistake(self, self->number - (self->number > 0));
    else if (read_whole_number(word, 1, UINT64_MAX, &number))
        go_to_mistake(self, number);
    else if (!is_reply && strcasecmp(word, "better") != 0)
        return false;
    else if (self->count == 0)
        go_to_mistake(self, 1);
    else
        follow_line(self, is_reply ? LINE_OF_REPLY : LINE_OF_BETTER);
    return true;
}

static void list_mistakes(review_view *self, size_t judged) {
    for (; self->judged < judged; self->judged++)
        if (is_noteworthy(&self->game->reviewed, self->judged)) self->mistakes[self->count++] = self->judged;
}

/* The mistakes are listed as they are found. */
static fpl_status converse(review_view *self, fpl_error *error) {
    background_review *running = NULL;
    fpl_status status = background_review_start(&running, &self->game->reviewed, 0, self->game->seats.weights, error);
    while (status == FPL_OK && !self->is_closed && !is_told_to_stop()) {
        (self->game->prompt.has_screen ? review_on_screen : review_in_log)(self);
        size_t judged = self->judged;
        if (running) status = count_judged(running, &judged, error);
        list_mistakes(self, judged);
        if (!is_judging(self)) background_review_stop(&running);
    }
    background_review_stop(&running);
    return status;
}

void review_game(session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    if (fpl_position_plies(position) == 0 || fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING) {
        refuse(&self->prompt, fpl_position_plies(position) == 0 ? "No move has been played"
                                                                : "The clock is running: finish the game, or pause it");
        return;
    }
    stop_thinking(self);
    save_if_behind(self);
    if (!self->reviewed.game) self->reviewed = game_review_new(position);
    review_view view = {self, .mistakes = resize_array(NULL, self->reviewed.count, sizeof(size_t))};
    fpl_error error;
    show_mistake(&view, 0);
    if (converse(&view, &error) != FPL_OK)
        refuse(&self->prompt, "%s", error.message);
    else if (is_judging(&view))
        say(&self->prompt, "The review was stopped: 'review' goes on with it.");
    stepped_line_free(&view.line);
    free(view.mistakes);
}
