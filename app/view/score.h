/* A game's text as a chess book prints it. */
#ifndef APP_VIEW_SCORE_H
#define APP_VIEW_SCORE_H

#include "openings/openings.h"
#include "view/page.h"

/* The moves with their signs and comments, each variation a paragraph. False for lack of memory. */
bool set_score(page *out, fpl_pgn_game *game, bool has_unicode);

/* "12... Nf6!? ±". The node is not the root. */
bool write_move(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, bool has_unicode);

/* What the move's signs mean, a line each. */
void write_sign_meanings(buffer *out, const fpl_pgn_game *game, fpl_pgn_node node);

/* "Event, Site, round 3, 1972.07.23", without what is unknown; "GM Name (2785)"; "C65 Ruy Lopez". All are users' text.
 */
void write_occasion(buffer *out, const fpl_pgn_game *game);
void write_player(buffer *out, const fpl_pgn_game *game, fpl_colour colour);
void write_opening(buffer *out, opening_book *book, const fpl_pgn_game *game, const fpl_position *position);

#endif
