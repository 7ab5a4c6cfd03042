#include "support/term/board_view.h"

#include "support/chess/turn_progress.h"
#include "support/term/character_board.h"
#include "support/term/columns.h"

#include <string.h>

/* From the 256-colour palette, by mark, for dark and light squares. Middle tones show both colours of piece. */
static const uint8_t square_colours[][2] = {
    [MARK_NONE] = {137, 180},   [MARK_LAST_MOVE] = {143, 186}, [MARK_ORIGIN] = {143, 186},
    [MARK_SELECTED] = {67, 67}, [MARK_TARGET] = {71, 108},     [MARK_CHECK] = {167, 167},
};
static const uint8_t goal_colours[2] = {103, 146};
enum { TRAY_COLOUR = 245 };

/* What stands on either side of a piece where there is no colour. */
static const char *const mark_brackets[] = {
    [MARK_NONE] = "  ",     [MARK_LAST_MOVE] = "<>", [MARK_ORIGIN] = "  ",
    [MARK_SELECTED] = "{}", [MARK_TARGET] = "()",    [MARK_CHECK] = "!!",
};

static void mark_changes(board_view *view, const fpl_position *after) {
    fpl_piece_change changes[FPL_MAX_SQUARES];
    for (size_t i = 0, count = fpl_position_changes(after, changes, COUNT_OF(changes)); i < count; i++)
        view->marks[changes[i].square] = changes[i].after == FPL_NO_PIECE ? MARK_ORIGIN : MARK_LAST_MOVE;
}

static void mark_last_turn(board_view *view) {
    fpl_position *replay = before_last_turn(view->position);
    for (size_t ply = fpl_position_plies(replay); ply < fpl_position_plies(view->position); ply++) {
        if (fpl_position_play_unchecked(replay, fpl_position_move_at(view->position, ply)) != FPL_OK)
            run_out_of_memory();
        mark_changes(view, replay);
    }
    fpl_position_free(replay);
}

void view_position(board_view *view, const fpl_position *position, bool is_flipped) {
    *view = (board_view){.position = position, .is_flipped = is_flipped, .cursor = FPL_NO_SQUARE};
    if (fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_LONG_TURNS)
        mark_last_turn(view);
    else
        mark_changes(view, position);
    fpl_colour turn = fpl_position_turn(position);
    if (fpl_position_in_check(position, turn)) view->marks[fpl_position_king(position, turn)] = MARK_CHECK;
}

fpl_square square_seen_at(const board_view *view, int row, int column) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    if (!view->is_flipped) return fpl_variant_square(variant, row, column);
    return fpl_variant_square(variant, fpl_variant_ranks(variant) - 1 - row, fpl_variant_files(variant) - 1 - column);
}

int seen_row(const board_view *view, fpl_square square) {
    int rank = fpl_square_rank(square);
    return view->is_flipped ? rank : fpl_variant_ranks(fpl_position_variant(view->position)) - 1 - rank;
}

int seen_column(const board_view *view, fpl_square square) {
    int file = fpl_square_file(square);
    return view->is_flipped ? fpl_variant_files(fpl_position_variant(view->position)) - 1 - file : file;
}

uint8_t square_colour(const fpl_variant *variant, fpl_square square, square_mark mark, const style *look) {
    bool is_goal = fpl_variant_is_goal(variant, FPL_WHITE, square) || fpl_variant_is_goal(variant, FPL_BLACK, square);
    bool is_light = has_character_board(variant, look) || (fpl_square_file(square) + fpl_square_rank(square)) % 2;
    return (is_goal && mark == MARK_NONE ? goal_colours : square_colours[mark])[is_light];
}

uint8_t piece_ink(fpl_piece piece) {
    return fpl_piece_colour(piece) == FPL_WHITE ? WHITE_INK : BLACK_INK;
}

/* A variant may give an orthodox letter to another piece, so figurines go by name. */
const char *piece_figurine(const fpl_variant *variant, fpl_piece piece, const style *look) {
    /* The solid pawn asks for text form, or some terminals draw an emoji. */
    static const char *const figurines[][3] = {
        {"king", "♔", "♚"},   {"queen", "♕", "♛"},  {"rook", "♖", "♜"},
        {"bishop", "♗", "♝"}, {"knight", "♘", "♞"}, {"pawn", "♙", "♟\xEF\xB8\x8E"},
        {"stone", "○", "●"},
    };
    const char *name = fpl_variant_piece_name(variant, fpl_piece_type_of(piece));
    bool is_solid = look->has_colour || (fpl_piece_colour(piece) == FPL_WHITE) == look->is_dark;
    for (size_t i = 0; name && look->has_unicode && i < COUNT_OF(figurines); i++)
        if (strcmp(name, figurines[i][0]) == 0) return figurines[i][1 + is_solid];
    return NULL;
}

static void set_ink(buffer *out, fpl_piece piece, const style *look) {
    if (look->has_colour) buffer_printf(out, "\x1b[38;5;%dm", piece_ink(piece));
}

static void draw_piece(buffer *out, const fpl_variant *variant, fpl_piece piece, const style *look) {
    if (has_character_board(variant, look)) {
        draw_character_piece(out, variant, piece, look);
        return;
    }
    set_ink(out, piece, look);
    const char *glyph = piece_figurine(variant, piece, look);
    if (glyph)
        buffer_add(out, glyph);
    else
        buffer_printf(out, "%s%c", styled(look, STYLE_BOLD), fpl_piece_letter(piece));
}

size_t draw_name(buffer *out, const char *name, bool is_to_move, size_t width, const style *look) {
    enum { MARKER_COLUMNS = 3 };
    const char *marker = look->has_unicode ? "▸" : ">";
    buffer_printf(out, " %s %s", is_to_move ? marker : " ", styled(look, is_to_move ? STYLE_BOLD : ""));
    size_t columns = add_clipped(out, name, width - MARKER_COLUMNS);
    buffer_add(out, styled(look, STYLE_RESET));
    return MARKER_COLUMNS + columns;
}

void draw_pieces(buffer *out, const fpl_variant *variant, const fpl_piece *pieces, size_t count, const style *look) {
    if (count == 0) return;
    bool has_tiles = has_character_board(variant, look);
    if (look->has_colour && !has_tiles) buffer_printf(out, "\x1b[48;5;%dm ", TRAY_COLOUR);
    for (size_t i = 0; i < count; i++) {
        if (pieces[i] & FPL_UPGRADED && !has_tiles) {
            set_ink(out, pieces[i], look);
            buffer_add(out, "+");
        }
        draw_piece(out, variant, pieces[i], look);
        if (!has_tiles) buffer_add(out, " ");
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

int grid_cell_columns(const fpl_variant *variant, const style *look) {
    return has_character_board(variant, look) ? character_cell_columns(look) : 3;
}

/* A hole is blank, a wall is solid, and the duck is @. */
static void draw_obstacle(buffer *out, fpl_obstacle obstacle, int columns, const style *look) {
    if (obstacle != FPL_HOLE && look->has_colour)
        buffer_printf(out, "\x1b[48;5;%d;38;5;%dm", obstacle == FPL_WALL ? WALL_COLOUR : DUCK_COLOUR, BLACK_INK);
    bool is_plain = !look->has_colour && !look->has_unicode;
    const char *text = obstacle == FPL_HOLE   ? ""
                       : obstacle == FPL_WALL ? is_plain ? "[#]" : "###"
                       : is_plain             ? "[@]"
                                              : " @";
    buffer_printf(out, "%-*s%s", columns, text, styled(look, STYLE_RESET));
}

static void draw_cell(buffer *out, const board_view *view, fpl_square square, const style *look) {
    bool is_plain = !look->has_colour && !look->has_unicode;
    square_mark mark = is_plain && !look->is_terminal ? MARK_NONE : (square_mark)view->marks[square];
    const fpl_variant *variant = fpl_position_variant(view->position);
    fpl_obstacle obstacle = fpl_position_obstacle_at(view->position, square);
    if (obstacle != FPL_NO_OBSTACLE) {
        draw_obstacle(out, obstacle, grid_cell_columns(variant, look), look);
        return;
    }
    uint8_t background = square_colour(variant, square, mark, look);
    const char *brackets = mark_brackets[look->has_colour ? MARK_NONE : mark];
    if (has_character_board(variant, look)) {
        character_cell cell = {square,     view->is_flipped, mark == MARK_TARGET, mark == MARK_ORIGIN,
                               background, brackets};
        draw_character_cell(out, view->position, cell, look);
        return;
    }
    if (is_plain && brackets[0] == ' ') brackets = "[]";
    if (look->has_colour) buffer_printf(out, "\x1b[48;5;%dm", background);
    fpl_piece piece = fpl_position_piece_at(view->position, square);
    if (piece & FPL_UPGRADED) set_ink(out, piece, look);
    buffer_add_bytes(out, piece & FPL_UPGRADED ? "+" : brackets, 1);
    if (piece == FPL_NO_PIECE)
        draw_empty(out, mark, look);
    else
        draw_piece(out, variant, piece, look);
    bool shows_origin = (piece & FPL_WAS_PAWN) && (mark == MARK_NONE || look->has_colour);
    buffer_printf(out, "%c%s", shows_origin ? '~' : brackets[1], styled(look, STYLE_RESET));
}

static void draw_hand(buffer *out, const fpl_position *position, fpl_colour colour, const style *look) {
    const fpl_variant *variant = fpl_position_variant(position);
    buffer_printf(out, "   %s's hand: ", fpl_variant_side_name(variant, colour));
    size_t start = out->length;
    for (fpl_piece_type type = 1; type < FPL_UPGRADED; type++) {
        fpl_piece piece = fpl_piece_of(colour, type);
        uint32_t count = fpl_position_in_hand(position, piece);
        if (count == 0) continue;
        if (look->has_colour && !has_character_board(variant, look))
            buffer_printf(out, "\x1b[48;5;%dm%s", TRAY_COLOUR, out->length == start ? " " : "");
        draw_piece(out, variant, piece, look);
        if (count > 1) buffer_printf(out, "%s%u", look->has_unicode ? " ×" : "x", count);
        buffer_printf(out, " %s", styled(look, STYLE_RESET));
    }
    buffer_add(out, out->length == start ? "empty\n" : "\n");
}

/* What a variant keeps off the board. */
static void draw_reserves(buffer *out, const board_view *view, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    fpl_variant_traits traits = fpl_variant_traits_of(variant);
    if (traits & FPL_VARIANT_HANDS) {
        draw_hand(out, view->position, far_side(view), look);
        draw_hand(out, view->position, fpl_opponent(far_side(view)), look);
    }
    if (traits & FPL_VARIANT_COUNTS_CHECKS)
        buffer_printf(out, "   Checks to win: %s %u, %s %u\n", fpl_variant_side_name(variant, FPL_WHITE),
                      fpl_position_checks_left(view->position, FPL_WHITE), fpl_variant_side_name(variant, FPL_BLACK),
                      fpl_position_checks_left(view->position, FPL_BLACK));
}

size_t board_columns(const fpl_variant *variant, const style *look) {
    enum { RANK_LABEL = 3, OWN_RANK_LABEL = 5 };
    return RANK_LABEL + (size_t)(fpl_variant_files(variant) * grid_cell_columns(variant, look)) +
           (has_character_board(variant, look) ? OWN_RANK_LABEL : 0);
}

int grid_line_of_row(const board_view *view, int row, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    int line = row + (own_label(variant, FPL_EDGE_TOP, 0, view->is_flipped, look) != NULL);
    for (int above = 0; above < row && has_character_board(variant, look); above++)
        line += has_river_below(variant, above, view->is_flipped);
    return line;
}

int grid_lines(const board_view *view, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    return grid_line_of_row(view, fpl_variant_ranks(variant), look) + 1 +
           (own_label(variant, FPL_EDGE_BOTTOM, 0, view->is_flipped, look) != NULL);
}

/* Moves are typed and shown in the coordinates of chess, so those stay beside a tradition's own. */
void draw_grid(buffer *out, const board_view *view, const style *look) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    int files = fpl_variant_files(variant);
    int ranks = fpl_variant_ranks(variant);
    bool has_characters = has_character_board(variant, look);
    if (has_characters) draw_own_files(out, variant, FPL_EDGE_TOP, view->is_flipped, look);
    for (int row = 0; row < ranks; row++) {
        int rank = view->is_flipped ? row : ranks - 1 - row;
        buffer_printf(out, "%2d ", rank + 1);
        for (int column = 0; column < files; column++) draw_cell(out, view, square_seen_at(view, row, column), look);
        if (has_characters) draw_own_rank(out, variant, row, view->is_flipped, look);
        buffer_add(out, "\n");
        if (has_characters) draw_river(out, variant, row, view->is_flipped, look);
    }
    if (has_characters) draw_own_files(out, variant, FPL_EDGE_BOTTOM, view->is_flipped, look);
    for (int column = 0; column < files; column++)
        buffer_printf(out, "%*c", column == 0 ? 5 : grid_cell_columns(variant, look),
                      'a' + (view->is_flipped ? files - 1 - column : column));
    buffer_add(out, "\n");
}

void draw_board(buffer *out, const board_view *view, const style *look) {
    draw_grid(out, view, look);
    draw_reserves(out, view, look);
}
