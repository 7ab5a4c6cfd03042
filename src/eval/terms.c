/* The evaluation taken apart, for people. */
#include "base/memory.h"
#include "eval/evaluator.h"
#include "position/position.h"

typedef enum term { MATERIAL, PLACEMENT, MOBILITY, THREATS, KING_SAFETY, PAWNS, GOAL, TEMPO, NETWORK, TERMS } term;

static const char *const term_names[TERMS] = {"material", "placement", "mobility", "threats", "king_safety",
                                              "pawns",    "goal",      "tempo",    "network"};

static term term_of(const layout *numbering, feature which) {
    feature_group group = GROUP_COUNT - 1;
    while (numbering->groups[group].first > which) group--;
    if (group <= GROUP_WALL) return PLACEMENT;
    if (group == GROUP_TURN) return TEMPO;
    if (group == GROUP_MOBILITY) return MOBILITY;
    if (group == GROUP_THREAT) return THREATS;
    if (group == GROUP_CHECKS_LEFT || group >= GROUP_STOCK) return GOAL;
    if (group == GROUP_OUTPOST) return PLACEMENT;
    return group >= GROUP_WEAK_PAWN ? PAWNS : KING_SAFETY;
}

static int material_for_white(const fpl_weights *weights, const board *at) {
    int sum = 0;
    const role_order *order = &weights->shape.order;
    for (size_t role = 0; role < order->count; role++) {
        int lead = at->ops->count_pieces(at, FPL_WHITE, order->types[role]) -
                   at->ops->count_pieces(at, FPL_BLACK, order->types[role]);
        lead += (int)count_in_hand(at, fpl_piece_of(FPL_WHITE, order->types[role])) -
                (int)count_in_hand(at, fpl_piece_of(FPL_BLACK, order->types[role]));
        if (role != order->king) sum += clamp(lead, -FPL_MAX_SQUARES, FPL_MAX_SQUARES) * weights->roles[role].value;
    }
    return sum;
}

/* For White. Material is taken out of the placements, and the network has what the tables leave of the whole. */
static void take_apart(evaluator *tools, const board *at, int values[TERMS]) {
    const fpl_weights *weights = tools->weights;
    int sign = at->top->turn == FPL_WHITE ? 1 : -1;
    position_features features;
    fpli_list_features(tools, at, 0, &features);
    table_sum sums[TERMS] = {{0}};
    for (size_t i = 0; i < 4; i++) {
        feature_list list = i % 2 ? features.sides[i / 2].found : features.sides[i / 2].added;
        for (const feature *each = list.items; each < list.items + list.count; each++)
            add_table(&sums[term_of(&weights->layout, *each)], weights, *each, i < 2 ? sign : -sign);
    }
    int rest = sign * fpli_evaluate(tools, at, map_at(tools, 0));
    for (term each = MATERIAL; each < NETWORK; each++)
        rest -= values[each] = taper(&weights->shape, features.phase, sums[each]);
    values[MATERIAL] = (int)((int64_t)material_for_white(weights, at) * weights->scale / fpli_scale_at(weights, at));
    values[weights->summary.width > 0 ? NETWORK : PLACEMENT] += rest;
    values[PLACEMENT] -= values[MATERIAL];
}

fpl_status fpl_weights_evaluate(const fpl_weights *weights, const fpl_position *position, fpl_evaluation_term *out,
                                size_t capacity, size_t *count, fpl_error *error) {
    const board *at = &position->board;
    fpl_status status = fpl_weights_test_variant(weights, at->variant, error);
    if (status != FPL_OK) return status;
    evaluator *tools = fpli_evaluator_new(weights, at->variant, 1, &position->allocator);
    if (!tools) return FAIL_MEMORY(error);
    int values[TERMS] = {0};
    take_apart(tools, at, values);
    fpli_free(&position->allocator, tools);
    *count = weights->summary.width > 0 ? TERMS : NETWORK;
    /* The running sum is rounded, not each term, so that the terms add up. */
    int64_t sum = 0;
    int scale = fpli_scale_at(weights, at);
    for (size_t i = 0; i < *count && i < capacity; i++) {
        int64_t before = sum * scale / SCALE_UNIT;
        sum += values[i];
        out[i] = (fpl_evaluation_term){term_names[i], (int32_t)(sum * scale / SCALE_UNIT - before)};
    }
    return FPL_OK;
}

fpl_status fpl_position_evaluate(const fpl_position *position, fpl_evaluation_term *out, size_t capacity, size_t *count,
                                 fpl_error *error) {
    fpl_weights *weights = NULL;
    fpl_status status = fpl_weights_new(&weights, position->board.variant, &position->allocator, error);
    if (status == FPL_OK) status = fpl_weights_evaluate(weights, position, out, capacity, count, error);
    fpl_weights_free(weights);
    return status;
}
