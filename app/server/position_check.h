/* A position that belongs to no game, as a board editor or a preview needs it. */
#ifndef APP_SERVER_POSITION_CHECK_H
#define APP_SERVER_POSITION_CHECK_H

#include "server/exchange.h"

void post_position(exchange *asked);

#endif
