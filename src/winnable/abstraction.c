#include "winnable/abstraction.h"

#include "base/memory.h"
#include "winnable/reachability.h"
#include "winnable/steps.h"
#include "winnable/store.h"

#include <string.h>

#define NO_STATE UINT32_MAX

enum { MOST_OFFICERS = 24, MOST_REGION_SETS = 256 };

/* Each officer's region, closed under its moves between the pawns; empty once a pawn has taken it. A state's tag
 * is the number of its set of regions. */
typedef struct region_set {
    bitboard regions[MOST_OFFICERS];
} region_set;

typedef struct prover {
    fpl_colour winner;
    size_t officer_count;
    uint8_t codes[MOST_OFFICERS];
    fpl_colour colours[MOST_OFFICERS];
    region_set *region_sets;
    size_t region_set_count, region_set_capacity;
    store seen;
    uint32_t top; /* of the stack of states to expand, which is linked through their `parent` */
    uint64_t nodes;
    bool has_failed;
    fpl_status status;
} prover;

/* A state with its officers. */
typedef struct abstract_state {
    state exact;
    region_set officers;
    uint32_t tag;
} abstract_state;

static bitboard region_of(const abstract_state *at, size_t officer) {
    return at->officers.regions[officer] & ~at->exact.pieces.pawns;
}

static void run_out_of_memory(prover *self) {
    self->has_failed = true;
    self->status = FPL_ERROR_MEMORY;
}

static uint32_t number_of_region_set(prover *self, const region_set *officers) {
    for (size_t i = self->region_set_count; i-- > 0;)
        if (memcmp(&self->region_sets[i], officers, self->officer_count * sizeof(bitboard)) == 0) return (uint32_t)i;
    region_set *region_sets = fpli_grow(self->seen.allocator, self->region_sets, &self->region_set_capacity,
                                        self->region_set_count + 1, sizeof *region_sets);
    if (!region_sets) {
        run_out_of_memory(self);
        return 0;
    }
    self->region_sets = region_sets;
    region_sets[self->region_set_count] = *officers;
    self->has_failed |= self->region_set_count == MOST_REGION_SETS;
    return (uint32_t)self->region_set_count++;
}

/* After a change among the pawns. */
static void spread_officers(prover *self, abstract_state *at) {
    for (size_t i = 0; i < self->officer_count; i++)
        at->officers.regions[i] |= flood(self->codes[i], region_of(at, i), ~at->exact.pieces.pawns);
    at->tag = number_of_region_set(self, &at->officers);
}

/* `opened` holds the squares that the winner's last move may have emptied, or all if an officer made it. */
static bool may_check(const prover *self, const abstract_state *at, bitboard opened) {
    unsigned king = at->exact.kings[at->exact.turn];
    for (size_t i = 0; i < self->officer_count; i++) {
        if (self->colours[i] != self->winner) continue;
        bitboard lines = attacks_from(self->codes[i], self->winner, king, at->exact.pieces.pawns);
        if (lines & region_of(at, i) && lines & opened) return true;
    }
    return checkers_in(&at->exact);
}

static void add_unit(army *side, fpl_colour colour, unsigned code, bitboard squares) {
    bitboard attacks = code == CODE_PAWN ? pawn_strikes(colour, squares) : steps_from(code, squares);
    side->units[side->count++] = (unit){.squares = squares, .attacks = attacks, .code = (uint8_t)code};
}

static bool may_be_mate(prover *self, const abstract_state *at) {
    const state *exact = &at->exact;
    fpl_colour winner = self->winner;
    reachability bounds;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        bounds.sides[colour].king = bit_of(exact->kings[colour]);
        bounds.sides[colour].guarded = fpli_attacks_of(exact, colour, 0);
        bounds.sides[colour].count = 0;
    }
    /* A pawn that the king could take closes no flight. */
    bounds.fixed = exact->pieces.pawns & ~(exact->pieces.sides[winner] & king_attacks(exact->kings[exact->turn]));
    add_unit(&bounds.sides[winner], winner, CODE_PAWN, checkers_in(exact));
    for (size_t i = 0; i < self->officer_count; i++)
        add_unit(&bounds.sides[self->colours[i]], self->colours[i], self->codes[i], region_of(at, i));
    return fpli_admits_mate(&bounds, winner, &self->nodes);
}

static void remember(prover *self, const abstract_state *at) {
    if (!fpli_store_reserve(&self->seen, 1)) {
        run_out_of_memory(self);
    } else if (fpli_store_add(&self->seen, &at->exact, at->tag, self->top)) {
        self->top = (uint32_t)self->seen.count - 1;
        self->nodes++;
    }
}

/* The mate is tested for each move and not for each state, because a check depends on the move. */
static void arrive(prover *self, abstract_state *next, bool pawns_changed, bitboard opened) {
    state mover = next->exact;
    mover.turn = fpl_opponent(mover.turn);
    if (checkers_in(&mover)) return;
    if (pawns_changed) spread_officers(self, next);
    if (next->exact.pieces.pawns & BACK_RANKS ||
        (mover.turn == self->winner && may_check(self, next, opened) && may_be_mate(self, next)))
        self->has_failed = true;
    remember(self, next);
}

static void play_kings_and_pawns(prover *self, const abstract_state *at) {
    fpl_move moves[MOST_MOVES];
    size_t count = fpli_state_moves(&at->exact, moves);
    for (size_t i = 0; i < count; i++) {
        fpl_move_kind kind = fpl_move_kind_of(moves[i]);
        self->has_failed |= kind == FPL_MOVE_PROMOTION;
        if (self->has_failed) return;
        abstract_state next = *at;
        next.exact = fpli_state_after(&at->exact, moves[i]);
        arrive(self, &next, next.exact.pieces.pawns != at->exact.pieces.pawns,
               kind == FPL_MOVE_EN_PASSANT ? ~(bitboard)0 : bit_of(fpl_move_from(moves[i])));
    }
}

static void take_officer_with_pawns(prover *self, const abstract_state *at, size_t officer) {
    fpl_colour us = at->exact.turn;
    for (bitboard pawns = at->exact.pieces.pawns & at->exact.pieces.sides[us]; pawns;) {
        fpl_square from = (fpl_square)take_first(&pawns);
        for (bitboard targets = pawn_attacks(us, from) & region_of(at, officer) & ~kings_in(&at->exact); targets;) {
            fpl_move capture = fpl_move_of(FPL_MOVE_NORMAL, from, (fpl_square)take_first(&targets), FPL_NO_TYPE);
            abstract_state next = *at;
            next.exact = fpli_state_after(&at->exact, capture);
            next.officers.regions[officer] = 0;
            arrive(self, &next, true, bit_of(from));
        }
    }
}

/* `victim` is a pawn, or empty for a move that shows only in the turn. */
static void play_officer(prover *self, const abstract_state *at, bitboard victim) {
    abstract_state next = *at;
    next.exact.turn = fpl_opponent(at->exact.turn);
    next.exact.passed = 0;
    next.exact.pieces.pawns ^= victim;
    next.exact.pieces.sides[next.exact.turn] ^= victim;
    arrive(self, &next, victim, ~(bitboard)0);
}

/* The king's moves are stacked first, so the pawns are tried first and a proof that will fail fails soon. */
static void expand_top(prover *self) {
    uint32_t number = self->top;
    self->top = self->seen.states[number].parent;
    uint32_t tag = tag_of(&self->seen, number);
    abstract_state at = {fpli_store_get(&self->seen, number), self->region_sets[tag], tag};
    const piece_sets *pieces = &at.exact.pieces;
    play_kings_and_pawns(self, &at);
    bitboard reach = 0;
    for (size_t i = 0; i < self->officer_count && !self->has_failed; i++) {
        if (self->colours[i] == at.exact.turn)
            reach |= steps_from(self->codes[i], region_of(&at, i));
        else
            take_officer_with_pawns(self, &at, i);
    }
    if (reach & ~occupied_in(&at.exact)) play_officer(self, &at, 0);
    for (bitboard victims = reach & pieces->pawns & ~pieces->sides[at.exact.turn]; victims;)
        play_officer(self, &at, bit_of(take_first(&victims)));
}

static void begin(prover *self, const state *root) {
    abstract_state first = {.exact = *root};
    bitboard officers = officers_in(root);
    first.exact.pieces = (piece_sets){
        .pawns = root->pieces.pawns,
        .sides = {root->pieces.sides[FPL_WHITE] & ~officers, root->pieces.sides[FPL_BLACK] & ~officers},
    };
    for (; officers; self->officer_count++) {
        unsigned square = take_first(&officers);
        self->codes[self->officer_count] = (uint8_t)code_on(root, square);
        self->colours[self->officer_count] = root->pieces.sides[FPL_BLACK] >> square & 1;
        first.officers.regions[self->officer_count] = bit_of(square);
    }
    spread_officers(self, &first);
    remember(self, &first);
}

fpl_status fpli_prove_by_abstraction(const state *root, fpl_colour winner, const fpl_allocator *allocator,
                                     uint64_t node_limit, uint64_t *nodes, bool *is_proved) {
    *is_proved = false;
    if (root->castling || !officers_in(root) || count_bits(officers_in(root)) > MOST_OFFICERS) return FPL_OK;
    prover self = {.winner = winner, .seen.allocator = allocator, .top = NO_STATE, .nodes = *nodes};
    begin(&self, root);
    while (!self.has_failed && self.top != NO_STATE && self.nodes < node_limit) expand_top(&self);
    *is_proved = !self.has_failed && self.top == NO_STATE;
    *nodes = self.nodes;
    fpli_free(allocator, self.region_sets);
    fpli_store_free(&self.seen);
    return self.status;
}
