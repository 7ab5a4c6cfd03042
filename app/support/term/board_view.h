/* Draws a position as text. */
#ifndef APP_SUPPORT_TERM_BOARD_VIEW_H
#define APP_SUPPORT_TERM_BOARD_VIEW_H

#include "support/base/buffer.h"
#include "support/term/style.h"

#include <fairply/position.h>

typedef enum square_mark { MARK_NONE, MARK_LAST_MOVE, MARK_ORIGIN, MARK_SELECTED, MARK_TARGET, MARK_CHECK } square_mark;

/* From the 256-colour palette. */
enum { WHITE_INK = 231, BLACK_INK = 16, WALL_COLOUR = 95, DUCK_COLOUR = 220, CURSOR_COLOUR = 74 };

typedef struct board_view {
    const fpl_position *position;
    bool is_flipped;
    uint8_t marks[FPL_NO_SQUARE + 1]; /* a square_mark, by square */
    fpl_square cursor;                /* these two are for the full screen */
    fpl_piece chosen_in_hand;
} board_view;

/* Marks the last move and a king in check. */
void view_position(board_view *view, const fpl_position *position, bool is_flipped);

/* The one at the top. */
static inline fpl_colour far_side(const board_view *view) {
    return view->is_flipped ? FPL_WHITE : FPL_BLACK;
}

/* Rows and columns as they are seen, from the top left. FPL_NO_SQUARE off the board. */
fpl_square square_seen_at(const board_view *view, int row, int column);
int seen_row(const board_view *view, fpl_square square);
int seen_column(const board_view *view, fpl_square square);

uint8_t square_colour(const fpl_variant *variant, fpl_square square, square_mark mark, const style *look);
uint8_t piece_ink(fpl_piece piece);

/* NULL if Unicode or the terminal has none for it. */
const char *piece_figurine(const fpl_variant *variant, fpl_piece piece, const style *look);

/* In ASCII without colour, a cell is [K], [p] or [ ]; off a terminal it has no marks. An upgraded piece is +P], and a
 * promoted pawn [Q~. A wall is [#], and the duck [@]. Any hands and check counts follow the board. */
void draw_board(buffer *out, const board_view *view, const style *look);

/* The same without hands and check counts, and where its parts fall. */
void draw_grid(buffer *out, const board_view *view, const style *look);
int grid_cell_columns(const fpl_variant *variant, const style *look);
int grid_line_of_row(const board_view *view, int row, const style *look);
int grid_lines(const board_view *view, const style *look);

/* The most that a row of the board takes. */
size_t board_columns(const fpl_variant *variant, const style *look);

/* A name to stand above or below the board, marked if its side is to move. Returns the columns taken of `width`. */
size_t draw_name(buffer *out, const char *name, bool is_to_move, size_t width, const style *look);

/* Pieces in a row, legible on any background. */
void draw_pieces(buffer *out, const fpl_variant *variant, const fpl_piece *pieces, size_t count, const style *look);

#endif
