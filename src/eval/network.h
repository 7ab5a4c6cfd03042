/* The evaluation's arithmetic. All of it is in integers, so each instruction set gives the same numbers. */
#ifndef FPLI_EVAL_NETWORK_H
#define FPLI_EVAL_NETWORK_H

#include "eval/weights.h"

typedef struct feature_list {
    const feature *items;
    size_t count;
} feature_list;

typedef struct table_sum {
    int32_t middle, end;
} table_sum;

/* The sums of some features' rows and tables. The first wrap round, which only an absurd position could make them do.
 */
typedef struct accumulator {
    int16_t units[FPL_MAX_NETWORK_WIDTH];
    table_sum tabled;
} accumulator;

/* One side's features in a position, as its accumulator must change and what is then added to it. */
typedef struct side_features {
    accumulator *sums;
    feature_list added, removed, found;
} side_features;

typedef struct side_value {
    table_sum tabled;
    int32_t activations; /* the squared clipped ReLU of each unit, times its output */
} side_value;

/* Updates the accumulator by `added` and `removed`. The result has `found` too. */
typedef side_value forward_pass(const fpl_weights *weights, const side_features *side, const int16_t *outputs);

forward_pass fpli_forward_portable, fpli_forward_bmi2, fpli_forward_avx512;

ALWAYS_INLINE void add_table(table_sum *sum, const fpl_weights *weights, feature added, int sign) {
    sum->middle += sign * weights->tables[added].middle;
    sum->end += sign * weights->tables[added].end;
}

#endif
