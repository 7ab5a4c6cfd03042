/* Finds and plays a run of written moves, with BMI2 and AVX2. */
#ifndef FPLI_BITBOARD_X86_WRITTEN_H
#define FPLI_BITBOARD_X86_WRITTEN_H

#include "variant/written_move.h"

/* There is room for them all. Returns the first that it did not play: one that is not legal, but also castling, a
 * promotion, en passant, or a move whose rival is pinned. */
const written_move *fpli_play_written_bmi2(board *self, const written_move *move, const written_move *end);

#endif
