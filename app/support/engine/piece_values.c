#include "support/engine/piece_values.h"

#include <stdio.h>
#include <stdlib.h>

enum { BAR_COLUMNS = 40 };

size_t list_piece_values(const fpl_weights *weights, const fpl_variant *variant, piece_value out[FPL_TYPE_LIMIT]) {
    size_t count = 0;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        piece_value next = {type, fpl_variant_piece_name(variant, type), fpl_weights_piece_value(weights, type)};
        if (next.centipawns == 0) continue;
        size_t place = count++;
        for (; place > 0 && out[place - 1].centipawns > next.centipawns; place--) out[place] = out[place - 1];
        out[place] = next;
    }
    return count;
}

void print_piece_values(const fpl_weights *weights, const fpl_variant *variant) {
    piece_value values[FPL_TYPE_LIMIT];
    size_t count = list_piece_values(weights, variant, values);
    int largest = 1;
    for (size_t i = 0; i < count; i++)
        if (abs(values[i].centipawns) > largest) largest = abs(values[i].centipawns);
    for (const piece_value *each = values; each < values + count; each++) {
        printf("  %6.2f  ", each->centipawns / 100.0);
        int bar = (abs(each->centipawns) * BAR_COLUMNS + largest / 2) / largest;
        for (int i = 0; i < bar; i++) putchar(each->centipawns > 0 ? '#' : '-');
        printf("%s%s\n", bar > 0 ? " " : "", each->name);
    }
}
