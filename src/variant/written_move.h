/* A move of orthodox chess as it was written, made ready to be looked for again and again. */
#ifndef FPLI_VARIANT_WRITTEN_MOVE_H
#define FPLI_VARIANT_WRITTEN_MOVE_H

#include "variant/backend.h"

/* A capture is the least, so that one comparison finds every mark that needs a look at the board. */
enum { MARK_CAPTURE = 1, MARK_CHECK = 2, MARK_MATE = 4 };

typedef struct written_move {
    bitboard origins[2];  /* by colour: where it could start on an empty board; none for castling and promotions */
    move_pattern pattern; /* for castling the type is FPL_NO_TYPE, and `to` is the wing */
    uint8_t marks;
    uint8_t length; /* of its text */
} written_move;

#endif
