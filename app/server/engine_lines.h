/* The engine's best lines in a position, from ever longer searches. */
#ifndef APP_SERVER_ENGINE_LINES_H
#define APP_SERVER_ENGINE_LINES_H

#include "server/exchange.h"

void post_lines(exchange *asked);

#endif
