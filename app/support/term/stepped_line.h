/* A line of moves that is shown on the board, a turn at a time. */
#ifndef APP_SUPPORT_TERM_STEPPED_LINE_H
#define APP_SUPPORT_TERM_STEPPED_LINE_H

#include "support/chess/turns.h"
#include "support/term/page.h"

/* All zero is no line. */
typedef struct stepped_line {
    fpl_position *position; /* after the first `played` moves */
    fpl_move *moves;
    size_t length, played;
} stepped_line;

/* Replaces any earlier line, and stands at its start. All is copied. The moves are legal. */
void start_line(stepped_line *self, const fpl_position *start, const fpl_move *moves, size_t length);
void stepped_line_free(stepped_line *self);

/* False at that end of the line. */
bool step_forward(stepped_line *self);
bool step_back(stepped_line *self);

/* Goes to the position after that many moves, or to the end. */
void step_to(stepped_line *self, size_t played);

/* Steps by Left, Right, Home, End or the wheel. False for any other key. */
bool step_by_key(stepped_line *self, int key);

/* Plays legal moves, in place of all that followed. */
void continue_line(stepped_line *self, whole_turn played);

/* The numbered turns. The link of each is `first_link` plus the number of moves up to its end. */
void typeset_line(page *out, const stepped_line *self, fpl_notation notation, uint32_t first_link);

#endif
