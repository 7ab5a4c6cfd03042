/* A game of PGN as the routes have it: a list of nodes, each a whole turn after an earlier node. */
#ifndef APP_SERVER_PGN_TREE_H
#define APP_SERVER_PGN_TREE_H

#include "server/requested_line.h"

/* Whether the tag tells how to read the moves, so that a writer must choose it afresh. */
bool is_derived_tag(const char *name);

/* Of the turn that the node ends. */
fpl_pgn_node first_part_of(const fpl_pgn_game *game, fpl_pgn_node node);

/* Sets the request's error, and returns its status. */
fpl_status refuse_large_tree(line_request *self);

json_t *json_tags(const fpl_pgn_game *game);

/* Describes the request's game. */
fpl_status describe_tree(line_request *self, json_t **out);

#endif
