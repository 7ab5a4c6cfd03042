/* What the pieces and squares of a variant are worth, worked out from its rules alone. Values are in centipawns. */
#ifndef FPLI_EVAL_PIECE_VALUES_H
#define FPLI_EVAL_PIECE_VALUES_H

#include "variant/geometry.h"

typedef int16_t square_values[FPL_NO_SQUARE];

typedef struct piece_values {
    int by_moves[FPL_TYPE_LIMIT];
    int middle[FPL_TYPE_LIMIT], end[FPL_TYPE_LIMIT]; /* the same, unless the variant states a value */
    square_values placement[2][FPL_TYPE_LIMIT];      /* only for roles: how much better than average a square is */
} piece_values;

void fpli_derive_piece_values(piece_values *out, const fpl_variant *variant);

#endif
