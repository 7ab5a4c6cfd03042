/* How the full screen is shared between the board, the players and a panel of text. */
#ifndef APP_SUPPORT_TERM_LAYOUT_H
#define APP_SUPPORT_TERM_LAYOUT_H

#include "support/term/screen_board.h"

/* What the panel asks for. Its heading and foot are rows above and below the players' cards. */
typedef struct panel_needs {
    int least_columns, most_columns;
    int heading_rows, foot_rows;
} panel_needs;

/* An area for which there is no room has no rows. */
typedef struct layout {
    board_scale scale;
    area board;
    area panel;    /* holds `body` and `foot`; beside the board, also the heading and cards */
    area cards[2]; /* by colour */
    area heading, body, foot;
    bool is_beside;
    bool is_board_whole;
} layout;

/* The board is as large as the window allows. The panel stands beside it, or in a narrow window under it. */
layout lay_out(area window, const board_view *view, const style *look, panel_needs needs);

/* The body, if it has that many rows. Otherwise it blanks and returns the whole panel, but for its last `kept_rows`. */
area room_for_text(canvas *out, const layout *places, int rows, int kept_rows);

#endif
