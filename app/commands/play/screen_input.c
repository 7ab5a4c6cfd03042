/* What keys and the mouse do on the full screen. */
#include "commands/play/session.h"
#include "support/term/events.h"
#include "support/term/full_screen.h"

enum { PAGE_ROWS = 8 };

void clear_notes(session *self) {
    buffer_clear(&self->notes);
    self->screen.sheet_scrolled = self->screen.moves_scrolled = 0;
    self->screen.has_sheet = false;
}

static size_t moved_by(size_t offset, int rows) {
    return rows < 0 && offset < (size_t)-rows ? 0 : offset + (size_t)rows;
}

/* Drawing keeps both within their text. */
static void scroll_down(screen_state *screen, int rows) {
    if (screen->has_sheet)
        screen->sheet_scrolled = moved_by(screen->sheet_scrolled, rows);
    else
        screen->moves_scrolled = moved_by(screen->moves_scrolled, -rows);
}

/* The first arrow only shows the cursor: on the chosen piece, or in the middle of the mover's second rank. */
static void move_cursor(session *self, int key) {
    board_view view;
    view_position(&view, fpl_game_position(self->game), self->is_flipped);
    const fpl_variant *variant = fpl_position_variant(view.position);
    fpl_square *cursor = &self->screen.cursor;
    if (fpl_variant_has_square(variant, *cursor)) {
        fpl_square next = square_seen_at(&view, seen_row(&view, *cursor) + (key == KEY_DOWN) - (key == KEY_UP),
                                         seen_column(&view, *cursor) + (key == KEY_RIGHT) - (key == KEY_LEFT));
        if (next != FPL_NO_SQUARE) *cursor = next;
        return;
    }
    int ranks = fpl_variant_ranks(variant);
    int rank = side_to_move(self) == FPL_WHITE ? smaller(1, ranks - 1) : larger(ranks - 2, 0);
    *cursor = self->selected != FPL_NO_SQUARE ? self->selected : fpl_square_at(fpl_variant_files(variant) / 2, rank);
}

static void press_arrow(session *self, int key) {
    choice_list *asked = &self->asked;
    if (self->screen.has_sheet) clear_notes(self);
    if (asked->count == 0)
        move_cursor(self, key);
    else
        asked->current = (asked->current + (key == KEY_RIGHT || key == KEY_DOWN ? 1 : asked->count - 1)) % asked->count;
}

static void press_enter(session *self) {
    bool closes_sheet = self->screen.has_sheet;
    clear_notes(self);
    if (self->asked.count > 0)
        take_choice(self, self->asked.current);
    else if (self->screen.cursor != FPL_NO_SQUARE && !closes_sheet)
        point_at_square(self, self->screen.cursor);
}

static void complete(session *self) {
    buffer words = {0};
    buffer candidates = {0};
    list_words(self, &words);
    complete_line(&self->screen.editor, words.data, &candidates);
    clear_notes(self);
    if (candidates.length > 0) say(self, "%s", candidates.data);
    buffer_free(&words);
    buffer_free(&candidates);
}

/* While nothing is typed, these keys work the board. False for any other. */
static bool press_board_key(session *self, int key) {
    switch (key) {
    case KEY_UP:
    case KEY_DOWN:
    case KEY_LEFT:
    case KEY_RIGHT: press_arrow(self, key); return true;
    case ' ':
    case KEY_ENTER: press_enter(self); return true;
    case KEY_TAB: return pick_next_from_hand(self);
    case KEY_ESCAPE:
        if (self->notes.length == 0 && self->asked.count == 0 && !has_selection(self))
            self->screen.cursor = FPL_NO_SQUARE;
        clear_notes(self);
        drop_selection(self);
        return true;
    case CONTROL_KEY('D'): self->is_finished = true; return true;
    default: return false;
    }
}

static void press_mouse(session *self, hotspot target) {
    clear_notes(self);
    self->screen.pressed = target;
    self->screen.cursor = FPL_NO_SQUARE;
    if (target.kind == HOTSPOT_CHOICE)
        take_choice(self, (size_t)target.value);
    else if (target.kind == HOTSPOT_HAND)
        pick_from_hand(self, (fpl_piece)target.value);
    else if (target.kind == HOTSPOT_SQUARE && self->asked.count == 0)
        point_at_square(self, (fpl_square)target.value);
    else
        drop_selection(self);
}

static bool is_on_pressed(const session *self, hotspot target) {
    return target.kind == self->screen.pressed.kind && target.value == self->screen.pressed.value;
}

static fpl_square dragged_to(const session *self, hotspot target) {
    bool is_dragging = has_selection(self) && self->asked.count == 0 && !is_on_pressed(self, target);
    return is_dragging && target.kind == HOTSPOT_SQUARE ? (fpl_square)target.value : FPL_NO_SQUARE;
}

/* A button acts on release, or the shell would get the report that follows `quit`. */
static bool release_mouse(session *self, hotspot target, buffer *line) {
    fpl_square square = dragged_to(self, target);
    self->screen.cursor = FPL_NO_SQUARE;
    if (square != FPL_NO_SQUARE) {
        clear_notes(self);
        point_at_square(self, square);
    }
    if (target.kind != HOTSPOT_TEXT || !is_on_pressed(self, target)) return false;
    buffer_clear(line);
    buffer_add(line, button_commands[target.value]);
    return true;
}

/* True if it has given a line. */
static bool handle_event(session *self, event next, buffer *line) {
    line_editor *editor = &self->screen.editor;
    if (editor->text.length == 0 && press_board_key(self, next.key)) return false;
    switch (next.key) {
    case KEY_ENTER:
        clear_notes(self);
        take_edited_line(editor, line);
        return true;
    case KEY_TAB: complete(self); break;
    case KEY_PAGE_UP: scroll_down(&self->screen, -PAGE_ROWS); break;
    case KEY_PAGE_DOWN: scroll_down(&self->screen, PAGE_ROWS); break;
    case MOUSE_WHEEL_UP: scroll_down(&self->screen, -1); break;
    case MOUSE_WHEEL_DOWN: scroll_down(&self->screen, 1); break;
    case MOUSE_PRESS: press_mouse(self, next.target); break;
    case MOUSE_DRAG: self->screen.cursor = dragged_to(self, next.target); break;
    case MOUSE_RELEASE: return release_mouse(self, next.target, line);
    default: edit_line(editor, next.key); break;
    }
    return false;
}

/* The engine is looked in on more often than the screen needs drawing. */
line_status read_screen_input(session *self, buffer *line) {
    event next = {EVENT_TIMEOUT};
    while (next.key == EVENT_TIMEOUT && next_tick(self) == self->screen.stale_at) {
        int wait = watch_game(self);
        if (wait == STOP_WAITING) return LINE_INTERRUPTED;
        next = read_event(wait);
    }
    if (next.key == EVENT_HANGUP) return LINE_END;
    return !check_flag(self) && handle_event(self, next, line) ? LINE_READ : LINE_INTERRUPTED;
}
