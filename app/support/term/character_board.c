#include "support/term/character_board.h"

#include <fairply/text.h>

#include <string.h>

typedef struct tile {
    uint8_t background, ink, upgraded_ink;
} tile;

static const tile tiles[][2] = {
    [FPL_TRADITION_SHOGI] = {{230, 16, 160}, {58, 231, 217}},
    [FPL_TRADITION_XIANGQI] = {{160, 231, 226}, {16, 231, 226}},
    [FPL_TRADITION_JANGGI] = {{25, 231, 226}, {160, 231, 226}},
};

bool has_character_board(const fpl_variant *variant, const style *look) {
    return look->has_unicode && fpl_variant_tradition(variant) != FPL_TRADITION_CHESS;
}

int character_cell_columns(const style *look) {
    return look->has_colour ? 3 : 4;
}

const char *own_label(const fpl_variant *variant, fpl_edge edge, int index, bool is_flipped, const style *look) {
    if (!has_character_board(variant, look) || look->is_latin) return NULL;
    return fpl_diagram_label(variant, edge, index, is_flipped ? FPL_DIAGRAM_FLIPPED : 0);
}

uint8_t tile_colour(const fpl_variant *variant, fpl_piece piece) {
    return tiles[fpl_variant_tradition(variant)][fpl_piece_colour(piece)].background;
}

/* A file gets these boards in any locale, so wcwidth cannot be asked. */
static int columns_of(const char *text) {
    enum { FIRST_WIDE = 0x2E80 };
    int columns = 0;
    uint32_t character = 0;
    for (size_t size = 0; (size = fpl_utf8_decode(text, strlen(text), &character)) > 0; text += size)
        columns += character >= FIRST_WIDE ? 2 : 1;
    return columns;
}

static void add_padded(buffer *out, const char *text, int width) {
    int columns = columns_of(text);
    buffer_printf(out, "%s%*s", text, columns < width ? width - columns : 0, "");
}

static void set_colours(buffer *out, int background, int ink, const style *look) {
    if (look->has_colour) buffer_printf(out, "\x1b[48;5;%d;38;5;%dm", background, ink);
}

static const char *character_of(const fpl_variant *variant, fpl_piece piece, const style *look) {
    return look->is_latin ? NULL : fpl_diagram_piece_character(variant, piece);
}

static void draw_tile(buffer *out, const fpl_variant *variant, fpl_piece piece, const char *character,
                      const style *look) {
    const tile *colours = &tiles[fpl_variant_tradition(variant)][fpl_piece_colour(piece)];
    const char letters[] = {'+', fpl_piece_letter(piece), '\0'};
    set_colours(out, colours->background, piece & FPL_UPGRADED ? colours->upgraded_ink : colours->ink, look);
    add_padded(out, character ? character : letters + !(piece & FPL_UPGRADED), 2);
}

void draw_character_piece(buffer *out, const fpl_variant *variant, fpl_piece piece, const style *look) {
    draw_tile(out, variant, piece, character_of(variant, piece, look), look);
    buffer_add(out, styled(look, STYLE_RESET));
}

/* Points */

/* Places are as they are seen. Off the board there are no features. */
static fpl_board_features features_at(const fpl_variant *variant, int row, int column, bool is_flipped) {
    if (is_flipped) {
        row = fpl_variant_ranks(variant) - 1 - row;
        column = fpl_variant_files(variant) - 1 - column;
    }
    return fpl_diagram_board_features(variant, fpl_variant_square(variant, row, column));
}

bool has_river_below(const fpl_variant *variant, int row, bool is_flipped) {
    return features_at(variant, row + !is_flipped, 0, is_flipped) & FPL_BOARD_BELOW_RIVER;
}

bool has_line_below(const fpl_variant *variant, int row, int column, bool is_flipped) {
    bool is_edge = column == 0 || column + 1 == fpl_variant_files(variant);
    return row >= 0 && row + 1 < fpl_variant_ranks(variant) && (is_edge || !has_river_below(variant, row, is_flipped));
}

const char *junction_of(bool up, bool down, bool left, bool right) {
    static const char *const junctions[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    return junctions[!up ? 0 : !down ? 2 : 1][!left ? 0 : !right ? 2 : 1];
}

/* There is no room between the rows, so a palace's diagonals replace the points that they cross. */
static const char *point_at(const fpl_variant *variant, int row, int column, bool is_flipped) {
    if (features_at(variant, row, column, is_flipped) & FPL_BOARD_PALACE_CENTRE) return "╳";
    for (int corner = 0; corner < 4; corner++)
        if (features_at(variant, row + (corner / 2 ? 1 : -1), column + (corner % 2 ? 1 : -1), is_flipped) &
            FPL_BOARD_PALACE_CENTRE)
            return corner / 2 == corner % 2 ? "╲" : "╱";
    return junction_of(has_line_below(variant, row - 1, column, is_flipped),
                       has_line_below(variant, row, column, is_flipped), column > 0,
                       column + 1 < fpl_variant_files(variant));
}

/* As in a Japanese game record, "v" marks the far side's pieces where nothing else tells whose they are. */
static bool needs_side_sign(const fpl_variant *variant, fpl_piece piece, bool is_flipped, const style *look) {
    fpl_tradition tradition = fpl_variant_tradition(variant);
    return fpl_piece_colour(piece) == (is_flipped ? FPL_WHITE : FPL_BLACK) &&
           (tradition == FPL_TRADITION_SHOGI || (tradition == FPL_TRADITION_JANGGI && !look->has_colour));
}

void draw_character_cell(buffer *out, const fpl_position *position, character_cell cell, const style *look) {
    const fpl_variant *variant = fpl_position_variant(position);
    int last_column = fpl_variant_files(variant) - 1;
    int row = fpl_variant_row(variant, cell.square);
    int column = fpl_variant_column(variant, cell.square);
    if (cell.is_flipped) {
        row = fpl_variant_ranks(variant) - 1 - row;
        column = last_column - column;
    }
    bool is_point = fpl_diagram_board_features(variant, cell.square) & FPL_BOARD_POINT;
    const char *left = is_point && column > 0 ? "─" : " ";
    const char *right = is_point && column < last_column ? "─" : " ";
    const char brackets[2][2] = {{cell.brackets[0]}, {cell.brackets[1]}};
    bool is_bracketed = brackets[0][0] != ' ';
    fpl_piece piece = fpl_position_piece_at(position, cell.square);
    const char *character = piece == FPL_NO_PIECE ? NULL : character_of(variant, piece, look);

    set_colours(out, cell.background, cell.is_target ? TARGET_INK : LINE_INK, look);
    bool has_sign = character && needs_side_sign(variant, piece, cell.is_flipped, look);
    buffer_add(out, has_sign ? "v" : is_bracketed ? brackets[0] : left);
    const char *empty = is_point ? point_at(variant, row, column, cell.is_flipped) : "·";
    if (piece != FPL_NO_PIECE)
        draw_tile(out, variant, piece, character, look);
    else
        buffer_printf(out, "%s%s", cell.is_target ? "•" : cell.is_origin && !look->has_colour ? "□" : empty, right);
    if (!look->has_colour) buffer_add(out, is_bracketed ? brackets[1] : right);
    buffer_add(out, styled(look, STYLE_RESET));
}

/* Around the cells */

void draw_river(buffer *out, const fpl_variant *variant, int row, bool is_flipped, const style *look) {
    int width = (fpl_variant_files(variant) - 1) * character_cell_columns(look) - 1;
    if (!has_river_below(variant, row, is_flipped) || width < 0) return;
    const char *names = look->is_latin || width < RIVER_NAME_COLUMNS ? "" : RIVER_NAME;
    buffer_add(out, "   ");
    set_colours(out, WOOD_COLOUR, LINE_INK, look);
    int margin = (width - columns_of(names)) / 2;
    buffer_printf(out, " │%*s", margin, "");
    add_padded(out, names, width - margin);
    buffer_printf(out, "│%s\n", look->has_colour ? " " STYLE_RESET : "");
}

void draw_own_files(buffer *out, const fpl_variant *variant, fpl_edge edge, bool is_flipped, const style *look) {
    if (!own_label(variant, edge, 0, is_flipped, look)) return;
    buffer_add(out, "    ");
    for (int column = 0, files = fpl_variant_files(variant); column < files; column++)
        add_padded(out, own_label(variant, edge, column, is_flipped, look),
                   column + 1 < files ? character_cell_columns(look) : 0);
    buffer_add(out, "\n");
}

void draw_own_rank(buffer *out, const fpl_variant *variant, int row, bool is_flipped, const style *look) {
    const char *label = own_label(variant, FPL_EDGE_RIGHT, row, is_flipped, look);
    if (!label) return;
    buffer_add(out, " ");
    add_padded(out, label, fpl_variant_ranks(variant) > 10 ? 4 : 0);
}
