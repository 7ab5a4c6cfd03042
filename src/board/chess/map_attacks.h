/* Fills in an attack map. */
#ifndef FPLI_BOARD_CHESS_MAP_ATTACKS_H
#define FPLI_BOARD_CHESS_MAP_ATTACKS_H

#include "board/chess/queries.h"

#include <string.h>

/* One side's part of the map, while it is being made. */
typedef struct side_attacks {
    bitboard once, twice, dangers;
    uint16_t *mobility;
} side_attacks;

ALWAYS_INLINE bitboard piece_attacks(fpl_colour colour, fpl_piece_type type, unsigned square, bitboard occupied) {
    if (type == FPL_PAWN) return pawn_attacks(colour, square);
    if (type == FPL_KNIGHT) return knight_attacks(square);
    if (type == FPL_KING) return king_attacks(square);
    return (type != FPL_ROOK ? diagonal_attacks(square, occupied) : 0) |
           (type != FPL_BISHOP ? straight_attacks(square, occupied) : 0);
}

ALWAYS_INLINE bitboard add_attacks(side_attacks *side, bitboard attacks) {
    side->twice |= side->once & attacks;
    side->once |= attacks;
    return attacks;
}

/* `type` and `colour` are constants. Pawns are grouped, and no other role is. */
ALWAYS_INLINE void map_role(const frame *at, size_t role, fpl_piece_type type, fpl_colour colour, side_attacks *side,
                            attack_map *map) {
    bitboard occupied = occupancy(at);
    bitboard pieces = pieces_of(at, colour, only_type(type));
    bitboard room = ~(at->pieces.sides[colour] | side->dangers);
    bitboard attacks = 0;
    if (type == FPL_PAWN && pieces) {
        attacks = add_attacks(side, forward_west(colour, pieces));
        attacks |= add_attacks(side, forward_east(colour, pieces));
        bitboard pushes = forward(colour, pieces) & ~occupied;
        pushes |= forward(colour, pushes & relative_rank(colour, 2)) & ~occupied;
        *side->mobility++ = mobility_entry(role, count_bits((pushes | (attacks & occupied)) & room));
    }
    for (bitboard left = pieces; left;) {
        unsigned from = take_first(&left);
        map->cells[from] = fpl_piece_of(colour, type);
        if (type == FPL_PAWN) continue;
        bitboard targets = add_attacks(side, piece_attacks(colour, type, from, occupied));
        attacks |= targets;
        *side->mobility++ = mobility_entry(role, count_bits(targets & room));
    }
    bitboard *sets = map->sets + map_of_role(colour, role, ROLE_PIECES);
    sets[ROLE_PIECES] = pieces;
    sets[ROLE_ATTACKS] = attacks;
    sets[ROLE_DANGERS] = side->dangers;
    sets[ROLE_CHECKS] =
        pieces && type != FPL_KING ? piece_attacks(fpl_opponent(colour), type, at->kings[!colour], occupied) : 0;
}

ALWAYS_INLINE void map_roles(const frame *at, size_t role, fpl_piece_type type, side_attacks sides[2],
                             attack_map *map) {
    map_role(at, role, type, FPL_WHITE, &sides[FPL_WHITE], map);
    map_role(at, role, type, FPL_BLACK, &sides[FPL_BLACK], map);
}

static void op_map_attacks(const board *self, const role_order *order, attack_map *map) {
    const frame position = *top_frame(self); /* a copy, which the stores to the map cannot alias */
    const frame *at = &position;
    memset(map->cells, FPL_NO_PIECE, 64);
    map->sets[MAP_OF_VACANT] = ~occupancy(at);
    map->sets[MAP_OF_WALLS] = 0;
    side_attacks sides[2] = {{.mobility = map->mobility[FPL_WHITE]}, {.mobility = map->mobility[FPL_BLACK]}};
    for (size_t role = 0; role < order->count; role++) {
        if (order->tier_starts >> role & 1) {
            sides[FPL_WHITE].dangers = sides[FPL_BLACK].once;
            sides[FPL_BLACK].dangers = sides[FPL_WHITE].once;
        }
        switch (order->types[role]) {
        case FPL_PAWN: map_roles(at, role, FPL_PAWN, sides, map); break;
        case FPL_KNIGHT: map_roles(at, role, FPL_KNIGHT, sides, map); break;
        case FPL_BISHOP: map_roles(at, role, FPL_BISHOP, sides, map); break;
        case FPL_ROOK: map_roles(at, role, FPL_ROOK, sides, map); break;
        case FPL_QUEEN: map_roles(at, role, FPL_QUEEN, sides, map); break;
        default: map_roles(at, role, FPL_KING, sides, map);
        }
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        map->sets[map_of_side(colour, SIDE_PIECES)] = at->pieces.sides[colour];
        map->sets[map_of_side(colour, SIDE_ATTACKS)] = sides[colour].once;
        map->sets[map_of_side(colour, SIDE_DOUBLE_ATTACKS)] = sides[colour].twice;
        map->mobility_count[colour] = (size_t)(sides[colour].mobility - map->mobility[colour]);
        map->kings[colour] = at->kings[colour];
        map->castling[colour] = at->castling ? wings_of(op_castling(self, colour)) : 0;
    }
}

#endif
