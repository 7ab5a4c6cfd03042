/* What keys and the mouse do on the full screen. */
#include "support/prompt/board_prompt.h"

enum { PAGE_ROWS = 8 };

static size_t moved_by(size_t offset, int rows) {
    return rows < 0 && offset < (size_t)-rows ? 0 : offset + (size_t)rows;
}

/* Drawing keeps both within their text. */
static void scroll_down(board_prompt *self, int rows) {
    if (self->has_sheet)
        self->sheet_scrolled = moved_by(self->sheet_scrolled, rows);
    else
        self->moves_scrolled = moved_by(self->moves_scrolled, -rows);
}

/* The first arrow only shows the cursor: on the chosen piece, or in the middle of the mover's second rank. */
static void move_cursor(board_prompt *self, int key) {
    board_view view;
    view_position(&view, prompt_position(self), self->is_flipped);
    const fpl_variant *variant = fpl_position_variant(view.position);
    fpl_square *cursor = &self->cursor;
    if (fpl_variant_has_square(variant, *cursor)) {
        fpl_square next = square_seen_at(&view, seen_row(&view, *cursor) + (key == KEY_DOWN) - (key == KEY_UP),
                                         seen_column(&view, *cursor) + (key == KEY_RIGHT) - (key == KEY_LEFT));
        if (next != FPL_NO_SQUARE) *cursor = next;
        return;
    }
    int ranks = fpl_variant_ranks(variant);
    int rank = fpl_position_turn(prompt_position(self)) == FPL_WHITE ? smaller(1, ranks - 1) : larger(ranks - 2, 0);
    *cursor = self->selected != FPL_NO_SQUARE ? self->selected : fpl_square_at(fpl_variant_files(variant) / 2, rank);
}

static void press_arrow(board_prompt *self, int key) {
    choice_list *asked = &self->asked;
    if (self->has_sheet) clear_notes(self);
    if (asked->count == 0)
        move_cursor(self, key);
    else
        asked->current = (asked->current + (key == KEY_RIGHT || key == KEY_DOWN ? 1 : asked->count - 1)) % asked->count;
}

static void press_enter(board_prompt *self) {
    bool closes_sheet = self->has_sheet;
    clear_notes(self);
    if (self->asked.count > 0)
        take_choice(self, self->asked.current);
    else if (self->cursor != FPL_NO_SQUARE && !closes_sheet)
        point_at_square(self, self->cursor);
}

static void complete(board_prompt *self) {
    buffer words = {0};
    buffer candidates = {0};
    list_words(self, &words);
    complete_line(&self->editor, words.data, &candidates);
    clear_notes(self);
    if (candidates.length > 0) say(self, "%s", candidates.data);
    buffer_free(&words);
    buffer_free(&candidates);
}

/* While nothing is typed, these keys work the board. False for any other. */
static bool press_board_key(board_prompt *self, int key) {
    switch (key) {
    case KEY_UP:
    case KEY_DOWN:
    case KEY_LEFT:
    case KEY_RIGHT: press_arrow(self, key); return true;
    case ' ':
    case KEY_ENTER: press_enter(self); return true;
    case KEY_TAB: return pick_next_from_hand(self);
    case KEY_ESCAPE:
        if (self->notes.length == 0 && self->asked.count == 0 && !has_selection(self)) self->cursor = FPL_NO_SQUARE;
        clear_notes(self);
        drop_selection(self);
        return true;
    default: return false;
    }
}

static void press_mouse(board_prompt *self, hotspot target) {
    clear_notes(self);
    self->pressed = target;
    self->cursor = FPL_NO_SQUARE;
    if (target.kind == HOTSPOT_CHOICE)
        take_choice(self, (size_t)target.value);
    else if (target.kind == HOTSPOT_HAND)
        pick_from_hand(self, (fpl_piece)target.value);
    else if (target.kind == HOTSPOT_SQUARE && self->asked.count == 0)
        point_at_square(self, (fpl_square)target.value);
    else
        drop_selection(self);
}

static bool is_on_pressed(const board_prompt *self, hotspot target) {
    return target.kind == self->pressed.kind && target.value == self->pressed.value;
}

static fpl_square dragged_to(const board_prompt *self, hotspot target) {
    bool is_dragging = has_selection(self) && self->asked.count == 0 && !is_on_pressed(self, target);
    return is_dragging && target.kind == HOTSPOT_SQUARE ? (fpl_square)target.value : FPL_NO_SQUARE;
}

/* A button acts on release, or the shell would get the report that follows `quit`. */
static bool release_mouse(board_prompt *self, hotspot target, buffer *line) {
    fpl_square square = dragged_to(self, target);
    self->cursor = FPL_NO_SQUARE;
    if (square != FPL_NO_SQUARE) {
        clear_notes(self);
        point_at_square(self, square);
    }
    bool is_on_button = target.kind == HOTSPOT_BUTTON && is_on_pressed(self, target);
    self->pressed = (hotspot){HOTSPOT_NONE};
    if (!is_on_button) return false;
    buffer_clear(line);
    buffer_add(line, self->hooks->buttons[target.value]);
    return true;
}

bool handle_prompt_event(board_prompt *self, event next, buffer *line) {
    line_editor *editor = &self->editor;
    if (editor->text.length == 0 && press_board_key(self, next.key)) return false;
    if (editor->text.length == 0 && next.key == CONTROL_KEY('D')) {
        buffer_clear(line);
        buffer_add(line, "quit");
        return true;
    }
    switch (next.key) {
    case KEY_ENTER:
        clear_notes(self);
        take_edited_line(editor, line);
        return true;
    case KEY_TAB: complete(self); break;
    case KEY_PAGE_UP: scroll_down(self, -PAGE_ROWS); break;
    case KEY_PAGE_DOWN: scroll_down(self, PAGE_ROWS); break;
    case MOUSE_WHEEL_UP: scroll_down(self, -1); break;
    case MOUSE_WHEEL_DOWN: scroll_down(self, 1); break;
    case MOUSE_PRESS: press_mouse(self, next.target); break;
    case MOUSE_DRAG: self->cursor = dragged_to(self, next.target); break;
    case MOUSE_RELEASE: return release_mouse(self, next.target, line);
    default: edit_line(editor, next.key); break;
    }
    return false;
}
