/* Writes a review into its game. */
#ifndef APP_COMMANDS_ANNOTATE_MARKING_H
#define APP_COMMANDS_ANNOTATE_MARKING_H

#include "support/review/game_review.h"

#include <fairply/pgn.h>

/* The review is of the game's main line. Notes on the turns that it did not want stay as they are. */
fpl_status mark_game(fpl_pgn_game *game, const game_review *reviewed, bool adds_scores, fpl_error *error);

#endif
