/* Material as users ask for it: KRPvKR, or with wildcards KR+P*vKR+P*. */
#ifndef FPLI_QUERY_MATERIAL_H
#define FPLI_QUERY_MATERIAL_H

#include "position/position.h"

/* How many pieces of some types a side has, and by how many it leads the other side in them. */
typedef struct material_term {
    uint64_t types; /* a bit for each */
    int least, most;
    int least_lead, most_lead;
    bool must_differ;
} material_term;

/* No type is in two terms, and the side has no piece of a type that is in none. */
typedef struct material_side {
    material_term terms[FPL_TYPE_LIMIT];
    size_t count;
    uint64_t types;
} material_side;

typedef struct material_test {
    material_side sides[2];
    bool is_either_way; /* else the first side is White */
    int most_pieces;
} material_test;

/* False unless the whole text is understood. It leaves `is_either_way` false. */
bool fpli_query_read_material(const fpl_variant *variant, const char *text, material_test *out);

/* Whether the history has the material in some position, and in the next `plies` after it. */
bool fpli_query_had_material(const material_test *test, const fpl_position *last, uint64_t plies);

#endif
