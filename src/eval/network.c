/* The portable twin. Its inner loops have a fixed length, so that a compiler can turn them into vectors. */
#include "eval/network.h"

#include <string.h>

static void accumulate(const fpl_weights *weights, const int16_t *from, int16_t *to, feature_list added,
                       feature_list removed) {
    size_t width = weights->summary.width;
    for (size_t start = 0; start < width; start += FPL_WIDTH_STEP) {
        uint16_t sums[FPL_WIDTH_STEP];
        memcpy(sums, from + start, sizeof sums);
        for (size_t i = 0; i < added.count; i++) {
            const int8_t *row = weights->rows + added.items[i] * width + start;
            for (size_t unit = 0; unit < FPL_WIDTH_STEP; unit++) sums[unit] = (uint16_t)(sums[unit] + row[unit]);
        }
        for (size_t i = 0; i < removed.count; i++) {
            const int8_t *row = weights->rows + removed.items[i] * width + start;
            for (size_t unit = 0; unit < FPL_WIDTH_STEP; unit++) sums[unit] = (uint16_t)(sums[unit] - row[unit]);
        }
        memcpy(to + start, sums, sizeof sums);
    }
}

static int32_t activate(const int16_t *sums, const int16_t *outputs, size_t width) {
    int32_t total = 0;
    for (size_t start = 0; start < width; start += FPL_WIDTH_STEP) {
        for (size_t unit = 0; unit < FPL_WIDTH_STEP; unit++) {
            int16_t clipped = (int16_t)clamp(sums[start + unit], 0, ROW_UNIT);
            total += (int16_t)(clipped * clipped) * outputs[start + unit];
        }
    }
    return total;
}

const network_operations fpli_network_portable = {accumulate, activate};
