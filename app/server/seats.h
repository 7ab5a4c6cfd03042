/* Who sits at a game: the seat that a request's token holds, players' names, and taking a seat by invitation. */
#ifndef APP_SERVER_SEATS_H
#define APP_SERVER_SEATS_H

#include "server/room.h"

/* FPL_NO_COLOUR if it holds none. */
fpl_colour seat_of_client(const room *at, const exchange *asked);

/* These return false after they have answered. A name that is absent or blank is NULL. */
bool require_seat(exchange *asked, fpl_colour side);
bool read_player_name(exchange *asked, const json_t *object, const char **name);

/* Counts the player as present, on every server of the store. */
void note_sighting(room *at, fpl_colour side);

void post_seat(exchange *asked, game_id id);

#endif
