/* What the operator's file of games played from a position. */
#ifndef APP_SERVER_COLLECTION_H
#define APP_SERVER_COLLECTION_H

#include "server/exchange.h"

void post_collection(exchange *asked);

#endif
