#include "search/candidates.h"

#include "rules/drops.h"

#include <limits.h>
#include <string.h>

enum { LEAST_VALUE = 20, MOST_VALUE = 4000, VITAL_VALUE = 10000, LARGE_PROMOTION = 2 * LOGIT };
enum { MOST_ESCAPE = 1100, SAFE_CHECK_BONUS = 6000 };

static void find_values(move_facts *out, const fpl_weights *weights, const fpl_variant *variant) {
    const role_order *order = &weights->shape.order;
    int capture_weight = SETTINGS(variant, drops)->captures_to_hand ? 2 : 1;
    for (size_t role = 0; role < order->count; role++) {
        out->values[role] =
            role == order->king ? LEAST_VALUE : clamp(weights->roles[role].value, LEAST_VALUE, MOST_VALUE);
        out->exchanged[role] = role == order->king ? VITAL_VALUE : capture_weight * out->values[role];
        out->victims[role] =
            (uint8_t)(1 + (order->count < VICTIM_KINDS ? role : role * (VICTIM_KINDS - 1) / order->count));
    }
    /* A pawn's best promotion is noisy. An upgrade must gain much, or no position in shogi would be quiet. */
    fpl_piece_type best = FPL_NO_TYPE;
    for (const fpl_piece_type *type = variant->promotions; type && *type != FPL_NO_TYPE; type++)
        if (best == FPL_NO_TYPE || out->role_of[*type] > out->role_of[best]) best = *type;
    for (fpl_piece_type type = 0; type < FPL_TYPE_LIMIT; type++)
        out->promotions[type] = type >= FPL_UPGRADED ? LARGE_PROMOTION : type == best ? 1 : INT_MAX;
}

void fpli_find_move_facts(move_facts *out, const evaluator *tools, const fpl_variant *variant) {
    const role_order *order = &tools->weights->shape.order;
    memset(out, 0, sizeof *out);
    out->words = variant->set_words;
    out->role_of = tools->role_of;
    out->king = variant->king != FPL_NO_TYPE ? order->king : (uint8_t)NO_ROLE;
    /* Where pieces move only by capturing, as in clobber, no position would be quiet. */
    out->has_noisy_captures = types_with_step(variant, STEP_MOVES) != 0;
    int roles = 2 * most((int)order->count, 1);
    out->span = (unsigned)least(variant->stride * variant->ranks, MOST_PIECE_TO_INDICES / roles);
    out->piece_to_count = out->span * (unsigned)roles;
    FOR_EACH_SQUARE (square, variant) {
        unsigned index = index_of(variant, square);
        out->index_of[square] = (uint16_t)index;
        out->target_of[index] = (uint16_t)(index % out->span);
    }
    find_values(out, tools->weights, variant);
}

ALWAYS_INLINE uint16_t piece_to_index(const move_facts *facts, fpl_colour colour, size_t role, unsigned to) {
    return (uint16_t)((2 * role + colour) * facts->span + facts->target_of[to]);
}

ALWAYS_INLINE size_t role_on(const move_facts *facts, const attack_map *map, unsigned index) {
    return facts->role_of[map->cells[index]];
}

ALWAYS_INLINE bool is_plain(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_NORMAL;
}

ALWAYS_INLINE candidate describe_quiet(const move_facts *facts, const attack_map *map, fpl_colour us, fpl_move move,
                                       size_t role, bool is_drop) {
    unsigned from = facts->index_of[fpl_move_from(move)];
    unsigned to = facts->index_of[fpl_move_to(move)];
    const uint64_t *attacked = set_in(facts, map, map_of_side(fpl_opponent(us), SIDE_ATTACKS));
    const uint64_t *dangers = set_in(facts, map, map_of_role(us, role, ROLE_DANGERS));
    unsigned is_attacked = bit_in(attacked, to);
    unsigned checks = bit_in(dangers + (ROLE_CHECKS - ROLE_DANGERS) * facts->words, to);
    int escapes = (is_drop ? 0 : (int)bit_in(dangers, from)) - (int)bit_in(dangers, to);
    uint16_t piece_to = piece_to_index(facts, us, role, to);
    unsigned plane = 4U * us + 2 * bit_in(attacked, from) + is_attacked;
    return (candidate){.move = move,
                       .rank = escapes * 16 * least(facts->values[role], MOST_ESCAPE) +
                               (int)(checks & ~is_attacked) * SAFE_CHECK_BONUS,
                       .butterfly_index =
                           is_drop ? BUTTERFLY_OF_DROPS + 2U * piece_to + is_attacked
                                   : (plane * BUTTERFLY_SQUARES + from % BUTTERFLY_SQUARES) * BUTTERFLY_SQUARES +
                                         to % BUTTERFLY_SQUARES,
                       .piece_to = piece_to,
                       .role = (uint8_t)role,
                       .gives_check = checks};
}

static void add_capture(const move_facts *facts, candidate *move, size_t mover, size_t victim) {
    move->rank = -facts->values[mover] / 4;
    move->gain = (int16_t)facts->exchanged[victim];
    move->victim = facts->victims[victim];
}

/* Any move but a plain step or drop. A pass, a wall and castling get the histories of a drop. */
static NOINLINE candidate describe_other(const move_facts *facts, const board *at, const attack_map *map,
                                         fpl_move move) {
    fpl_colour us = at->top->turn;
    fpl_move_kind kind = fpl_move_kind_of(without_gating(move));
    if (fpl_move_from(move) == FPL_NO_SQUARE || kind == FPL_MOVE_WALL || kind == FPL_MOVE_CASTLING) {
        uint16_t piece_to = piece_to_index(facts, us, 0, facts->index_of[fpl_move_to(move)]);
        return (candidate){move, 0, BUTTERFLY_OF_DROPS + 2U * piece_to, piece_to, .role = NO_ROLE};
    }
    size_t mover = role_on(facts, map, facts->index_of[fpl_move_from(move)]);
    fpl_piece_type type = kind == FPL_MOVE_PROMOTION ? fpl_move_new_type(move) : (fpl_piece_type)FPL_NO_TYPE;
    size_t role = type != FPL_NO_TYPE ? facts->role_of[type] : mover;
    int promotion = facts->values[role] - facts->values[mover];
    candidate made = describe_quiet(facts, map, us, move, role, false);
    fpl_piece victim = facts->has_noisy_captures ? victim_of(at, move) : (fpl_piece)FPL_NO_PIECE;
    if (victim != FPL_NO_PIECE) add_capture(facts, &made, mover, facts->role_of[victim]);
    if (victim != FPL_NO_PIECE || promotion >= facts->promotions[type])
        made.gain = (int16_t)(made.gain + most(promotion, 0));
    else
        made.rank += type >= FPL_UPGRADED || is_gating(move) ? 16 * promotion + 2000 : 0;
    return made;
}

size_t fpli_noisy_candidates(const move_facts *facts, const board *at, const attack_map *map, const fpl_move *moves,
                             size_t count, candidate *out) {
    fpl_colour us = at->top->turn;
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        out[listed].move = moves[i];
        bool is_occupied = map->cells[facts->index_of[fpl_move_to(moves[i])]] != FPL_NO_PIECE;
        bool is_drop = fpl_move_kind_of(moves[i]) == FPL_MOVE_DROP;
        bool is_special = !is_plain(moves[i]);
        listed += is_occupied | (is_special & !is_drop);
    }
    size_t found = 0;
    for (size_t i = 0; i < listed; i++) {
        fpl_move move = out[i].move;
        if (UNLIKELY(!is_plain(move))) {
            out[found] = describe_other(facts, at, map, move);
            found += out[found].gain != 0;
            continue;
        }
        unsigned to = facts->index_of[fpl_move_to(move)];
        size_t role = role_on(facts, map, facts->index_of[fpl_move_from(move)]);
        out[found] = (candidate){.move = move,
                                 .piece_to = piece_to_index(facts, us, role, to),
                                 .role = (uint8_t)role,
                                 .gives_check = bit_in(set_in(facts, map, map_of_role(us, role, ROLE_CHECKS)), to)};
        add_capture(facts, &out[found], role, role_on(facts, map, to));
        found += facts->has_noisy_captures;
    }
    return found;
}

size_t fpli_quiet_candidates(const move_facts *facts, const board *at, const attack_map *map, const fpl_move *moves,
                             size_t count, candidate *out) {
    fpl_colour us = at->top->turn;
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        fpl_move move = moves[i];
        if (LIKELY(is_plain(move))) {
            out[found] =
                describe_quiet(facts, map, us, move, role_on(facts, map, facts->index_of[fpl_move_from(move)]), false);
            found += (map->cells[facts->index_of[fpl_move_to(move)]] == FPL_NO_PIECE) | !facts->has_noisy_captures;
        } else if (fpl_move_kind_of(move) == FPL_MOVE_DROP) {
            out[found++] = describe_quiet(facts, map, us, move, facts->role_of[fpl_move_new_type(move)], true);
        } else {
            out[found] = describe_other(facts, at, map, move);
            found += out[found].gain == 0;
        }
    }
    return found;
}
