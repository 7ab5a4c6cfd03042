/* What the viewer shows: a heading, the board with its players, a panel of text, and a line at the foot. */
#include "commands/pgn/view/caption.h"
#include "commands/pgn/view/nags.h"
#include "commands/pgn/view/viewer.h"
#include "support/cli/report.h"
#include "support/term/columns.h"
#include "support/term/full_screen.h"
#include "support/term/layout.h"
#include "support/term/marks.h"
#include "support/term/player_card.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_PRINTED_BOARD_COLUMNS = 32, PRINTED_CLOCK_COLUMNS = 22, PRINTED_COLUMNS = 80 };

static const fpl_position *position_of(const viewer *self) {
    const fpl_position *position = NULL;
    fpl_error error;
    if (fpl_pgn_node_position(self->shown.game, self->node, &position, &error) == FPL_OK) return position;
    leave_full_screen();
    exit(report("%s", error.message));
}

const fpl_position *position_on_board(const viewer *self) {
    return is_trying(self) ? self->tried.line.position : position_of(self);
}

/* Users' text as a line of its own. Empties `text`. */
static void add_line(buffer *out, buffer *text, size_t width, const char *code, const style *look) {
    buffer_printf(out, " %s", styled(look, code));
    add_clipped(out, buffer_text(text), width - 1);
    buffer_printf(out, "%s\n", styled(look, *code ? STYLE_RESET : ""));
    buffer_clear(text);
}

static void draw_heading(buffer *out, const viewer *self, size_t width) {
    buffer text = {0};
    buffer occasion = {0};
    if (self->panel_kind == PANEL_EXPLORER) {
        buffer_printf(&text, "The games of %s", self->path);
    } else {
        buffer_printf(&text, "%s %" PRIu64, self->is_filtered ? "Chosen game" : "Game", self->shown.number);
        if (has_seen_all(self->games)) buffer_printf(&text, " of %" PRIu64, games_seen(self->games));
    }
    if (self->shown.fault.status != FPL_OK) buffer_add(&text, " (broken)");
    write_occasion(&occasion, self->shown.game);
    if (occasion.length > 0) buffer_printf(&text, ": %s", occasion.data);
    add_line(out, &text, width, STYLE_BOLD, &self->look);
    write_opening(&text, self->chosen.wanted.openings.book, self->shown.game, position_of(self));
    add_line(out, &text, width, "", &self->look);
    buffer_free(&text);
    buffer_free(&occasion);
}

/* The board and its players */

/* As it stood after that side's last move. */
static void write_clock(buffer *out, const viewer *self, bool is_to_move) {
    const fpl_pgn_game *game = self->shown.game;
    fpl_pgn_node node = is_to_move ? fpl_pgn_turn_parent(game, self->node) : self->node;
    int64_t milliseconds = node > FPL_PGN_ROOT ? fpl_pgn_node_clock(game, node) : FPL_NEVER;
    if (milliseconds == FPL_NEVER) return;
    int64_t seconds = milliseconds / 1000;
    if (seconds >= 3600) buffer_printf(out, "%" PRId64 ":", seconds / 3600);
    buffer_printf(out, "%0*d:%02d", seconds >= 3600 ? 2 : 1, (int)(seconds / 60 % 60), (int)(seconds % 60));
    if (seconds < 60 && milliseconds % 1000 >= 100) buffer_printf(out, ".%d", (int)(milliseconds % 1000 / 100));
}

static void put_player(canvas *out, area where, const viewer *self, const board_view *view, fpl_colour colour) {
    bool is_to_move = fpl_position_turn(view->position) == colour;
    buffer name = {0};
    buffer time = {0};
    write_player(&name, self->shown.game, fpl_position_variant(view->position), colour);
    if (!is_trying(self)) write_clock(&time, self, is_to_move);
    put_player_card(out, where, &(player_card){colour, name.data, buffer_text(&time), CLOCK_STOPPED, is_to_move}, view,
                    &self->look);
    buffer_free(&name);
    buffer_free(&time);
}

static void draw_player(buffer *out, const viewer *self, fpl_colour colour, size_t width) {
    bool is_to_move = fpl_position_turn(position_of(self)) == colour;
    buffer name = {0};
    buffer time = {0};
    write_player(&name, self->shown.game, fpl_position_variant(position_of(self)), colour);
    write_clock(&time, self, is_to_move);
    size_t used = draw_name(out, name.data, is_to_move, width - (time.length > 0 ? time.length + 1 : 0), &self->look);
    if (time.length > 0) buffer_printf(out, "%*s", (int)(width - used), time.data);
    buffer_add(out, "\n");
    buffer_free(&name);
    buffer_free(&time);
}

/* An annotator's arrows and squares, up to the first that cannot be read. */
static void mark_annotations(board_view *view, const viewer *self) {
    static const char *const commands[] = {"csl", "cal"};
    mark_list marks = {0};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char value[1024];
        fpl_error error;
        fpl_pgn_node_command(self->shown.game, self->node, commands[i], value, sizeof value);
        add_marks(&marks, fpl_position_variant(view->position), value, &error);
    }
    for (size_t i = 0; i < marks.count; i++) view_mark(view, marks.items[i]);
    free(marks.items);
}

static void view_node(board_view *view, const viewer *self) {
    view_position(view, position_of(self), self->is_flipped);
    mark_annotations(view, self);
}

static void write_ending(buffer *out, const fpl_position *position) {
    fpl_termination ending = fpl_position_outcome(position).termination;
    if (ending == FPL_CHECKMATE || ending == FPL_STALEMATE)
        buffer_add(out, ending == FPL_CHECKMATE ? "Checkmate\n" : "Stalemate\n");
    char reason[FPL_ERROR_MESSAGE];
    if (fpl_position_write_ending(position, reason, sizeof reason) == 0) return;
    buffer_add_printable(out, reason);
    buffer_add(out, "\n");
}

/* The move, what its signs mean, its evaluation, and an ending on the board. */
static void set_remarks(page *out, const viewer *self) {
    buffer lines = {0};
    if (self->node != FPL_PGN_ROOT)
        write_move(&lines, self->shown.game, self->node, (move_style){self->notation, self->look.has_unicode});
    add_prose(out, self->node == FPL_PGN_ROOT ? "Start" : buffer_text(&lines), FACE_STRONG);
    start_paragraph(out, 0);
    buffer_clear(&lines);
    write_nag_meanings(&lines, self->shown.game, self->node);
    char value[32];
    if (fpl_pgn_node_command(self->shown.game, self->node, "eval", value, sizeof value) > 0)
        buffer_printf(&lines, "Evaluation %.*s\n", (int)strcspn(value, ",\n"), value);
    write_ending(&lines, position_of(self));
    add_prose(out, buffer_text(&lines), FACE_PLAIN);
    buffer_free(&lines);
}

/* The panel */

static void set_moves(page *out, const viewer *self) {
    if (!typeset_movetext(out, self->shown.game, (move_style){self->notation, self->look.has_unicode}))
        add_prose(out, "Out of memory", FACE_ALERT);
    if (self->shown.fault.status == FPL_OK) add_word(out, fpl_pgn_game_result(self->shown.game), FACE_STRONG, NO_LINK);
}

static void set_fault(page *out, const viewer *self) {
    if (self->shown.fault.status == FPL_OK) return;
    buffer text = {0};
    describe_error(&text, self->path, &self->shown.fault);
    start_paragraph(out, 0);
    add_prose(out, text.data, FACE_ALERT);
    buffer_free(&text);
}

static void set_entry(page *out, const char *term, const char *meaning) {
    enum { TERM_COLUMNS = 13 };
    start_paragraph(out, 0);
    add_word(out, term, FACE_STRONG, NO_LINK);
    hang_indent(out, TERM_COLUMNS);
    add_prose(out, meaning, FACE_PLAIN);
}

static void set_panel(viewer *self, size_t width) {
    page_free(&self->panel);
    self->panel.width = width;
    const char *name = NULL;
    const char *value = NULL;
    for (size_t i = 0; self->panel_kind == PANEL_TAGS && fpl_pgn_game_tag_at(self->shown.game, i, &name, &value); i++)
        set_entry(&self->panel, name, value);
    for (size_t i = 0; self->panel_kind == PANEL_HELP && key_help[i][0]; i++)
        set_entry(&self->panel, key_help[i][0], key_help[i][1]);
    if (self->panel_kind == PANEL_EXPLORER) typeset_explorer(&self->panel, self);
    if (self->panel_kind == PANEL_MOVES) {
        set_moves(&self->panel, self);
        set_fault(&self->panel, self);
    }
}

static uint32_t current_link(const viewer *self) {
    return self->panel_kind == PANEL_EXPLORER ? self->tree.branch : self->node;
}

/* Keeps the move in sight, with room under it for its comment. */
static void scroll_panel(viewer *self, size_t rows) {
    if (self->follows_node) {
        size_t line = line_of_link(&self->panel, current_link(self));
        if (line < self->top_line + rows / 4) self->top_line = line > rows / 4 ? line - rows / 4 : 0;
        if (line > self->top_line + rows / 2) self->top_line = line - rows / 2;
    }
    size_t last_top = self->panel.line_count > rows ? self->panel.line_count - rows : 0;
    if (self->top_line > last_top) self->top_line = last_top;
    self->panel_rows = rows;
}

static void put_panel(canvas *out, area where, viewer *self) {
    size_t width = (size_t)larger(where.width, 2);
    if (self->panel.width != width) set_panel(self, width);
    scroll_panel(self, (size_t)where.height);
    put_page(out, where, &self->panel, self->top_line, current_link(self), self->look.has_colour);
}

/* Remarks that need more rows than they have grow upwards. */
static void put_remarks(canvas *out, const layout *places, const viewer *self) {
    page remarks = {.width = (size_t)larger(places->foot.width, 2)};
    set_remarks(&remarks, self);
    area panel = places->panel;
    area where = take_bottom(&panel, larger((int)remarks.line_count, places->foot.height));
    fill_area(out, where, 0);
    put_page(out, where, &remarks, 0, NO_LINK, self->look.has_colour);
    page_free(&remarks);
}

/* They take the lowest rows of `where`. The engine's rows are fixed, so that the text above does not jump. */
static void put_advice(canvas *out, area *where, const viewer *self) {
    enum { LEAST_ENGINE_ROWS = 2, MOST_ENGINE_ROWS = 4 };
    size_t width = (size_t)larger(where->width, 2);
    page texts[2] = {{.width = width}, {.width = width}};
    int rows[2] = {0};
    if (self->engine.is_on || is_trying(self)) {
        typeset_analysis(&texts[0], self);
        rows[0] = larger(LEAST_ENGINE_ROWS, smaller(where->height / 4, MOST_ENGINE_ROWS));
    }
    if (!is_trying(self)) typeset_verdict(&texts[1], self);
    rows[1] = (int)texts[1].line_count;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        put_page(out, take_bottom(where, rows[i]), &texts[i], 0, NO_LINK, self->look.has_colour);
        take_bottom(where, rows[i] > 0 && where->height > 1);
        page_free(&texts[i]);
    }
}

static void put_trial(canvas *out, area where, const viewer *self) {
    const stepped_line *line = &self->tried.line;
    page text = {.width = (size_t)larger(where.width, 2)};
    buffer origin = {0};
    buffer_add(&origin, self->node == FPL_PGN_ROOT ? "Your moves from the start:" : "Your moves after ");
    if (self->node != FPL_PGN_ROOT) {
        write_move(&origin, self->shown.game, self->node, (move_style){self->notation, self->look.has_unicode});
        buffer_add(&origin, ":");
    }
    add_prose(&text, origin.data, FACE_COMMENT);
    start_paragraph(&text, 0);
    typeset_line(&text, line, self->notation, FIRST_TRIED_LINK);
    uint32_t current = FIRST_TRIED_LINK + (uint32_t)line->played;
    int first = larger(0, (int)line_of_link(&text, current) + 1 - where.height);
    put_page(out, where, &text, (size_t)first, current, self->look.has_colour);
    buffer_free(&origin);
    page_free(&text);
}

static void put_trial_prompt(canvas *out, const layout *places, viewer *self, const board_view *view) {
    buffer text = {0};
    write_ending(&text, view->position);
    announce_question(&text, &self->tried.prompt);
    put_board_prompt(out, *places, &self->tried.prompt, view, buffer_text(&text));
    buffer_free(&text);
}

/* The whole */

static void draw_foot(buffer *row, const viewer *self, size_t width, bool is_board_whole) {
    buffer text = {0};
    if (self->panel_rows == 0 && self->node != FPL_PGN_ROOT && self->typed_number == 0 && self->notice.length == 0) {
        write_move(&text, self->shown.game, self->node,
                   (move_style){self->notation, self->look.has_unicode}); /* it has no other place */
        buffer_add(&text, "  ");
    }
    if (self->typed_number > 0)
        buffer_printf(&text, "Enter goes to game %" PRIu64, self->typed_number);
    else if (self->notice.length > 0)
        buffer_add(&text, self->notice.data);
    else if (is_trying(self))
        buffer_printf(&text, "Esc back to the game  Type or click a move  %s take back  %s engine's move",
                      self->look.has_unicode ? "←" : "Left", self->look.has_unicode ? "→" : "Right");
    else if (!is_board_whole)
        buffer_add(&text, "q quit  ? help  The window is too small for the board");
    else if (self->panel_kind == PANEL_EXPLORER)
        buffer_printf(&text, "%s choose  %s play or go back  Enter these games  Esc leave",
                      self->look.has_unicode ? "↓ ↑" : "j k", self->look.has_unicode ? "→ ←" : "l h");
    else
        buffer_printf(&text, "q quit  ? help  %s move  m mistake  a engine  Enter try  n p game%s",
                      self->look.has_unicode ? "← →" : "h l",
                      self->top_line + self->panel_rows < self->panel.line_count ? "  PgDn more" : "  e explore");
    add_line(row, &text, width, self->typed_number > 0 || self->notice.length > 0 ? STYLE_BOLD : STYLE_FAINT,
             &self->look);
    buffer_free(&text);
}

/* Help and tags take the whole panel, or the board's place if the panel is under it. */
void draw_viewer(viewer *self) {
    enum { LEAST_COLUMNS = 8, HEADING_ROWS = 2 };
    follow_analysis(self);
    canvas *out = begin_frame();
    area window = {0, 0, out->width, out->height};
    size_t width = (size_t)larger(out->width, LEAST_COLUMNS);
    area foot = take_bottom(&window, 1);
    buffer text = {0};
    draw_heading(&text, self, width);
    put_styled(out, take_top(&window, HEADING_ROWS), text.data);
    board_view view;
    if (is_trying(self))
        view_prompt(&view, &self->tried.prompt);
    else
        view_node(&view, self);
    layout places =
        lay_out(window, &view, &self->look,
                (panel_needs){.least_columns = 32, .most_columns = 80, .foot_rows = is_trying(self) ? 4 : 2});
    if (self->panel_kind == PANEL_MOVES || self->panel_kind == PANEL_EXPLORER || places.is_beside)
        put_board(out, places.board, &view, &self->look, places.scale);
    if (self->panel_kind == PANEL_MOVES) {
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++)
            put_player(out, places.cards[side], self, &view, side);
        area body = places.is_beside || is_trying(self) ? places.body : places.panel;
        put_advice(out, &body, self);
        if (is_trying(self))
            put_trial(out, body, self);
        else
            put_panel(out, body, self);
        if (places.is_beside && !is_trying(self)) put_remarks(out, &places, self);
    } else {
        put_panel(out, places.is_beside || self->panel_kind == PANEL_EXPLORER ? places.panel : window, self);
    }
    buffer_clear(&text);
    draw_foot(&text, self, width, places.is_board_whole);
    put_styled(out, foot, text.data);
    if (is_trying(self)) put_trial_prompt(out, &places, self, &view);
    end_frame();
    buffer_free(&text);
}

static void draw_table(buffer *out, const viewer *self) {
    board_view view;
    view_node(&view, self);
    size_t width = board_columns(fpl_position_variant(view.position), &self->look);
    width = (width > LEAST_PRINTED_BOARD_COLUMNS ? width : LEAST_PRINTED_BOARD_COLUMNS) + PRINTED_CLOCK_COLUMNS;
    draw_player(out, self, far_side(&view), width);
    draw_board(out, &view, &self->look);
    draw_player(out, self, fpl_opponent(far_side(&view)), width);
}

void print_game(viewer *self) {
    buffer out = {0};
    page moves = {.width = PRINTED_COLUMNS - 1};
    self->node = fpl_pgn_game_end(self->shown.game);
    draw_heading(&out, self, SIZE_MAX);
    draw_table(&out, self);
    set_moves(&moves, self);
    for (size_t line = 0; line < moves.line_count; line++) {
        buffer_add(&out, "\n ");
        draw_page_line(&out, &moves, line, NO_LINK, self->look.has_colour);
    }
    printf("%s\n\n", buffer_text(&out));
    page_free(&moves);
    buffer_free(&out);
}
