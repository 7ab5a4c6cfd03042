/* A client's tree of turns as PGN. */
#ifndef APP_SERVER_PGN_WRITING_H
#define APP_SERVER_PGN_WRITING_H

#include "server/exchange.h"

void post_pgn_to_write(exchange *asked);

#endif
