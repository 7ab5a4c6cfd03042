/* Whether another turn, in place of a line's last, is a good one. */
#ifndef APP_SERVER_PRACTICE_H
#define APP_SERVER_PRACTICE_H

#include "server/exchange.h"

void post_practice(exchange *asked);

#endif
