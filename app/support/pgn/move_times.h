#ifndef APP_SUPPORT_PGN_MOVE_TIMES_H
#define APP_SUPPORT_PGN_MOVE_TIMES_H

#include <fairply/pgn.h>

/* How long the turn that the node ends took: its [%emt], or else what its mover's clock lost. FPL_NEVER if the game
 * does not tell. */
fpl_time time_spent_on(fpl_pgn_game *game, fpl_pgn_node node);

#endif
