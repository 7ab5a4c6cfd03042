/* Attacks, pins and exchanges in one position. The values and the rays are those of chess. */
#ifndef FPLI_COACH_BOARD_H
#define FPLI_COACH_BOARD_H

#include <fairply/position.h>

enum { KING_VALUE = 100, MOST_ATTACKERS = 16 };

static inline size_t at_most(size_t count, size_t room) {
    return count < room ? count : room;
}

/* In pawns. The king is worth more than all the rest. */
static inline int value_of(fpl_piece piece) {
    switch (fpl_piece_type_of(piece)) {
    case FPL_PAWN: return 1;
    case FPL_KNIGHT:
    case FPL_BISHOP: return 3;
    case FPL_ROOK: return 5;
    case FPL_QUEEN: return 9;
    case FPL_KING: return KING_VALUE;
    default: return 0;
    }
}

static inline int value_at(const fpl_position *position, fpl_square square) {
    return value_of(fpl_position_piece_at(position, square));
}

static inline fpl_colour colour_at(const fpl_position *position, fpl_square square) {
    return fpl_piece_colour(fpl_position_piece_at(position, square));
}

static inline size_t attackers_of(const fpl_position *position, fpl_square square, fpl_colour by, fpl_square *out) {
    return at_most(fpl_position_attackers(position, square, by, out, MOST_ATTACKERS), MOST_ATTACKERS);
}

static inline bool attacks(const fpl_position *position, fpl_square from, fpl_square target) {
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = attackers_of(position, target, colour_at(position, from), attackers);
    for (size_t i = 0; i < count; i++)
        if (attackers[i] == from) return true;
    return false;
}

static inline bool is_defended(const fpl_position *position, fpl_square square) {
    return fpl_position_attackers(position, square, colour_at(position, square), NULL, 0) > 0;
}

/* Whether the attack has to be answered: the target is worth more than the attacker, or has no defender. */
static inline bool threatens_if(const fpl_position *position, fpl_square from, fpl_square target, bool is_worth_more) {
    return colour_at(position, target) == fpl_opponent(colour_at(position, from)) && attacks(position, from, target) &&
           (is_worth_more || !is_defended(position, target));
}

static inline bool threatens(const fpl_position *position, fpl_square from, fpl_square target) {
    return threatens_if(position, from, target, value_at(position, target) > value_at(position, from));
}

/* Whether it is a position of chess with only kings and pawns. */
bool fpli_coach_is_pawn_ending(const fpl_position *position);

/* The piece that a bishop, rook or queen would attack if its target were gone: an X-ray. FPL_NO_SQUARE for none. */
fpl_square fpli_coach_xray(const fpl_position *position, fpl_square from, fpl_square target);

typedef struct pin {
    fpl_square pinner, shielded; /* FPL_NO_SQUARE if there is no pin */
} pin;

/* A piece is pinned to its king, or to a more valuable piece that the pinner would gain by taking. */
pin fpli_coach_pin_on(const fpl_position *position, fpl_square square);

/* Whether the square is the pinner's, or between it and the shielded piece. */
bool fpli_coach_is_on_pin_ray(pin pinned, fpl_square to);

/* These play moves and take them back, and need room for EXCHANGE_PLIES of them: one move, and then the 35
 * pieces that can bear on one square. */
enum { EXCHANGE_PLIES = 36 };

/* Static exchange evaluation: what the side to move gains by starting the captures on a square, or 0 if it would lose
 * by them. `first`, which may be NULL, receives its capture. */
int fpli_coach_static_exchange(fpl_position *position, fpl_square square, fpl_move *first);

/* Whether a piece of the side to move is lost wherever it goes. */
bool fpli_coach_has_no_safe_square(fpl_position *position, fpl_square square);

/* A move that would win at once for the side not to move, after a null move, or FPL_NO_MOVE. */
fpl_move fpli_coach_threatened_win(fpl_position *position);

#endif
