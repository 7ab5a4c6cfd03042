/* How one piece gets from square to square, read plainly from its steps. Slow, and meant for validation and for
 * explaining a refusal; the back ends generate moves. */
#ifndef FPLI_VARIANT_MOVEMENT_H
#define FPLI_VARIANT_MOVEMENT_H

#include "variant/setup.h"

typedef struct trace {
    fpl_reason obstacle; /* bad_pattern, blocked, own_piece, nothing_to_capture, or none */
    fpl_square blocker;
    bool is_en_passant;
} trace;

/* Follows the piece on `from`, whatever becomes of its king. */
trace fpli_trace(const fpl_setup *setup, fpl_square from, fpl_square to);

size_t fpli_setup_attackers(const fpl_setup *setup, fpl_square square, fpl_colour by, fpl_square *out, size_t capacity);

#endif
