/* The network's arithmetic. All of it is in integers, so each instruction set gives the same numbers. */
#ifndef FPLI_EVAL_NETWORK_H
#define FPLI_EVAL_NETWORK_H

#include "eval/weights.h"

typedef struct feature_list {
    const feature *items;
    size_t count;
} feature_list;

/* An accumulator is `width` sums of rows. They wrap round, which only an absurd position could make them do. */
typedef struct network_operations {
    /* `from` may be `to`. */
    void (*accumulate)(const fpl_weights *weights, const int16_t *from, int16_t *to, feature_list added,
                       feature_list removed);

    /* Squared clipped ReLU of each sum, times its output. */
    int32_t (*activate)(const int16_t *sums, const int16_t *outputs, size_t width);
} network_operations;

extern HIDDEN const network_operations fpli_network_portable, fpli_network_bmi2;

#endif
