#include "coach/values.h"

#include "coach/board.h"
#include "position/position.h"

static void take_learnt_values(material_values *out, const fpl_variant *variant, const fpl_weights *weights) {
    out->are_known = true;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (!variant_has_type(variant, type)) continue;
        int32_t centipawns = fpl_weights_piece_value(weights, variant->pieces[type].role);
        out->pawns[type] = type == variant->king ? KING_VALUE : most((centipawns + 50) / 100, 1);
        if (centipawns < 0) out->are_known = false;
    }
}

fpl_status fpli_coach_find_values(material_values *out, const fpl_position *position, const fpl_weights *weights,
                                  fpl_error *error) {
    const fpl_variant *variant = fpl_position_variant(position);
    fpl_variant_traits traits = fpl_variant_traits_of(variant);
    *out = (material_values){.are_known = traits & FPL_VARIANT_ORTHODOX};
    for (fpl_piece_type type = 0; out->are_known && type < FPL_TYPE_LIMIT; type++) out->pawns[type] = value_of(type);
    if (traits & (FPL_VARIANT_ORTHODOX | FPL_VARIANT_MUST_CAPTURE | FPL_VARIANT_LONG_TURNS | FPL_VARIANT_HOOKS))
        return FPL_OK;
    fpl_weights *own = NULL;
    fpl_status status = weights ? FPL_OK : fpl_weights_new(&own, variant, &position->allocator, error);
    if (status == FPL_OK) take_learnt_values(out, variant, weights ? weights : own);
    fpl_weights_free(own);
    return status;
}
