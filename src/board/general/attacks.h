/* Where a piece goes, and who attacks a square. */
#ifndef FPLI_BOARD_GENERAL_ATTACKS_H
#define FPLI_BOARD_GENERAL_ATTACKS_H

#include "base/attacks.h"
#include "board/general/frame.h"
#include "rules/hooks.h"
#include "variant/movement.h"

#ifdef FPLI_USE_AVX2
#include "board/general/x86/parts_avx2.h"
#elif SET_WORDS <= 2
#include "board/general/parts.h"
#endif

/* Targets */

#if SET_WORDS > 2

/* What the cursor finds for a ride or a hop with no condition, on a plain rectangle. Large boards have no tables of
 * rays, and spend most of their time here. */
static inline bool follow_plain_ray(const general_tables *tables, fpl_colour colour, step way, unsigned from,
                                    const set *occupied, set *targets) {
    const fpl_variant *variant = tables->variant;
    if ((way.flags & ~(unsigned)(BOTH_MODES | STEP_HOPS)) || is_bent(way) || variant->wraps || variant->holes)
        return false;
    offset at = place_of(tables->square_of[from]);
    offset by = colour == FPL_WHITE ? (offset){way.file, way.rank} : (offset){-way.file, -way.rank};
    unsigned distance = (unsigned)(by.rank * variant->stride + by.file);
    unsigned files = (unsigned)variant->files;
    unsigned ranks = (unsigned)variant->ranks;
    uint64_t may_stop = !(way.flags & STEP_HOPS);
    for (int left = way.range;
         left > 0 && (unsigned)(at.file += by.file) < files && (unsigned)(at.rank += by.rank) < ranks; left--) {
        from += distance;
        targets->words[from / 64] |= may_stop << from % 64;
        if (has_at(occupied->words, 0, from) && may_stop++) break;
    }
    return true;
}

#endif

static inline void follow_path(const general_tables *tables, fpl_colour colour, step way, unsigned from,
                               const set *occupied, set *targets) {
#if SET_WORDS > 2
    if (follow_plain_ray(tables, colour, way, from, occupied, targets)) return;
#endif
    for (path at = path_from(tables->variant, colour, way, tables->square_of[from]); path_next(&at);) {
        unsigned index = path_index(&at);
        targets->words[SET_WORDS == 1 ? 0 : index / 64] |= (uint64_t)at.may_stop << index % 64;
        if (has_at(occupied->words, 0, index) && !path_hop(&at)) break;
    }
}

static inline set path_or_hop_targets(const general_tables *tables, const piece_tables *piece, const part *each,
                                      unsigned from, set occupied) {
#if SET_WORDS <= 2
    if (each->kind == PART_KIN_HOP)
        return tabulated_targets(&(part){each->sets, PART_HOP, each->modes, each->halves, each->way}, from, occupied);
#endif
    set targets = NO_SQUARES;
    follow_path(tables, piece->colour, each->way, from, &occupied, &targets);
    return targets;
}

ALWAYS_INLINE set kin_of(const general_tables *tables, const frame *at, const piece_tables *piece) {
    return slot_set(at, tables->slot_of[piece->role]);
}

/* A hop over kin ends where the same hop would begin if no kin were on the board, so the two share no target. */
static NOINLINE set rare_targets(const general_tables *tables, const frame *at, const piece_tables *piece,
                                 const part *each, unsigned from, set occupied) {
    set targets = path_or_hop_targets(tables, piece, each, from, occupied);
    if (!(each->way.flags & STEP_NOT_OVER_KIN) || !any(targets)) return targets;
    return both(targets, path_or_hop_targets(tables, piece, each, from, without(occupied, kin_of(tables, at, piece))));
}

ALWAYS_INLINE set part_targets(const general_tables *tables, const frame *at, const piece_tables *piece,
                               const part *each, unsigned from, set occupied) {
#if SET_WORDS <= 2
    if (LIKELY(each->kind < PART_PATH)) return tabulated_targets(each, from, occupied);
#endif
    return rare_targets(tables, at, piece, each, from, occupied);
}

/* With `mode` BOTH_MODES, `by_modes` gives the squares that suit each pair of modes. With one mode it is not read, and
 * the targets in that mode are returned whatever stands on them. */
ALWAYS_INLINE set in_modes(set targets, unsigned modes, unsigned mode, const set *by_modes) {
    return mode == BOTH_MODES ? both(targets, by_modes[modes]) : targets;
}

/* The piece's region is not asked. */
ALWAYS_INLINE set targets_of(const general_tables *tables, const frame *at, const piece_tables *piece, unsigned from,
                             set occupied, unsigned mode, const set *by_modes) {
    set targets = NO_SQUARES;
    if (mode & STEP_MOVES) targets = in_modes(set_at(piece->moves, from), STEP_MOVES, mode, by_modes);
    if (mode & STEP_CAPTURES)
        targets = either(targets, in_modes(set_at(piece->captures, from), STEP_CAPTURES, mode, by_modes));
    if (!(piece->flags & PIECE_RIDES)) return targets;
#if SET_WORDS == 1
    if (piece->straight & mode)
        targets = either(targets,
                         in_modes((set){{straight_attacks(from, occupied.words[0])}}, piece->straight, mode, by_modes));
    if (piece->diagonal & mode)
        targets = either(targets,
                         in_modes((set){{diagonal_attacks(from, occupied.words[0])}}, piece->diagonal, mode, by_modes));
#endif
    for (const part *each = piece->parts; each < piece->parts_end; each++) {
        if (mode != BOTH_MODES && !(each->modes & mode)) continue;
        if (SET_WORDS > 2 && mode != BOTH_MODES && !(each->way.flags & STEP_NOT_OVER_KIN))
            follow_path(tables, piece->colour, each->way, from, &occupied, &targets);
        else
            targets = either(
                targets, in_modes(part_targets(tables, at, piece, each, from, occupied), each->modes, mode, by_modes));
    }
    return targets;
}

SET_INLINE set attacks_of(const general_tables *tables, const frame *at, const piece_tables *piece, unsigned from,
                          set occupied) {
    return both(targets_of(tables, at, piece, from, occupied, STEP_CAPTURES, NULL), mask_of(piece, MASK_ATTACKS));
}

/* Attackers */

/* A square's row in `origins` or `near`. */
ALWAYS_INLINE const uint64_t *row_of(const general_tables *tables, const uint64_t *table, unsigned index) {
    return table + index * tables->slot_count * SET_WORDS;
}

/* The pieces of that colour which stand on one of the row's squares for their role. */
SET_INLINE set pieces_in_row(const general_tables *tables, const frame *at, fpl_colour colour, const uint64_t *row) {
    set found = NO_SQUARES;
    for (size_t slot = tables->role_count; slot > 0; slot--)
        found = either(found, both(slot_set(at, slot), set_at(row, slot)));
    return both(found, side_set(at, colour));
}

/* The attacker's king if it could threaten the other king on a square of this row, by the variant's `king_threats`. */
ALWAYS_INLINE set threatening_king(const general_tables *tables, const frame *at, fpl_colour by, const uint64_t *row) {
    set squares = set_at(row, tables->role_count + 1);
    return UNLIKELY(any(squares)) ? both(squares, only_king(tables, at, by)) : NO_SQUARES;
}

ALWAYS_INLINE const piece_tables *king_threats_of(const general_tables *tables, fpl_colour by) {
    return &tables->sides[by].pieces[tables->role_count + 1];
}

static NOINLINE set hooked_attackers(const board *self, unsigned target, fpl_colour by) {
    const general_tables *tables = self->tables;
    set found = NO_SQUARES;
    for (set pieces = side_set(top_frame(self), by); any(pieces);) {
        unsigned from = take(&pieces);
        const piece_tables *piece = &tables->sides[by].pieces[slot_on(tables, top_frame(self), from)];
        if ((piece->flags & PIECE_IS_HOOKED) && has_at(piece->masks, MASK_ATTACKS, target) &&
            has_at(fpli_hook_targets(self, tables->square_of[from]).captures.words, 0, target))
            found = either(found, only(from));
    }
    return found;
}

static NOINLINE bool rider_attacks(const general_tables *tables, const frame *at, const piece_tables *piece,
                                   unsigned from, unsigned target, set occupied) {
    return has(targets_of(tables, at, piece, from, occupied, STEP_CAPTURES, NULL), target);
}

/* With `wants_all` false it may stop at the first. */
ALWAYS_INLINE set attackers_of(const board *self, unsigned target, fpl_colour by, set among, set occupied,
                               bool wants_all) {
    const general_tables *tables = self->tables;
    const frame *at = top_frame(self);
    set found = NO_SQUARES;
    const uint64_t *row = row_of(tables, tables->sides[by].origins, target);
    for (set pieces = both(pieces_in_row(tables, at, by, row), among); any(pieces);) {
        unsigned from = take(&pieces);
        const piece_tables *piece = &tables->sides[by].pieces[slot_on(tables, at, from)];
        if ((piece->flags & PIECE_RIDES) && !rider_attacks(tables, at, piece, from, target, occupied)) continue;
        found = either(found, only(from));
        if (!wants_all) return found;
    }
    return UNLIKELY(tables->has_hooked_pieces) ? either(found, both(hooked_attackers(self, target, by), among)) : found;
}

/* The attacker's king if it does threaten the other king on that square. */
ALWAYS_INLINE set attacking_king(const board *self, unsigned target, fpl_colour by, set occupied) {
    const general_tables *tables = self->tables;
    set king = threatening_king(tables, top_frame(self), by, row_of(tables, tables->sides[by].origins, target));
    set rest = king;
    if (!any(king)) return king;
    return rider_attacks(tables, top_frame(self), king_threats_of(tables, by), take(&rest), target, occupied)
               ? king
               : NO_SQUARES;
}

static bool is_attacked_at(const board *self, unsigned target, fpl_colour by, set occupied, bool is_on_king) {
    return any(attackers_of(self, target, by, everything(), occupied, false)) ||
           (is_on_king && any(attacking_king(self, target, by, occupied)));
}

/* Of the pieces that a duple check would have to attack, the first that is safe; else NO_INDEX. */
static NOINLINE unsigned first_safe(const board *self, fpl_colour colour, set candidates) {
    set sheltered = both(candidates, shelter_of(self->tables, top_frame(self), colour));
    if (any(sheltered)) return take(&sheltered);
    while (any(candidates)) {
        unsigned index = take(&candidates);
        if (!is_attacked_at(self, index, fpl_opponent(colour), occupancy(top_frame(self)), false)) return index;
    }
    return NO_INDEX;
}

static bool is_in_check(const board *self, fpl_colour colour) {
    const frame *at = top_frame(self);
    set royals = royals_of(self->tables, at, colour);
    if (UNLIKELY(self->tables->blast_areas)) royals = without(royals, shelter_of(self->tables, at, colour));
    while (any(royals))
        if (is_attacked_at(self, take(&royals), fpl_opponent(colour), occupancy(at), false)) return true;
    if (LIKELY(!(self->variant->flags & RULES_DUPLE_CHECK))) return false;
    set candidates = pieces_of(self->tables, at, colour, self->variant->pseudo_royals);
    return any(candidates) && first_safe(self, colour, candidates) == NO_INDEX;
}

#endif
