/* The board on the canvas, at any size. Each square is a hotspot. */
#ifndef APP_SUPPORT_TERM_SCREEN_BOARD_H
#define APP_SUPPORT_TERM_SCREEN_BOARD_H

#include "support/term/board_view.h"
#include "support/term/canvas.h"

typedef enum board_labels {
    LABELS_INSIDE,  /* the files' letters stand in the lowest squares */
    LABELS_OUTSIDE, /* they have a row */
    LABELS_OWN      /* and so have a tradition's own */
} board_labels;

typedef struct board_scale {
    int rows; /* of a rank; 1 is the grid that draw_grid writes */
    board_labels labels;
} board_scale;

/* Without colour there are no effects. */
static inline pen effect_pen(const style *look, uint8_t effects) {
    return (pen){.effects = look->has_colour ? effects : 0};
}

enum { MOST_RANK_ROWS = 16 };

/* False if this board, or this terminal, has no such scale. There is always one with a single row. */
bool measure_board(const board_view *view, const style *look, board_scale scale, area *size);

void put_board(canvas *out, area where, const board_view *view, const style *look, board_scale scale);

#endif
