/* A game in the standard's export format. */
#include "pgn/replay.h"
#include "pgn/turns.h"
#include "pgn/xiangqi_tags.h"

#include <fairply/notation.h>

enum { LINE_WIDTH = 79, UNBROKEN_COMMENT_BYTES = 40, SHORT_BYTES = POOL_SLACK };

typedef struct pgn_writer {
    text_writer text;
    size_t column;
    const fpl_pgn_game *game;
    replay walk;
    fpl_pgn_write_flags flags;
    fpl_notation notation;
    bool is_chess_san, has_xiangqi_tags;
    bool needs_number;    /* something stands between the next move and the one before */
    bool follows_bracket; /* a comment here is read as coming before the next move */
    bool opens_variation; /* the next token brings the opening bracket */
    bool follows_comma;   /* the next part of a turn needs no space */
} pgn_writer;

static inline void put(pgn_writer *self, const char *bytes, size_t length) {
    text_writer *text = &self->text;
    if (LIKELY(text->length + length < text->capacity)) {
        memcpy(text->data + text->length, bytes, length);
        text->length += length;
    } else {
        write_bytes(text, bytes, length);
    }
    self->column += length;
}

/* Copies SHORT_BYTES whatever the length, which costs less than finding out how many to copy. */
static inline void put_short(pgn_writer *self, const char *bytes, size_t length) {
    text_writer *text = &self->text;
    if (UNLIKELY(length > SHORT_BYTES || text->length + SHORT_BYTES >= text->capacity)) {
        put(self, bytes, length);
        return;
    }
    char *out = text->data + text->length;
    text->length += length;
    self->column += length;
    memcpy(out, bytes, SHORT_BYTES);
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

static void write_value(pgn_writer *self, const char *value) {
    for (;;) {
        size_t plain = (size_t)(find_either_or_control(value, '"', '\\') - value);
        put_short(self, value, plain);
        value += plain;
        if (LIKELY(*value == '\0')) return;
        if (*value == '"' || *value == '\\') put(self, "\\", 1);
        put(self, value++, 1);
    }
}

/* Only a value from the game's pool has the slack that `write_value` reads. */
static void write_tag(pgn_writer *self, const char *name, const char *value, bool is_from_pool) {
    if (UNLIKELY(self->has_xiangqi_tags)) name = fpli_xiangqi_tag_name(self->game, name);
    put(self, "[", 1);
    put(self, name, strlen(name));
    put(self, " \"", 2);
    if (is_from_pool)
        write_value(self, value);
    else
        put(self, value, strlen(value));
    put(self, "\"]\n", 3);
}

/* The search starts at `likely`, since most games have these tags first and in order. */
static size_t roster_index(const char *name, size_t likely) {
    if (likely < ROSTER_SIZE && strcmp(name, fpli_pgn_roster[likely][0]) == 0) return likely;
    size_t index = 0;
    while (index < ROSTER_SIZE && strcmp(name, fpli_pgn_roster[index][0]) != 0) index++;
    return index;
}

/* The index of a tag whose name has any letter case, or past the last. */
static size_t find_tag(const fpl_pgn_game *game, const char *lowercase) {
    size_t index = 0;
    while (index < game->tag_count && !is_named(slice_of(text_of(game, game->tags[index].name)), lowercase)) index++;
    return index;
}

static bool has_fen(const fpl_pgn_game *game) {
    size_t index = find_tag(game, "fen");
    return index < game->tag_count && says_something(text_of(game, game->tags[index].value));
}

/* A FEN tag needs [SetUp "1"], and a variant the name that other programs know it by. */
static void write_other_tag(pgn_writer *self, const pgn_tag *tag) {
    const fpl_pgn_game *game = self->game;
    const char *name = text_of(game, tag->name);
    const char *own = text_of(game, tag->value);
    const char *value = own;
    char first = (char)(*name | 0x20);
    if (UNLIKELY(first == 'f' || first == 'g') && fpli_xiangqi_tag_is_replaced(game, name, self->notation)) return;
    if (first == 'v' && is_named(slice_of(name), "variant")) value = fpli_pgn_variant_tag(own);
    if (first == 's' && is_named(slice_of(name), "setup") && has_fen(game)) value = "1";
    if (first == 'f' && is_named(slice_of(name), "fen") && says_something(own) &&
        find_tag(game, "setup") == game->tag_count)
        write_tag(self, "SetUp", "1", false);
    write_tag(self, name, value, value == own);
}

/* A Result tag that holds no result, such as the "+/-" of a forfeit, is kept. */
static void write_tags(pgn_writer *self, pgn_result result) {
    enum { RESULT_INDEX = ROSTER_SIZE - 1 };
    const fpl_pgn_game *game = self->game;
    const pgn_tag *roster[ROSTER_SIZE] = {0};
    bool is_in_roster[FPL_PGN_MAX_TAGS];
    for (size_t i = 0, found = 0; i < game->tag_count; i++) {
        size_t index = found < ROSTER_SIZE ? roster_index(text_of(game, game->tags[i].name), i) : ROSTER_SIZE;
        is_in_roster[i] = index < ROSTER_SIZE;
        if (is_in_roster[i]) roster[index] = &game->tags[i];
        found += is_in_roster[i];
    }
    if (result != RESULT_UNKNOWN) roster[RESULT_INDEX] = NULL;
    const char *format = fpli_xiangqi_format_name(self->notation);
    self->has_xiangqi_tags = format != NULL;
    if (format) write_tag(self, "Game", XIANGQI_GAME_TAG, false);
    for (size_t i = 0; i < ROSTER_SIZE; i++) {
        const char *otherwise = i == RESULT_INDEX ? fpli_pgn_result_text(result) : fpli_pgn_roster[i][1];
        write_tag(self, fpli_pgn_roster[i][0], roster[i] ? text_of(game, roster[i]->value) : otherwise, roster[i]);
    }
    for (size_t i = 0; i < game->tag_count; i++)
        if (!is_in_roster[i]) write_other_tag(self, &game->tags[i]);
    if (format) write_tag(self, "Format", format, false);
    end_line(self);
}

/* Comments */

/* The length of the command that starts here, if it is short enough to keep on one line. */
static size_t command_length(const char *text) {
    if (text[0] != '[' || text[1] != '%') return 0;
    size_t length = 0;
    while (length < LINE_WIDTH - 2 && text[length] && text[length] != ']' && text[length] != '\n') length++;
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
static inline const char *comment_to_write(const pgn_writer *self, text_id comment) {
    if (comment == 0 || (self->flags & FPL_PGN_NO_COMMENTS)) return NULL;
    if (!(self->flags & FPL_PGN_NO_CLOCKS)) return text_of(self->game, comment);
    bool ends_paragraph = false;
    const char *text = skip_unwritten(text_of(self->game, comment), true, &ends_paragraph);
    return *text ? text : NULL;
}

static void write_comment(pgn_writer *self, const char *text) {
    bool drops_clocks = self->flags & FPL_PGN_NO_CLOCKS;
    size_t length = (size_t)(find_either_or_control(text, '}', '}') - text);
    self->needs_number = true;
    if (text[length] || length > UNBROKEN_COMMENT_BYTES || drops_clocks) {
        write_comment_words(self, text, drops_clocks);
        return;
    }
    separate(self, length + 4);
    put(self, "{ ", 2);
    put_short(self, text, length);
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

/* `out` has room for SHORT_BYTES. */
ALWAYS_INLINE size_t spell_move_number(char *out, uint32_t number, bool is_white) {
    size_t digits = 1 + (number > 9);
    if (LIKELY(number < 100)) {
        out[0] = (char)('0' + number / 10);
        out[digits - 1] = (char)('0' + number % 10);
    } else {
        for (uint32_t rest = number / 100; rest; rest /= 10) digits++;
        for (size_t i = digits; i-- > 0; number /= 10) out[i] = (char)('0' + number % 10);
    }
    memset(out + digits, '.', 4);
    return digits + (is_white ? 1 : 3);
}

static void write_move_number(pgn_writer *self, bool is_white) {
    char token[SHORT_BYTES];
    put_token(self, token, spell_move_number(token, fpl_position_move_number(self->walk.position), is_white));
}

static size_t replay_in(fpl_notation notation, replay *walk, fpl_move move, char out[FPL_MOVE_TEXT_SIZE]) {
    size_t length = fpl_move_write(walk->position, move, notation, out, FPL_MOVE_TEXT_SIZE);
    return replay_forward(walk, move) ? length : 0;
}

/* The position goes from before the move to after it. 0 if memory ran out. */
ALWAYS_INLINE size_t replay_move(pgn_writer *self, fpl_move move, char token[FPL_MOVE_TEXT_SIZE]) {
    return self->notation != FPL_NOTATION_SAN ? replay_in(self->notation, &self->walk, move, token)
                                              : fpli_replay_san(&self->walk, move, token);
}

ALWAYS_INLINE void start_turn(pgn_writer *self, text_id comment) {
    bool is_white = self->walk.position->board.top->turn == FPL_WHITE;
    const char *before = comment_to_write(self, comment);
    if (UNLIKELY(before) && self->follows_bracket) write_comment(self, before);
    if (is_white || self->needs_number || before) write_move_number(self, is_white);
    if (UNLIKELY(before) && !self->follows_bracket) write_comment(self, before);
}

/* For a variant whose turns have one part. False if memory ran out. */
ALWAYS_INLINE bool write_move(pgn_writer *self, const pgn_node *node) {
    start_turn(self, node->comments[FPL_PGN_BEFORE]);
    char token[FPL_MOVE_TEXT_SIZE];
    size_t length = replay_move(self, node->move, token);
    put_token(self, token, length);
    self->needs_number = self->follows_bracket = false;
    if (node->nags | node->comments[FPL_PGN_AFTER]) write_annotations(self, node);
    return length > 0;
}

/* The end of the text, where there is known to be room. A token is written in its place, after a gap of one byte. */
typedef struct line_end {
    char *at;
    size_t column;
} line_end;

ALWAYS_INLINE void close_gap(line_end *end, size_t length) {
    size_t stays = end->column + length < LINE_WIDTH;
    *end->at = (char)('\n' + stays * (' ' - '\n'));
    end->column = stays * (end->column + 1) + length;
    end->at += length + 1;
}

/* The fast path for chess: writes moves for as long as each has no variation, and no note but a short comment. Returns
 * the first that it left, which is at the latest the last of its line. */
static NOINLINE fpl_pgn_node write_plain_moves(pgn_writer *self, fpl_pgn_node id) {
    enum { COMMENT_ROOM = 3 * SHORT_BYTES, MOVE_ROOM = SHORT_BYTES + FPL_MOVE_TEXT_SIZE + COMMENT_ROOM + 8 };
    text_writer *text = &self->text;
    if (self->column == 0 || self->opens_variation || text->length + MOVE_ROOM >= text->capacity) return id;
    const pgn_node *nodes = self->game->nodes;
    const char *pool = self->game->text.data;
    const char *last_start = text->data + text->capacity - MOVE_ROOM;
    line_end end = {text->data + text->length, self->column};
    replay walk = self->walk;
    uint32_t number = fpl_position_move_number(walk.position);
    chess_cursor at = cursor_on(&walk.position->board);
    const ply *last_ply = walk.position->board.last;
    fpl_pgn_node first = id;
    bool needs_number = self->needs_number;
    text_id kept_comments = self->flags & FPL_PGN_NO_COMMENTS ? 0 : UINT32_MAX;
    for (const pgn_node *node; node = &nodes[id], node->child && end.at < last_start; id = node->child) {
        if (UNLIKELY(at.top >= last_ply)) break;
        bool is_white = at.top->turn == FPL_WHITE;
        text_id comment = node->comments[FPL_PGN_AFTER] & kept_comments;
        const char *words = pool + comment;
        size_t size = comment ? (size_t)(find_either_or_control(words, '}', '}') - words) : 0;
        if (UNLIKELY(node->sibling | node->nags | node->comments[FPL_PGN_BEFORE])) break;
        if (comment && (words[size] || size > UNBROKEN_COMMENT_BYTES || (self->flags & FPL_PGN_NO_CLOCKS))) break;
        if (is_white || needs_number) close_gap(&end, spell_move_number(end.at + 1, number, is_white));
        close_gap(&end, replay_chess_san(&walk, &at, node->move, node->unrivalled, end.at + 1));
        number += !is_white;
        if (!(needs_number = comment != 0)) continue;
        memcpy(end.at + 1, "{ ", 2);
        for (size_t i = 0; i < size; i += SHORT_BYTES) memcpy(end.at + 3 + i, words + i, SHORT_BYTES);
        memcpy(end.at + 3 + size, " }", 2);
        close_gap(&end, size + 4);
    }
    text->length = (size_t)(end.at - text->data);
    self->column = end.column;
    walk.position->board.top = at.top;
    self->walk = walk;
    if (id != first) self->follows_bracket = false;
    self->needs_number = needs_number;
    return id;
}

static bool put_part(pgn_writer *self, fpl_move move, bool has_comma) {
    char token[FPL_MOVE_TEXT_SIZE + 1];
    size_t length = replay_move(self, move, token);
    if (length == 0) return false;
    if (has_comma) token[length++] = ',';
    if (!self->follows_comma || self->column + length >= LINE_WIDTH) separate(self, length);
    put(self, token, length);
    self->needs_number = self->follows_bracket = false;
    self->follows_comma = has_comma;
    return true;
}

/* A comment before a comma is the last part's, and one after it the next part's. */
static void write_comment_before_part(pgn_writer *self, const pgn_node *node) {
    const char *before = comment_to_write(self, node->comments[FPL_PGN_BEFORE]);
    if (before) write_comment(self, before);
    if (before) self->follows_comma = false;
}

/* Writes the whole turn that passes through `node`, the first of its parts that has not been written before. The
 * earlier parts are those that the position has just taken back. Returns the last part, or 0 if memory ran out. */
static NOINLINE fpl_pgn_node write_parts(pgn_writer *self, fpl_pgn_node node) {
    const pgn_node *nodes = self->game->nodes;
    const board *on = &self->walk.position->board;
    bool is_first = self->walk.depth + 1 == nodes[node].depth;
    start_turn(self, is_first ? nodes[node].comments[FPL_PGN_BEFORE] : 0);
    while (self->walk.depth + 1 < nodes[node].depth)
        if (!put_part(self, ply_after(on, on->top, 1)->move, true)) return FPL_PGN_NO_NODE;
    if (!is_first) write_comment_before_part(self, &nodes[node]);
    for (fpl_pgn_node last = last_part(nodes, node); node != last;) {
        bool is_annotated = (nodes[node].nags && !(self->flags & FPL_PGN_NO_NAGS)) ||
                            comment_to_write(self, nodes[node].comments[FPL_PGN_AFTER]);
        if (!put_part(self, nodes[node].move, !is_annotated)) return FPL_PGN_NO_NODE;
        if (is_annotated) {
            write_annotations(self, &nodes[node]);
            put_token(self, ",", 1);
        }
        node = nodes[node].child;
        write_comment_before_part(self, &nodes[node]);
    }
    if (!put_part(self, nodes[node].move, false)) return FPL_PGN_NO_NODE;
    write_annotations(self, &nodes[node]);
    return node;
}

static void go_back_to(pgn_writer *self, fpl_pgn_node node) {
    while (self->walk.depth > self->game->nodes[node].depth) replay_back(&self->walk);
}

/* Closes the variation that ends with `node`, and returns its first turn, before which the position then stands. */
static fpl_pgn_node close_variation(pgn_writer *self, fpl_pgn_node node) {
    const pgn_node *nodes = self->game->nodes;
    while (!starts_variation(nodes, node)) node = before_turn(nodes, node);
    go_back_to(self, before_turn(nodes, node));
    if (self->column >= LINE_WIDTH) end_line(self);
    put(self, ")", 1);
    self->needs_number = self->follows_bracket = true;
    return node;
}

/* Plays again a turn that starts no variation. False if memory ran out. */
static bool replay_turn(pgn_writer *self, fpl_pgn_node last) {
    const pgn_node *nodes = self->game->nodes;
    for (fpl_pgn_node node = before_turn(nodes, last); node != last; node = nodes[node].child)
        if (!replay_forward(&self->walk, nodes[nodes[node].child].move)) return false;
    return true;
}

/* `has_parts` is a constant at each call, so that chess pays nothing for long turns. */
ALWAYS_INLINE fpl_status write_moves(pgn_writer *self, bool has_parts) {
    const pgn_node *nodes = self->game->nodes;
    bool has_variations = !(self->flags & FPL_PGN_NO_VARIATIONS);
    for (fpl_pgn_node node = nodes[FPL_PGN_ROOT].child; node;) {
        if (!has_parts && self->is_chess_san) node = write_plain_moves(self, node);
        if (has_parts ? !(node = write_parts(self, node)) : !write_move(self, &nodes[node])) return FPL_ERROR_MEMORY;
        fpl_pgn_node variation = has_parts ? next_branch(nodes, node) : nodes[node].sibling;
        if (variation && (!has_variations || starts_variation(nodes, node))) variation = FPL_PGN_NO_NODE;
        if (LIKELY(!variation && nodes[node].child)) {
            node = nodes[node].child;
            continue;
        }
        go_back_to(self, before_turn(nodes, node));
        while (!variation && !nodes[node].child && node != self->game->end) {
            node = close_variation(self, node);
            variation = next_branch(nodes, node);
            node = last_part(nodes, nodes[before_turn(nodes, node)].child);
        }
        if (variation)
            self->opens_variation = self->needs_number = self->follows_bracket = true;
        else if (!replay_turn(self, node))
            return FPL_ERROR_MEMORY;
        node = variation ? variation : nodes[node].child;
    }
    return FPL_OK;
}

static fpl_notation notation_asked(const fpl_variant *variant, fpl_pgn_write_flags flags) {
    static const fpl_pgn_write_flags flag_of[] = {[FPL_NOTATION_LONG_ALGEBRAIC] = FPL_PGN_LONG_ALGEBRAIC,
                                                  [FPL_NOTATION_USI] = FPL_PGN_USI,
                                                  [FPL_NOTATION_WXF] = FPL_PGN_WXF,
                                                  [FPL_NOTATION_CHINESE] = FPL_PGN_CHINESE,
                                                  [FPL_NOTATION_ICCS] = FPL_PGN_ICCS,
                                                  [FPL_NOTATION_UCI] = FPL_PGN_UCI};
    fpl_notation notation = FPL_NOTATION_UCI;
    while (notation != FPL_NOTATION_SAN &&
           !((flags & flag_of[notation]) && fpl_variant_has_notation(variant, notation)))
        notation--;
    return notation;
}

fpl_status fpl_pgn_game_write(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                              size_t *length, fpl_error *error) {
    pgn_writer self = {.text = writer_on(out, capacity), .game = game, .flags = flags, .needs_number = true};
    self.notation = notation_asked(game->position->board.variant, flags);
    const board *on = &game->position->board;
    self.is_chess_san = self.notation == FPL_NOTATION_SAN && is_orthodox(on->variant) && on->ops->sets(on);
    if (fpli_replay_start(&self.walk, game->position, error) != FPL_OK) return FPL_ERROR_MEMORY;
    pgn_result result = fpli_pgn_result(game);
    write_tags(&self, result);
    write_annotations(&self, &game->nodes[FPL_PGN_ROOT]);
    fpl_status status =
        turns_have_parts(game->position->board.variant) ? write_moves(&self, true) : write_moves(&self, false);
    fpl_position_free(self.walk.position);
    if (status != FPL_OK) return FAIL_MEMORY(error);
    put_token(&self, fpli_pgn_result_text(result), strlen(fpli_pgn_result_text(result)));
    put(&self, "\n\n", 2);
    *length = finish_text(&self.text);
    return FPL_OK;
}
