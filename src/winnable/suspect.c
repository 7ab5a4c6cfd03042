#include "winnable/suspect.h"

#include "base/material.h"
#include "winnable/reachability.h"
#include "winnable/steps.h"

enum { PROBE_DEPTH = 8, PROBE_NODES = 24, MOST_CAGE_SQUARES = 6, FEW_MOVES = 2 };

ALWAYS_INLINE bitboard pawns_of(const state *at, fpl_colour colour) {
    return at->pieces.pawns & at->pieces.sides[colour];
}

/* No pawn has a clear file or a pawn to take, and no more can advance than are locked. */
ALWAYS_INLINE bool has_locked_pawns(const state *at) {
    bitboard pawns = at->pieces.pawns;
    bitboard white = pawns_of(at, FPL_WHITE);
    bitboard black = pawns_of(at, FPL_BLACK);
    bitboard rams = forward(FPL_WHITE, white) & black;
    if (!rams || pawn_strikes(FPL_WHITE, white) & black) return false;
    bitboard obstacles = pawns | kings_in(at) | (occupied_in(at) & BACK_RANKS);
    if (white & ~ahead_of(FPL_BLACK, obstacles) || black & ~ahead_of(FPL_WHITE, obstacles)) return false;
    bitboard free = (white & ~forward(FPL_BLACK, obstacles)) | (black & ~forward(FPL_WHITE, obstacles));
    return count_bits(free) <= 2 * count_bits(rams);
}

/* Whether some officer can walk up to an enemy pawn, as in nearly every closed position of a real game. */
static bool can_officers_break_in(const state *at, fpl_colour colour) {
    const piece_sets *pieces = &at->pieces;
    bitboard own = pieces->sides[colour];
    bitboard prey = pawns_of(at, fpl_opponent(colour));
    bitboard open = ~pieces->pawns & ~pieces->sides[colour];
    return steps_from(CODE_ROOK, flood(CODE_ROOK, own & pieces->straight, open)) & prey ||
           steps_from(CODE_KNIGHT, flood(CODE_KNIGHT, own & pieces->knights, open)) & prey;
}

static bool is_walled(const state *at) {
    if (!has_locked_pawns(at) || can_officers_break_in(at, FPL_WHITE) || can_officers_break_in(at, FPL_BLACK))
        return false;
    reachability bounds;
    return fpli_find_reachability(&bounds, at, FPL_WHITE) && fpli_find_reachability(&bounds, at, FPL_BLACK);
}

/* The side's officers cannot move, and its king has no move or is shut in a cage of pawns and its own pieces. */
ALWAYS_INLINE bool is_cramped(const state *at, fpl_colour colour) {
    const piece_sets *pieces = &at->pieces;
    fpl_colour enemy = fpl_opponent(colour);
    bitboard own = pieces->sides[colour];
    bitboard steps = steps_from(CODE_ROOK, own & pieces->straight) | steps_from(CODE_BISHOP, own & pieces->diagonal) |
                     steps_from(CODE_KNIGHT, own & pieces->knights);
    bool has_free_officers = steps & ~own;
    if (has_free_officers && count_bits(steps & ~own) > FEW_MOVES) return false;
    bitboard open = ~own & ~pawn_strikes(enemy, pawns_of(at, enemy));
    bitboard near = king_attacks(at->kings[colour]) & open;
    if (count_bits((near | steps_from(CODE_KING, near)) & open) <= MOST_CAGE_SQUARES &&
        count_bits(flood(CODE_KING, near, open & ~king_attacks(at->kings[enemy]))) <= MOST_CAGE_SQUARES)
        return true;
    return !has_free_officers && !(near & ~fpli_attacks_of(at, enemy, occupied_in(at)));
}

static bool is_lifeless_at_sight(const state *at) {
    return (!sets_have_mating_material(&at->pieces, FPL_WHITE) && !sets_have_mating_material(&at->pieces, FPL_BLACK)) ||
           is_walled(at);
}

static bool is_forced(const state *at, size_t move_count) {
    return move_count <= FEW_MOVES || checkers_in(at) || is_cramped(at, at->turn) ||
           is_cramped(at, fpl_opponent(at->turn));
}

/* Follows the moves while one side has next to no choice. False at the first sign of life. */
static bool stays_lifeless(const state *at, int depth, int *nodes_left) {
    if (is_lifeless_at_sight(at)) return true;
    fpl_move moves[MOST_MOVES];
    size_t count = fpli_state_moves(at, moves);
    if (count == 0) return !checkers_in(at);
    if (!is_forced(at, count)) return false;
    for (size_t i = 0; i < count && depth > 0 && --*nodes_left > 0; i++) {
        state next = fpli_state_after(at, moves[i]);
        if (!stays_lifeless(&next, depth - 1, nodes_left)) return false;
    }
    return true;
}

bool fpli_looks_dead(const state *at, size_t move_count) {
    int nodes_left = PROBE_NODES;
    return is_forced(at, move_count) ? stays_lifeless(at, PROBE_DEPTH, &nodes_left) : is_lifeless_at_sight(at);
}
