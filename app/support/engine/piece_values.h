/* What weights say that each piece is worth. */
#ifndef APP_SUPPORT_ENGINE_PIECE_VALUES_H
#define APP_SUPPORT_ENGINE_PIECE_VALUES_H

#include <fairply/weights.h>

typedef struct piece_value {
    fpl_piece_type type;
    const char *name;
    int32_t centipawns;
} piece_value;

/* The pieces that have a value, the cheapest first. Returns how many. */
size_t list_piece_values(const fpl_weights *weights, const fpl_variant *variant, piece_value out[FPL_TYPE_LIMIT]);

/* A bar chart, on standard output. */
void print_piece_values(const fpl_weights *weights, const fpl_variant *variant);

#endif
