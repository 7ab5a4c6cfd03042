/* Several bitboards in one vector, a lane for each position: eight with AVX-512, four with AVX2. */
#ifndef FPLI_BOARD_CHESS_LANES_H
#define FPLI_BOARD_CHESS_LANES_H

#include "base/bits.h"

#include <immintrin.h>

#ifdef FPLI_USE_AVX512

enum { LANES = 8 };
typedef bitboard lanes __attribute__((vector_size(64)));

ALWAYS_INLINE lanes load_moves(const fpl_move *moves) {
    return (lanes)_mm512_cvtepu32_epi64(_mm256_loadu_si256((const void *)moves));
}

/* Bit n tells whether lane n of the two has a square in common. */
ALWAYS_INLINE unsigned lanes_meeting(lanes a, lanes b) {
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)b);
}

/* `value` in the lanes where the two have a square in common, else `otherwise`. */
ALWAYS_INLINE lanes if_meeting(lanes a, lanes b, lanes value, lanes otherwise) {
    return (lanes)_mm512_mask_mov_epi64((__m512i)otherwise, (__mmask8)lanes_meeting(a, b), (__m512i)value);
}

ALWAYS_INLINE lanes look_up_nibbles(__m128i table, lanes nibbles) {
    return (lanes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), (__m512i)nibbles);
}

ALWAYS_INLINE lanes sum_bytes(lanes bytes) {
    return (lanes)_mm512_sad_epu8((__m512i)bytes, _mm512_setzero_si512());
}

ALWAYS_INLINE lanes majority(lanes a, lanes b, lanes c) {
    return (lanes)_mm512_ternarylogic_epi64((__m512i)a, (__m512i)b, (__m512i)c, 0xE8);
}

/* Each pair of lanes has its bytes put in this order. */
ALWAYS_INLINE lanes shuffle_bytes(lanes sets, __m128i order) {
    return (lanes)_mm512_shuffle_epi8((__m512i)sets, _mm512_broadcast_i32x4(order));
}

/* Without optimisation, GCC's intrinsic is a macro that warns of its own mask. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
ALWAYS_INLINE lanes gather_words(const void *words, lanes indexes) {
    return (lanes)_mm512_i64gather_epi64((__m512i)indexes, words, 8);
}
#pragma GCC diagnostic pop

/* These two leave nothing for a distance past 63. */
ALWAYS_INLINE lanes shifted_up(lanes sets, lanes distances) {
    return (lanes)_mm512_sllv_epi64((__m512i)sets, (__m512i)distances);
}

ALWAYS_INLINE lanes shifted_down(lanes sets, lanes distances) {
    return (lanes)_mm512_srlv_epi64((__m512i)sets, (__m512i)distances);
}

#else

enum { LANES = 4 };
typedef bitboard lanes __attribute__((vector_size(32)));

ALWAYS_INLINE lanes load_moves(const fpl_move *moves) {
    return (lanes)_mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)moves));
}

ALWAYS_INLINE unsigned lanes_meeting(lanes a, lanes b) {
    return (unsigned)_mm256_movemask_pd((__m256d)((a & b) == 0)) ^ 15;
}

ALWAYS_INLINE lanes if_meeting(lanes a, lanes b, lanes value, lanes otherwise) {
    lanes apart = (lanes)((a & b) == 0);
    return (otherwise & apart) | (value & ~apart);
}

ALWAYS_INLINE lanes look_up_nibbles(__m128i table, lanes nibbles) {
    return (lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)nibbles);
}

ALWAYS_INLINE lanes sum_bytes(lanes bytes) {
    return (lanes)_mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256());
}

ALWAYS_INLINE lanes majority(lanes a, lanes b, lanes c) {
    return (a & b) | ((a ^ b) & c);
}

ALWAYS_INLINE lanes shuffle_bytes(lanes sets, __m128i order) {
    return (lanes)_mm256_shuffle_epi8((__m256i)sets, _mm256_broadcastsi128_si256(order));
}

ALWAYS_INLINE lanes gather_words(const void *words, lanes indexes) {
    return (lanes)_mm256_i64gather_epi64(words, (__m256i)indexes, 8);
}

ALWAYS_INLINE lanes shifted_up(lanes sets, lanes distances) {
    return (lanes)_mm256_sllv_epi64((__m256i)sets, (__m256i)distances);
}

ALWAYS_INLINE lanes shifted_down(lanes sets, lanes distances) {
    return (lanes)_mm256_srlv_epi64((__m256i)sets, (__m256i)distances);
}

#endif

ALWAYS_INLINE lanes in_every_lane(bitboard set) {
    return (lanes){0} + set;
}

/* `value` in the lanes that have any of these bits. */
ALWAYS_INLINE lanes where(lanes bits, bitboard wanted, lanes value) {
    return if_meeting(bits, in_every_lane(wanted), value, (lanes){0});
}

ALWAYS_INLINE lanes where_none(lanes bits, lanes value) {
    return if_meeting(bits, bits, (lanes){0}, value);
}

ALWAYS_INLINE bool any_lane(lanes bits) {
    return lanes_meeting(bits, bits) != 0;
}

ALWAYS_INLINE uint64_t sum_lanes(lanes numbers) {
    uint64_t sum = 0;
    for (int i = 0; i < LANES; i++) sum += numbers[i];
    return sum;
}

/* The number of squares in each byte. */
ALWAYS_INLINE lanes count_by_byte(lanes sets) {
    const __m128i ones_in_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const bitboard low = 0x0F0F0F0F0F0F0F0FU;
    return look_up_nibbles(ones_in_nibble, sets & low) + look_up_nibbles(ones_in_nibble, sets >> 4 & low);
}

/* Counts the squares of many sets with few population counts, by adding them bit by bit as a carry-save adder does. It
 * holds up to 28 sets. */
typedef struct tally {
    lanes ones, twos;
    lanes fours_by_byte;
} tally;

ALWAYS_INLINE lanes add_with_carry(lanes *sum, lanes a, lanes b) {
    lanes carry = majority(a, b, *sum);
    *sum ^= a ^ b;
    return carry;
}

ALWAYS_INLINE void tally_four(tally *count, lanes a, lanes b, lanes c, lanes d) {
    lanes first = add_with_carry(&count->ones, a, b);
    lanes second = add_with_carry(&count->ones, c, d);
    count->fours_by_byte += count_by_byte(add_with_carry(&count->twos, first, second));
}

ALWAYS_INLINE lanes tally_total(const tally *count) {
    lanes twos = count->fours_by_byte + count->fours_by_byte + count_by_byte(count->twos);
    return sum_bytes(twos + twos + count_by_byte(count->ones));
}

/* Moves every square by a constant distance, where +1 is east and +8 north; squares that wrap round stay in. */
ALWAYS_INLINE lanes shift(lanes sets, int distance) {
    return distance > 0 ? sets << (distance & 63) : sets >> (-distance & 63);
}

/* The squares that a step or a knight's leap of this distance can land on. */
ALWAYS_INLINE bitboard landing_files(int distance) {
    switch (distance & 7) {
    case 1: return ~FILE_A;
    case 2: return ~(FILE_A | FILE_A << 1);
    case 6: return ~(FILE_H | FILE_H >> 1);
    case 7: return ~FILE_H;
    default: return ~(bitboard)0;
    }
}

ALWAYS_INLINE lanes leap(lanes sets, int distance) {
    return shift(sets, distance) & landing_files(distance);
}

/* Eastwards, a subtraction within each rank borrows up to the first piece in the way. */
ALWAYS_INLINE lanes slide_east(lanes sliders, lanes empty) {
    typedef uint8_t ranks __attribute__((vector_size(sizeof(lanes))));
    lanes others = ~(empty | sliders);
    return (lanes)((ranks)others - (ranks)sliders) ^ (others | sliders);
}

/* What the sliders attack in one direction, by a fill that doubles its reach three times (Kogge and Stone). */
ALWAYS_INLINE lanes slide(lanes sliders, lanes empty, int direction) {
    if (direction == 1) return slide_east(sliders, empty);
    lanes open = empty & landing_files(direction);
    sliders |= open & shift(sliders, direction);
    open &= shift(open, direction);
    sliders |= open & shift(sliders, 2 * direction);
    open &= shift(open, 2 * direction);
    sliders |= open & shift(sliders, 4 * direction);
    return leap(sliders, direction);
}

#endif
