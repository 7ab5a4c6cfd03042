/* The boards of shogi, xiangqi and janggi as text, with characters for pieces. */
#ifndef APP_SUPPORT_TERM_CHARACTER_BOARD_H
#define APP_SUPPORT_TERM_CHARACTER_BOARD_H

#include "support/base/buffer.h"
#include "support/term/style.h"

#include <fairply/diagram.h>

/* From the 256-colour palette. */
enum { WOOD_COLOUR = 180, LINE_INK = 94, TARGET_INK = 22 };

#define RIVER_NAME "楚河      漢界"
enum { RIVER_NAME_COLUMNS = 14 };

/* Whether the variant is drawn so. It takes Unicode. */
bool has_character_board(const fpl_variant *variant, const style *look);

/* Three, and one more for a mark where there is no colour. */
int character_cell_columns(const style *look);

uint8_t tile_colour(const fpl_variant *variant, fpl_piece piece);

/* Two columns wide. */
void draw_character_piece(buffer *out, const fpl_variant *variant, fpl_piece piece, const style *look);

/* `background` is from the 256-colour palette. `brackets` are spaces if there is no mark. */
typedef struct character_cell {
    fpl_square square;
    bool is_flipped, is_target, is_origin;
    int background;
    const char *brackets;
} character_cell;

void draw_character_cell(buffer *out, const fpl_position *position, character_cell cell, const style *look);

/* Rows and columns are as they are seen. */
bool has_river_below(const fpl_variant *variant, int row, bool is_flipped);
bool has_line_below(const fpl_variant *variant, int row, int column, bool is_flipped);

/* Where lines meet that leave in those directions. */
const char *junction_of(bool up, bool down, bool left, bool right);

/* As fpl_diagram_label, but NULL unless the board has characters. */
const char *own_label(const fpl_variant *variant, fpl_edge edge, int index, bool is_flipped, const style *look);

/* Lines of their own, or nothing where the tradition has none. The river is the one below that row. */
void draw_river(buffer *out, const fpl_variant *variant, int row, bool is_flipped, const style *look);
void draw_own_files(buffer *out, const fpl_variant *variant, fpl_edge edge, bool is_flipped, const style *look);

/* To follow a row. */
void draw_own_rank(buffer *out, const fpl_variant *variant, int row, bool is_flipped, const style *look);

#endif
