/* The coach's review of the game, and the mistake and line of it that are on the board. */
#ifndef APP_COMMANDS_PLAY_REVIEW_H
#define APP_COMMANDS_PLAY_REVIEW_H

#include "commands/play/session.h"
#include "support/term/stepped_line.h"

typedef enum review_line { LINE_OF_GAME, LINE_OF_REPLY, LINE_OF_BETTER } review_line;

typedef struct review_view {
    session *game;
    size_t judged;    /* of the turns */
    size_t *mistakes; /* their turns */
    size_t count;
    size_t number; /* of the mistake that is shown, from 1; 0 for the summary */
    review_line shown;
    stepped_line line;
    size_t told; /* in the log: one more than the judged turns that it last showed */
    bool is_closed;
} review_view;

static inline bool is_judging(const review_view *self) {
    return self->judged < self->game->reviewed.count;
}

static inline const reviewed_turn *turn_of_mistake(const review_view *self, size_t number) {
    return &self->game->reviewed.turns[self->mistakes[number - 1]];
}

/* review.c */

/* "12... Nf6??", and what is wrong with it. */
void add_mistake(buffer *out, const review_view *self, size_t number);
void add_sentence(buffer *out, const review_view *self, size_t number);

/* A line for each side. */
void add_report_cards(buffer *out, const review_view *self);

/* "Reviewing move 12 of 40" */
void add_progress(buffer *out, const review_view *self);

void show_mistake(review_view *self, size_t number);

/* Acts on next, previous, reply, better, done or a mistake's number. False for any other word. */
bool run_review_word(review_view *self, const char *word);

/* review_screen.c and review_log.c. Both show the review, and act on one input. While turns are judged, they wait
 * only a moment for it. */

void review_on_screen(review_view *self);
void review_in_log(review_view *self);

#endif
