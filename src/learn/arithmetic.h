/* The trainer's inner loops. They work in floats on rows of parameters: a feature's `width` weights in the network, and
 * then a block that begins with its two in the tables. */
#ifndef FPLI_LEARN_ARITHMETIC_H
#define FPLI_LEARN_ARITHMETIC_H

#include "eval/network.h"

/* Every length here is a multiple of this. */
enum { BLOCK = 16 };

/* Parameters, and Adam's running means of their gradients and of the gradients' squares. */
typedef struct parameters {
    float *values, *means, *variances;
} parameters;

typedef struct adam_step {
    float rate;
    float kept;  /* what weight decay leaves */
    float floor; /* Adam's epsilon, squared */
} adam_step;

typedef struct arithmetic {
    /* `to` += `from`. */
    void (*add)(float *restrict to, const float *restrict from, size_t length);

    /* Adds the gradient to the row of each feature. */
    void (*scatter)(float *restrict rows, size_t length, feature_list features, const float *restrict gradient);

    /* Backpropagation through one side's outputs, where the loss has that slope by the logit. Adds to the outputs'
     * gradients, and gives that of the sums. */
    void (*backward)(const int16_t *restrict sums, const int16_t *restrict outputs, size_t width, float slope,
                     float *restrict of_outputs, float *restrict of_sums);

    /* One step of AdamW, which also clears the gradients. */
    void (*descend)(parameters moved, float *restrict gradients, size_t length, adam_step by);

    /* Rounds to a row's units, within its range. */
    void (*quantise)(const float *restrict values, int8_t *restrict out, size_t width);
} arithmetic;

extern HIDDEN const arithmetic fpli_arithmetic_portable, fpli_arithmetic_bmi2, fpli_arithmetic_avx512;

#endif
