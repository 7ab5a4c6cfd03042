#include "term/board_view.h"

#include <string.h>

/* From the 256-colour palette, by mark, for dark and light squares. Middle tones show both colours of piece. */
static const int square_colours[][2] = {
    [MARK_NONE] = {137, 180},   [MARK_LAST_MOVE] = {142, 143}, [MARK_ORIGIN] = {142, 143},
    [MARK_SELECTED] = {67, 67}, [MARK_TARGET] = {71, 108},     [MARK_CHECK] = {167, 167},
};
enum { WHITE_INK = 231, BLACK_INK = 16, TARGET_INK = 22 };

/* What stands on either side of a piece where there is no colour. */
static const char *const mark_brackets[] = {
    [MARK_NONE] = "  ",     [MARK_LAST_MOVE] = "<>", [MARK_ORIGIN] = "  ",
    [MARK_SELECTED] = "{}", [MARK_TARGET] = "()",    [MARK_CHECK] = "!!",
};

void view_position(board_view *view, const fpl_position *position, bool is_flipped) {
    *view = (board_view){.position = position, .is_flipped = is_flipped};
    fpl_move last = fpl_position_move_at(position, fpl_position_plies(position) - 1);
    if (last != FPL_NO_MOVE) {
        view->marks[fpl_move_from(last)] = MARK_ORIGIN;
        view->marks[fpl_position_landing(position, last)] = MARK_LAST_MOVE;
    }
    fpl_colour turn = fpl_position_turn(position);
    if (fpl_position_in_check(position, turn)) view->marks[fpl_position_king(position, turn)] = MARK_CHECK;
}

/* A variant may give an orthodox letter to another piece, so figurines go by name. */
static const char *figurine(const fpl_variant *variant, fpl_piece piece, bool is_solid) {
    /* The solid pawn asks for text form, or some terminals draw an emoji. */
    static const char *const figurines[][3] = {
        {"king", "♔", "♚"},   {"queen", "♕", "♛"},  {"rook", "♖", "♜"},
        {"bishop", "♗", "♝"}, {"knight", "♘", "♞"}, {"pawn", "♙", "♟\xEF\xB8\x8E"},
    };
    const char *name = fpl_variant_piece_name(variant, fpl_piece_type_of(piece));
    for (size_t i = 0; name && i < COUNT_OF(figurines); i++)
        if (strcmp(name, figurines[i][0]) == 0) return figurines[i][1 + is_solid];
    return NULL;
}

static void draw_piece(buffer *out, const fpl_variant *variant, fpl_piece piece, const style *look) {
    bool is_white = fpl_piece_colour(piece) == FPL_WHITE;
    if (look->has_colour) buffer_printf(out, "\x1b[38;5;%dm", is_white ? WHITE_INK : BLACK_INK);
    const char *glyph =
        look->has_unicode ? figurine(variant, piece, look->has_colour || is_white == look->is_dark) : NULL;
    if (glyph)
        buffer_add(out, glyph);
    else
        buffer_printf(out, "%s%c", styled(look, STYLE_BOLD), fpl_piece_letter(piece));
}

void draw_pieces(buffer *out, const fpl_variant *variant, const fpl_piece *pieces, size_t count, const style *look) {
    if (count == 0) return;
    if (look->has_colour) buffer_printf(out, "\x1b[48;5;%dm ", square_colours[MARK_NONE][1]);
    for (size_t i = 0; i < count; i++) {
        draw_piece(out, variant, pieces[i], look);
        buffer_add(out, " ");
    }
    buffer_add(out, styled(look, STYLE_RESET));
}

static void draw_empty(buffer *out, square_mark mark, const style *look) {
    if (mark == MARK_TARGET && look->has_colour)
        buffer_printf(out, "\x1b[38;5;%dm%s", TARGET_INK, look->has_unicode ? "•" : "*");
    else if (mark == MARK_ORIGIN && !look->has_colour)
        buffer_add(out, look->has_unicode ? "□" : ".");
    else
        buffer_add(out, look->has_unicode && !look->has_colour ? "·" : " ");
}

static void draw_cell(buffer *out, const board_view *view, fpl_square square, const style *look) {
    bool is_plain = !look->has_colour && !look->has_unicode;
    square_mark mark = is_plain && !look->is_terminal ? MARK_NONE : (square_mark)view->marks[square];
    const char *brackets = mark_brackets[look->has_colour ? MARK_NONE : mark];
    if (is_plain && brackets[0] == ' ') brackets = "[]";
    if (look->has_colour)
        buffer_printf(out, "\x1b[48;5;%dm",
                      square_colours[mark][(fpl_square_file(square) + fpl_square_rank(square)) % 2]);
    buffer_add_bytes(out, brackets, 1);
    fpl_piece piece = fpl_position_piece_at(view->position, square);
    if (piece == FPL_NO_PIECE)
        draw_empty(out, mark, look);
    else
        draw_piece(out, fpl_position_variant(view->position), piece, look);
    buffer_printf(out, "%c%s", brackets[1], styled(look, STYLE_RESET));
}

void draw_board(buffer *out, const board_view *view, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    int files = fpl_variant_files(variant);
    int ranks = fpl_variant_ranks(variant);
    for (int row = 0; row < ranks; row++) {
        int rank = view->is_flipped ? row : ranks - 1 - row;
        buffer_printf(out, "%2d ", rank + 1);
        for (int column = 0; column < files; column++)
            draw_cell(out, view, fpl_square_at(view->is_flipped ? files - 1 - column : column, rank), look);
        if (view->beside && view->beside[row].length > 0) buffer_printf(out, "   %s", view->beside[row].data);
        buffer_add(out, "\n");
    }
    buffer_add(out, "  ");
    for (int column = 0; column < files; column++)
        buffer_printf(out, "  %c", 'a' + (view->is_flipped ? files - 1 - column : column));
    buffer_add(out, "\n");
}
