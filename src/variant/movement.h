/* How one piece gets from square to square, read plainly from its steps. Slow, and meant for validation and for
 * explaining a refusal; the back ends generate moves. Hooks are not asked. */
#ifndef FPLI_VARIANT_MOVEMENT_H
#define FPLI_VARIANT_MOVEMENT_H

#include "variant/setup.h"

#include <stdlib.h>

typedef struct trace {
    fpl_reason obstacle; /* bad_pattern, blocked, own_piece, nothing_to_capture, or none */
    fpl_square blocker;
    bool is_en_passant;
    bool lacks_screen; /* the pattern is bad only because a hopper has nothing to hop over */
} trace;

/* Follows the piece on `from`, whatever becomes of its king. */
trace fpli_trace(const fpl_setup *setup, fpl_square from, fpl_square to);

size_t fpli_setup_attackers(const fpl_setup *setup, fpl_square square, fpl_colour by, fpl_square *out, size_t capacity);

/* Whether the piece would have no move from there on an empty board, first moves and its region aside. */
bool fpli_is_stranded(const fpl_variant *variant, fpl_piece piece, fpl_square square);

/* Whether the drop region and the rules for pawns let it be dropped there. */
bool fpli_may_drop_on(const fpl_variant *variant, fpl_piece piece, fpl_square square);

/* Those of STEP_INITIAL and STEP_ADVANCED that may start on this square. */
unsigned fpli_privileges(const fpl_variant *variant, fpl_colour colour, fpl_square square);

typedef struct offset {
    int file, rank;
} offset;

/* A lame leap goes straight until the rest is diagonal. This is the next square of it after `done`. */
static inline offset further_along(step leap, offset done) {
    int files = leap.file - done.file;
    int ranks = leap.rank - done.rank;
    if (abs(files) >= abs(ranks)) done.file += files > 0 ? 1 : -1;
    if (abs(ranks) >= abs(files)) done.rank += ranks > 0 ? 1 : -1;
    return done;
}

/* The squares that a leap must find empty. */
static inline int gate_count(step leap) {
    return leap.flags & STEP_LAME ? (abs(leap.file) > abs(leap.rank) ? abs(leap.file) : abs(leap.rank)) - 1 : 0;
}

static inline step step_for(fpl_colour colour, step way) {
    if (colour == FPL_WHITE) return way;
    return (step){(int8_t)-way.file, (int8_t)-way.rank,      way.range,
                  way.flags,         (int8_t)-way.lead_file, (int8_t)-way.lead_rank};
}

static inline bool is_bent(step way) {
    return way.lead_file != 0 || way.lead_rank != 0;
}

/* FPL_NO_SQUARE if that leaves the board. */
static inline fpl_square shifted(const fpl_variant *variant, fpl_square square, int files, int ranks) {
    if (square == FPL_NO_SQUARE) return square;
    square = fpl_square_at(fpl_square_file(square) + files, fpl_square_rank(square) + ranks);
    return variant_has_square(variant, square) ? square : (fpl_square)FPL_NO_SQUARE;
}

#endif
