/* Fills in an attack map. */
#ifndef FPLI_BOARD_GENERAL_MAP_ATTACKS_H
#define FPLI_BOARD_GENERAL_MAP_ATTACKS_H

#include "board/general/attacks.h"

/* One side's part of the map, while it is being made. */
typedef struct side_attacks {
    set own, once, twice, dangers;
    uint16_t *mobility;
    unsigned enemy_king;
    const piece_tables *pieces, *reversed; /* by slot: its own, and the other side's */
    const uint64_t *origins;               /* the row for the enemy's king */
} side_attacks;

/* What stays the same throughout. It is copied, since the stores to the map could alias it. */
typedef struct mapper {
    const general_tables *tables;
    const frame *at;
    set occupied;
} mapper;

ALWAYS_INLINE void add_attacks(side_attacks *side, set *of_role, set attacks) {
    side->twice = either(side->twice, both(side->once, attacks));
    side->once = either(side->once, attacks);
    *of_role = either(*of_role, attacks);
}

ALWAYS_INLINE set reach_from(const mapper *self, const piece_tables *piece, unsigned from, unsigned mode) {
    return targets_of(self->tables, self->at, piece, from, self->occupied, mode, NULL);
}

/* These two return what the pieces attack. */

ALWAYS_INLINE set map_group(const mapper *self, size_t role, const piece_tables *piece, set pieces,
                            side_attacks *side) {
    set allowed = mask_of(piece, MASK_UNCONFINED);
    set attacked = NO_SQUARES;
    set reached = NO_SQUARES;
#if SET_WORDS <= 2
    for (const shift *each = piece->shifts; each != piece->shifts_end; each++) {
        set moving = both(pieces, set_at(each->origins, 0));
        if (each->leg != 0) moving = without(shifted_by(moving, each->leg), self->occupied);
        set targets = shifted_by(moving, each->rest);
        if (each->modes & STEP_MOVES) reached = either(reached, targets);
        if (each->modes & STEP_CAPTURES) add_attacks(side, &attacked, both(targets, allowed));
    }
    if (piece->shifts) pieces = NO_SQUARES;
#endif
    while (any(pieces)) {
        unsigned from = take(&pieces);
        add_attacks(side, &attacked, both(reach_from(self, piece, from, STEP_CAPTURES), allowed));
        reached = either(reached, reach_from(self, piece, from, STEP_MOVES));
    }
    reached = either(without(both(reached, allowed), self->occupied), both(attacked, self->occupied));
    *side->mobility++ = mobility_entry(role, size_of(without(reached, either(side->own, side->dangers))));
    return attacked;
}

ALWAYS_INLINE set map_pieces(const mapper *self, size_t role, bool is_divergent, const piece_tables *piece, set pieces,
                             side_attacks *side) {
    set allowed = mask_of(piece, MASK_UNCONFINED);
    set room = without(allowed, either(side->own, side->dangers));
    set attacked = NO_SQUARES;
    do {
        unsigned from = take(&pieces);
        set targets = both(reach_from(self, piece, from, STEP_CAPTURES), allowed);
        add_attacks(side, &attacked, targets);
        if (UNLIKELY(is_divergent))
            targets = either(both(targets, self->occupied),
                             without(reach_from(self, piece, from, STEP_MOVES), self->occupied));
        *side->mobility++ = mobility_entry(role, size_of(both(targets, room)));
    } while (any(pieces));
    return attacked;
}

/* A rider's path is followed back from the king. A lame leap is not the same backwards, so its legs are ignored. */
ALWAYS_INLINE set checks_by(const mapper *self, const side_attacks *side, size_t slot) {
    const piece_tables *reverse = &side->reversed[slot];
    set origins = set_at(side->origins, slot);
    if (!(reverse->flags & PIECE_RIDES) || !any(origins) ||
        (reverse->parts != reverse->parts_end && (reverse->parts->way.flags & STEP_LAME)))
        return origins;
    return both(origins, reach_from(self, reverse, side->enemy_king, STEP_CAPTURES));
}

ALWAYS_INLINE void map_role(const mapper *self, const role_order *order, size_t role, size_t slot, bool is_held,
                            side_attacks *side, uint64_t *sets) {
    set pieces = both(slot_set(self->at, slot), side->own);
    set attacks = NO_SQUARES;
    set checks = NO_SQUARES;
    if (any(pieces))
        attacks = order->grouped >> role & 1
                      ? map_group(self, role, &side->pieces[slot], pieces, side)
                      : map_pieces(self, role, order->divergent >> role & 1, &side->pieces[slot], pieces, side);
    if ((any(pieces) || is_held) && side->origins && role != order->king) checks = checks_by(self, side, slot);
    store_set(sets, pieces);
    store_set(sets + (size_t)ROLE_ATTACKS * SET_WORDS, attacks);
    store_set(sets + (size_t)ROLE_DANGERS * SET_WORDS, side->dangers);
    store_set(sets + (size_t)ROLE_CHECKS * SET_WORDS, checks);
}

ALWAYS_INLINE side_attacks begin_side(const mapper *self, const role_order *order, fpl_colour us, attack_map *map) {
    const general_tables *tables = self->tables;
    size_t king_slot = order->king == NO_ROLE ? 0 : tables->slot_of[order->types[order->king]];
    set kings = both(slot_set(self->at, king_slot), side_set(self->at, fpl_opponent(us)));
    unsigned king = any(kings) ? take(&kings) : NO_KING;
    map->kings[!us] = (uint16_t)king;
    map->castling[us] = wings_of(self->at->castling[us]);
    for (size_t role = 0; tables->variant->has_hands && role < order->count; role++)
        map->hands[us][role] = hand_of(tables, self->at, us)[tables->slot_of[order->types[role]]];
    return (side_attacks){.own = side_set(self->at, us),
                          .mobility = map->mobility[us],
                          .enemy_king = king,
                          .pieces = tables->sides[us].pieces,
                          .reversed = tables->sides[!us].pieces,
                          .origins = king == NO_KING ? NULL : row_of(tables, tables->sides[us].origins, king)};
}

ALWAYS_INLINE void end_side(const side_attacks *side, fpl_colour us, attack_map *map) {
    store_set(map->sets + map_of_side(us, SIDE_PIECES) * SET_WORDS, side->own);
    store_set(map->sets + map_of_side(us, SIDE_ATTACKS) * SET_WORDS, side->once);
    store_set(map->sets + map_of_side(us, SIDE_DOUBLE_ATTACKS) * SET_WORDS, side->twice);
    map->mobility_count[us] = (size_t)(side->mobility - map->mobility[us]);
}

static void op_map_attacks(const board *on, const role_order *order, attack_map *map) {
    const mapper self = {on->tables, top_frame(on), occupancy(top_frame(on))};
    memcpy(map->cells, cells_of(self.tables, self.at), (size_t)on->variant->stride * (size_t)on->variant->ranks);
    store_set(map->sets + (size_t)MAP_OF_VACANT * SET_WORDS,
              without(set_at(self.tables->squares.words, 0), self.occupied));
    store_set(map->sets + (size_t)MAP_OF_WALLS * SET_WORDS, set_at(self.at->sets, SET_OF_WALLS));
    side_attacks white = begin_side(&self, order, FPL_WHITE, map);
    side_attacks black = begin_side(&self, order, FPL_BLACK, map);
    uint64_t *sets = map->sets + map_of_role(FPL_WHITE, 0, ROLE_PIECES) * SET_WORDS;
    for (size_t role = 0, count = order->count; role < count; role++, sets += 2 * (size_t)ROLE_MAPS * SET_WORDS) {
        size_t slot = self.tables->slot_of[order->types[role]];
        if (order->tier_starts >> role & 1) {
            white.dangers = black.once;
            black.dangers = white.once;
        }
        map_role(&self, order, role, slot, map->hands[FPL_WHITE][role] > 0, &white, sets);
        map_role(&self, order, role, slot, map->hands[FPL_BLACK][role] > 0, &black,
                 sets + (size_t)ROLE_MAPS * SET_WORDS);
    }
    end_side(&white, FPL_WHITE, map);
    end_side(&black, FPL_BLACK, map);
}

#endif
