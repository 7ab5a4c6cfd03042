/* PGN. JavaScript holds the trees: a game is handed over whole when read, and built again to be written. */
#include "exchange.h"

static const fpl_position *position_at(fpl_pgn_game *game, fpl_pgn_node node) {
    const fpl_position *position = NULL;
    check(fpl_pgn_node_position(game, node, &position, &failure));
    return position;
}

/* Parents come before their children, and main moves before variations. */
static fpl_pgn_node next_node(const fpl_pgn_game *game, fpl_pgn_node node) {
    fpl_pgn_node next = fpl_pgn_node_child(game, node);
    for (; !next && node; node = fpl_pgn_node_parent(game, node)) next = fpl_pgn_node_sibling(game, node);
    return next;
}

/* Most nodes have no notes, and get null. */
static void put_notes(const char *key, const fpl_pgn_game *game, fpl_pgn_node node) {
    uint8_t nags[UINT8_MAX];
    size_t count = fpl_pgn_node_nags(game, node, nags, sizeof nags);
    const char *after = fpl_pgn_node_comment(game, node, FPL_PGN_AFTER);
    const char *before = fpl_pgn_node_comment(game, node, FPL_PGN_BEFORE);
    if (count == 0 && !*after && !*before) {
        put_null(key);
        return;
    }
    open_record(key);
    put_text("comment", after);
    put_text("startingComment", before);
    open_list("nags");
    for (size_t i = 0; i < count; i++) put_number(NULL, nags[i]);
    close_value();
    close_value();
}

static void put_game(const char *key, fpl_pgn_game *game) {
    open_record(key);
    put_variant("variant", fpl_position_variant(position_at(game, FPL_PGN_ROOT)));
    PUT_WRITTEN("fen", fpl_position_write_fen, position_at(game, FPL_PGN_ROOT), FPL_FEN_ALWAYS_EN_PASSANT);
    put_name("result", fpl_pgn_game_result(game));
    put_notes("notes", game, FPL_PGN_ROOT);
    open_list("tags");
    const char *name = NULL;
    const char *value = NULL;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++) {
        open_list(NULL);
        put_text(NULL, name);
        put_text(NULL, value);
        close_value();
    }
    close_value();
    /* Four values for each: its depth, move, SAN and notes. */
    open_list("nodes");
    for (fpl_pgn_node node = FPL_PGN_ROOT; (node = next_node(game, node)) != FPL_PGN_NO_NODE;) {
        const fpl_position *before = position_at(game, fpl_pgn_node_parent(game, node));
        put_number(NULL, (double)fpl_position_plies(before) + 1);
        put_number(NULL, fpl_pgn_node_move(game, node));
        PUT_WRITTEN(NULL, fpl_move_write_san, before, fpl_pgn_node_move(game, node));
        put_notes(NULL, game, node);
    }
    close_value();
    close_value();
}

/* Reading */

EXPORT fpl_query *query_new(const fpl_variant *variant) {
    fpl_query *query = NULL;
    check(fpl_query_new(&query, &(fpl_query_options){.size = sizeof(fpl_query_options), .variant = variant}, &failure));
    return query;
}

EXPORT void query_add(fpl_query *query, const char *name, size_t name_length, const char *value, size_t length) {
    check(fpl_query_add(query, terminated(name, name_length), terminated(value, length), &failure));
}

EXPORT void query_add_position(fpl_query *query, const fpl_position *position) {
    check(fpl_query_add_position(query, position, 0, &failure));
}

typedef struct batch {
    const fpl_query *query;
    size_t offset;
    bool has_run_out;
} batch;

static fpl_status read_batch(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    (void)error;
    batch *self = context;
    *length = read_input((double)self->offset, out, capacity);
    self->offset += *length;
    self->has_run_out = *length == 0;
    return FPL_OK;
}

static bool wants_moves(void *context, const fpl_pgn_game *game) {
    return fpl_query_may_match(((const batch *)context)->query, game);
}

/* A faulty game is always given, as nobody can tell whether it would have matched. One whose tag is ambiguous fails,
 * with a warning. */
static bool is_wanted(const fpl_query *query, fpl_pgn_game *game, fpl_status status) {
    if (status != FPL_OK || !query) return status != FPL_END;
    fpl_pgn_node found = FPL_PGN_NO_NODE;
    status = fpl_query_match(query, game, &found, &failure);
    if (status == FPL_ERROR_AMBIGUOUS)
        put_fault(NULL, &failure, true);
    else
        check(status);
    return found != FPL_PGN_NO_NODE;
}

/* Answers with a record for each game of the input, and one for its end. Unless the input is the last of its text, a
 * game for which the reader has looked past it may be cut short, and counts as the end. */
EXPORT void read_games(bool is_last, const fpl_catalog *catalog, const fpl_variant *variant, const fpl_query *query,
                       bool strict, bool iccs, const char *piece_letters, size_t letters_length) {
    batch input = {.query = query};
    fpl_pgn_reader_options options = {.size = sizeof options,
                                      .diagnostics = fault_lister(),
                                      .catalog = catalog ? catalog : built_in_catalog(),
                                      .variant = variant,
                                      .piece_letters = piece_letters ? terminated(piece_letters, letters_length) : NULL,
                                      .wants_moves = query ? wants_moves : NULL,
                                      .context = &input,
                                      .flags = (strict ? FPL_PGN_STRICT : 0) | (iccs ? FPL_PGN_READ_ICCS : 0)};
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    check(fpl_pgn_reader_new(&reader, read_batch, &input, &options, &failure));
    open_list(NULL);
    for (bool is_end = false; !is_end;) {
        open_record(NULL);
        open_list("faults");
        fpl_status status = fpl_pgn_reader_next(reader, &game, &failure);
        if (status == FPL_ERROR_MEMORY) check(status);
        is_end = status == FPL_END || (input.has_run_out && !is_last);
        bool is_given = !is_end && is_wanted(query, game, status);
        close_value();
        fpl_pgn_place place = fpl_pgn_reader_place(reader);
        put_number("offset", (double)place.start);
        put_number("line", (double)place.line);
        put_number("column", (double)place.column);
        put_flag("isWindows1252", fpl_pgn_reader_assumed_windows_1252(reader));
        if (is_given) put_game("game", game);
        close_value();
    }
    close_value();
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
}

/* Making and writing */

EXPORT fpl_pgn_game *tree_new(const fpl_position *line) {
    fpl_pgn_game *game = NULL;
    check(fpl_pgn_game_new(&game, line, &failure));
    return game;
}

EXPORT fpl_pgn_game *tree_from_game(const fpl_game *played) {
    fpl_pgn_game *game = NULL;
    check(fpl_pgn_game_from_game(&game, played, &failure));
    return game;
}

EXPORT void tree_contents(fpl_pgn_game *game) {
    put_game(NULL, game);
}

/* The tag goes last, even if the game has it already. */
EXPORT void tree_add_tag(fpl_pgn_game *game, const char *name, size_t name_length, const char *value, size_t length) {
    check(fpl_pgn_game_set_tag(game, terminated(name, name_length), NULL, &failure));
    check(fpl_pgn_game_set_tag(game, name, terminated(value, length), &failure));
}

/* Node 0 stands for the root. */
EXPORT fpl_pgn_node tree_add_move(fpl_pgn_game *game, fpl_pgn_node parent, fpl_move move) {
    fpl_pgn_node child = FPL_PGN_NO_NODE;
    check(fpl_pgn_node_add_move(game, parent ? parent : FPL_PGN_ROOT, move, &child, &failure));
    return child;
}

EXPORT fpl_move tree_add_null_move(fpl_pgn_game *game) {
    tree_add_move(game, fpl_pgn_game_end(game), FPL_PASS);
    return FPL_PASS;
}

EXPORT void tree_set_notes(fpl_pgn_game *game, fpl_pgn_node node, const char *after, size_t after_length,
                           const char *before, size_t before_length, const uint8_t *nags, size_t count) {
    if (!node) node = FPL_PGN_ROOT;
    check(fpl_pgn_node_set_comment(game, node, FPL_PGN_AFTER, terminated(after, after_length), &failure));
    if (before_length > 0)
        check(fpl_pgn_node_set_comment(game, node, FPL_PGN_BEFORE, terminated(before, before_length), &failure));
    check(fpl_pgn_node_set_nags(game, node, nags, count, &failure));
}

/* The notation is an fpl_notation, or one past the last for KIF. */
EXPORT void tree_write(const fpl_pgn_game *game, bool comments, bool variations, bool nags, bool clocks,
                       uint8_t notation) {
    static const fpl_pgn_write_flags notations[] = {[FPL_NOTATION_LONG_ALGEBRAIC] = FPL_PGN_LONG_ALGEBRAIC,
                                                    [FPL_NOTATION_USI] = FPL_PGN_USI,
                                                    [FPL_NOTATION_WXF] = FPL_PGN_WXF,
                                                    [FPL_NOTATION_CHINESE] = FPL_PGN_CHINESE,
                                                    [FPL_NOTATION_ICCS] = FPL_PGN_ICCS,
                                                    [FPL_NOTATION_UCI] = FPL_PGN_UCI};
    bool is_kif = notation > FPL_NOTATION_UCI;
    fpl_pgn_write_flags flags = (comments ? 0 : FPL_PGN_NO_COMMENTS) | (variations ? 0 : FPL_PGN_NO_VARIATIONS) |
                                (nags ? 0 : FPL_PGN_NO_NAGS) | (clocks ? 0 : FPL_PGN_NO_CLOCKS) |
                                (is_kif ? 0 : notations[notation]);
    size_t length = 0;
    do
        check((is_kif ? fpl_pgn_game_write_kif : fpl_pgn_game_write)(game, flags, room.data, room.size, &length,
                                                                     &failure));
    while (widen(&room, length + 1, 1));
    put_slice(NULL, room.data, length);
}

/* Commands in a comment, which the root of a spare game holds meanwhile */

static fpl_pgn_game *game_with(const char *comment, size_t length) {
    static fpl_pgn_game *spare;
    if (!spare) {
        fpl_position *start = NULL;
        check(fpl_position_new(&start, fpl_variant_standard(), NULL, &failure));
        spare = tree_new(start);
        fpl_position_free(start);
    }
    check(fpl_pgn_node_set_comment(spare, FPL_PGN_ROOT, FPL_PGN_AFTER, terminated(comment, length), &failure));
    return spare;
}

EXPORT void comment_command(const char *comment, size_t length, const char *name, size_t name_length) {
    const fpl_pgn_game *game = game_with(comment, length);
    PUT_WRITTEN(NULL, fpl_pgn_node_command, game, FPL_PGN_ROOT, terminated(name, name_length));
}

EXPORT void comment_clock(const char *comment, size_t length) {
    put_time(NULL, fpl_pgn_node_clock(game_with(comment, length), FPL_PGN_ROOT));
}

EXPORT void comment_with_command(const char *comment, size_t length, const char *name, size_t name_length,
                                 const char *value, size_t value_length) {
    fpl_pgn_game *game = game_with(comment, length);
    check(fpl_pgn_node_set_command(game, FPL_PGN_ROOT, terminated(name, name_length),
                                   value ? terminated(value, value_length) : NULL, &failure));
    put_text(NULL, fpl_pgn_node_comment(game, FPL_PGN_ROOT, FPL_PGN_AFTER));
}

EXPORT void comment_with_clock(const char *comment, size_t length, double time) {
    fpl_pgn_game *game = game_with(comment, length);
    check(fpl_pgn_node_set_clock(game, FPL_PGN_ROOT, (fpl_time)time, &failure));
    put_text(NULL, fpl_pgn_node_comment(game, FPL_PGN_ROOT, FPL_PGN_AFTER));
}
