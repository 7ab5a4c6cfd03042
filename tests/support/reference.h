/* A slow and obvious move generator for standard chess and Chess960, which shares no code with the library. */
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "support/testing.h"

typedef struct reference {
    char cells[64]; /* FEN letters and spaces */
    bool may_castle_with[64];
    bool is_white_to_move;
    int passed; /* after any double step; else -1 */
} reference;

reference reference_of(const fpl_position *position);

/* In numeric order; `out` has MOVES_ROOM. */
size_t reference_moves(const reference *board, fpl_move *out);
reference reference_after(const reference *board, fpl_move move);

#endif
