/* Positions, moves and variants in enough detail for a board that knows no rules. */
#ifndef APP_SERVER_POSITION_JSON_H
#define APP_SERVER_POSITION_JSON_H

#include "server/exchange.h"

json_t *json_board_move(const fpl_position *position, fpl_move move);

/* Where play is over, no move is listed. The position is left as it was. */
json_t *json_position(fpl_position *position, bool is_over);

json_t *json_variant_summary(const fpl_variant *variant);
void answer_with_variant(exchange *asked, const fpl_variant *variant);

#endif
