/* Positions and moves in enough detail for a board that knows no rules. */
#ifndef APP_SERVER_POSITION_JSON_H
#define APP_SERVER_POSITION_JSON_H

#include "server/exchange.h"

#include <fairply/coach.h>

/* Null for none. */
json_t *json_square(fpl_square square);
json_t *json_piece(fpl_piece piece);

/* Takes both values. */
json_t *json_by_colour(json_t *white, json_t *black);

json_t *json_board_move(const fpl_position *position, fpl_move move);

/* {"uci", "san"}, and "traditional" where the variant has such a notation. */
json_t *json_turn_names(const fpl_position *position, whole_turn played);

/* A line's score and purpose, and the turns that start within its first `plies`. */
json_t *json_scored_line(const fpl_position *position, const fpl_search_line *line, size_t plies);

/* For each of a side's pieces, the squares that it could go to if nothing were in its way. */
json_t *json_premoves(const fpl_position *position, fpl_colour side);

/* `ply` counts its turns. Where play is over, no move is listed. The position is left as it was. */
json_t *json_position(fpl_position *position, size_t ply, bool is_over);

#endif
