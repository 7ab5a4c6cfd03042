#include "eval/weights.h"

#include "base/error.h"
#include "base/logistic.h"
#include "base/memory.h"
#include "base/text.h"

#include <string.h>

fpl_weights *fpli_weights_like(const fpl_weights *model, bool owns_rows, const fpl_allocator *allocator) {
    fpl_allocator chosen = allocator ? *allocator : (fpl_allocator){0};
    layout numbering = fpli_layout_of(&model->shape);
    size_t width = model->summary.width;
    size_t bytes =
        numbering.count * (sizeof(tapered) + (owns_rows ? width : 0)) + count_outputs(width) * sizeof(int16_t);
    fpl_weights *made = fpli_allocate_zeroed(&chosen, 1, sizeof *made + bytes + CACHE_LINE);
    if (!made) return NULL;
    *made = *model;
    made->allocator = chosen;
    made->summary.variant = made->name;
    made->layout = numbering;
    made->tables = (tapered *)(made + 1);
    made->outputs = (int16_t *)(made->tables + numbering.count);
    made->rows = made->own_rows = owns_rows ? line_from(made->outputs + count_outputs(width)) : NULL;
    return made;
}

fpl_weights *fpli_weights_clone(const fpl_weights *weights, const fpl_allocator *allocator) {
    fpl_weights *made = fpli_weights_like(weights, true, allocator);
    if (!made) return NULL;
    memcpy(made->tables, weights->tables, weights->layout.count * sizeof *made->tables);
    memcpy(made->outputs, weights->outputs, count_outputs(weights->summary.width) * sizeof *made->outputs);
    memcpy(made->own_rows, weights->rows, weights->layout.count * weights->summary.width);
    return made;
}

void fpli_weights_seal(fpl_weights *weights) {
    weights->key = fpli_weights_checksum(weights);
}

void fpl_weights_free(fpl_weights *weights) {
    if (weights) fpli_free((fpl_allocator[]){weights->allocator}, weights);
}

size_t fpli_role_number(const shape *inputs, fpl_piece_type type) {
    const fpl_piece_type *found = memchr(inputs->order.types, type, inputs->order.count);
    return found ? (size_t)(found - inputs->order.types) : NO_ROLE;
}

/* A fingerprint can be forged, so this checks all that the evaluation takes for granted. */
static bool fits(const shape *inputs, const fpl_variant *variant) {
    size_t roles = 0;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (is_role(variant, type) && fpli_role_number(inputs, type) == NO_ROLE) return false;
        roles += is_role(variant, type);
    }
    return roles == inputs->order.count && inputs->files == variant->files && inputs->ranks == variant->ranks &&
           (!(inputs->flags & SHAPE_HANDS) || variant->has_hands);
}

fpl_status fpl_weights_test_variant(const fpl_weights *weights, const fpl_variant *variant, fpl_error *error) {
    if (weights->fingerprint == variant->fingerprint && fits(&weights->shape, variant)) return FPL_OK;
    quoted_text name = fpli_quote(weights->name, strlen(weights->name));
    if (strcmp(weights->name, variant->name) == 0)
        return FAIL(error, FPL_ERROR_VARIANT, "These weights are for %s with other rules or another start", name.text);
    return FAIL(error, FPL_ERROR_VARIANT, "These weights are for %s, not for %s", name.text,
                fpli_quote(variant->name, strlen(variant->name)).text);
}

const fpl_weights_summary *fpl_weights_summarise(const fpl_weights *weights) {
    return &weights->summary;
}

int32_t fpl_weights_piece_value(const fpl_weights *weights, fpl_piece_type type) {
    size_t role = fpli_role_number(&weights->shape, type);
    return role == NO_ROLE || role == weights->shape.order.king
               ? 0
               : to_centipawns(weights->scale, weights->roles[role].value);
}

int fpli_scale_at(const fpl_weights *weights, const board *at) {
    const shape *inputs = &weights->shape;
    int phase = 0;
    for (size_t role = 0; role < inputs->order.count; role++)
        for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
            phase += inputs->phases[role] * at->ops->count_pieces(at, colour, inputs->order.types[role]);
    return weights->scales.end +
           (weights->scales.middle - weights->scales.end) * least(phase, inputs->full_phase) / inputs->full_phase;
}

/* Davidson's model: draws are in proportion to the geometric mean of wins and losses. */
void fpli_chances_of(const fpl_weights *weights, int evaluation, uint16_t *win, uint16_t *draw) {
    int64_t expected = (int64_t)(1000 * logistic((float)evaluation / LOGIT) + 0.5F);
    int64_t odds = weights->draw_odds;
    int64_t half = expected < 500 ? expected : 1000 - expected; /* of the draws */
    while (4 * half * half * SCALE_UNIT * SCALE_UNIT > odds * odds * (expected - half) * (1000 - expected - half))
        half--;
    *win = (uint16_t)(expected - half);
    *draw = (uint16_t)(2 * half);
}
