/* The portable twin. Its inner loops have a fixed length, so that a compiler can turn them into vectors. */
#include "eval/network.h"

#include <string.h>

ALWAYS_INLINE void add_tables(table_sum *sum, const fpl_weights *weights, feature_list list, int sign) {
    for (size_t i = 0; i < list.count; i++) add_table(sum, weights, list.items[i], sign);
}

ALWAYS_INLINE void add_rows(int16_t sums[FPL_NETWORK_WIDTH_STEP], const int8_t *rows, size_t width, feature_list list,
                            int sign) {
    for (size_t i = 0; i < list.count; i++) {
        const int8_t *row = rows + list.items[i] * width;
        for (size_t unit = 0; unit < FPL_NETWORK_WIDTH_STEP; unit++)
            sums[unit] = (int16_t)(sums[unit] + sign * row[unit]);
    }
}

side_value fpli_forward_portable(const fpl_weights *weights, const side_features *side, const int16_t *outputs) {
    add_tables(&side->sums->tabled, weights, side->added, 1);
    add_tables(&side->sums->tabled, weights, side->removed, -1);
    side_value value = {side->sums->tabled, 0};
    add_tables(&value.tabled, weights, side->found, 1);
    size_t width = weights->summary.width;
    for (size_t start = 0; start < width; start += FPL_NETWORK_WIDTH_STEP) {
        int16_t sums[FPL_NETWORK_WIDTH_STEP];
        memcpy(sums, side->sums->units + start, sizeof sums);
        add_rows(sums, weights->rows + start, width, side->added, 1);
        add_rows(sums, weights->rows + start, width, side->removed, -1);
        memcpy(side->sums->units + start, sums, sizeof sums);
        add_rows(sums, weights->rows + start, width, side->found, 1);
        for (size_t unit = 0; unit < FPL_NETWORK_WIDTH_STEP; unit++) {
            int16_t clipped = (int16_t)clamp(sums[unit], 0, ROW_UNIT);
            value.activations += (int16_t)(clipped * clipped) * outputs[start + unit];
        }
    }
    return value;
}
