/* A run of moves in one text, as in `1. e4 e5 2.Nf3`. */
#ifndef APP_IO_MOVE_LINE_H
#define APP_IO_MOVE_LINE_H

#include <fairply/position.h>

/* Plays the moves, which are apart by spaces, and passes over move numbers and a result. An error's message names the
 * move, and its offset is that of the move in the text. The moves before it stay played. */
fpl_status play_line(fpl_position *position, const char *text, size_t length, fpl_error *error);

typedef struct move_refusal {
    char move[64]; /* "White's move 2 (Ke3)" */
    fpl_error error;
} move_refusal;

/* A command's MOVE operands. Each is one move in any spelling, or else a run as above. */
fpl_status play_operands(fpl_position *position, char *const *operands, size_t count, move_refusal *refusal);

/* The plies that play_line would play, if all were legal. */
size_t count_plies(const char *text, size_t length);

#endif
