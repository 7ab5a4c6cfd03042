/* What a piece would attack from one square in each lane. */
#ifndef FPLI_BOARD_CHESS_LANE_ATTACKS_H
#define FPLI_BOARD_CHESS_LANE_ATTACKS_H

#include "board/chess/lanes.h"

/* Empty for a number past 63. */
ALWAYS_INLINE lanes bits_of(lanes squares) {
    return shifted_up(in_every_lane(1), squares);
}

ALWAYS_INLINE lanes beside(lanes sets) {
    return leap(sets, 1) | leap(sets, -1);
}

ALWAYS_INLINE lanes knight_leaps(lanes sets) {
    lanes two_files = leap(sets, 2) | leap(sets, -2);
    return beside(sets) << 16 | beside(sets) >> 16 | two_files << 8 | two_files >> 8;
}

ALWAYS_INLINE lanes king_steps(lanes sets) {
    lanes row = beside(sets) | sets;
    return beside(sets) | row << 8 | row >> 8;
}

ALWAYS_INLINE lanes reverse_ranks(lanes sets) {
    return shuffle_bytes(sets, _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
}

/* Along a file or a diagonal, by hyperbola quintessence: a subtraction borrows up to the first piece in the way. */
ALWAYS_INLINE lanes attacks_across_ranks(lanes bit, lanes occupied, lanes line) {
    lanes blockers = occupied & line & ~bit;
    return ((blockers - bit) ^ reverse_ranks(reverse_ranks(blockers) - reverse_ranks(bit))) & line;
}

/* Westwards, the nearest piece is smeared over all that it hides. */
ALWAYS_INLINE lanes attacks_along_rank(lanes bit, lanes occupied, lanes rank) {
    lanes west = rank & (bit - 1);
    lanes hidden = (occupied & west) >> 1;
    hidden |= hidden >> 1;
    hidden |= hidden >> 2;
    hidden |= hidden >> 4;
    lanes blockers = occupied | bit;
    return (((blockers - bit - bit) ^ blockers) & rank) | (west & ~hidden);
}

/* `distance` may be negative. */
ALWAYS_INLINE lanes raised(bitboard line, lanes distance) {
    return shifted_up(in_every_lane(line), distance) | shifted_down(in_every_lane(line), -distance);
}

typedef struct slider_attacks {
    lanes diagonal, straight;
} slider_attacks;

ALWAYS_INLINE slider_attacks slider_attacks_from(lanes square, lanes bit, lanes occupied) {
    lanes file = square & 7;
    lanes rank_start = square & 56;
    lanes rising = raised(UINT64_C(0x8040201008040201), rank_start - (file << 3));
    lanes falling = raised(UINT64_C(0x0102040810204080), rank_start + (file << 3) - 56);
    return (slider_attacks){attacks_across_ranks(bit, occupied, rising) | attacks_across_ranks(bit, occupied, falling),
                            attacks_across_ranks(bit, occupied, shifted_up(in_every_lane(FILE_A), file)) |
                                attacks_along_rank(bit, occupied, shifted_up(in_every_lane(RANK_1), rank_start))};
}

#endif
