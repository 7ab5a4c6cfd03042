/* The coach's review of a line, turn by turn. */
#ifndef APP_SERVER_REVIEW_H
#define APP_SERVER_REVIEW_H

#include "server/exchange.h"

void post_review(exchange *asked);

#endif
