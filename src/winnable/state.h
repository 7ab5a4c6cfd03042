/* An orthodox position as a plain value with no history, so that a search can store millions and take up any of them.
 */
#ifndef FPLI_WINNABLE_STATE_H
#define FPLI_WINNABLE_STATE_H

#include "base/attacks.h"

#include <fairply/position.h>

typedef struct state {
    piece_sets pieces;
    bitboard castling; /* the rooks that still may */
    uint8_t kings[2];
    uint8_t passed; /* by a pawn's double step, if an enemy pawn attacks it; else 0 */
    fpl_colour turn;
} state;

/* A square is reached from at most 16 others, and each of the 44 ways to promote counts thrice more. */
enum { MOST_MOVES = 64 * 16 + 44 * 3 };

/* False unless it is a position of chess, with nothing waived. */
bool fpli_state_of(state *out, const fpl_position *position);

/* The legal moves. `out` has room for MOST_MOVES. */
size_t fpli_state_moves(const state *at, fpl_move *out);
state fpli_state_after(const state *at, fpl_move move);

/* What a side attacks, its king included. */
bitboard fpli_attacks_of(const state *at, fpl_colour by, bitboard occupied);

ALWAYS_INLINE bitboard occupied_in(const state *at) {
    return at->pieces.sides[FPL_WHITE] | at->pieces.sides[FPL_BLACK];
}

ALWAYS_INLINE bitboard kings_in(const state *at) {
    return bit_of(at->kings[FPL_WHITE]) | bit_of(at->kings[FPL_BLACK]);
}

/* Neither pawns nor kings. */
ALWAYS_INLINE bitboard officers_in(const state *at) {
    return at->pieces.knights | at->pieces.diagonal | at->pieces.straight;
}

ALWAYS_INLINE bitboard checkers_in(const state *at) {
    return attackers_but_king(&at->pieces, at->kings[at->turn], fpl_opponent(at->turn), occupied_in(at));
}

/* The square must be occupied. */
ALWAYS_INLINE unsigned code_on(const state *at, unsigned square) {
    const piece_sets *pieces = &at->pieces;
    unsigned code = (unsigned)((pieces->pawns >> square & 1) | (pieces->knights >> square & 1) << 1 |
                               (pieces->diagonal >> square & 1) << 2 | (pieces->straight >> square & 1) << 3);
    return code ? code : CODE_KING;
}

ALWAYS_INLINE bitboard attacks_from(unsigned code, fpl_colour colour, unsigned square, bitboard occupied) {
    if (code == CODE_PAWN) return pawn_attacks(colour, square);
    if (code == CODE_KNIGHT) return knight_attacks(square);
    if (code == CODE_KING) return king_attacks(square);
    return (code & CODE_BISHOP ? diagonal_attacks(square, occupied) : 0) |
           (code & CODE_ROOK ? straight_attacks(square, occupied) : 0);
}

/* Where king and rook land, given their squares. */
ALWAYS_INLINE unsigned king_landing(unsigned king, unsigned rook) {
    return (king & 56) + (rook > king ? 6 : 2);
}

ALWAYS_INLINE unsigned rook_landing(unsigned king, unsigned rook) {
    return (king & 56) + (rook > king ? 5 : 3);
}

/* The squares that must be empty of other pieces. */
ALWAYS_INLINE bitboard castling_path(unsigned king, unsigned rook) {
    unsigned king_to = king_landing(king, rook);
    unsigned rook_to = rook_landing(king, rook);
    return (between(king, king_to) | bit_of(king_to) | between(rook, rook_to) | bit_of(rook_to)) &
           ~(bit_of(king) | bit_of(rook));
}

#endif
