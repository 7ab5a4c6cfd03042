/* Writes SAN for a move that is known to be legal. The common moves of chess are written inline, for PGN's sake. */
#ifndef FPLI_NOTATION_SAN_H
#define FPLI_NOTATION_SAN_H

#include "base/attacks.h"
#include "position/position.h"

#include <fairply/notation.h>

/* SAN or long algebraic for any move, without its check mark or a zero byte. */
size_t fpli_write_algebraic(const fpl_position *position, fpl_move move, bool is_long, char out[FPL_MOVE_TEXT_SIZE]);

/* The other pieces of the mover's type that attack the square, from which SAN may have to tell it. */
static inline bitboard rivals_of(const piece_sets *pieces, bitboard own, unsigned code, unsigned from, unsigned to) {
    bitboard is_knight = -(bitboard)(code == CODE_KNIGHT);
    bitboard is_diagonal = -(bitboard)(code >> 2 & 1);
    bitboard is_straight = -(bitboard)(code >> 3);
    bitboard reach = (fpli_tables.reach[MOVEMENT_DIAGONAL][to] & is_diagonal) |
                     (fpli_tables.reach[MOVEMENT_STRAIGHT][to] & is_straight);
    bitboard sliders = reach & ~(pieces->diagonal ^ is_diagonal) & ~(pieces->straight ^ is_straight);
    bitboard rivals = (sliders | (knight_attacks(to) & pieces->knights & is_knight)) & own & ~bit_of(from);
    for (bitboard rest = rivals; UNLIKELY(rest); rest = without_first(rest))
        if (between(first_square(rest), to) & (pieces->sides[FPL_WHITE] | pieces->sides[FPL_BLACK]))
            rivals ^= rest & -rest;
    return rivals;
}

static inline unsigned king_in(const piece_sets *pieces, fpl_colour colour) {
    return first_square(pieces->sides[colour] &
                        ~(pieces->pawns | pieces->knights | pieces->diagonal | pieces->straight));
}

/* A normal move of chess that has no rival, without its check mark, and without branches on the piece or a capture. */
static inline size_t write_unrivalled_step(fpl_piece_type type, bool captures, fpl_move move, char *out) {
    unsigned is_pawn = type == FPL_PAWN;
    out[0] = (char)('A' - 1 + type + (('a' - 'P' + (fpl_move_from(move) & 7U)) & -is_pawn));
    out[1] = 'x';
    char *square = out + (captures | (is_pawn ^ 1)) + captures;
    square[0] = (char)('a' + (move & 7));
    square[1] = (char)('1' + (move >> 3 & 7));
    return (size_t)(square + 2 - out);
}

/* The same for any normal move; 0 if it has a rival that may be pinned. */
static inline size_t write_plain_step(const piece_sets *pieces, fpl_colour turn, fpl_move move, char *out) {
    unsigned from = fpl_move_from(move) & 63;
    unsigned to = fpl_move_to(move) & 63;
    unsigned code = (unsigned)((pieces->pawns >> from & 1) | (pieces->knights >> from & 1) << 1 |
                               (pieces->diagonal >> from & 1) << 2 | (pieces->straight >> from & 1) << 3);
    bitboard rivals = rivals_of(pieces, pieces->sides[turn], code, from, to);
    bool names_rank = rivals & FILE_A << (from & 7);
    bool names_file = rivals && (!names_rank || (rivals & RANK_1 << (from & 56)));
    size_t length =
        write_unrivalled_step(type_of_code(code ? code : CODE_KING), pieces->sides[fpl_opponent(turn)] >> to & 1, move,
                              out + names_file + names_rank);
    if (LIKELY(!rivals)) return length;
    unsigned king = king_in(pieces, turn);
    bitboard enemy = pieces->sides[fpl_opponent(turn)];
    bitboard snipers =
        (diagonal_attacks(king, enemy) & pieces->diagonal) | (straight_attacks(king, enemy) & pieces->straight);
    if (snipers & enemy) return 0;
    *out = out[names_file + names_rank];
    if (names_file) out[1] = (char)('a' + (from & 7));
    if (names_rank) out[1 + names_file] = (char)('1' + (from >> 3));
    return length + names_file + names_rank;
}

/* The same for SAN, but faster. */
static inline size_t write_unmarked_san(const fpl_position *position, fpl_move move, char out[FPL_MOVE_TEXT_SIZE]) {
    const board *at = &position->board;
    const piece_sets *pieces = at->ops->sets(at);
    bool is_plain = pieces && fpl_move_kind_of(move) == FPL_MOVE_NORMAL;
    size_t length = LIKELY(is_plain) ? write_plain_step(pieces, at->top->turn, move, out) : 0;
    return LIKELY(length > 0) ? length : fpli_write_algebraic(position, move, false, out);
}

/* Returns the new length. */
static inline size_t add_check_mark(char *out, size_t length, check_kind check) {
    if (UNLIKELY(check != NO_CHECK)) out[length++] = check == MATE ? '#' : '+';
    return length;
}

#endif
