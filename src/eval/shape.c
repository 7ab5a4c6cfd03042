#include "eval/shape.h"

#include "rules/connection.h"
#include "rules/drops.h"
#include "rules/extinction.h"
#include "rules/promotion.h"

#include <stdlib.h>

enum { MANY_PIECES = 6, LEAST_FULL_PHASE = 4 };

/* The roles */

/* The king, or else a piece like it whose loss ends the game. */
static fpl_piece_type king_of(const fpl_variant *variant) {
    const extinction_settings *extinction = SETTINGS(variant, extinction);
    type_set kings = extinction->value == GAME_LOST ? extinction->types & roles_of_kind(variant, KIND_KING) : 0;
    return variant->king != FPL_NO_TYPE || !kings ? variant->king : (fpl_piece_type)take_first(&kings);
}

static int total_at_start(const board *start, fpl_piece_type type) {
    return stock_of(start, FPL_WHITE, type) + stock_of(start, FPL_BLACK, type);
}

static bool is_grouped(const board *start, fpl_piece_type type) {
    bool retreats = false;
    FOR_EACH_STEP (way, &start->variant->pieces[type]) {
        if (way->range > 1 && !(way->flags & STEP_INITIAL)) return false;
        retreats |= way->rank < 0;
    }
    return !retreats || (king_of(start->variant) == FPL_NO_TYPE && total_at_start(start, type) >= 2 * MANY_PIECES);
}

static bool is_divergent(const piece_rules *rules) {
    FOR_EACH_STEP (way, rules)
        if (!(way->flags & STEP_MOVES) != !(way->flags & STEP_CAPTURES)) return true;
    return false;
}

static role_order order_roles(const board *start, const piece_values *values) {
    const fpl_variant *variant = start->variant;
    fpl_piece_type king = king_of(variant);
    bool has_tiers = !(variant->flags & RULES_REWARD_LOSSES);
    role_order order = {.king = NO_ROLE};
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (!is_role(variant, type) || type == king) continue;
        size_t place = order.count++;
        for (; place > 0 && values->middle[order.types[place - 1]] > values->middle[type]; place--)
            order.types[place] = order.types[place - 1];
        order.types[place] = type;
    }
    if (king != FPL_NO_TYPE) order.types[order.king = (uint8_t)order.count++] = king;
    for (unsigned role = 0, tier = 0; role < order.count; role++) {
        fpl_piece_type type = order.types[role];
        if (has_tiers && (type == king || 4 * values->middle[type] > 5 * values->middle[order.types[tier]]))
            order.tier_starts |= bit_of(tier = role);
        if (type != king && is_grouped(start, type)) order.grouped |= bit_of(role);
        if (is_divergent(&variant->pieces[type])) order.divergent |= bit_of(role);
    }
    return order;
}

static uint8_t pawn_of(const fpl_variant *variant, const role_order *order) {
    const type_set *pawns = SETTINGS(variant, promotion)->pawns;
    for (uint8_t role = 0; role < order->count; role++)
        if ((order->grouped >> role & 1) && set_has(pawns[FPL_WHITE] & pawns[FPL_BLACK], order->types[role]) &&
            variant->promotions && variant->promotions[0] != FPL_NO_TYPE)
            return role;
    return NO_ROLE;
}

/* The phase counts the officers. Where there are none, it counts all pieces. */
static void weigh_phases(shape *inputs, const board *start, const piece_values *values) {
    const role_order *order = &inputs->order;
    for (size_t role = 0; role < order->count; role++) {
        if (role == order->king || (order->grouped >> role & 1)) continue;
        inputs->phases[role] = (uint8_t)most((values->by_moves[order->types[role]] + 50) / 100, 1);
        inputs->full_phase += inputs->phases[role] * total_at_start(start, order->types[role]);
    }
    if (inputs->full_phase < LEAST_FULL_PHASE) {
        for (size_t role = 0; role < order->count; role++) inputs->phases[role] = 1;
        inputs->full_phase =
            start->variant->has_endless_hands ? inputs->files * inputs->ranks : total_at_start(start, ALL_TOGETHER);
    }
    inputs->full_phase = clamp(inputs->full_phase, 1, UINT16_MAX);
}

/* The views */

static bool has_mirror_image(const piece_rules *rules, step way) {
    FOR_EACH_STEP (other, rules)
        if (other->file == -way.file && other->rank == way.rank && other->range == way.range &&
            other->flags == way.flags && other->lead_file == -way.lead_file && other->lead_rank == way.lead_rank)
            return true;
    return false;
}

static bool are_steps_symmetric(const fpl_variant *variant) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        FOR_EACH_STEP (way, &variant->pieces[type])
            if (!has_mirror_image(&variant->pieces[type], *way)) return false;
    return true;
}

static fpl_square square_seen_by(const shape *inputs, fpl_colour viewer, bool is_mirrored, fpl_square square) {
    offset place = seen_by(inputs, viewer, is_mirrored, place_of(square));
    return fpl_square_at(place.file, place.rank);
}

/* Whether that view gives each piece the worth that White's has on the same square. */
static bool values_match(const shape *inputs, const fpl_variant *variant, const piece_values *values, fpl_colour viewer,
                         bool is_mirrored) {
    for (const fpl_piece_type *type = inputs->order.types; type < inputs->order.types + inputs->order.count; type++)
        FOR_EACH_SQUARE (square, variant)
            if (values->placement[FPL_WHITE][*type][square] !=
                values->placement[viewer][*type][square_seen_by(inputs, viewer, is_mirrored, square)])
                return false;
    return true;
}

static bool is_start_turned_round(const board *start, const shape *turned) {
    FOR_EACH_SQUARE (square, start->variant) {
        fpl_piece piece = piece_at(start, square);
        fpl_piece opposite = piece_at(start, square_seen_by(turned, FPL_BLACK, false, square));
        if (fpl_piece_type_of(piece) != fpl_piece_type_of(opposite)) return false;
    }
    return true;
}

static unsigned choose_views(shape inputs, const board *start, const piece_values *values) {
    enum { TURNS_ROUND = SHAPE_FLIPS_RANKS | SHAPE_FLIPS_FILES };
    const fpl_variant *variant = start->variant;
    bool is_symmetric = are_steps_symmetric(variant);
    inputs.flags = TURNS_ROUND;
    unsigned usual = !is_symmetric || is_start_turned_round(start, &inputs) ? TURNS_ROUND : SHAPE_FLIPS_RANKS;
    const unsigned views[] = {usual, usual ^ SHAPE_FLIPS_FILES, SHAPE_FLIPS_FILES, 0};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        inputs.flags = views[i];
        if (!values_match(&inputs, variant, values, FPL_BLACK, false)) continue;
        return views[i] |
               (is_symmetric && values_match(&inputs, variant, values, FPL_WHITE, true) ? SHAPE_MIRRORS : 0U);
    }
    return usual | SHAPE_SEPARATES_COLOURS;
}

static bool is_decisive(game_value value) {
    return value == GAME_WON || value == GAME_LOST;
}

static unsigned choose_groups(const fpl_variant *variant) {
    const extinction_settings *extinction = SETTINGS(variant, extinction);
    const connection_settings *connection = SETTINGS(variant, connection);
    bool returns_pieces = SETTINGS(variant, drops)->captures_to_hand;
    return (is_orthodox(variant) ? SHAPE_HIDES_COLOUR : 0U) |
           (variant->has_hands && !variant->has_endless_hands ? SHAPE_HANDS : 0U) |
           (returns_pieces ? SHAPE_PROMOTED | SHAPE_NEIGHBOURS : 0U) |
           (variant->flags & RULES_ADD_WALLS ? SHAPE_WALLS : 0U) |
           (variant->flags & RULES_KEEP_TURN ? SHAPE_PARTS : 0U) |
           (variant->traits & FPL_VARIANT_COUNTS_CHECKS ? SHAPE_CHECKS_LEFT : 0U) |
           (is_decisive(extinction->value) ? SHAPE_STOCK : 0U) |
           (connection->row > 0 && is_decisive(connection->value) ? SHAPE_ROWS : 0U);
}

shape fpli_shape_of(const board *start, const piece_values *values) {
    const fpl_variant *variant = start->variant;
    shape inputs = {.files = variant->files, .ranks = variant->ranks, .order = order_roles(start, values)};
    inputs.flags = choose_views(inputs, start, values) | choose_groups(variant);
    inputs.pawn = pawn_of(variant, &inputs.order);
    weigh_phases(&inputs, start, values);
    return inputs;
}
