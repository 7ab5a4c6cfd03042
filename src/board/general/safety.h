/* Works out, before any move is generated, which moves are safe, which are not, and which must be tried. */
#ifndef FPLI_BOARD_GENERAL_SAFETY_H
#define FPLI_BOARD_GENERAL_SAFETY_H

#include "board/general/generator.h"

/* One pass over the enemies near the royal piece finds both the paths to it and the squares that it may not go to. */
ALWAYS_INLINE void find_danger_to_king(generator *self, set king, bool is_king) {
    const general_tables *tables = self->tables;
    const frame *at = self->at;
    fpl_colour them = fpl_opponent(self->us);
    const side_tables *enemy = &tables->sides[them];
    set rest = without(self->occupied, king);
    self->king = king;
    unsigned square = take(&king);
    const uint64_t *origins = row_of(tables, enemy->origins, square);
    const uint64_t *near = row_of(tables, enemy->near, square);
    set attacked = NO_SQUARES;
    for (set pieces = pieces_in_row(tables, at, them, near); any(pieces);) {
        unsigned from = take(&pieces);
        size_t slot = slot_on(tables, at, from);
        attacked = either(attacked, attacks_of(tables, at, &enemy->pieces[slot], from, rest));
        if (has_at(origins, slot, from)) add_paths(&self->danger, tables, at, &enemy->pieces[slot], from, square, rest);
    }
    set other = is_king ? threatening_king(tables, at, them, near) : NO_SQUARES;
    if (any(other)) {
        unsigned from = take(&other);
        attacked = either(attacked, attacks_of(tables, at, king_threats_of(tables, them), from, rest));
        if (has_at(origins, tables->role_count + 1, from))
            add_paths(&self->danger, tables, at, king_threats_of(tables, them), from, square, rest);
    }
    self->safe = without(everything(), attacked);
}

/* The constraints that all royal pieces put on a move, when only `occupied` is on the board. */
static inline constraints constraints_with(const generator *self, set occupied) {
    constraints found;
    clear_constraints(&found);
    set king = only_king(self->tables, self->at, self->us);
    for (set royals = self->royals; any(royals);) {
        unsigned royal = take(&royals);
        add_all_paths(&found, self->tables, self->at, fpl_opponent(self->us), royal, &occupied, has(king, royal));
    }
    return found;
}

/* A blast far from the royal pieces and their shields is as safe as a quiet move. */
static inline set doubtful_blasts(const generator *self, set royals) {
    const general_tables *tables = self->tables;
    set kings = both(slot_set(self->at, tables->king_slot), self->own);
    if (self->danger.is_attacked || size_of(kings) > 1) return everything();
    set exposing = either(royals, self->danger.shields);
    return either(exposing, around(tables, exposing));
}

/* Forbids the moves that would uncover an attack on the other king, or give one of ours a screen. */
static inline void forbid_check(generator *self, set enemy_king) {
    constraints found;
    clear_constraints(&found);
    self->enemy_king = take(&enemy_king);
    add_all_paths(&found, self->tables, self->at, self->us, self->enemy_king, &self->occupied, false);
    if (any(without(everything(), found.allowed)) || any(found.doubtful)) self->doubtful = everything();
    self->careful = either(self->careful, both(found.pinned, self->own));
    self->king = without(self->king, found.pinned);
}

static inline void doubt_all(generator *self) {
    self->careful = self->own;
    self->king = NO_SQUARES;
    self->doubtful = everything();
    self->has_doubts = true;
}

/* Any move that keeps one candidate safe avoids a duple check. The others are tried. */
static inline void avoid_duple_check(generator *self) {
    const general_tables *tables = self->tables;
    set candidates = pieces_of(tables, self->at, self->us, tables->variant->pseudo_royals);
    if (!any(candidates) || meet(candidates, self->royals)) return;
    unsigned safe = tables->blast_areas ? NO_INDEX : first_safe(self->sink.board, self->us, candidates);
    if (safe == NO_INDEX) {
        doubt_all(self);
        return;
    }
    constraints found;
    clear_constraints(&found);
    add_all_paths(&found, tables, self->at, fpl_opponent(self->us), safe, &self->occupied, false);
    self->doubtful = either(self->doubtful, either(found.doubtful, without(everything(), found.allowed)));
    self->tried = either(only(safe), both(found.pinned, self->own));
    self->careful = either(self->careful, self->tried);
    self->king = without(self->king, self->tried);
}

/* What the rules doubt in this position, besides. */
static NOINLINE void add_doubts(generator *self, move_limits limits) {
    if (set_has(limits.doubted_movers, ALL_TOGETHER)) doubt_all(self);
    self->tried = either(self->tried, pieces_of(self->tables, self->at, self->us, limits.doubted_movers));
    self->careful = either(self->careful, self->tried);
    self->king = without(self->king, self->tried);
    self->doubtful =
        either(self->doubtful, pieces_of(self->tables, self->at, fpl_opponent(self->us), limits.doubted_victims));
    self->has_doubts |= any(self->doubtful);
    if (self->has_doubts) self->king = NO_SQUARES;
}

/* For all but one plain king, or none, under rules that doubt nothing. */
static NOINLINE void find_danger_with_doubts(generator *self) {
    const general_tables *tables = self->tables;
    const frame *at = self->at;
    unsigned flags = tables->variant->flags;
    fpl_colour them = fpl_opponent(self->us);
    set enemy = side_set(at, them);
    if (flags & RULES_TRY_ALL) {
        doubt_all(self);
        return;
    }
    set royals = royals_of(tables, at, self->us);
    set shelter = shelter_of(tables, at, self->us);
    set enemy_king = only_king(tables, at, them);
    self->royals = without(royals, shelter);
    if (is_single(royals) && meet(royals, slot_set(at, tables->royal_slot)) &&
        !(self->pieces[tables->royal_slot].flags & PIECE_CHANGES)) {
        find_danger_to_king(self, royals, tables->king_slot == tables->royal_slot);
        self->safe = either(self->safe, shelter);
        if (!any(self->royals)) clear_constraints(&self->danger);
    } else if (any(self->royals)) {
        self->danger = constraints_with(self, self->occupied);
    }
    self->careful = either(royals, both(self->danger.pinned, self->own));

    /* Taking one of two kings makes the other royal. */
    bool crowns_king =
        !any(enemy_king) && (tables->variant->king_threats.step_count > 0 || (flags & RULES_FORBID_CHECK));
    if (crowns_king && tables->has_plain_royalty) self->king = NO_SQUARES;
    if (crowns_king || (flags & RULES_TRY_CAPTURES) || (tables->blast_areas && (flags & RULES_FORBID_CHECK)))
        self->doubtful = enemy;
    else if (tables->blast_areas)
        self->doubtful = both(enemy, doubtful_blasts(self, royals));
    self->doubtful = either(self->doubtful, self->danger.doubtful);
    if (flags & RULES_DUPLE_CHECK) avoid_duple_check(self);
    if ((flags & RULES_FORBID_CHECK) && any(enemy_king)) forbid_check(self, enemy_king);
    self->has_doubts = any(self->doubtful) || self->enemy_king != NO_INDEX;
}

ALWAYS_INLINE void find_danger(generator *self) {
    const general_tables *tables = self->tables;
    set king = only_king(tables, self->at, self->us);
    clear_constraints(&self->danger);
    self->royals = self->careful = self->tried = self->doubtful = self->king = NO_SQUARES;
    self->enemy_king = NO_INDEX;
    self->has_doubts = false;
    if (UNLIKELY(!tables->has_plain_royalty) ||
        (tables->variant->king_threats.step_count > 0 && !any(only_king(tables, self->at, fpl_opponent(self->us))))) {
        find_danger_with_doubts(self);
    } else if (any(king)) {
        self->royals = king;
        find_danger_to_king(self, king, true);
        self->careful = either(king, both(self->danger.pinned, self->own));
    }
}

/* The targets that are known to be legal for a piece, and those that must be tried. */
typedef struct verdicts {
    set allowed, doubtful;
} verdicts;

/* `allowed` is what the royal pieces allow, and `doubtful` what this piece has reason to doubt. */
SET_INLINE verdicts verdicts_for(const generator *self, const piece_tables *piece, set allowed, set doubtful) {
    doubtful = either(doubtful, self->doubtful);
    if (self->enemy_king != NO_INDEX) {
        const general_tables *tables = self->tables;
        set checks =
            set_at(row_of(tables, tables->sides[self->us].origins, self->enemy_king), (size_t)(piece - self->pieces));
        if (piece->flags & PIECE_CHANGES)
            doubtful =
                either(doubtful,
                       piece->upgrade || (piece->flags & PIECE_DEMOTES) ? everything() : mask_of(piece, MASK_PROMOTES));
        if (!(piece->flags & PIECE_RIDES))
            allowed = without(allowed, checks);
        else if (piece->flags & PIECE_IS_RECIPROCAL)
            allowed = without(allowed, attacks_of(tables, self->at, piece, self->enemy_king, self->occupied));
        else
            doubtful = either(doubtful, checks);
    }
    return (verdicts){without(allowed, doubtful), doubtful};
}

#endif
