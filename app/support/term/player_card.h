/* What stands beside the board for one side: its name, clock, and captured pieces or hand. */
#ifndef APP_SUPPORT_TERM_PLAYER_CARD_H
#define APP_SUPPORT_TERM_PLAYER_CARD_H

#include "support/term/board_view.h"
#include "support/term/canvas.h"

typedef enum clock_look { CLOCK_STOPPED, CLOCK_TICKING, CLOCK_LOW } clock_look;

typedef struct player_card {
    fpl_colour side;
    const char *name; /* users' text */
    const char *time; /* such as "4:59"; empty without a clock */
    clock_look clock;
    bool is_to_move;
    const char *detail; /* in ASCII, such as a rating. May be NULL */
} player_card;

/* A large card has a clock of three rows, and draws the pieces. */
enum { SMALL_CARD_ROWS = 2, LARGE_CARD_ROWS = 6 };

/* Each piece in hand is a hotspot. With one row only, the pieces are left out. */
void put_player_card(canvas *out, area where, const player_card *card, const board_view *view, const style *look);

#endif
