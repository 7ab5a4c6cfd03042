#include "support/term/screen_board.h"

#include "support/term/character_board.h"
#include "support/term/piece_view.h"

#include <stdio.h>

enum { MOST_CHARACTER_ROWS = 5, OWN_RANK_COLUMNS = 5, PALE_INK = 223 };

typedef enum board_kind {
    BOARD_TEXT,
    BOARD_CHEQUERED,
    BOARD_HALF_ROWS, /* chequered, with ranks that meet in the middle of a row, so that a character is centred */
    BOARD_RULED,
    BOARD_POINTS
} board_kind;

typedef struct painter {
    canvas *out;
    const board_view *view;
    const fpl_variant *variant;
    const style *look;
    int files, ranks;
    board_kind kind;
    int step_x, step_y; /* from a square to the next */
    area first_box;     /* where the top left square's piece goes, within the field */
    area field;         /* the board without its labels */
} painter;

static painter painter_for(const board_view *view, const style *look, int rows) {
    const fpl_variant *variant = fpl_position_variant(view->position);
    painter self = {.view = view,
                    .variant = variant,
                    .look = look,
                    .files = fpl_variant_files(variant),
                    .ranks = fpl_variant_ranks(variant),
                    .kind = BOARD_CHEQUERED,
                    .step_x = 2 * rows + 1,
                    .step_y = rows};
    bool has_characters = has_character_board(variant, look);
    int border_x = 0;
    int border_y = 0;
    if (rows == 1) {
        self.kind = BOARD_TEXT;
        self.step_x = grid_cell_columns(variant, look);
        self.first_box = (area){0, 0, self.step_x, 1};
    } else if (has_characters && !(fpl_diagram_board_features(variant, FPL_A1) & FPL_BOARD_POINT)) {
        self.kind = BOARD_RULED;
        self.first_box = (area){1, 1, 2 * rows, rows - 1};
        border_x = border_y = 1;
    } else if (has_characters) {
        int odd_rows = rows - (rows % 2 == 0);
        self.kind = BOARD_POINTS;
        self.step_x = larger(2 * rows, 5);
        int margin = odd_rows == 1;
        self.first_box = (area){margin, margin, larger(2 * odd_rows, 4), odd_rows};
        border_x = self.first_box.width - self.step_x + 2 * margin;
        border_y = odd_rows - rows + 2 * margin;
    } else if (look->has_unicode && rows < LEAST_DRAWING_ROWS) {
        self.kind = BOARD_HALF_ROWS;
        self.first_box = (area){0, 1, self.step_x, 1};
        border_y = 1;
    } else {
        self.step_x -= look->has_unicode;
        self.first_box = (area){0, 0, self.step_x, rows};
    }
    self.field = (area){0, 0, self.files * self.step_x + border_x, self.ranks * self.step_y + border_y};
    return self;
}

static int rank_label_columns(const painter *self) {
    return self->ranks > 9 || self->kind == BOARD_TEXT ? 3 : 2;
}

static bool has_own_labels(const painter *self, fpl_edge edge, board_scale scale) {
    return scale.labels == LABELS_OWN && own_label(self->variant, edge, 0, self->view->is_flipped, self->look);
}

bool measure_board(const board_view *view, const style *look, board_scale scale, area *size) {
    painter self = painter_for(view, look, scale.rows);
    if (self.kind == BOARD_TEXT) {
        *size = (area){0, 0, (int)board_columns(self.variant, look), grid_lines(view, look)};
        return true;
    }
    *size = self.field;
    size->width += rank_label_columns(&self) + OWN_RANK_COLUMNS * has_own_labels(&self, FPL_EDGE_RIGHT, scale);
    size->height += (scale.labels != LABELS_INSIDE) + has_own_labels(&self, FPL_EDGE_TOP, scale) +
                    has_own_labels(&self, FPL_EDGE_BOTTOM, scale);
    bool has_drawings = self.kind == BOARD_CHEQUERED && look->has_unicode;
    return look->has_colour && (has_drawings || scale.rows <= MOST_CHARACTER_ROWS) &&
           (self.kind == BOARD_CHEQUERED || scale.labels != LABELS_INSIDE);
}

/* Rows and columns are as they are seen. */
static area box_at(const painter *self, int row, int column) {
    int y = self->kind == BOARD_TEXT ? grid_line_of_row(self->view, row, self->look) : row * self->step_y;
    return (area){self->field.x + self->first_box.x + column * self->step_x, self->field.y + self->first_box.y + y,
                  self->first_box.width, self->first_box.height};
}

static void put_at(const painter *self, int x, int y, pen with, const char *text) {
    put_text(self->out, (area){x, y, self->out->width, 1}, with, text);
}

/* The empty board */

/* 0 for a hole, and off the board. A dot is mark enough for an empty target. */
static uint8_t paper_at(const painter *self, int row, int column) {
    fpl_square square = square_seen_at(self->view, row, column);
    if (square == FPL_NO_SQUARE) return 0;
    square_mark mark = (square_mark)self->view->marks[square];
    if (square == self->view->cursor && mark != MARK_SELECTED) return CURSOR_COLOUR;
    fpl_obstacle obstacle = fpl_position_obstacle_at(self->view->position, square);
    if (obstacle == FPL_HOLE || obstacle == FPL_WALL) return obstacle == FPL_WALL ? WALL_COLOUR : 0;
    bool has_dot = mark == MARK_TARGET && fpl_position_piece_at(self->view->position, square) == FPL_NO_PIECE;
    return square_colour(self->variant, square, has_dot ? MARK_NONE : mark, self->look);
}

static void put_half_rows(const painter *self) {
    for (int row = 0; row <= self->ranks; row++)
        for (int column = 0; column < self->files; column++) {
            uint8_t upper = paper_at(self, row - 1, column);
            uint8_t lower = paper_at(self, row, column);
            area box = box_at(self, row, column);
            for (int x = box.x; x < box.x + box.width && (upper || lower); x++)
                put_at(self, x, box.y - 1, upper ? (pen){upper, lower} : (pen){lower}, upper ? "▀" : "▄");
        }
}

/* The lines that go right and down from a crossing, as far as the next. */
static void put_crossing(const painter *self, int x, int y, const char *junction, bool goes_right, bool goes_down) {
    put_at(self, x, y, (pen){LINE_INK}, junction);
    for (int i = 1; goes_right && i < self->step_x; i++) put_at(self, x + i, y, (pen){LINE_INK}, "─");
    for (int i = 1; goes_down && i < self->step_y; i++) put_at(self, x, y + i, (pen){LINE_INK}, "│");
}

static void put_rules(const painter *self) {
    for (int row = 0; row <= self->ranks; row++)
        for (int column = 0; column <= self->files; column++) {
            bool goes_right = column < self->files;
            bool goes_down = row < self->ranks;
            put_crossing(self, self->field.x + column * self->step_x, self->field.y + row * self->step_y,
                         junction_of(row > 0, goes_down, column > 0, goes_right), goes_right, goes_down);
        }
}

static void put_point(const painter *self, int row, int column) {
    area box = box_at(self, row, column);
    int x = box.x + (box.width - 1) / 2;
    int y = box.y + box.height / 2;
    bool is_flipped = self->view->is_flipped;
    bool goes_down = has_line_below(self->variant, row, column, is_flipped);
    put_crossing(self, x, y,
                 junction_of(has_line_below(self->variant, row - 1, column, is_flipped), goes_down, column > 0,
                             column + 1 < self->files),
                 column + 1 < self->files, goes_down);
    if (!(fpl_diagram_board_features(self->variant, square_seen_at(self->view, row, column)) & FPL_BOARD_PALACE_CENTRE))
        return;
    for (int down = 1 - self->step_y; down < self->step_y; down++) {
        if (down == 0) continue;
        put_at(self, x + down * self->step_x / self->step_y, y + down, (pen){LINE_INK}, "╲");
        put_at(self, x - down * self->step_x / self->step_y, y + down, (pen){LINE_INK}, "╱");
    }
}

static void put_points(const painter *self) {
    for (int row = 0; row < self->ranks; row++) {
        for (int column = 0; column < self->files; column++) put_point(self, row, column);
        area box = box_at(self, row, 0);
        if (has_river_below(self->variant, row, self->view->is_flipped) && !self->look->is_latin &&
            self->field.width > RIVER_NAME_COLUMNS + 2 * box.width)
            put_at(self, self->field.x + (self->field.width - RIVER_NAME_COLUMNS) / 2,
                   box.y + box.height / 2 + self->step_y / 2, (pen){LINE_INK}, RIVER_NAME);
    }
}

static void put_empty_board(const painter *self) {
    if (self->kind == BOARD_RULED || self->kind == BOARD_POINTS) fill_area(self->out, self->field, WOOD_COLOUR);
    for (int row = 0; row < self->ranks; row++)
        for (int column = 0; column < self->files; column++)
            fill_area(self->out, box_at(self, row, column), paper_at(self, row, column));
    if (self->kind == BOARD_HALF_ROWS) put_half_rows(self);
    if (self->kind == BOARD_RULED) put_rules(self);
    if (self->kind == BOARD_POINTS) put_points(self);
}

/* What stands on it */

static void put_contents(const painter *self, int row, int column) {
    fpl_square square = square_seen_at(self->view, row, column);
    fpl_piece piece = fpl_position_piece_at(self->view->position, square);
    area box = box_at(self, row, column);
    if (piece != FPL_NO_PIECE)
        put_piece(self->out, box, self->view, piece, self->look);
    else if (self->view->marks[square] == MARK_TARGET)
        put_dot(self->out, box, self->look);
    else
        put_obstacle(self->out, box, fpl_position_obstacle_at(self->view->position, square), self->look);
}

/* Moves are typed and shown in the coordinates of chess, so those stay beside a tradition's own. */
static void put_labels(const painter *self, board_scale scale) {
    pen faint = {.effects = EFFECT_FAINT};
    bool is_flipped = self->view->is_flipped;
    int below = self->field.y + self->field.height;
    for (int row = 0; row < self->ranks; row++) {
        area box = box_at(self, row, 0);
        char number[16];
        snprintf(number, sizeof number, "%*d", rank_label_columns(self) - 1,
                 fpl_square_rank(square_seen_at(self->view, row, 0)) + 1);
        put_at(self, self->field.x - rank_label_columns(self), box.y + box.height / 2, faint, number);
        if (has_own_labels(self, FPL_EDGE_RIGHT, scale))
            put_at(self, self->field.x + self->field.width + 1, box.y + box.height / 2, faint,
                   own_label(self->variant, FPL_EDGE_RIGHT, row, is_flipped, self->look));
    }
    for (int column = 0; column < self->files; column++) {
        area box = box_at(self, 0, column);
        int middle = box.x + (box.width - 1) / 2;
        char letter[] = {(char)('a' + fpl_square_file(square_seen_at(self->view, 0, column))), '\0'};
        bool has_own = has_own_labels(self, FPL_EDGE_BOTTOM, scale);
        if (scale.labels == LABELS_INSIDE)
            put_at(self, box.x, below - 1,
                   (pen){paper_at(self, self->ranks - 1, column) < WOOD_COLOUR ? PALE_INK : LINE_INK}, letter);
        else
            put_at(self, middle, below + has_own, faint, letter);
        if (has_own)
            put_at(self, middle, below, faint,
                   own_label(self->variant, FPL_EDGE_BOTTOM, column, is_flipped, self->look));
        if (has_own_labels(self, FPL_EDGE_TOP, scale))
            put_at(self, middle, self->field.y - 1, faint,
                   own_label(self->variant, FPL_EDGE_TOP, column, is_flipped, self->look));
    }
}

/* The cursor is in reverse video, which needs no colour. */
static void put_grid(const painter *self, area where) {
    buffer text = {0};
    draw_grid(&text, self->view, self->look);
    put_styled(self->out, where, text.data);
    buffer_free(&text);
    if (self->view->cursor == FPL_NO_SQUARE) return;
    reverse_area(self->out,
                 box_at(self, seen_row(self->view, self->view->cursor), seen_column(self->view, self->view->cursor)));
}

void put_board(canvas *out, area where, const board_view *view, const style *look, board_scale scale) {
    painter self = painter_for(view, look, scale.rows);
    self.out = out;
    self.field.x = where.x + rank_label_columns(&self);
    self.field.y = where.y + (self.kind != BOARD_TEXT && has_own_labels(&self, FPL_EDGE_TOP, scale));
    if (self.kind == BOARD_TEXT)
        put_grid(&self, where);
    else
        put_empty_board(&self);
    for (int row = 0; row < self.ranks; row++)
        for (int column = 0; column < self.files; column++) {
            area box = box_at(&self, row, column);
            if (self.kind != BOARD_TEXT) put_contents(&self, row, column);
            set_hotspot(out, (area){box.x, box.y, self.step_x, self.step_y},
                        (hotspot){HOTSPOT_SQUARE, square_seen_at(view, row, column)});
        }
    if (self.kind != BOARD_TEXT) put_labels(&self, scale);
}
