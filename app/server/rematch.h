/* Playing again: one player offers, and the other accepts. The new game has the same terms, and each player's token
 * holds a seat in it. They change sides, unless the game began from a position of their own. */
#ifndef APP_SERVER_REMATCH_H
#define APP_SERVER_REMATCH_H

#include "server/journal.h"

/* Each leaves its change for the room's next commit, or returns false after it has answered. An offer accepts the
 * opponent's, and the computer accepts every offer. Declining one's own offer withdraws it. */
bool offer_rematch(room *at, exchange *asked, const event_cause *cause);
bool decline_rematch(room *at, exchange *asked, const event_cause *cause);

#endif
