/* Who sits on each side of the board. */
#ifndef APP_COMMANDS_PLAY_SEATS_H
#define APP_COMMANDS_PLAY_SEATS_H

#include "players/player.h"
#include "support/base/buffer.h"
#include "support/cli/command.h"

#include <fairply/pgn.h>

/* Arrays go by colour. */
typedef struct seats {
    player_spec specs[2];
    player *players[2];
    buffer settings[2];  /* of the built-in engine: its spec, and what options added */
    const char *weights; /* of --weights, which hints and reviews use too */
    uint64_t move_ms;    /* 0 if it was not given */
    uint64_t random_state;
} seats;

extern const option_spec seat_options[];

/* Starts the players. Unless --white or --black names an engine or program, a side that is not named gets the built-in
 * engine if that played it in `resumed`, which may be NULL. Returns an exit status, having reported any fault. Free the
 * seats in either case. */
int choose_seats(const arguments *given, const fpl_pgn_game *resumed, seats *taken);

/* The same for a later game, if only people are seated. */
fpl_status seat_saved_engines(seats *taken, const fpl_pgn_game *resumed, fpl_error *error);
void seats_free(seats *taken);

fpl_status seats_new_game(seats *taken, const fpl_variant *variant, fpl_error *error);

/* Whether nobody was named, so that whoever is at the keyboard plays. */
bool is_vacant(const seats *taken, fpl_colour side);
bool is_engine(const seats *taken, fpl_colour side);

/* The rough rating in chess of the built-in engine at a level below full strength. Otherwise 0. */
unsigned rating_of_level(const seats *taken, fpl_colour side);

/* The side of a person who plays an engine, or FPL_NO_COLOUR. */
fpl_colour lone_person(const seats *taken);

#endif
