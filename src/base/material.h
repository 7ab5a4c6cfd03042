/* What the orthodox pieces on the board prove, wherever they stand. */
#ifndef FPLI_BASE_MATERIAL_H
#define FPLI_BASE_MATERIAL_H

#include "base/bits.h"

/* A side cannot mate with a bare king; with a lone knight against a king and at most queens; or with only bishops, when
 * all bishops on the board share a colour and it holds no pawn or knight. */
static inline bool sets_have_mating_material(const piece_sets *pieces, fpl_colour colour) {
    bitboard own = pieces->sides[colour];
    if (own & (pieces->pawns | pieces->straight)) return true;
    bitboard minors = own & (pieces->knights | pieces->diagonal);
    if (!minors) return false;
    if (minors & pieces->knights) {
        bitboard blockers = pieces->pawns | pieces->knights | (pieces->diagonal ^ pieces->straight);
        return without_first(minors) || (blockers & ~own);
    }
    bitboard bishops = pieces->diagonal & ~pieces->straight;
    return pieces->pawns || pieces->knights || ((bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES));
}

#endif
