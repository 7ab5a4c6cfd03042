/* The operations that ask about pieces and attacks. */
#ifndef FPLI_BOARD_CHESS_QUERIES_H
#define FPLI_BOARD_CHESS_QUERIES_H

#include "base/material.h"
#include "board/chess/generate.h"

/* The pieces */

static fpl_piece op_piece_at(const board *self, fpl_square square) {
    const frame *at = top_frame(self);
    if (!(occupancy(at) & bit_of(square))) return FPL_NO_PIECE;
    unsigned code = code_at(&at->pieces, square);
    fpl_colour colour = (fpl_colour)(at->pieces.sides[FPL_BLACK] >> square & 1);
    return fpl_piece_of(colour, type_of_code(code == CODE_NONE ? CODE_KING : code));
}

ALWAYS_INLINE bitboard pieces_of(const frame *at, fpl_colour colour, type_set roles) {
    const piece_sets *sets = &at->pieces;
    if (set_has(roles, ALL_TOGETHER)) return sets->sides[colour];
    bitboard found = set_has(roles, FPL_KING) ? bit_of(at->kings[colour]) : 0;
    if (roles == only_type(FPL_KING)) return found;
    if (set_has(roles, FPL_PAWN)) found |= sets->pawns;
    if (set_has(roles, FPL_KNIGHT)) found |= sets->knights;
    if (set_has(roles, FPL_BISHOP)) found |= sets->diagonal & ~sets->straight;
    if (set_has(roles, FPL_ROOK)) found |= sets->straight & ~sets->diagonal;
    if (set_has(roles, FPL_QUEEN)) found |= sets->diagonal & sets->straight;
    return found & sets->sides[colour];
}

static void op_pieces(const board *self, fpl_colour colour, type_set roles, square_set *out) {
    out->words[0] = pieces_of(top_frame(self), colour, roles);
}

static int op_count_pieces(const board *self, fpl_colour colour, fpl_piece_type role) {
    return (int)count_bits(pieces_of(top_frame(self), colour, only_type(role)));
}

static void op_vacant(const board *self, square_set *out) {
    out->words[0] = ~occupancy(top_frame(self));
}

static void op_walls(const board *self, square_set *out) {
    (void)self;
    out->words[0] = 0;
}

static int op_in_hand(const board *self, fpl_colour colour, fpl_piece_type type) {
    (void)self, (void)colour, (void)type;
    return 0;
}

static fpl_square op_king(const board *self, fpl_colour colour) {
    return top_frame(self)->kings[colour];
}

static void op_royals(const board *self, fpl_colour colour, square_set *out) {
    out->words[0] = bit_of(top_frame(self)->kings[colour]);
}

static castling_rights op_castling(const board *self, fpl_colour colour) {
    const frame *at = top_frame(self);
    return (castling_rights){{castling_rook(at, colour, FPL_KINGSIDE), castling_rook(at, colour, FPL_QUEENSIDE)},
                             at->kings[colour]};
}

static passage op_passage(const board *self) {
    const frame *at = top_frame(self);
    fpl_square from = fpl_move_from(at->header.move);
    fpl_square to = fpl_move_to(at->header.move);
    fpl_square passed = at->header.move == FPL_NO_MOVE ? at->first_passed : (fpl_square)FPL_NO_SQUARE;
    if ((from ^ to) == 16 && (at->pieces.pawns & bit_of(to))) passed = (fpl_square)((from + to) / 2);
    return (passage){passed, passed == FPL_NO_SQUARE ? passed : (fpl_square)(passed ^ 8)};
}

static size_t op_turns(const board *self) {
    return (size_t)(top_frame(self) - (const frame *)(const void *)self->first);
}

static unsigned op_parts(const board *self) {
    (void)self;
    return 0;
}

static size_t op_changes(const board *self, fpl_piece_change *out, size_t capacity) {
    board earlier = board_at(self, ply_after(self, self->top, -1));
    const piece_sets *before = &top_frame(&earlier)->pieces;
    const piece_sets *after = &top_frame(self)->pieces;
    /* Castling in Chess960 may put a rook where its king stood. */
    bitboard changed = (before->sides[FPL_WHITE] ^ after->sides[FPL_WHITE]) |
                       (before->sides[FPL_BLACK] ^ after->sides[FPL_BLACK]) | (before->straight ^ after->straight);
    size_t total = count_bits(changed);
    for (size_t i = 0; i < total && i < capacity; i++) {
        fpl_square square = (fpl_square)take_first(&changed);
        out[i] = (fpl_piece_change){square, op_piece_at(&earlier, square), op_piece_at(self, square)};
    }
    return total;
}

static const piece_sets *op_sets(const board *self) {
    return &top_frame(self)->pieces;
}

/* Attacks */

static void op_reach(const board *self, fpl_square from, square_set *moves, square_set *captures) {
    const frame *at = top_frame(self);
    bitboard occupied = occupancy(at);
    unsigned code = code_at(&at->pieces, from);
    bitboard targets = code == CODE_NONE ? king_attacks(from) : code == CODE_KNIGHT ? knight_attacks(from) : 0;
    if (code & CODE_BISHOP) targets |= diagonal_attacks(from, occupied);
    if (code & CODE_ROOK) targets |= straight_attacks(from, occupied);
    moves->words[0] = captures->words[0] = targets;
    if (code != CODE_PAWN) return;
    fpl_colour colour = (fpl_colour)(at->pieces.sides[FPL_BLACK] >> from & 1);
    bitboard ahead = forward(colour, bit_of(from));
    moves->words[0] = ahead | forward(colour, ahead & ~occupied & relative_rank(colour, 2));
    captures->words[0] = pawn_attacks(colour, from);
}

static void op_attacks(const board *self, fpl_square from, square_set *out) {
    square_set moves;
    op_reach(self, from, &moves, out);
}

static void op_attackers(const board *self, fpl_square square, fpl_colour by, type_set roles, square_set *out) {
    const frame *at = top_frame(self);
    out->words[0] = attackers_of(at, square, by, occupancy(at)) & pieces_of(at, by, roles);
}

static void op_attackers_among(const board *self, unsigned index, const square_set *standing, square_set *out) {
    const frame *at = top_frame(self);
    bitboard occupied = standing->words[0];
    out->words[0] =
        (attackers_of(at, index, FPL_WHITE, occupied) | attackers_of(at, index, FPL_BLACK, occupied)) & occupied;
}

static bool op_is_attacked(const board *self, attack_query query) {
    bitboard vacated = query.vacated == FPL_NO_SQUARE ? 0 : bit_of(query.vacated);
    return attackers_of(top_frame(self), query.square, query.by, occupancy(top_frame(self)) & ~vacated) != 0;
}

static void op_pinned(const board *self, fpl_colour colour, square_set *out) {
    constraints found = find_constraints(top_frame(self), colour);
    out->words[0] = (found.diagonal_pins | found.straight_pins) & top_frame(self)->pieces.sides[colour];
}

static void op_shelter(const board *self, fpl_colour colour, square_set *out) {
    (void)self, (void)colour;
    out->words[0] = 0;
}

static bool op_in_check(const board *self, fpl_colour colour) {
    return checkers_of(top_frame(self), colour) != 0;
}

static bool op_has_mating_material(const board *self, fpl_colour colour) {
    return sets_have_mating_material(op_sets(self), colour);
}

#endif
