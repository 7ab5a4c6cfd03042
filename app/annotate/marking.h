/* Writes a review into its game. */
#ifndef APP_ANNOTATE_MARKING_H
#define APP_ANNOTATE_MARKING_H

#include "annotate/review.h"
#include "io/buffer.h"

/* With `adds_scores`, each move that has no `[%eval]` gets one. `summary` receives a line for each player. */
fpl_status mark_game(fpl_pgn_game *game, const review *opinions, bool adds_scores, buffer *summary, fpl_error *error);

#endif
