/* What a player sees on one board. Values and lines are those of orthodox chess. */
#ifndef APP_COACH_BOARD_H
#define APP_COACH_BOARD_H

#include <fairply/position.h>

/* In pawns; the king outweighs all. */
int value_of(fpl_piece piece);
int value_at(const fpl_position *position, fpl_square square);

bool attacks(const fpl_position *position, fpl_square from, fpl_square target);
bool is_defended(const fpl_position *position, fpl_square square);

/* Whether the attack has to be answered: the target is worth more than the attacker, or has no defender. */
bool threatens(const fpl_position *position, fpl_square from, fpl_square target);

/* The piece that a bishop, rook or queen would attack if its target were gone; FPL_NO_SQUARE for none. */
fpl_square piece_behind(const fpl_position *position, fpl_square from, fpl_square target);

typedef struct pin {
    fpl_square pinner, shielded; /* FPL_NO_SQUARE if there is no pin */
} pin;

/* A piece is pinned to its king, or to a dearer piece that the pinner would gain by taking. */
pin pin_on(const fpl_position *position, fpl_square square);

/* Whether the pinned piece would stay in the pinner's way by going there, or take it. */
bool keeps_to_pin(pin held, fpl_square to);

/* These play moves and take them back, and need room for EXCHANGE_PLIES of them. */
enum { EXCHANGE_PLIES = 34 };

/* What the side to move gains by starting an exchange on the square, or 0 if it had better not. `first` may be NULL. */
int exchange_gain(fpl_position *position, fpl_square square, fpl_move *first);

/* Whether a piece of the side to move is lost wherever it goes. */
bool has_no_safe_square(fpl_position *position, fpl_square square);

/* A mate in one that the side not to move has in store, or FPL_NO_MOVE. */
fpl_move threatened_mate(fpl_position *position);

#endif
