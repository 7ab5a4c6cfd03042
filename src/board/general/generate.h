/* Lists or counts the legal moves. Whether it is counting is a constant in every use. */
#ifndef FPLI_BOARD_GENERAL_GENERATE_H
#define FPLI_BOARD_GENERAL_GENERATE_H

#include "board/general/safety.h"

#include <string.h>

/* Promotions */

static inline bool is_below_limit(const generator *self, fpl_piece_type type) {
    int limit = self->tables->variant->pieces[type].limit;
    return limit == 0 || size_of(both(slot_set(self->at, self->tables->slot_of[type]), self->own)) < (size_t)limit;
}

static NOINLINE void add_promotions(generator *self, action how, const piece_tables *piece, origin from, set targets) {
    for (const fpl_piece_type *type = piece->promotions; type < piece->promotions + piece->promotion_count; type++) {
        if ((piece->flags & PIECE_HAS_LIMITS) && !is_below_limit(self, *type)) continue;
        if (how == COUNT)
            self->total += size_of(targets);
        else
            add_one_by_one(self, how, from, targets, fpl_move_of(FPL_MOVE_PROMOTION, 0, 0, *type));
    }
}

/* Adds every move to these targets: unchanged, promoted and upgraded. `upgrades` is where the last is possible. */
ALWAYS_INLINE void add_steps(generator *self, action how, const piece_tables *piece, origin from, set targets,
                             set upgrades) {
    if (piece->flags & PIECE_CHANGES) {
        set promotions = both(targets, mask_of(piece, MASK_PROMOTES));
        if (UNLIKELY(any(promotions))) add_promotions(self, how, piece, from, promotions);
        upgrades = both(upgrades, targets);
        targets = both(targets, mask_of(piece, MASK_STAYS));
        if (piece->upgrade && (LIKELY(!(piece->flags & PIECE_HAS_LIMITS)) || is_below_limit(self, piece->upgrade))) {
            add_moves_to(self, how, from, upgrades, fpl_move_of(FPL_MOVE_PROMOTION, 0, 0, piece->upgrade));
            if (UNLIKELY(piece->flags & PIECE_MUST_UPGRADE)) targets = without(targets, upgrades);
        }
    }
    add_moves_to(self, how, from, targets, FPL_NO_MOVE);
}

/* For a piece with PIECE_TURNS_ODDLY. */
static NOINLINE void add_turning_steps(generator *self, action how, const piece_tables *piece, unsigned from,
                                       set targets) {
    bool starts_in_zone = has_at(piece->masks, MASK_UPGRADES_FROM, from);
    set turns = starts_in_zone ? targets : both(targets, mask_of(piece, MASK_UPGRADES));
    if (piece->flags & PIECE_TURNS_ON_CAPTURE)
        turns = both(turns, self->occupied);
    else if ((piece->flags & PIECE_TURNS_ON_ENTRY) && has_at(piece->masks, MASK_UPGRADES, from))
        turns = both(turns, either(self->occupied, mask_of(piece, MASK_LAST_CHANCE)));
    origin start = {self->tables->square_of[from], 0};
    fpl_piece_type type = fpl_piece_type_of(cells_of(self->tables, self->at)[from]);
    if ((piece->flags & PIECE_DEMOTES) && (type & FPL_UPGRADED)) {
        fpl_piece_type base = type - FPL_UPGRADED;
        set promotions = both(turns, mask_of(piece, MASK_PROMOTES));
        /* Where it may promote to that type as a pawn does, the demotion is the same move. */
        bool is_choice = memchr(piece->promotions, base, piece->promotion_count) && is_below_limit(self, base);
        add_moves_to(self, how, start, is_choice ? without(turns, promotions) : turns,
                     fpl_move_of(FPL_MOVE_PROMOTION, 0, 0, base));
        if (piece->flags & PIECE_MUST_UPGRADE) {
            if (any(promotions)) add_promotions(self, how, piece, start, promotions);
            if (piece->upgrade && is_below_limit(self, piece->upgrade))
                add_moves_to(self, how, start, turns, fpl_move_of(FPL_MOVE_PROMOTION, 0, 0, piece->upgrade));
            targets = without(targets, turns);
        }
    }
    add_steps(self, how, piece, start, targets, turns);
}

ALWAYS_INLINE void add_steps_from(generator *self, action how, const piece_tables *piece, unsigned from, set targets) {
    set upgrades = NO_SQUARES;
    if (piece->flags & PIECE_CHANGES)
        upgrades = has_at(piece->masks, MASK_UPGRADES_FROM, from) ? targets : mask_of(piece, MASK_UPGRADES);
    add_steps(self, how, piece, (origin){self->tables->square_of[from], 0}, targets, upgrades);
}

#if SET_WORDS <= 2
static NOINLINE void try_steps(generator *self, const piece_tables *piece, origin from, set targets, set upgrades) {
    add_steps(self, TRY, piece, from, targets, upgrades);
}
#endif

static NOINLINE void try_steps_from(generator *self, const piece_tables *piece, unsigned from, set targets) {
    if (piece->flags & PIECE_TURNS_ODDLY)
        add_turning_steps(self, TRY, piece, from, targets);
    else
        add_steps_from(self, TRY, piece, from, targets);
}

/* Pieces on the board */

ALWAYS_INLINE set wanted_targets(const generator *self, const piece_tables *piece, unsigned from) {
    return targets_of(self->tables, self->at, piece, from, self->occupied, BOTH_MODES, self->by_modes);
}

/* For a piece that is not MIX_ANY. Each mix has a loop of its own, so that no square asks what the piece is. */
ALWAYS_INLINE size_t count_simple_moves(const generator *self, const piece_tables *piece, set movers, set allowed) {
    set open = both(both(allowed, self->by_modes[BOTH_MODES]), mask_of(piece, MASK_ALLOWED));
    set occupied = self->occupied;
    size_t count = 0;
    if (piece->mix == MIX_LEAPS) {
        while (any(movers)) count += size_of(both(set_at(piece->captures, take(&movers)), open));
        return count;
    }
#if SET_WORDS == 1
    if (LIKELY(piece->mix == MIX_CHESS_RIDES)) {
        for (set left = piece->straight ? movers : NO_SQUARES; any(left);)
            count += count_bits(straight_attacks(take(&left), occupied.words[0]) & open.words[0]);
        for (set left = piece->diagonal ? movers : NO_SQUARES; any(left);)
            count += count_bits(diagonal_attacks(take(&left), occupied.words[0]) & open.words[0]);
        return count;
    }
#endif
    while (any(movers)) {
        set targets = targets_of(self->tables, self->at, piece, take(&movers), occupied, STEP_CAPTURES, NULL);
        count += size_of(both(targets, open));
    }
    return count;
}

/* `has_doubts` is a constant; without it `doubtful` is empty. */
ALWAYS_INLINE void add_role(generator *self, action how, const piece_tables *piece, set movers, verdicts known,
                            bool has_doubts) {
    set allowed = both(known.allowed, mask_of(piece, MASK_ALLOWED));
    set doubtful = both(known.doubtful, mask_of(piece, MASK_ALLOWED));
#if SET_WORDS <= 2
    if (piece->shifts && size_of(movers) >= piece->fewest_shifted) {
        size_t count = 0;
        for (const shift *each = piece->shifts; each < piece->shifts_end; each++) {
            set moving = both(movers, set_at(each->origins, 0));
            if (each->leg != 0) moving = without(shifted_by(moving, each->leg), self->occupied);
            set targets = both(shifted_by(moving, each->rest), self->by_modes[each->modes]);
            origin from = {FPL_NO_SQUARE, each->leg + each->rest};
            if (has_doubts && meet(targets, doubtful))
                try_steps(self, piece, from, both(targets, doubtful), set_at(each->upgrades, 0));
            targets = both(targets, allowed);
            if (how == COUNT && LIKELY(!meet(targets, set_at(each->changes, 0))))
                count += size_of(targets);
            else
                add_steps(self, how, piece, from, targets, set_at(each->upgrades, 0));
        }
        self->total += count;
        return;
    }
#endif
    do {
        unsigned from = take(&movers);
        set targets = wanted_targets(self, piece, from);
        if (has_doubts && meet(targets, doubtful)) try_steps_from(self, piece, from, both(targets, doubtful));
        if (has_doubts && (piece->flags & PIECE_TURNS_ODDLY))
            add_turning_steps(self, how, piece, from, both(targets, allowed));
        else
            add_steps_from(self, how, piece, from, both(targets, allowed));
    } while (any(movers));
}

static NOINLINE void add_doubted_role(generator *self, action how, const piece_tables *piece, set movers, set allowed,
                                      set doubtful) {
    if (piece->flags & PIECE_SPARES_KIN) doubtful = either(doubtful, kin_of(self->tables, self->at, piece));
    verdicts known = verdicts_for(self, piece, allowed, either(doubtful, mask_of(piece, MASK_DOUBTFUL)));
    if (how == COUNT && piece->mix != MIX_ANY && !any(known.doubtful))
        self->total += count_simple_moves(self, piece, movers, known.allowed);
    else if (how == COUNT)
        add_role(self, COUNT, piece, movers, known, true);
    else
        add_role(self, LIST, piece, movers, known, true);
}

static NOINLINE void try_hooked_piece(generator *self, const piece_tables *piece, unsigned from) {
    fpl_targets named = fpli_hook_targets(self->sink.board, self->tables->square_of[from]);
    set targets = either(both(set_at(named.moves.words, 0), self->by_modes[STEP_MOVES]),
                         both(set_at(named.captures.words, 0), self->by_modes[STEP_CAPTURES]));
    targets = either(targets, wanted_targets(self, piece, from));
    try_steps_from(self, piece, from, both(targets, mask_of(piece, MASK_ALLOWED)));
}

/* A piece that is royal, pinned or hooked, or that could uncover a forbidden check. */
static NOINLINE void add_careful_piece(generator *self, action how, unsigned from) {
    const general_tables *tables = self->tables;
    const piece_tables *piece = &self->pieces[slot_on(tables, self->at, from)];
    if (piece->flags & PIECE_IS_HOOKED) {
        try_hooked_piece(self, piece, from);
        return;
    }
    set rest = without(self->occupied, only(from));
    set allowed = self->danger.allowed;
    set doubtful = tables->blast_areas ? self->occupied : NO_SQUARES;
    if (has(self->king, from))
        allowed = self->safe;
    else if (has(either(self->tried, tables->has_plain_royalty ? self->royals : royals_of(tables, self->at, self->us)),
                 from))
        doubtful = everything();
    else if (has(self->danger.pinned, from)) {
        constraints unpinned = constraints_with(self, rest);
        allowed = unpinned.allowed;
        doubtful = either(doubtful, unpinned.doubtful);
    }
    if (self->enemy_king != NO_INDEX) {
        constraints uncovered;
        clear_constraints(&uncovered);
        add_all_paths(&uncovered, tables, self->at, self->us, self->enemy_king, &rest, false);
        allowed = both(allowed, uncovered.allowed);
        doubtful = either(doubtful, uncovered.doubtful);
    }
    add_doubted_role(self, how, piece, only(from), allowed, doubtful);
}

ALWAYS_INLINE void add_pieces(generator *self, action how, set movers) {
    const general_tables *tables = self->tables;
    const frame *at = self->at;
    set careful = both(movers, self->careful);
    movers = without(movers, careful);
    unsigned doubts = self->has_doubts ? ~0U : PIECE_NEEDS_CARE;
    const piece_tables *piece = self->pieces + 1;
    size_t count = 0;
    for (size_t slot = 1, last = tables->role_count; slot <= last; slot++, piece++) {
        set pieces = both(movers, slot_set(at, slot));
        if (!any(pieces)) continue;
        if (UNLIKELY((piece->flags | 1) & doubts))
            add_doubted_role(self, how, piece, pieces, self->danger.allowed, NO_SQUARES);
        else if (how == COUNT && piece->mix != MIX_ANY)
            count += count_simple_moves(self, piece, pieces, self->danger.allowed);
        else
            add_role(self, how, piece, pieces, (verdicts){self->danger.allowed, NO_SQUARES}, false);
    }
    self->total += count;
    set king = both(careful, self->king);
    if (any(king) && tables->has_plain_royalty) {
        careful = without(careful, king);
        unsigned from = take(&king);
        piece = &self->pieces[tables->royal_slot];
        set targets = both(both(wanted_targets(self, piece, from), self->safe), mask_of(piece, MASK_ALLOWED));
        add_moves_to(self, how, (origin){tables->square_of[from], 0}, targets, FPL_NO_MOVE);
    }
    while (UNLIKELY(any(careful))) add_careful_piece(self, how, take(&careful));
}

/* Drops */

static inline bool drops_only_king(const generator *self, const piece_tables *piece) {
    const general_tables *tables = self->tables;
    return piece->role == tables->variant->king && tables->has_plain_royalty &&
           tables->variant->king_threats.step_count == 0 && !meet(self->own, slot_set(self->at, tables->king_slot));
}

static NOINLINE set attacked_by_enemy(const generator *self) {
    const general_tables *tables = self->tables;
    fpl_colour them = fpl_opponent(self->us);
    set attacked = NO_SQUARES;
    for (set pieces = side_set(self->at, them); any(pieces);) {
        unsigned from = take(&pieces);
        const piece_tables *piece = &tables->sides[them].pieces[slot_on(tables, self->at, from)];
        attacked = either(attacked, attacks_of(tables, self->at, piece, from, self->occupied));
    }
    return attacked;
}

static NOINLINE verdicts restrict_drops(generator *self, const piece_tables *piece, set targets) {
    square_set allowed;
    square_set doubtful;
    bool is_doubtful = piece->flags & PIECE_DROP_IS_DOUBTFUL;
    if (is_doubtful && drops_only_king(self, piece)) {
        targets = without(targets, attacked_by_enemy(self));
        is_doubtful = false;
    }
    store_set(allowed.words, targets);
    store_set(doubtful.words, is_doubtful ? targets : NO_SQUARES);
    if (piece->flags & PIECE_DROP_IS_RESTRICTED)
        FOR_EACH_RULE (each, self->tables->variant->rules.restrict_drops)
            (*each)->restrict_drops(self->sink.board, piece->role, &allowed, &doubtful);
    verdicts known = verdicts_for(self, piece, self->danger.allowed, set_at(doubtful.words, 0));
    targets = set_at(allowed.words, 0);
    return (verdicts){both(known.allowed, targets), both(known.doubtful, targets)};
}

/* Such a drop is restricted as that of the plain piece is. */
static NOINLINE void add_upgraded_drops(generator *self, action how, const piece_tables *piece) {
    origin hand = {FPL_NO_SQUARE, 0};
    fpl_move drop = fpl_move_of(FPL_MOVE_DROP, 0, 0, piece->upgrade);
    set targets = both(self->by_modes[STEP_MOVES], mask_of(piece, MASK_UPGRADED_DROPS));
    unsigned flags = piece->flags | self->pieces[self->tables->slot_of[piece->upgrade]].flags;
    if (!self->has_doubts && !(flags & (PIECE_DROP_IS_DOUBTFUL | PIECE_DROP_IS_RESTRICTED))) {
        add_moves_to(self, how, hand, both(targets, self->danger.allowed), drop);
        return;
    }
    square_set allowed;
    square_set doubtful = {{0}};
    store_set(allowed.words, targets);
    FOR_EACH_RULE (each, self->tables->variant->rules.restrict_drops)
        (*each)->restrict_drops(self->sink.board, piece->role, &allowed, &doubtful);
    add_moves_to(self, TRY, hand, set_at(allowed.words, 0), drop);
}

ALWAYS_INLINE void add_drops(generator *self, action how, uint64_t slots) {
    origin hand = {FPL_NO_SQUARE, 0};
    while (slots) {
        const piece_tables *piece = &self->pieces[take_first(&slots)];
        fpl_move drop = fpl_move_of(FPL_MOVE_DROP, 0, 0, piece->role);
        set targets = both(self->by_modes[STEP_MOVES], mask_of(piece, MASK_DROPS));
        if (self->has_doubts || (piece->flags & (PIECE_DROP_IS_DOUBTFUL | PIECE_DROP_IS_RESTRICTED))) {
            verdicts known = restrict_drops(self, piece, targets);
            add_moves_to(self, TRY, hand, known.doubtful, drop);
            targets = known.allowed;
        }
        add_moves_to(self, how, hand, both(targets, self->danger.allowed), drop);
        if (UNLIKELY(piece->flags & PIECE_DROPS_UPGRADED)) add_upgraded_drops(self, how, piece);
    }
}

/* The whole */

static NOINLINE void add_rules_moves(generator *self, unsigned when, unsigned omitted_kinds) {
    self->sink.from = self->wanted ? self->wanted->from : (fpl_square)ANY_SQUARE;
    self->sink.omitted_kinds = omitted_kinds;
    if (self->only_captures) self->sink.omitted_kinds |= KIND_BIT(FPL_MOVE_CASTLING) | KIND_BIT(FPL_MOVE_PASS);
    self->sink.occupied = self->occupied.words;
    self->sink.has_moves = self->total > 0;
    self->sink.offer = sink_offer;
    self->sink.add = sink_add;
    self->sink.add_all = sink_add_all;
    FOR_EACH_RULE (each, self->tables->variant->rules.add_moves)
        if ((*each)->adds_when & when) (*each)->add_moves(&self->sink);
}

ALWAYS_INLINE void choose_targets(generator *self, set wanted, bool only_captures) {
    fpl_colour them = fpl_opponent(self->us);
    set enemy = without(side_set(self->at, them), only_king(self->tables, self->at, them));
    set empty = without(set_at(self->tables->squares.words, 0), self->occupied);
    self->only_captures = only_captures;
    self->by_modes[STEP_MOVES] = only_captures ? NO_SQUARES : both(empty, wanted);
    self->by_modes[STEP_CAPTURES] = both(enemy, wanted);
    self->by_modes[BOTH_MODES] = either(self->by_modes[STEP_MOVES], self->by_modes[STEP_CAPTURES]);
}

static size_t find_moves(const board *self, const request *wanted, move_list list);

static inline request request_all(void) {
    return (request){everything(), everything(), ANY_SQUARE, .new_type = ANY_NEW_TYPE};
}

static NOINLINE bool can_capture(const board *self) {
    request captures = request_all();
    captures.only_captures = captures.ignores_ending = true;
    captures.omitted_kinds = GATING_KINDS; /* they are found from the plain moves */
    return find_moves(self, &captures, (move_list){0}) > 0;
}

/* These two spare most positions a call to the rules. They err only towards true. */

ALWAYS_INLINE bool may_take_en_passant(const general_tables *tables, const frame *at) {
    passage last = at->passage;
    if (last.passed == FPL_NO_SQUARE) return false;
    unsigned passed = tables->index_of[last.passed];
    bool is_double_step = abs((int)passed - tables->index_of[last.passer]) == tables->variant->stride;
    if (!is_double_step || tables->has_hooked_pieces) return true;
    const side_tables *side = &tables->sides[at->header.turn];
    const uint64_t *row = row_of(tables, side->origins, passed);
    set takers = NO_SQUARES;
    for (uint64_t slots = side->passage_takers; slots;) {
        size_t slot = take_first(&slots);
        takers = either(takers, both(slot_set(at, slot), set_at(row, slot)));
    }
    return meet(takers, side_set(at, at->header.turn));
}

/* The square beside the king is on the way of the king or its partner, and is most often taken. */
ALWAYS_INLINE bool may_castle(const general_tables *tables, const frame *at) {
    set castlers = both(set_at(at->sets, SET_OF_CASTLERS), side_set(at, at->header.turn));
    if (!any(castlers)) return false;
    const castling_rights *rights = &at->castling[at->header.turn];
    set blockers = without(occupancy(at), castlers);
    unsigned king = tables->index_of[rights->king];
    return (rights->partners[FPL_KINGSIDE] != FPL_NO_SQUARE && !has(blockers, king + 1)) ||
           (rights->partners[FPL_QUEENSIDE] != FPL_NO_SQUARE && !has(blockers, king - 1));
}

/* `wanted` is NULL for all moves. It is a constant NULL when counting. */
ALWAYS_INLINE size_t generate(const board *at, action how, const request *wanted, move_list list) {
    const general_tables *tables = at->tables;
    const frame *now = top_frame(at);
    move_limits limits = {.omitted_kinds = wanted ? wanted->omitted_kinds : 0};
    unsigned when = AT_ANY_TIME | (may_take_en_passant(tables, now) ? AFTER_FIRST_MOVE : 0U) |
                    (may_castle(tables, now) ? WITH_CASTLING_RIGHT : 0U);
    if (tables->has_restrictions) {
        if (UNLIKELY(now->parts > 0 && (at->variant->flags & RULES_SPLIT_MOVES))) {
            limits.omitted_kinds |= STEP_KINDS | KIND_BIT(FPL_MOVE_DROP);
            when = WITHIN_MOVE;
        } else if (!(wanted && wanted->ignores_ending) && has_ended(at)) {
            return 0;
        } else if (UNLIKELY(*at->variant->rules.restrict_moves)) {
            limits = fpli_move_limits(at, limits.omitted_kinds);
        }
    }
    generator self;
    self.sink.board = at;
    self.tables = tables;
    self.at = now;
    self.us = now->header.turn;
    self.pieces = tables->sides[self.us].pieces;
    self.wanted = wanted;
    self.list = list;
    self.total = 0;
    self.own = side_set(now, self.us);
    self.occupied = occupancy(now);
    unsigned kinds = ~limits.omitted_kinds;
    self.knows_danger = kinds & (STEP_KINDS | KIND_BIT(FPL_MOVE_DROP));
    if (LIKELY(self.knows_danger)) {
        find_danger(&self);
        if (UNLIKELY(limits.doubted_movers | limits.doubted_victims)) add_doubts(&self, limits);
    }

    bool compels = at->variant->flags & RULES_COMPEL_CAPTURES;
    bool only_captures =
        wanted ? wanted->only_captures || (compels && !wanted->ignores_must_capture && can_capture(at)) : compels;
    /* Where captures are compulsory, the other moves come in a second round if there is none. */
    for (;; only_captures = false) {
        choose_targets(&self, wanted ? wanted->targets : everything(), only_captures);
        if (kinds & STEP_KINDS) add_pieces(&self, how, wanted ? both(self.own, wanted->origins) : self.own);
        if (kinds & KIND_BIT(FPL_MOVE_DROP)) add_drops(&self, how, now->slots_in_hand[self.us]);
        if (when & tables->adds_when) add_rules_moves(&self, when, ~kinds);
        if (wanted || !only_captures || self.total > 0) return self.total;
    }
}

static NOINLINE size_t find_moves(const board *self, const request *wanted, move_list list) {
    return generate(self, LIST, wanted, list);
}

static NOINLINE size_t count_moves(const board *self) {
    return generate(self, COUNT, NULL, (move_list){0});
}

#endif
