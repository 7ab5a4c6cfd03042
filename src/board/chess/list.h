/* Turns a set of targets into moves, lowest square first. Each function returns the new end of the list, and may write
 * up to LIST_SLACK entries past it. */
#ifndef FPLI_BOARD_CHESS_LIST_H
#define FPLI_BOARD_CHESS_LIST_H

#include "base/attacks.h"

enum { LIST_SLACK = 16 };

ALWAYS_INLINE fpl_move normal_move(unsigned from, unsigned to) {
    return (fpl_move)(from << 10 | to);
}

#ifdef FPLI_USE_AVX512
#include <immintrin.h>

/* The unused lanes keep their moves. Zeroing them would make AMD's CPUs wait for the last value in the register. */
ALWAYS_INLINE fpl_move *list_sixteen(fpl_move *out, __m512i moves, uint64_t chosen) {
    _mm512_storeu_si512(out, _mm512_mask_compress_epi32(moves, (__mmask16)chosen, moves));
    return out + count_bits(chosen);
}

/* The moves of pawns to sixteen squares in a row: a constant. */
ALWAYS_INLINE __m512i pawn_moves_to(int first, int distance) {
    typedef fpl_move sixteen __attribute__((vector_size(64)));
    sixteen offsets = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (__m512i)(offsets * normal_move(1, 1) + normal_move((unsigned)(first - distance), (unsigned)first));
}

#endif

#ifdef FPLI_USE_PEXT

/* Gathers the 16-bit moves that `chosen` names among eight, and widens them. */
ALWAYS_INLINE fpl_move *list_lanes(fpl_move *out, __m128i lanes, uint64_t chosen) {
    __m128i packed = _mm_shuffle_epi8(lanes, _mm_loadu_si128((const void *)fpli_pext.pick[chosen]));
    _mm256_storeu_si256((void *)out, _mm256_cvtepu16_epi32(packed));
    return out + count_bits(chosen);
}

/* A piece has at most 14 targets in one movement, so PEXT turns them into a mask over a ready-made row of moves. */
ALWAYS_INLINE fpl_move *list_piece_moves(fpl_move *out, movement way, unsigned from, bitboard targets) {
    const uint16_t *row = fpli_pext.moves[way][from];
    uint64_t chosen = _pext_u64(targets, fpli_tables.reach[way][from]);
    if (way == MOVEMENT_KING || way == MOVEMENT_KNIGHT)
        return list_lanes(out, _mm_loadu_si128((const void *)row), chosen);
#ifdef FPLI_USE_AVX512
    return list_sixteen(out, _mm512_cvtepu16_epi32(_mm256_loadu_si256((const void *)row)), chosen);
#else
    out = list_lanes(out, _mm_loadu_si128((const void *)row), chosen & 255);
    return list_lanes(out, _mm_loadu_si128((const void *)(row + 8)), chosen >> 8);
#endif
}

#else

ALWAYS_INLINE fpl_move *list_piece_moves(fpl_move *out, movement way, unsigned from, bitboard targets) {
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

/* No target is on a back rank. */
ALWAYS_INLINE fpl_move *list_single_steps(fpl_move *out, bitboard targets, int up) {
#ifdef FPLI_USE_AVX512
    out = list_sixteen(out, pawn_moves_to(8, up), targets >> 8 & 0xFFFF);
    out = list_sixteen(out, pawn_moves_to(24, up), targets >> 24 & 0xFFFF);
    return list_sixteen(out, pawn_moves_to(40, up), targets >> 40);
#else
    return list_pawn_moves(out, targets, up);
#endif
}

ALWAYS_INLINE fpl_move *list_double_steps(fpl_move *out, bitboard targets, int up) {
#ifdef FPLI_USE_PEXT
    typedef uint16_t eight __attribute__((vector_size(16)));
    unsigned first = up > 0 ? 24 : 32;
    eight files = {0, 1, 2, 3, 4, 5, 6, 7};
    eight moves = files * (uint16_t)normal_move(1, 1) + (uint16_t)normal_move(first ^ 16, first);
    return list_lanes(out, (__m128i)moves, targets >> first);
#else
    return list_pawn_moves(out, targets, 2 * up);
#endif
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
