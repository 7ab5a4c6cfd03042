/* Tests on 64 bytes of text at once. Each gives a mask, whose lowest bit is for the first byte. */
#ifndef FPLI_PGN_X86_BLOCKS_H
#define FPLI_PGN_X86_BLOCKS_H

#include "base/bits.h"

#include <immintrin.h>

enum { BLOCK_BYTES = 64 };

#ifdef FPLI_USE_AVX512

ALWAYS_INLINE uint64_t block_equal(const char *text, char wanted) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(wanted));
}

/* Bytes past ASCII count as negative. */
ALWAYS_INLINE uint64_t block_below(const char *text, char limit) {
    return _mm512_cmplt_epi8_mask(_mm512_loadu_si512(text), _mm512_set1_epi8(limit));
}

#else

ALWAYS_INLINE __m256i half_block(const char *text, size_t half) {
    return _mm256_loadu_si256((const void *)(text + half * BLOCK_BYTES / 2));
}

ALWAYS_INLINE uint64_t join_halves(__m256i first, __m256i second) {
    return (uint32_t)_mm256_movemask_epi8(first) | (uint64_t)(uint32_t)_mm256_movemask_epi8(second) << 32;
}

ALWAYS_INLINE uint64_t block_equal(const char *text, char wanted) {
    __m256i all = _mm256_set1_epi8(wanted);
    return join_halves(_mm256_cmpeq_epi8(half_block(text, 0), all), _mm256_cmpeq_epi8(half_block(text, 1), all));
}

ALWAYS_INLINE uint64_t block_below(const char *text, char limit) {
    __m256i all = _mm256_set1_epi8(limit);
    return join_halves(_mm256_cmpgt_epi8(all, half_block(text, 0)), _mm256_cmpgt_epi8(all, half_block(text, 1)));
}

#endif

/* Whether two texts of 32 bytes start with the same `length`. */
ALWAYS_INLINE bool start_alike(const char *one, const char *other, uint32_t length) {
    __m256i same = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)one), _mm256_loadu_si256((const void *)other));
    return _bzhi_u32(~(uint32_t)_mm256_movemask_epi8(same), length) == 0;
}

/* The bytes that come straight after a marked one. `before` is the same mask for the block before. */
ALWAYS_INLINE uint64_t following(uint64_t marks, uint64_t before) {
    return marks << 1 | before >> 63;
}

/* Each bit becomes the exclusive-or of itself and all below it. */
ALWAYS_INLINE uint64_t running_parity(uint64_t marks) {
    marks ^= marks << 1;
    marks ^= marks << 2;
    marks ^= marks << 4;
    marks ^= marks << 8;
    marks ^= marks << 16;
    return marks ^ marks << 32;
}

#endif
