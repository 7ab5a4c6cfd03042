/* Turns a set of targets into moves, lowest square first. Each function returns the new end of the list, and may write
 * up to LIST_SLACK entries past it. */
#ifndef FPLI_BITBOARD_LIST_H
#define FPLI_BITBOARD_LIST_H

#include "base/attacks.h"

enum { LIST_SLACK = 16 };

ALWAYS_INLINE fpl_move normal_move(unsigned from, unsigned to) {
    return (fpl_move)(from << 10 | to);
}

#ifdef FPLI_USE_PEXT

/* Gathers the 16-bit moves that `chosen` names among eight, and widens them. */
ALWAYS_INLINE fpl_move *list_lanes(fpl_move *out, __m128i lanes, uint64_t chosen) {
    __m128i packed = _mm_shuffle_epi8(lanes, _mm_loadu_si128((const void *)fpli_pext.pick[chosen]));
    _mm256_storeu_si256((void *)out, _mm256_cvtepu16_epi32(packed));
    return out + count_bits(chosen);
}

/* A piece has at most 14 targets in one gait, so PEXT turns them into a mask over a ready-made row of moves. */
ALWAYS_INLINE fpl_move *list_piece_moves(fpl_move *out, gait way, unsigned from, bitboard targets) {
    const uint16_t *row = fpli_pext.moves[way][from];
    uint64_t chosen = _pext_u64(targets, fpli_tables.reach[way][from]);
    if (way == GAIT_KING || way == GAIT_KNIGHT) return list_lanes(out, _mm_loadu_si128((const void *)row), chosen);
    out = list_lanes(out, _mm_loadu_si128((const void *)row), chosen & 255);
    return list_lanes(out, _mm_loadu_si128((const void *)(row + 8)), chosen >> 8);
}

#else

ALWAYS_INLINE fpl_move *list_piece_moves(fpl_move *out, gait way, unsigned from, bitboard targets) {
    (void)way;
    while (targets) *out++ = normal_move(from, take_first(&targets));
    return out;
}

#endif

/* Each pawn came from `distance` squares below its target. */
ALWAYS_INLINE fpl_move *list_pawn_moves(fpl_move *out, bitboard targets, int distance) {
    while (targets) {
        unsigned to = take_first(&targets);
        *out++ = normal_move(to - (unsigned)distance, to);
    }
    return out;
}

ALWAYS_INLINE fpl_move *list_promotions(fpl_move *out, bitboard targets, int distance) {
    while (targets) {
        fpl_square to = (fpl_square)take_first(&targets);
        fpl_square from = (fpl_square)(to - distance);
        *out++ = fpl_move_of(FPL_MOVE_PROMOTION, from, to, FPL_QUEEN);
        *out++ = fpl_move_of(FPL_MOVE_PROMOTION, from, to, FPL_ROOK);
        *out++ = fpl_move_of(FPL_MOVE_PROMOTION, from, to, FPL_BISHOP);
        *out++ = fpl_move_of(FPL_MOVE_PROMOTION, from, to, FPL_KNIGHT);
    }
    return out;
}

#endif
