#include "winnable/skeleton.h"

#include "base/memory.h"
#include "winnable/steps.h"
#include "winnable/store.h"
#include "winnable/survey.h"

#include <string.h>

#define NO_STATE UINT32_MAX

enum { MOST_GHOSTS = 24, MOST_CASTS = 256 };

/* Each ghost's region, closed under its moves between the pawns; empty once a pawn has taken it. A state's tag is the
 * number of its cast. */
typedef struct cast {
    bitboard regions[MOST_GHOSTS];
} cast;

typedef struct prover {
    fpl_colour winner;
    size_t ghost_count;
    uint8_t codes[MOST_GHOSTS];
    fpl_colour colours[MOST_GHOSTS];
    cast *casts;
    size_t cast_count, cast_capacity;
    store seen;
    uint32_t top; /* of the stack of states to expand, which is linked through their `parent` */
    uint64_t nodes;
    bool has_failed;
    fpl_status status;
} prover;

/* A state with its ghosts. */
typedef struct scene {
    state bones;
    cast ghosts;
    uint32_t tag;
} scene;

static bitboard haunt_of(const scene *at, size_t ghost) {
    return at->ghosts.regions[ghost] & ~at->bones.pieces.pawns;
}

static void run_out_of_memory(prover *self) {
    self->has_failed = true;
    self->status = FPL_ERROR_MEMORY;
}

static uint32_t number_of_cast(prover *self, const cast *ghosts) {
    for (size_t i = self->cast_count; i-- > 0;)
        if (memcmp(&self->casts[i], ghosts, self->ghost_count * sizeof(bitboard)) == 0) return (uint32_t)i;
    cast *casts =
        fpli_grow(self->seen.allocator, self->casts, &self->cast_capacity, self->cast_count + 1, sizeof *casts);
    if (!casts) {
        run_out_of_memory(self);
        return 0;
    }
    self->casts = casts;
    casts[self->cast_count] = *ghosts;
    self->has_failed |= self->cast_count == MOST_CASTS;
    return (uint32_t)self->cast_count++;
}

/* After a change among the pawns. */
static void spread_ghosts(prover *self, scene *at) {
    for (size_t i = 0; i < self->ghost_count; i++)
        at->ghosts.regions[i] |= flood(self->codes[i], haunt_of(at, i), ~at->bones.pieces.pawns);
    at->tag = number_of_cast(self, &at->ghosts);
}

/* `opened` holds the squares that the winner's last move may have emptied, or all if a ghost made it. */
static bool may_check(const prover *self, const scene *at, bitboard opened) {
    unsigned king = at->bones.kings[at->bones.turn];
    for (size_t i = 0; i < self->ghost_count; i++) {
        if (self->colours[i] != self->winner) continue;
        bitboard lines = attacks_from(self->codes[i], self->winner, king, at->bones.pieces.pawns);
        if (lines & haunt_of(at, i) && lines & opened) return true;
    }
    return checkers_in(&at->bones);
}

static void enlist(army *side, fpl_colour colour, unsigned code, bitboard squares) {
    bitboard attacks = code == CODE_PAWN ? pawn_strikes(colour, squares) : steps_from(code, squares);
    side->units[side->count++] = (unit){.squares = squares, .attacks = attacks, .code = (uint8_t)code};
}

static bool may_be_mate(prover *self, const scene *at) {
    const state *bones = &at->bones;
    fpl_colour winner = self->winner;
    survey bounds;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        bounds.sides[colour].king = bit_of(bones->kings[colour]);
        bounds.sides[colour].guarded = fpli_attacks_of(bones, colour, 0);
        bounds.sides[colour].count = 0;
    }
    /* A pawn that the king could take closes no flight. */
    bounds.walls = bones->pieces.pawns & ~(bones->pieces.sides[winner] & king_attacks(bones->kings[bones->turn]));
    enlist(&bounds.sides[winner], winner, CODE_PAWN, checkers_in(bones));
    for (size_t i = 0; i < self->ghost_count; i++)
        enlist(&bounds.sides[self->colours[i]], self->colours[i], self->codes[i], haunt_of(at, i));
    return fpli_admits_mate(&bounds, winner, &self->nodes);
}

static void remember(prover *self, const scene *at) {
    if (!fpli_store_reserve(&self->seen, 1)) {
        run_out_of_memory(self);
    } else if (fpli_store_add(&self->seen, &at->bones, at->tag, self->top)) {
        self->top = (uint32_t)self->seen.count - 1;
        self->nodes++;
    }
}

/* The mate is tested for each move and not for each state, because a check depends on the move. */
static void arrive(prover *self, scene *next, bool pawns_changed, bitboard opened) {
    state mover = next->bones;
    mover.turn = fpl_opponent(mover.turn);
    if (checkers_in(&mover)) return;
    if (pawns_changed) spread_ghosts(self, next);
    if (next->bones.pieces.pawns & BACK_RANKS ||
        (mover.turn == self->winner && may_check(self, next, opened) && may_be_mate(self, next)))
        self->has_failed = true;
    remember(self, next);
}

static void play_kings_and_pawns(prover *self, const scene *at) {
    fpl_move moves[MOST_MOVES];
    size_t count = fpli_state_moves(&at->bones, moves);
    for (size_t i = 0; i < count; i++) {
        fpl_move_kind kind = fpl_move_kind_of(moves[i]);
        self->has_failed |= kind == FPL_MOVE_PROMOTION;
        if (self->has_failed) return;
        scene next = *at;
        next.bones = fpli_state_after(&at->bones, moves[i]);
        arrive(self, &next, next.bones.pieces.pawns != at->bones.pieces.pawns,
               kind == FPL_MOVE_EN_PASSANT ? ~(bitboard)0 : bit_of(fpl_move_from(moves[i])));
    }
}

static void take_ghost_with_pawns(prover *self, const scene *at, size_t ghost) {
    fpl_colour us = at->bones.turn;
    for (bitboard pawns = at->bones.pieces.pawns & at->bones.pieces.sides[us]; pawns;) {
        fpl_square from = (fpl_square)take_first(&pawns);
        for (bitboard targets = pawn_attacks(us, from) & haunt_of(at, ghost) & ~kings_in(&at->bones); targets;) {
            fpl_move capture = fpl_move_of(FPL_MOVE_NORMAL, from, (fpl_square)take_first(&targets), FPL_NO_TYPE);
            scene next = *at;
            next.bones = fpli_state_after(&at->bones, capture);
            next.ghosts.regions[ghost] = 0;
            arrive(self, &next, true, bit_of(from));
        }
    }
}

/* `victim` is a pawn, or empty for a move that shows only in the turn. */
static void play_ghost(prover *self, const scene *at, bitboard victim) {
    scene next = *at;
    next.bones.turn = fpl_opponent(at->bones.turn);
    next.bones.passed = 0;
    next.bones.pieces.pawns ^= victim;
    next.bones.pieces.sides[next.bones.turn] ^= victim;
    arrive(self, &next, victim, ~(bitboard)0);
}

/* The king's moves are stacked first, so the pawns are tried first and a proof that will fail fails soon. */
static void expand_top(prover *self) {
    uint32_t number = self->top;
    self->top = self->seen.states[number].parent;
    uint32_t tag = tag_of(&self->seen, number);
    scene at = {fpli_store_get(&self->seen, number), self->casts[tag], tag};
    const piece_sets *pieces = &at.bones.pieces;
    play_kings_and_pawns(self, &at);
    bitboard reach = 0;
    for (size_t i = 0; i < self->ghost_count && !self->has_failed; i++) {
        if (self->colours[i] == at.bones.turn)
            reach |= steps_from(self->codes[i], haunt_of(&at, i));
        else
            take_ghost_with_pawns(self, &at, i);
    }
    if (reach & ~occupied_in(&at.bones)) play_ghost(self, &at, 0);
    for (bitboard victims = reach & pieces->pawns & ~pieces->sides[at.bones.turn]; victims;)
        play_ghost(self, &at, bit_of(take_first(&victims)));
}

static void begin(prover *self, const state *root) {
    scene first = {.bones = *root};
    bitboard officers = officers_in(root);
    first.bones.pieces = (piece_sets){
        .pawns = root->pieces.pawns,
        .sides = {root->pieces.sides[FPL_WHITE] & ~officers, root->pieces.sides[FPL_BLACK] & ~officers},
    };
    for (; officers; self->ghost_count++) {
        unsigned square = take_first(&officers);
        self->codes[self->ghost_count] = (uint8_t)code_on(root, square);
        self->colours[self->ghost_count] = root->pieces.sides[FPL_BLACK] >> square & 1;
        first.ghosts.regions[self->ghost_count] = bit_of(square);
    }
    spread_ghosts(self, &first);
    remember(self, &first);
}

fpl_status fpli_prove_by_skeleton(const state *root, fpl_colour winner, const fpl_allocator *allocator,
                                  uint64_t node_limit, uint64_t *nodes, bool *is_proved) {
    *is_proved = false;
    if (root->castling || !officers_in(root) || count_bits(officers_in(root)) > MOST_GHOSTS) return FPL_OK;
    prover self = {.winner = winner, .seen.allocator = allocator, .top = NO_STATE, .nodes = *nodes};
    begin(&self, root);
    while (!self.has_failed && self.top != NO_STATE && self.nodes < node_limit) expand_top(&self);
    *is_proved = !self.has_failed && self.top == NO_STATE;
    *nodes = self.nodes;
    fpli_free(allocator, self.casts);
    fpli_store_free(&self.seen);
    return self.status;
}
