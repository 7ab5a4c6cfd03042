/* A window's cells in memory, and what a click on each means. All drawing is clipped to it. */
#ifndef APP_SUPPORT_TERM_CANVAS_H
#define APP_SUPPORT_TERM_CANVAS_H

#include "support/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Columns and rows count from 0, at the top left. */
typedef struct area {
    int x, y, width, height;
} area;

static inline int smaller(int one, int other) {
    return one < other ? one : other;
}

static inline int larger(int one, int other) {
    return one > other ? one : other;
}

/* These take at most that many rows away from `whole`, and return them. */
area take_top(area *whole, int rows);
area take_bottom(area *whole, int rows);

enum { EFFECT_BOLD = 1, EFFECT_FAINT = 2, EFFECT_REVERSE = 4 };

/* Colours are from the 256-colour palette, but 0 is the terminal's own. */
typedef struct pen {
    uint8_t ink, paper, effects;
} pen;

typedef struct cell {
    char text[13]; /* a character and its accents, padded with NULs; empty in the right half of a wide one */
    pen drawn_with;
} cell;

typedef enum hotspot_kind {
    HOTSPOT_NONE,
    HOTSPOT_SQUARE,
    HOTSPOT_HAND,
    HOTSPOT_TEXT,
    HOTSPOT_CHOICE,
    HOTSPOT_BUTTON
} hotspot_kind;

/* The value is a square, a piece in hand, the link of a page's word, or the index of a choice or a button. */
typedef struct hotspot {
    hotspot_kind kind;
    int32_t value;
} hotspot;

typedef struct canvas {
    int width, height;
    cell *cells;
    hotspot *hotspots;
    bool has_caret;
    int caret_x, caret_y;
} canvas;

/* A canvas starts as all zero. This gives it a size, and blanks it. */
void canvas_reset(canvas *self, int width, int height);

/* NULL off the canvas. */
cell *cell_at(const canvas *self, int x, int y);

/* Blanks the cells, and takes their hotspots away. */
void fill_area(canvas *self, area where, uint8_t paper);

void reverse_area(canvas *self, area where);

/* Users' text on the area's first row, cut to its width. A pen with no paper keeps that of each cell. Returns the
 * columns taken. */
int put_text(canvas *self, area where, pen with, const char *text);

/* The program's own text, which may have several lines and the escape codes of style.h and of the palette. */
void put_styled(canvas *self, area where, const char *text);

void set_hotspot(canvas *self, area where, hotspot meaning);
hotspot hotspot_at(const canvas *self, int x, int y);

#endif
