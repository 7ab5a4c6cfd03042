/* A game's text as a chess book prints it. */
#ifndef APP_COMMANDS_PGN_VIEW_MOVETEXT_H
#define APP_COMMANDS_PGN_VIEW_MOVETEXT_H

#include "support/term/page.h"

#include <fairply/notation.h>
#include <fairply/pgn.h>

typedef struct move_style {
    fpl_notation notation;
    bool has_unicode;
} move_style;

/* The moves with their signs and comments, each variation a paragraph. A move's link is its node. False for lack of
 * memory. */
bool typeset_movetext(page *out, fpl_pgn_game *game, move_style look);

/* "12... Nf6!? ±". The node is not the root. */
bool write_move(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, move_style look);

#endif
