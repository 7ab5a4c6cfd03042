/* The arithmetic, for one file to compile with its own instruction set. The inner loops have a fixed length, so that a
 * compiler turns them into vectors. */
#ifndef FPLI_LEARN_LOOPS_H
#define FPLI_LEARN_LOOPS_H

#ifndef ARITHMETIC
#error "ARITHMETIC must name the table that this defines"
#endif

#include "learn/arithmetic.h"

#include <string.h>

#define EACH_PLACE(i, length)                                                                                          \
    for (size_t block = 0; block < (length); block += BLOCK)                                                           \
        for (size_t lane = 0, (i) = block; lane < BLOCK; lane++, (i)++)

static inline void add(float *restrict to, const float *restrict from, size_t length) {
    EACH_PLACE (i, length) to[i] += from[i];
}

static void scatter(float *restrict rows, size_t length, feature_list features, const float *restrict gradient) {
    for (size_t i = 0; i < features.count; i++) add(rows + features.items[i] * length, gradient, length);
}

static void backward(const int16_t *restrict sums, const int16_t *restrict outputs, size_t width, float slope,
                     float *restrict of_outputs, float *restrict of_sums) {
    float by_output = slope / (ROW_UNIT * ROW_UNIT);
    float by_sum = 2 * slope / (ROW_UNIT * OUTPUT_UNIT);
    EACH_PLACE (i, width) {
        int clipped = clamp(sums[i], 0, ROW_UNIT);
        of_outputs[i] += by_output * (float)(clipped * clipped);
        of_sums[i] = by_sum * (float)(clipped * outputs[i] & -(clipped < ROW_UNIT));
    }
}

/* To within 0.2%, by halving the exponent and one step of Newton's method. The library has no libm. */
static inline float inverse_square_root(float number) {
    uint32_t bits;
    float guess;
    memcpy(&bits, &number, sizeof bits);
    bits = 0x5F375A86 - bits / 2;
    memcpy(&guess, &bits, sizeof guess);
    return guess * (1.5F - 0.5F * number * guess * guess);
}

/* TINY keeps a mean that is never renewed from becoming subnormal, which is slow. */
static inline void descend_apart(float *restrict values, float *restrict means, float *restrict variances,
                                 float *restrict gradients, size_t length, adam_step by) {
    const float tiny = 1e-15F;
    EACH_PLACE (i, length) {
        float gradient = gradients[i] + tiny;
        gradients[i] = 0;
        means[i] += 0.1F * (gradient - means[i]);
        variances[i] += 0.005F * (gradient * gradient - variances[i]);
        values[i] = values[i] * by.kept - by.rate * means[i] * inverse_square_root(variances[i] + by.floor);
    }
}

static void descend(parameters moved, float *restrict gradients, size_t length, adam_step by) {
    descend_apart(moved.values, moved.means, moved.variances, gradients, length, by);
}

static void quantise(const float *restrict values, int8_t *restrict out, size_t width) {
    enum { OFFSET = 1 << 12 };
    EACH_PLACE (i, width)
        out[i] = (int8_t)clamp((int)(values[i] * ROW_UNIT + (OFFSET + 0.5F)) - OFFSET, -INT8_MAX, INT8_MAX);
}

const arithmetic ARITHMETIC = {add, scatter, backward, descend, quantise};

#endif
