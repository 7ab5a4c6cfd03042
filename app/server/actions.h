/* The routes that need a seat's token. Each checks, in this order, the request's form, its token, the revision, the
 * turn and the rules. */
#ifndef APP_SERVER_ACTIONS_H
#define APP_SERVER_ACTIONS_H

#include "server/exchange.h"

void post_move(exchange *asked, game_id id);
void post_cancellation(exchange *asked, game_id id);
void post_resignation(exchange *asked, game_id id);
void post_abort(exchange *asked, game_id id);
void post_rematch(exchange *asked, game_id id);
void post_draw(exchange *asked, game_id id);
void post_takeback(exchange *asked, game_id id);
void post_hint(exchange *asked, game_id id);

#endif
