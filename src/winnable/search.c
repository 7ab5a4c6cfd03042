#include "winnable/search.h"

#include "base/keys.h"
#include "base/material.h"
#include "base/memory.h"
#include "winnable/estimate.h"
#include "winnable/reachability.h"

#include <string.h>

enum { BY_ATTACK, BY_VARIETY, BY_NET };

/* Nearly every position of a real game is done before the search widens from one order to three. */
enum { WIDENS_AT = 5000, NARROW_TALLIES = 1 << 12, WIDE_TALLIES = 1 << 19 };

/* The logarithm of how often a feature has now been met. Adding it to an estimate moves the search off a plateau. */
ALWAYS_INLINE unsigned staleness(search *self, uint64_t feature) {
    uint16_t *tally = &self->tallies[feature * 0x9E3779B97F4A7C15U >> 40 & (self->tally_count - 1)];
    unsigned doublings = 0;
    if (*tally < UINT16_MAX) ++*tally;
    while (*tally >> doublings > 1) doublings++;
    return doublings;
}

static uint64_t material_of(const piece_sets *pieces) {
    return count_bits(pieces->knights) | count_bits(pieces->diagonal) << 6 | count_bits(pieces->straight) << 12 |
           count_bits(pieces->sides[FPL_WHITE]) << 18;
}

/* `arrival` tells which piece has just moved where. */
static void queue_widely(search *self, const state *at, uint32_t number, bitboard flights, uint64_t arrival) {
    uint64_t king = at->kings[fpl_opponent(self->winner)];
    uint64_t material = material_of(&at->pieces);
    uint64_t structure = scramble(at->pieces.pawns ^ scramble(material));
    uint64_t siege = scramble(king | (uint64_t)count_bits(flights) << 6 | material << 10);
    frontier_add(&self->waiting, BY_VARIETY, number,
                 staleness(self, structure + arrival) + staleness(self, siege + arrival));

    unsigned cost = fpli_estimate_net(at, self->winner, flights, self->goals);
    uint64_t attempt = scramble(~(king | (uint64_t)cost << 6));
    frontier_add(&self->waiting, BY_NET, number,
                 cost + 2 * staleness(self, attempt + arrival) + 4 * staleness(self, attempt));
}

static bool has_moves(const state *at) {
    fpl_move moves[MOST_MOVES];
    return fpli_state_moves(at, moves) > 0;
}

static void consider(search *self, const state *at, unsigned arrived_on, uint32_t parent) {
    fpl_colour winner = self->winner;
    fpl_colour loser = fpl_opponent(winner);
    if (!sets_have_mating_material(&at->pieces, winner) || !fpli_store_add(&self->seen, at, 0, parent)) return;
    self->nodes++;
    bitboard king = bit_of(at->kings[loser]);
    bitboard attacked = fpli_attacks_of(at, winner, occupied_in(at) ^ king);
    bitboard flights = king_attacks(at->kings[loser]) & ~attacked & ~at->pieces.sides[loser];
    if (attacked & king && !flights && !has_moves(at)) {
        self->verdict = FPL_WINNABLE;
        return;
    }
    uint32_t number = (uint32_t)self->seen.count - 1;
    uint64_t arrival = code_on(at, arrived_on) << 7 | arrived_on << 1 | at->turn;
    unsigned cost = fpli_estimate_attack(at, winner, flights) + (attacked & king ? 0 : 2);
    frontier_add(&self->waiting, BY_ATTACK, number, cost + 3 * staleness(self, arrival | (uint64_t)cost << 11));
    if (self->goals) queue_widely(self, at, number, flights, arrival);
}

static bool reserve(search *self, size_t more) {
    return fpli_store_reserve(&self->seen, more) && fpli_frontier_reserve(&self->waiting, self->seen.capacity);
}

static bool reset_tallies(search *self, size_t count) {
    fpli_free(self->seen.allocator, self->tallies);
    self->tallies = fpli_allocate_zeroed(self->seen.allocator, count, sizeof *self->tallies);
    self->tally_count = count;
    return self->tallies;
}

fpl_status fpli_search_start(search *self, const state *root, fpl_colour winner, const fpl_allocator *allocator) {
    *self = (search){.winner = winner, .seen.allocator = allocator, .waiting.allocator = allocator};
    if (!reserve(self, 1) || !reset_tallies(self, NARROW_TALLIES)) return FPL_ERROR_MEMORY;
    consider(self, root, root->kings[winner], 0);
    return FPL_OK;
}

static bool widen(search *self) {
    state root = fpli_store_get(&self->seen, 0);
    reachability bounds;
    if (fpli_find_reachability(&bounds, &root, self->winner))
        self->goals = fpli_mating_squares(&bounds, self->winner, &self->nodes);
    if (!self->goals) self->goals = ~(bitboard)0;
    return reset_tallies(self, WIDE_TALLIES);
}

/* Whether the move that led here may have shut something off for good, so that reachability could prove more. */
static bool is_turning_point(const search *self, uint32_t number, const state *at) {
    state before = fpli_store_get(&self->seen, self->seen.states[number].parent);
    return number == 0 || before.pieces.pawns != at->pieces.pawns ||
           before.pieces.sides[at->turn] != at->pieces.sides[at->turn] || before.passed ||
           before.castling != at->castling || checkers_in(&before);
}

static bool expand(search *self, uint32_t number) {
    state at = fpli_store_get(&self->seen, number);
    if (is_turning_point(self, number, &at) && fpli_is_out_of_reach(&at, self->winner, &self->nodes)) return true;
    fpl_move moves[MOST_MOVES];
    size_t count = fpli_state_moves(&at, moves);
    if (!reserve(self, count)) return false;
    for (size_t i = 0; i < count && self->verdict == FPL_UNDETERMINED; i++) {
        state next = fpli_state_after(&at, moves[i]);
        consider(self, &next, fpl_move_to(moves[i]), number);
    }
    return true;
}

fpl_status fpli_search_run(search *self, uint64_t node_limit) {
    while (self->verdict == FPL_UNDETERMINED && self->nodes < node_limit) {
        if (!self->goals && self->seen.count >= WIDENS_AT && !widen(self)) return FPL_ERROR_MEMORY;
        uint32_t number = 0;
        if (!fpli_frontier_take(&self->waiting, &number))
            self->verdict = FPL_UNWINNABLE;
        else if (!expand(self, number))
            return FPL_ERROR_MEMORY;
    }
    return FPL_OK;
}

static fpl_move move_leading_to(const store *seen, uint32_t number) {
    state goal = fpli_store_get(seen, number);
    state before = fpli_store_get(seen, seen->states[number].parent);
    fpl_move moves[MOST_MOVES];
    for (size_t i = fpli_state_moves(&before, moves); i-- > 0;) {
        state next = fpli_state_after(&before, moves[i]);
        if (memcmp(&next.pieces, &goal.pieces, sizeof goal.pieces) == 0 && next.castling == goal.castling)
            return moves[i];
    }
    return FPL_NO_MOVE;
}

size_t fpli_search_line(const search *self, fpl_move *line, size_t capacity) {
    const store *seen = &self->seen;
    uint32_t mate = (uint32_t)seen->count - 1;
    size_t length = 0;
    for (uint32_t number = mate; number != 0; number = seen->states[number].parent) length++;
    size_t index = length;
    for (uint32_t number = mate; number != 0; number = seen->states[number].parent)
        if (--index < capacity) line[index] = move_leading_to(seen, number);
    return length;
}

void fpli_search_free(search *self) {
    fpli_free(self->seen.allocator, self->tallies);
    fpli_frontier_free(&self->waiting);
    fpli_store_free(&self->seen);
}
