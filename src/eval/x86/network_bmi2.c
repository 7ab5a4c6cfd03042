/* The network's arithmetic in AVX2. */
#include "eval/network.h"

#include <immintrin.h>

enum { LANES = 16, MOST_REGISTERS = 8 };

#define EACH_REGISTER(i) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < registers; (i)++)

ALWAYS_INLINE __m256i load_sums(const int16_t *sums) {
    return _mm256_loadu_si256((const __m256i *)(const void *)sums);
}

ALWAYS_INLINE __m256i load_row(const int8_t *row) {
    return _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)(const void *)row));
}

/* `registers` is a constant, so the sums stay in that many while every row is added. */
ALWAYS_INLINE void accumulate_tile(const int8_t *rows, size_t width, const int16_t *from, int16_t *to,
                                   feature_list added, feature_list removed, size_t registers) {
    __m256i sums[MOST_REGISTERS];
    EACH_REGISTER (i) sums[i] = load_sums(from + i * LANES);
    for (size_t next = 0; next < added.count; next++) {
        const int8_t *row = rows + added.items[next] * width;
        EACH_REGISTER (i) sums[i] = _mm256_add_epi16(sums[i], load_row(row + i * LANES));
    }
    for (size_t next = 0; next < removed.count; next++) {
        const int8_t *row = rows + removed.items[next] * width;
        EACH_REGISTER (i) sums[i] = _mm256_sub_epi16(sums[i], load_row(row + i * LANES));
    }
    EACH_REGISTER (i) _mm256_storeu_si256((__m256i *)(void *)(to + i * LANES), sums[i]);
}

static void accumulate(const fpl_weights *weights, const int16_t *from, int16_t *to, feature_list added,
                       feature_list removed) {
    size_t width = weights->summary.width;
    size_t at = 0;
    for (; width - at >= 4 * (size_t)FPL_WIDTH_STEP; at += 4 * (size_t)FPL_WIDTH_STEP)
        accumulate_tile(weights->rows + at, width, from + at, to + at, added, removed, 8);
    for (; width - at >= 2 * (size_t)FPL_WIDTH_STEP; at += 2 * (size_t)FPL_WIDTH_STEP)
        accumulate_tile(weights->rows + at, width, from + at, to + at, added, removed, 4);
    if (at < width) accumulate_tile(weights->rows + at, width, from + at, to + at, added, removed, 2);
}

static int32_t activate(const int16_t *sums, const int16_t *outputs, size_t width) {
    __m256i zero = _mm256_setzero_si256();
    __m256i totals = zero;
    for (size_t at = 0; at < width; at += LANES) {
        __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(load_sums(sums + at), zero), _mm256_set1_epi16(ROW_UNIT));
        totals =
            _mm256_add_epi32(totals, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, clipped), load_sums(outputs + at)));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(totals), _mm256_extracti128_si256(totals, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_srli_epi64(half, 32)));
}

const network_operations fpli_network_bmi2 = {accumulate, activate};
