#include "commands/pgn/view/movetext.h"

#include "commands/pgn/view/nags.h"
#include "support/pgn/games.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool write_numbered(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, bool numbers_black, move_style look) {
    const fpl_position *before = NULL;
    if (fpl_pgn_node_position(game, fpl_pgn_turn_parent(game, node), &before, NULL) != FPL_OK) return false;
    bool is_white = fpl_position_turn(before) == FPL_WHITE;
    if (is_white || numbers_black)
        buffer_printf(out, "%" PRIu32 "%s ", fpl_position_move_number(before), is_white ? "." : "...");
    add_turn(out, look.notation, game, node);
    write_nags(out, game, node, look.has_unicode);
    return true;
}

bool write_move(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, move_style look) {
    return write_numbered(out, game, node, true, look);
}

/* An open variation. */
typedef struct branch {
    fpl_pgn_node replaced, first;
} branch;

typedef struct typesetter {
    page *out;
    fpl_pgn_game *game;
    move_style look;
    bool needs_number;
    buffer text;
    branch *branches;
    size_t depth, capacity;
} typesetter;

/* Without commands such as [%clk 0:05:00], which are shown by the board. */
static void set_comment(typesetter *self, fpl_pgn_node node, fpl_pgn_comment_side side) {
    const char *text = fpl_pgn_node_comment(self->game, node, side);
    buffer_clear(&self->text);
    buffer_add(&self->text, "{");
    const char *last_bracket = strrchr(text, ']');
    for (; *text; text++) {
        if (text[0] == '[' && text[1] == '%' && last_bracket && text < last_bracket)
            text = strchr(text, ']');
        else if (self->text.length > 1 || !isspace((unsigned char)*text))
            buffer_add_bytes(&self->text, text, 1);
    }
    while (isspace((unsigned char)self->text.data[self->text.length - 1])) self->text.length--;
    if (self->text.length == 1) return;
    buffer_add(&self->text, "}");
    add_prose(self->out, self->text.data, FACE_COMMENT);
    self->needs_number = true;
}

/* The comments on that side of each part of a turn. */
static void set_comments(typesetter *self, fpl_pgn_node start, fpl_pgn_node part, fpl_pgn_comment_side side) {
    if (part == start) return;
    set_comments(self, start, fpl_pgn_node_parent(self->game, part), side);
    set_comment(self, part, side);
}

static bool set_move(typesetter *self, fpl_pgn_node node) {
    fpl_pgn_node start = fpl_pgn_turn_parent(self->game, node);
    set_comments(self, start, node, FPL_PGN_BEFORE);
    buffer_clear(&self->text);
    if (!write_numbered(&self->text, self->game, node, self->needs_number, self->look)) return false;
    add_word(self->out, self->text.data, self->depth == 0 ? FACE_STRONG : FACE_PLAIN, node);
    self->needs_number = false;
    set_comments(self, start, node, FPL_PGN_AFTER);
    return true;
}

static void break_line(typesetter *self) {
    start_paragraph(self->out, 2 * self->depth);
    self->needs_number = true;
}

static fpl_pgn_node open_variation(typesetter *self, fpl_pgn_node replaced, fpl_pgn_node first) {
    if (self->depth == self->capacity) {
        self->capacity = 2 * self->capacity + 8;
        self->branches = resize_array(self->branches, self->capacity, sizeof *self->branches);
    }
    self->branches[self->depth++] = (branch){replaced, first};
    break_line(self);
    add_word(self->out, "(", FACE_FAINT, NO_LINK);
    glue_next(self->out);
    return first;
}

/* The node printed after this one: its first alternative, its child, or what follows the variations that end here. */
static fpl_pgn_node next_in_print(typesetter *self, fpl_pgn_node node) {
    bool opens_variation = self->depth > 0 && self->branches[self->depth - 1].first == node;
    fpl_pgn_node other = opens_variation ? FPL_PGN_NO_NODE : fpl_pgn_turn_sibling(self->game, node);
    while (other == FPL_PGN_NO_NODE) {
        fpl_pgn_node child = fpl_pgn_turn_child(self->game, node);
        if (child != FPL_PGN_NO_NODE || self->depth == 0) return child;
        glue_next(self->out);
        add_word(self->out, ")", FACE_FAINT, NO_LINK);
        self->depth--;
        node = self->branches[self->depth].replaced;
        other = fpl_pgn_turn_sibling(self->game, self->branches[self->depth].first);
        if (fpl_pgn_turn_child(self->game, node) != FPL_PGN_NO_NODE || self->depth == 0) break_line(self);
    }
    return open_variation(self, node, other);
}

bool typeset_movetext(page *out, fpl_pgn_game *game, move_style look) {
    typesetter self = {.out = out, .game = game, .look = look, .needs_number = true};
    set_comment(&self, FPL_PGN_ROOT, FPL_PGN_AFTER);
    break_line(&self);
    fpl_pgn_node node = fpl_pgn_turn_child(game, FPL_PGN_ROOT);
    while (node != FPL_PGN_NO_NODE && set_move(&self, node)) node = next_in_print(&self, node);
    buffer_free(&self.text);
    free(self.branches);
    return node == FPL_PGN_NO_NODE;
}
