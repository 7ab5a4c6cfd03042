#include "view/score.h"

#include "io/chess_text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Signs */

typedef struct sign {
    const char *symbol, *ascii, *meaning;
} sign;

enum { LAST_GLUED_SIGN = 6 };

static const sign signs[UINT8_MAX + 1] = {
    [1] = {"!", "!", "Good move"},
    [2] = {"?", "?", "Mistake"},
    [3] = {"!!", "!!", "Brilliant move"},
    [4] = {"??", "??", "Blunder"},
    [5] = {"!?", "!?", "Interesting move"},
    [6] = {"?!", "?!", "Dubious move"},
    [7] = {"□", NULL, "Forced move"},
    [8] = {"□", NULL, "Only move"},
    [10] = {"=", "=", "Equal position"},
    [11] = {"=", "=", "Equal and quiet"},
    [12] = {"=", "=", "Equal and active"},
    [13] = {"∞", NULL, "Unclear position"},
    [14] = {"+=", "+=", "White is slightly better"},
    [15] = {"=+", "=+", "Black is slightly better"},
    [16] = {"±", "+/-", "White is better"},
    [17] = {"∓", "-/+", "Black is better"},
    [18] = {"+-", "+-", "White is winning"},
    [19] = {"-+", "-+", "Black is winning"},
    [20] = {"+-", "+-", "White is crushing"},
    [21] = {"-+", "-+", "Black is crushing"},
    [22] = {"⊙", NULL, "White is in zugzwang"},
    [23] = {"⊙", NULL, "Black is in zugzwang"},
    [32] = {"↑↑", NULL, "White leads in development"},
    [33] = {"↑↑", NULL, "Black leads in development"},
    [36] = {"↑", NULL, "White has the initiative"},
    [37] = {"↑", NULL, "Black has the initiative"},
    [40] = {"→", NULL, "White has the attack"},
    [41] = {"→", NULL, "Black has the attack"},
    [44] = {"=/∞", NULL, "White has compensation"},
    [45] = {"=/∞", NULL, "Black has compensation"},
    [132] = {"⇆", NULL, "White has counterplay"},
    [133] = {"⇆", NULL, "Black has counterplay"},
    [138] = {"⊕", NULL, "White is in time trouble"},
    [139] = {"⊕", NULL, "Black is in time trouble"},
    [140] = {"Δ", NULL, "With the idea"},
    [146] = {"N", "N", "Novelty"},
};

static void write_signs(buffer *out, const fpl_pgn_game *game, fpl_pgn_node node, bool has_unicode) {
    uint8_t nags[UINT8_MAX];
    size_t count = fpl_pgn_node_nags(game, node, nags, COUNT_OF(nags));
    for (size_t i = 0; i < count; i++) {
        const char *symbol = has_unicode ? signs[nags[i]].symbol : signs[nags[i]].ascii;
        if (symbol)
            buffer_printf(out, "%s%s", i == 0 && nags[i] <= LAST_GLUED_SIGN ? "" : " ", symbol);
        else
            buffer_printf(out, " $%d", nags[i]);
    }
}

void write_sign_meanings(buffer *out, const fpl_pgn_game *game, fpl_pgn_node node) {
    uint8_t nags[UINT8_MAX];
    size_t count = fpl_pgn_node_nags(game, node, nags, COUNT_OF(nags));
    for (size_t i = 0; i < count; i++)
        if (signs[nags[i]].meaning) buffer_printf(out, "%s\n", signs[nags[i]].meaning);
}

/* Moves */

static bool write_numbered(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, bool numbers_black, bool has_unicode) {
    const fpl_position *before = NULL;
    if (fpl_pgn_node_position(game, fpl_pgn_node_parent(game, node), &before, NULL) != FPL_OK) return false;
    bool is_white = fpl_position_turn(before) == FPL_WHITE;
    if (is_white || numbers_black)
        buffer_printf(out, "%" PRIu32 "%s ", fpl_position_move_number(before), is_white ? "." : "...");
    buffer_add(out, san_of(before, fpl_pgn_node_move(game, node)).text);
    write_signs(out, game, node, has_unicode);
    return true;
}

bool write_move(buffer *out, fpl_pgn_game *game, fpl_pgn_node node, bool has_unicode) {
    return write_numbered(out, game, node, true, has_unicode);
}

/* An open variation. */
typedef struct branch {
    fpl_pgn_node replaced, first;
} branch;

typedef struct typesetter {
    page *out;
    fpl_pgn_game *game;
    bool has_unicode;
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

static bool set_move(typesetter *self, fpl_pgn_node node) {
    set_comment(self, node, FPL_PGN_BEFORE);
    buffer_clear(&self->text);
    if (!write_numbered(&self->text, self->game, node, self->needs_number, self->has_unicode)) return false;
    add_word(self->out, self->text.data, self->depth == 0 ? FACE_STRONG : FACE_PLAIN, node);
    self->needs_number = false;
    set_comment(self, node, FPL_PGN_AFTER);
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
    add_word(self->out, "(", FACE_FAINT, FPL_PGN_NO_NODE);
    glue_next(self->out);
    return first;
}

/* The node printed after this one: its first alternative, its child, or what follows the variations that end here. */
static fpl_pgn_node next_in_print(typesetter *self, fpl_pgn_node node) {
    bool opens_variation = self->depth > 0 && self->branches[self->depth - 1].first == node;
    fpl_pgn_node other = opens_variation ? FPL_PGN_NO_NODE : fpl_pgn_node_sibling(self->game, node);
    while (other == FPL_PGN_NO_NODE) {
        fpl_pgn_node child = fpl_pgn_node_child(self->game, node);
        if (child != FPL_PGN_NO_NODE || self->depth == 0) return child;
        glue_next(self->out);
        add_word(self->out, ")", FACE_FAINT, FPL_PGN_NO_NODE);
        self->depth--;
        node = self->branches[self->depth].replaced;
        other = fpl_pgn_node_sibling(self->game, self->branches[self->depth].first);
        if (fpl_pgn_node_child(self->game, node) != FPL_PGN_NO_NODE || self->depth == 0) break_line(self);
    }
    return open_variation(self, node, other);
}

bool set_score(page *out, fpl_pgn_game *game, bool has_unicode) {
    typesetter self = {.out = out, .game = game, .has_unicode = has_unicode, .needs_number = true};
    set_comment(&self, FPL_PGN_ROOT, FPL_PGN_AFTER);
    break_line(&self);
    fpl_pgn_node node = fpl_pgn_node_child(game, FPL_PGN_ROOT);
    while (node != FPL_PGN_NO_NODE && set_move(&self, node)) node = next_in_print(&self, node);
    buffer_free(&self.text);
    free(self.branches);
    return node == FPL_PGN_NO_NODE;
}

/* Tags */

static const char *known_tag(const fpl_pgn_game *game, const char *name) {
    const char *value = fpl_pgn_game_tag(game, name);
    return value && value[strspn(value, "?.- ")] != '\0' ? value : NULL;
}

static void add_part(buffer *out, size_t start, const char *label, const char *value) {
    if (value) buffer_printf(out, "%s%s%s", out->length > start ? ", " : "", label, value);
}

void write_occasion(buffer *out, const fpl_pgn_game *game) {
    size_t start = out->length;
    const char *variant = known_tag(game, "Variant");
    const char *site = known_tag(game, "Site");
    add_part(out, start, "", variant && strcmp(variant, "Standard") != 0 ? variant : NULL);
    add_part(out, start, "", known_tag(game, "Event"));
    add_part(out, start, "", site && !strstr(site, "://") ? site : NULL);
    add_part(out, start, "round ", known_tag(game, "Round"));
    add_part(out, start, "", known_tag(game, "Date"));
    while (out->length > start + 3 && strcmp(out->data + out->length - 3, ".??") == 0)
        out->data[out->length -= 3] = '\0';
}

void write_player(buffer *out, const fpl_pgn_game *game, fpl_colour colour) {
    const char *title = known_tag(game, colour == FPL_WHITE ? "WhiteTitle" : "BlackTitle");
    const char *name = known_tag(game, fpl_colour_name(colour));
    const char *rating = known_tag(game, colour == FPL_WHITE ? "WhiteElo" : "BlackElo");
    if (title) buffer_printf(out, "%s ", title);
    buffer_add(out, name ? name : fpl_colour_name(colour));
    if (rating && strcmp(rating, "0") != 0) buffer_printf(out, " (%s)", rating);
}

/* With no file of names, the game's own tags will do. */
void write_opening(buffer *out, opening_book *book, const fpl_pgn_game *game, const fpl_position *position) {
    opening tagged = {known_tag(game, "ECO"), known_tag(game, "Opening")};
    const opening *named = has_openings(book) ? last_opening(book, position) : &tagged;
    if (named && named->eco && *named->eco) buffer_printf(out, "%s%s", named->eco, named->name ? " " : "");
    if (named && named->name) buffer_add(out, named->name);
}
