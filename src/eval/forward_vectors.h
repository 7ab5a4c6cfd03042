/* The forward pass in x86's vectors, for one file to compile with its own instruction set. A loop over features ends at
 * a point that the CPU cannot predict, so each does all that it can. */
#ifndef FPLI_EVAL_FORWARD_VECTORS_H
#define FPLI_EVAL_FORWARD_VECTORS_H

#include "eval/network.h"

#include <immintrin.h>

#if VECTOR_BITS == 512
typedef __m512i vector;
typedef __m256i half_vector;
#define VECTOR(operation) _mm512_##operation
#else
typedef __m256i vector;
typedef __m128i half_vector;
#define VECTOR(operation) _mm256_##operation
#endif

enum { LANES = VECTOR_BITS / 16, MOST_REGISTERS = 8 };

#define EACH_REGISTER(i) _Pragma("GCC unroll 8") for (size_t i = 0; (i) < registers; (i)++)

ALWAYS_INLINE vector load_units(const int16_t *units) {
    vector loaded;
    __builtin_memcpy(&loaded, units, sizeof loaded);
    return loaded;
}

ALWAYS_INLINE vector load_row(const int8_t *row) {
    half_vector loaded;
    __builtin_memcpy(&loaded, row, sizeof loaded);
    return VECTOR(cvtepi8_epi16)(loaded);
}

/* A run of units that stay in registers while every row is added. The first tile sums the tables too. */
typedef struct tile {
    const fpl_weights *weights;
    size_t start, registers;
    bool is_first;
} tile;

ALWAYS_INLINE void add_features(tile part, vector *sums, table_sum *tabled, feature_list list, int sign) {
    size_t registers = part.registers;
    for (size_t next = 0; next < list.count; next++) {
        if (part.is_first) add_table(tabled, part.weights, list.items[next], sign);
        size_t row = (size_t)list.items[next] * part.weights->summary.width + part.start;
        EACH_REGISTER (i) {
            vector more = load_row(part.weights->rows + row + i * LANES);
            sums[i] = sign > 0 ? VECTOR(add_epi16)(sums[i], more) : VECTOR(sub_epi16)(sums[i], more);
        }
    }
}

/* Returns where the next tile starts. */
ALWAYS_INLINE size_t forward_tile(tile part, const side_features *side, const int16_t *outputs, side_value *value) {
    size_t registers = part.registers;
    int16_t *units = side->sums->units + part.start;
    table_sum tabled = side->sums->tabled;
    vector sums[MOST_REGISTERS];
    EACH_REGISTER (i) sums[i] = load_units(units + i * LANES);
    add_features(part, sums, &tabled, side->added, 1);
    add_features(part, sums, &tabled, side->removed, -1);
    EACH_REGISTER (i) __builtin_memcpy(units + i * LANES, &sums[i], sizeof *sums);
    if (part.is_first) side->sums->tabled = tabled;
    add_features(part, sums, &tabled, side->found, 1);
    if (part.is_first) value->tabled = tabled;

    vector zero = VECTOR(set1_epi16)(0);
    vector totals = zero;
    EACH_REGISTER (i) {
        vector clipped = VECTOR(min_epi16)(VECTOR(max_epi16)(sums[i], zero), VECTOR(set1_epi16)(ROW_UNIT));
        totals = VECTOR(add_epi32)(totals, VECTOR(madd_epi16)(VECTOR(mullo_epi16)(clipped, clipped),
                                                              load_units(outputs + part.start + i * LANES)));
    }
    int32_t lanes[LANES / 2];
    __builtin_memcpy(lanes, &totals, sizeof lanes);
    for (size_t i = 0; i < LANES / 2; i++) value->activations += lanes[i];
    return part.start + registers * LANES;
}

ALWAYS_INLINE size_t forward_widest(const fpl_weights *weights, size_t start, bool is_first, const side_features *side,
                                    const int16_t *outputs, side_value *value) {
    size_t left = (weights->summary.width - start) / LANES;
    if (left >= 8) return forward_tile((tile){weights, start, 8, is_first}, side, outputs, value);
    if (left >= 4) return forward_tile((tile){weights, start, 4, is_first}, side, outputs, value);
    if (left >= 2) return forward_tile((tile){weights, start, 2, is_first}, side, outputs, value);
    return forward_tile((tile){weights, start, 1, is_first}, side, outputs, value);
}

side_value FORWARD(const fpl_weights *weights, const side_features *side, const int16_t *outputs) {
    if (weights->summary.width == 0) return fpli_forward_portable(weights, side, outputs);
    side_value value = {0};
    for (size_t start = forward_widest(weights, 0, true, side, outputs, &value); start < weights->summary.width;)
        start = forward_widest(weights, start, false, side, outputs, &value);
    return value;
}

#endif
