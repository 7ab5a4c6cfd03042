/* What `export` may change in a game before it writes it. */
#ifndef APP_COMMANDS_PGN_EDITS_H
#define APP_COMMANDS_PGN_EDITS_H

#include "support/pgn/games.h"

/* Sets the ECO and Opening tags. */
void name_opening_in_tags(fpl_pgn_game *game, const opening_source *openings);

/* Cuts every line off after that many turns of either side. */
void limit_plies(fpl_pgn_game *game, uint64_t most);

/* Adds the position to the comment after each turn, or only after the last of the main line. */
void add_fen_comments(fpl_pgn_game *game, bool is_final_only);

#endif
