/* A move is inert if it cannot change the number of replies: it neither leaves nor reaches a square that they depend
 * on. Perft counts the replies once for all inert moves, as if the turn had passed. */
#ifndef FPLI_BOARD_CHESS_INERT_H
#define FPLI_BOARD_CHESS_INERT_H

#include "board/chess/frame.h"

/* What one castling right needs. A right that does not exist has no rook. */
typedef struct castling_needs {
    bitboard rook, vacant, safe;
} castling_needs;

ALWAYS_INLINE castling_needs needs_of(unsigned king, bitboard rook) {
    if (!rook) return (castling_needs){0};
    castling_squares goal = castling_goals(king, first_square(rook));
    bitboard path = between(king, goal.king_to) | bit_of(goal.king_to) | bit_of(king);
    bitboard crossed = path | between(first_square(rook), goal.rook_to) | bit_of(goal.rook_to);
    return (castling_needs){rook, crossed & ~(rook | bit_of(king)), path};
}

/* The squares that each kind of piece can neither leave nor reach by an inert move. More than are needed do no harm. */
typedef struct sensitive_squares {
    bitboard for_pawns, for_movement[MOVEMENT_COUNT];
    bitboard queens;
    bitboard exposed; /* a double step to one of these may allow en passant */
} sensitive_squares;

ALWAYS_INLINE bitboard attacks_of_all(movement way, bitboard movers, bitboard occupied) {
    bitboard attacked = 0;
    while (movers) attacked |= movement_attacks(way, take_first(&movers), occupied);
    return attacked;
}

/* Returns where a slider of ours attacks the zone or pins a piece. Adds where any piece may block one that does. */
ALWAYS_INLINE bitboard watch_sliders(const frame *at, fpl_colour us, movement way, bitboard sliders, bitboard zone,
                                     bitboard occupied, bitboard *blocks) {
    bitboard ours = sliders & at->pieces.sides[us];
    if (!ours) return 0;
    unsigned king = at->kings[fpl_opponent(us)];
    bitboard shields = movement_attacks(way, king, occupied) & ~at->pieces.sides[us];
    bitboard pinning = movement_attacks(way, king, occupied & ~shields);
    bitboard attacking = attacks_of_all(way, zone, occupied);
    *blocks |= attacking & attacks_of_all(way, ours, occupied);
    for (bitboard snipers = ours & fpli_tables.reach[way][king]; snipers;)
        *blocks |= pinning & between(king, take_first(&snipers));
    return attacking | pinning;
}

/* The zone is the other king's square, and those that it may step to or castle across. */
ALWAYS_INLINE sensitive_squares find_sensitive(const frame *at, fpl_colour us, const castling_needs rights[2]) {
    const piece_sets *pieces = &at->pieces;
    fpl_colour them = fpl_opponent(us);
    bitboard theirs = pieces->sides[them];
    bitboard king = bit_of(at->kings[them]);
    bitboard pawns = pieces->pawns & theirs;
    bitboard zone = (king_attacks(at->kings[them]) & ~theirs) | king;
    bitboard transparent = king;
    bitboard common = theirs |
                      forward(them, pawns | sideways(pawns) | (forward(them, pawns) & relative_rank(them, 2))) |
                      attacks_of_all(MOVEMENT_DIAGONAL, pieces->diagonal & theirs, occupancy(at)) |
                      attacks_of_all(MOVEMENT_STRAIGHT, pieces->straight & theirs, occupancy(at));
    for (size_t i = 0; i < 2 && rights[0].rook; i++) {
        if (rights[i].vacant & theirs) continue;
        zone |= rights[i].safe;
        common |= rights[i].vacant;
        transparent |= rights[i].rook;
    }
    bitboard occupied = occupancy(at) & ~transparent;
    bitboard diagonal = watch_sliders(at, us, MOVEMENT_DIAGONAL, pieces->diagonal, zone, occupied, &common);
    bitboard straight = watch_sliders(at, us, MOVEMENT_STRAIGHT, pieces->straight, zone, occupied, &common);
    common |= zone;
    bitboard aside = sideways(zone);
    bitboard row = zone | aside;
    bitboard far_aside = (zone >> 2 & ~(FILE_H | FILE_H >> 1)) | (zone << 2 & ~(FILE_A | FILE_A << 1));
    return (sensitive_squares){
        .for_pawns = common | forward(them, aside),
        .for_movement = {[MOVEMENT_KING] = common | row | row << 8 | row >> 8,
                         [MOVEMENT_KNIGHT] = common | aside << 16 | aside >> 16 | far_aside << 8 | far_aside >> 8,
                         [MOVEMENT_DIAGONAL] = common | diagonal,
                         [MOVEMENT_STRAIGHT] = common | straight},
        .queens = pieces->diagonal & pieces->straight,
        .exposed = sideways(pawns) & relative_rank(us, 3)};
}

/* The targets to which the piece's move is not inert. */
ALWAYS_INLINE bitboard sensitive_targets(const sensitive_squares *self, movement way, unsigned from) {
    bitboard squares = self->for_movement[way];
    if (way == MOVEMENT_DIAGONAL || way == MOVEMENT_STRAIGHT)
        squares |= -(self->queens >> from & 1) &
                   self->for_movement[way == MOVEMENT_DIAGONAL ? MOVEMENT_STRAIGHT : MOVEMENT_DIAGONAL];
    return squares | -(squares >> from & 1);
}

#endif
