/* A piece on the canvas, as well drawn as its box allows. */
#ifndef APP_SUPPORT_TERM_PIECE_VIEW_H
#define APP_SUPPORT_TERM_PIECE_VIEW_H

#include "support/term/board_view.h"
#include "support/term/canvas.h"

/* A box of this many rows or more, and twice as many columns, holds a drawing. A lower one holds a character. */
enum { LEAST_DRAWING_ROWS = 3 };

/* Both keep the box's paper. The view tells the variant, and which way a wedge points. */
void put_piece(canvas *out, area box, const board_view *view, fpl_piece piece, const style *look);
void put_obstacle(canvas *out, area box, fpl_obstacle obstacle, const style *look);

/* The mark of an empty square that a piece can reach. */
void put_dot(canvas *out, area box, const style *look);

#endif
