/* A game in the standard's export format. */
#include "pgn/tree.h"

#include <fairply/notation.h>

enum { LINE_WIDTH = 79, UNBROKEN_COMMENT_BYTES = 40 };

typedef struct pgn_writer {
    text_writer text;
    size_t column;
    const fpl_pgn_game *game;
    fpl_position *position;
    fpl_pgn_write_flags flags;
    bool needs_number;    /* something stands between the next move and the one before */
    bool follows_bracket; /* a comment here is read as coming before the next move */
    bool opens_variation; /* the next token brings the opening bracket */
} pgn_writer;

static void put(pgn_writer *self, const char *bytes, size_t length) {
    text_writer *text = &self->text;
    if (LIKELY(text->length + length < text->capacity)) {
        memcpy(text->data + text->length, bytes, length);
        text->length += length;
    } else {
        write_bytes(text, bytes, length);
    }
    self->column += length;
}

static void end_line(pgn_writer *self) {
    write_char(&self->text, '\n');
    self->column = 0;
}

/* Leaves a space or starts a line, whichever makes room for `length` bytes. */
static inline void separate(pgn_writer *self, size_t length) {
    if (self->column + length + self->opens_variation >= LINE_WIDTH && self->column > 0) {
        end_line(self);
    } else if (self->column > 0) {
        write_char(&self->text, ' ');
        self->column++;
    }
    if (UNLIKELY(self->opens_variation)) put(self, "(", 1);
    self->opens_variation = false;
}

static void put_token(pgn_writer *self, const char *token, size_t length) {
    separate(self, length);
    put(self, token, length);
}

/* Tags */

static void write_tag(pgn_writer *self, const char *name, const char *value) {
    write_char(&self->text, '[');
    put(self, name, strlen(name));
    put(self, " \"", 2);
    for (;;) {
        size_t plain = strcspn(value, "\"\\");
        put(self, value, plain);
        if (value[plain] == '\0') break;
        put(self, (char[]){'\\', value[plain]}, 2);
        value += plain + 1;
    }
    put(self, "\"]\n", 3);
}

static size_t roster_index(const char *name) {
    size_t index = 0;
    while (index < ROSTER_SIZE && (*name != *fpli_pgn_roster[index][0] || strcmp(name, fpli_pgn_roster[index][0]) != 0))
        index++;
    return index;
}

/* A Result tag that holds no result, such as the "+/-" of a forfeit, is kept. */
static const char *result_tag(const char *given, pgn_result result) {
    return result == RESULT_UNKNOWN && given ? given : fpli_pgn_result_text(result);
}

static void write_tags(pgn_writer *self, pgn_result result) {
    const fpl_pgn_game *game = self->game;
    const char *values[ROSTER_SIZE + 1] = {0};
    bool is_in_roster[FPL_PGN_MAX_TAGS];
    for (size_t i = 0; i < game->tag_count; i++) {
        size_t index = roster_index(text_of(game, game->tags[i].name));
        values[index] = text_of(game, game->tags[i].value);
        is_in_roster[i] = index < ROSTER_SIZE;
    }
    values[ROSTER_SIZE - 1] = result_tag(values[ROSTER_SIZE - 1], result);
    for (size_t i = 0; i < ROSTER_SIZE; i++)
        write_tag(self, fpli_pgn_roster[i][0], values[i] ? values[i] : fpli_pgn_roster[i][1]);
    for (size_t i = 0; i < game->tag_count; i++)
        if (!is_in_roster[i]) write_tag(self, text_of(game, game->tags[i].name), text_of(game, game->tags[i].value));
    end_line(self);
}

/* Comments */

/* The length of the command that starts here, if it is short enough to keep on one line. */
static size_t command_length(const char *text) {
    if (text[0] != '[' || text[1] != '%') return 0;
    size_t length = 0;
    while (length < LINE_WIDTH - 2 && text[length] && !is_one_of(text[length], "]\n")) length++;
    return text[length] == ']' ? length + 1 : 0;
}

static size_t clock_length(const char *text) {
    return starts_with(text, "[%clk ") || starts_with(text, "[%emt ") ? command_length(text) : 0;
}

/* A word, with those after it that may not start a line: readers take such a line for a tag or an escape. */
static size_t unbreakable_length(const char *text, bool drops_clocks) {
    size_t length = 0;
    while (text[length] && text[length] != '\n' && !(drops_clocks && clock_length(text + length))) {
        const char *next = text + length + 1;
        bool is_unsafe = *next == '%' || (*next == '[' && next[1] != '%') || starts_with(next, "\xEF\xBB\xBF");
        if (text[length] == ' ' && !is_unsafe) break;
        size_t command = command_length(text + length);
        length += command > 0 ? command : 1;
    }
    return length;
}

static const char *skip_unwritten(const char *text, bool drops_clocks, bool *ends_paragraph) {
    for (*ends_paragraph = false;;) {
        size_t skipped = *text == ' ' || *text == '\n' ? 1 : drops_clocks ? clock_length(text) : 0;
        if (skipped == 0) return text;
        *ends_paragraph |= *text == '\n';
        text += skipped;
    }
}

/* Braces cannot hold a closing brace, or a line that looks like a tag. Lines that start with a semicolon can. */
static bool needs_semicolons(const char *text) {
    for (; *(text += strcspn(text, "}\n")); text++)
        if (*text == '}' || is_one_of(text[1], "[%\xEF")) return true;
    return false;
}

static void write_comment_words(pgn_writer *self, const char *text, bool drops_clocks) {
    bool uses_semicolons = needs_semicolons(text);
    bool ends_paragraph = false;
    separate(self, 2 + unbreakable_length(text, drops_clocks));
    put(self, uses_semicolons ? ";" : "{", 1);
    for (bool is_first = true; *text; is_first = false) {
        size_t length = unbreakable_length(text, drops_clocks);
        if (ends_paragraph) put(self, "\n;", uses_semicolons ? 2 : 1);
        if (ends_paragraph || (!is_first && self->column + length >= LINE_WIDTH)) end_line(self);
        if (uses_semicolons && self->column == 0) put(self, ";", 1);
        if (self->column > 0) put(self, " ", 1);
        put(self, text, length);
        text = skip_unwritten(text + length, drops_clocks, &ends_paragraph);
    }
    if (uses_semicolons)
        end_line(self);
    else
        put_token(self, "}", 1);
}

/* NULL if nothing of it is to be written. */
static const char *comment_to_write(const pgn_writer *self, text_id comment) {
    if (comment == 0 || (self->flags & FPL_PGN_NO_COMMENTS)) return NULL;
    bool ends_paragraph = false;
    const char *text = skip_unwritten(text_of(self->game, comment), self->flags & FPL_PGN_NO_CLOCKS, &ends_paragraph);
    return *text ? text : NULL;
}

static void write_comment(pgn_writer *self, const char *text) {
    bool drops_clocks = self->flags & FPL_PGN_NO_CLOCKS;
    size_t length = strcspn(text, "}\n");
    self->needs_number = true;
    if (text[length] || length > UNBROKEN_COMMENT_BYTES || drops_clocks) {
        write_comment_words(self, text, drops_clocks);
        return;
    }
    separate(self, length + 4);
    put(self, "{ ", 2);
    put(self, text, length);
    put(self, " }", 2);
}

/* Moves */

static void write_annotations(pgn_writer *self, const pgn_node *node) {
    const char *nags = self->flags & FPL_PGN_NO_NAGS ? "" : self->game->nags.data + node->nags;
    for (; *nags; nags++) {
        char token[8];
        text_writer writer = writer_on(token, sizeof token);
        write_char(&writer, '$');
        fpli_write_number(&writer, (uint8_t)*nags);
        put_token(self, token, writer.length);
    }
    const char *comment = comment_to_write(self, node->comments[FPL_PGN_AFTER]);
    if (comment) write_comment(self, comment);
}

static void write_move_number(pgn_writer *self, bool is_white) {
    char token[24];
    text_writer writer = writer_on(token, sizeof token);
    fpli_write_number(&writer, fpl_position_move_number(self->position));
    write_text(&writer, is_white ? "." : "...");
    put_token(self, token, writer.length);
}

/* The position stands before the move. */
static void write_move(pgn_writer *self, const pgn_node *node) {
    bool is_white = self->position->board.top->turn == FPL_WHITE;
    const char *before = comment_to_write(self, node->comments[FPL_PGN_BEFORE]);
    if (before && self->follows_bracket) write_comment(self, before);
    if (is_white || self->needs_number || before) write_move_number(self, is_white);
    if (before && !self->follows_bracket) write_comment(self, before);

    char token[FPL_MOVE_TEXT_SIZE];
    size_t length = self->flags & FPL_PGN_LONG_ALGEBRAIC
                        ? fpl_long_algebraic_write(self->position, node->move, token, sizeof token)
                        : fpl_san_write(self->position, node->move, token, sizeof token);
    put_token(self, token, length);
    self->needs_number = self->follows_bracket = false;
    if (node->nags | node->comments[FPL_PGN_AFTER]) write_annotations(self, node);
}

static bool starts_variation(const pgn_node *nodes, fpl_pgn_node node) {
    return nodes[nodes[node].parent].child != node;
}

/* Closes the variation that ends with `node`, and returns its first node, before which the position then stands. */
static fpl_pgn_node close_variation(pgn_writer *self, fpl_pgn_node node) {
    const pgn_node *nodes = self->game->nodes;
    for (; !starts_variation(nodes, node); node = nodes[node].parent) fpl_position_undo(self->position);
    if (self->column >= LINE_WIDTH) end_line(self);
    put(self, ")", 1);
    self->needs_number = self->follows_bracket = true;
    return node;
}

static fpl_status write_moves(pgn_writer *self) {
    const pgn_node *nodes = self->game->nodes;
    bool has_variations = !(self->flags & FPL_PGN_NO_VARIATIONS);
    for (fpl_pgn_node node = nodes[FPL_PGN_ROOT].child; node;) {
        write_move(self, &nodes[node]);
        fpl_pgn_node variation = nodes[node].sibling;
        if (variation && (!has_variations || starts_variation(nodes, node))) variation = FPL_PGN_NO_NODE;
        while (!variation && !nodes[node].child && node != self->game->end) {
            node = close_variation(self, node);
            variation = nodes[node].sibling;
            node = nodes[nodes[node].parent].child;
        }
        if (variation)
            self->opens_variation = self->needs_number = self->follows_bracket = true;
        else if (fpl_position_play_unchecked(self->position, nodes[node].move) != FPL_OK)
            return FPL_ERROR_MEMORY;
        node = variation ? variation : nodes[node].child;
    }
    return FPL_OK;
}

fpl_status fpl_pgn_game_write(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                              size_t *length, fpl_error *error) {
    pgn_writer self = {.text = writer_on(out, capacity), .game = game, .flags = flags, .needs_number = true};
    if (fpl_position_clone(&self.position, game->position, error) != FPL_OK) return FPL_ERROR_MEMORY;
    self.position->board.top = self.position->board.first;
    pgn_result result = fpli_pgn_result(game);
    write_tags(&self, result);
    write_annotations(&self, &game->nodes[FPL_PGN_ROOT]);
    fpl_status status = write_moves(&self);
    fpl_position_free(self.position);
    if (status != FPL_OK) return FAIL_MEMORY(error);
    put_token(&self, fpli_pgn_result_text(result), strlen(fpli_pgn_result_text(result)));
    put(&self, "\n\n", 2);
    *length = finish_text(&self.text);
    return FPL_OK;
}
