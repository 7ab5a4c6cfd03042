/* An order for showing any variant's pieces. */
#ifndef APP_SUPPORT_CHESS_PIECE_ORDER_H
#define APP_SUPPORT_CHESS_PIECE_ORDER_H

#include <fairply/variant.h>

/* The variant's types, starting with those that reach most squares from the middle of an empty board: in chess, queen,
 * rook and bishop. Returns their count. */
size_t types_by_reach(const fpl_variant *variant, fpl_piece_type out[FPL_TYPE_LIMIT]);

#endif
