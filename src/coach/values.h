/* What the pieces are worth, in whole pawns: the schoolbook values in chess, and the engine's in a variant. */
#ifndef FPLI_COACH_VALUES_H
#define FPLI_COACH_VALUES_H

#include <fairply/weights.h>

typedef struct material_values {
    bool are_known; /* false where a count of material says nothing, as where captures are compulsory */
    int pawns[FPL_TYPE_LIMIT];
} material_values;

/* `weights` may be NULL, for those of fpl_weights_new. */
fpl_status fpli_coach_find_values(material_values *out, const fpl_position *position, const fpl_weights *weights,
                                  fpl_error *error);

#endif
