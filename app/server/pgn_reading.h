/* A client's PGN or FEN, as a list of games and as one game's tree of turns. */
#ifndef APP_SERVER_PGN_READING_H
#define APP_SERVER_PGN_READING_H

#include "server/exchange.h"

void post_pgn_to_read(exchange *asked);

#endif
