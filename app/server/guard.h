/* The checks that may refuse a request before its work begins. Each returns false after it has answered. */
#ifndef APP_SERVER_GUARD_H
#define APP_SERVER_GUARD_H

#include "server/exchange.h"

bool is_well_formed(exchange *asked);

/* Checks its size and its address's rate. Actions in a game have a rate of their own, so that other requests from the
 * same address cannot use it up. */
bool is_within_limits(exchange *asked, bool is_action, bool takes_game);

/* Checks Host and Origin, so that no other site's page can use the server. */
bool is_from_this_site(exchange *asked);

/* Checks the store's limit on games. */
bool has_room_for_game(exchange *asked);

/* Counts a new game against its address's limit. */
bool may_make_game(exchange *asked);

/* Watchers get only a part of the server's connections, and of their address's share. */
bool may_watch(exchange *asked);

#endif
