/* Input: a PGN, KIF or CSA file. Its length chooses the reader's flags, the size of the pieces and the notation. */
#include "support/fuzz.h"

#include <inttypes.h>
#include <strings.h>

enum { MOST_GAMES = 8 };

typedef struct pieces {
    span rest;
    size_t step;
} pieces;

static fpl_status read_piece(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    (void)error;
    pieces *source = context;
    *length = source->step < capacity ? source->step : capacity;
    if (*length > source->rest.length) *length = source->rest.length;
    memcpy(out, source->rest.text, *length);
    source->rest = (span){source->rest.text + *length, source->rest.length - *length};
    return FPL_OK;
}

static void add_pgn(buffer *out, const fpl_pgn_game *game, fpl_pgn_write_flags flags) {
    size_t length = 0;
    fpl_error error;
    for (size_t room = 2048;; room = length) {
        REQUIRE_OK(fpl_pgn_game_write(game, flags, buffer_reserve(out, room), room + 1, &length, &error), &error);
        if (length <= room) break;
    }
    out->length += length;
}

/* The node and its later siblings, with all that follows them. */
static void check_same_tree(const fpl_pgn_game *one, fpl_pgn_node node, const fpl_pgn_game *other, fpl_pgn_node twin) {
    for (; node && twin; node = fpl_pgn_node_sibling(one, node), twin = fpl_pgn_node_sibling(other, twin)) {
        REQUIRE(fpl_pgn_node_move(one, node) == fpl_pgn_node_move(other, twin));
        for (fpl_pgn_comment_side side = FPL_PGN_AFTER; side <= FPL_PGN_BEFORE; side++)
            REQUIRE_SAME(fpl_pgn_node_comment(one, node, side), fpl_pgn_node_comment(other, twin, side));
        uint8_t nags[2][256];
        size_t count = fpl_pgn_node_nags(one, node, nags[0], sizeof nags[0]);
        REQUIRE(fpl_pgn_node_nags(other, twin, nags[1], sizeof nags[1]) == count);
        REQUIRE(memcmp(nags[0], nags[1], count) == 0);
        REQUIRE(fpl_pgn_node_clock(one, node) == fpl_pgn_node_clock(other, twin));
        check_same_tree(one, fpl_pgn_node_child(one, node), other, fpl_pgn_node_child(other, twin));
    }
    REQUIRE(!node && !twin);
}

static void check_round_trip(const fpl_pgn_game *game, fpl_pgn_write_flags flags) {
    buffer text = {0};
    add_pgn(&text, game, flags);
    fpl_pgn_reader_options options = {.size = sizeof options, .catalog = shared_catalog()};
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *again = NULL;
    fpl_error error;
    REQUIRE_OK(fpl_pgn_reader_from_memory(&reader, text.data, text.length, &options, &error), &error);
    if (fpl_pgn_reader_next(reader, &again, &error) != FPL_OK)
        fail_at(__FILE__, __LINE__, "%s\nis refused: %s", text.data, error.message);
    check_same_tree(game, FPL_PGN_ROOT, again, FPL_PGN_ROOT);
    REQUIRE_SAME(fpl_pgn_game_result(game), fpl_pgn_game_result(again));
    const char *name = NULL, *value = NULL;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++) {
        const char *kept = fpl_pgn_game_tag(again, name);
        if (!kept && strcmp(name, "Format") == 0) continue; /* it named the notation that was read */
        REQUIRE(kept != NULL);
        bool may_be_mended =
            strcmp(name, "Result") == 0 || strcasecmp(name, "SetUp") == 0 || strcasecmp(name, "Variant") == 0;
        if (!may_be_mended) REQUIRE_SAME(value, kept);
    }
    REQUIRE(fpl_pgn_reader_next(reader, &again, &error) == FPL_END);
    fpl_pgn_game_free(again);
    fpl_pgn_reader_free(reader);
    buffer_free(&text);
}

static void note_fault(void *log, const fpl_error *fault, bool is_warning) {
    check_printable(fault->message);
    buffer_printf(log, "%" PRIu64 ":%" PRIu64 " at %" PRIu64 ": %s: %s\n", fault->line, fault->column, fault->offset,
                  is_warning ? "warning" : "error", fault->message);
}

static void note_place(const fpl_pgn_reader *reader, fpl_status status, size_t size, buffer *log) {
    fpl_pgn_place place = fpl_pgn_reader_place(reader);
    REQUIRE(place.start <= place.end && place.end <= size);
    buffer_printf(log, "%s from %" PRIu64 " to %" PRIu64 ", at %" PRIu64 ":%" PRIu64 "\n", fpl_status_name(status),
                  place.start, place.end, place.line, place.column);
}

/* Reads a game, and adds its place and its faults to the log. */
static fpl_status read_game(fpl_pgn_reader *reader, fpl_pgn_game **game, size_t size, buffer *log) {
    fpl_error error;
    fpl_status status = fpl_pgn_reader_next(reader, game, &error);
    if (status != FPL_OK && status != FPL_END) check_refusal(status, &error, size);
    note_place(reader, status, size, log);
    return status;
}

static void check_same_tags(const fpl_pgn_game *one, const fpl_pgn_game *other) {
    const char *names[2], *values[2];
    size_t i = 0;
    for (; fpl_pgn_game_tag_at(one, i, &names[0], &values[0]); i++) {
        REQUIRE(fpl_pgn_game_tag_at(other, i, &names[1], &values[1]));
        REQUIRE_SAME(names[0], names[1]);
        REQUIRE_SAME(values[0], values[1]);
    }
    REQUIRE(!fpl_pgn_game_tag_at(other, i, &names[1], &values[1]));
}

/* Batches have the tags, main lines, places and faults of the games that are read one by one. */
static void check_batches(span text, fpl_pgn_reader_options options) {
    buffer logs[2] = {{0}, {0}};
    fpl_pgn_reader *readers[2] = {NULL, NULL};
    fpl_pgn_game *tree = NULL, *header = NULL;
    options.backend =
        text.length % 2 && fpl_backend_is_available(FPL_BACKEND_BMI2) ? FPL_BACKEND_BMI2 : FPL_BACKEND_AUTO;
    for (size_t i = 0; i < 2; i++) {
        options.diagnostics.context = &logs[i];
        REQUIRE(fpl_pgn_reader_from_memory(&readers[i], text.text, text.length, &options, NULL) == FPL_OK);
    }
    const fpl_pgn_batch *batch = NULL;
    for (fpl_status status; status = fpl_pgn_reader_next_batch(readers[0], &batch, NULL), batch->count > 0;) {
        for (size_t i = 0; i < batch->count; i++) {
            REQUIRE(fpl_pgn_reader_batch_game(readers[0], i, &header, NULL) == FPL_OK);
            note_place(readers[0], status, text.length, &logs[0]);
            read_game(readers[1], &tree, text.length, &logs[1]);
            REQUIRE_SAME(logs[0].data, logs[1].data);
            REQUIRE_SAME(fpl_pgn_game_result(header), fpl_pgn_game_result(tree));
            check_same_tags(header, tree);
            fpl_pgn_node node = FPL_PGN_ROOT;
            for (size_t at = batch->starts[i]; at < batch->starts[i + 1]; at++)
                REQUIRE(batch->moves[at] == fpl_pgn_node_move(tree, node = fpl_pgn_node_child(tree, node)));
            REQUIRE(node == fpl_pgn_game_end(tree));
        }
    }
    fpl_status last = fpl_pgn_reader_next(readers[1], &tree, NULL);
    REQUIRE(last == FPL_END || last == FPL_ERROR_IO);
    fpl_pgn_game_free(tree);
    for (size_t i = 0; i < 2; i++) {
        fpl_pgn_reader_free(readers[i]);
        buffer_free(&logs[i]);
    }
}

/* One reader has the whole text and the fastest path; the other gets it in pieces, and takes a slower one. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const fpl_pgn_read_flags flags[] = {0, 0, 0, FPL_PGN_STRICT, FPL_PGN_SKIP_COMMENTS};
    buffer logs[2] = {{0}, {0}};
    fpl_pgn_reader *readers[2] = {NULL, NULL};
    fpl_pgn_game *games[2] = {NULL, NULL};
    fpl_error error;
    fpl_pgn_reader_options options = {.size = sizeof options,
                                      .diagnostics = {note_fault, &logs[0]},
                                      .catalog = shared_catalog(),
                                      .flags = flags[size % COUNT_OF(flags)]};
    check_batches((span){(const char *)data, size}, options);
    REQUIRE_OK(fpl_pgn_reader_from_memory(&readers[0], (const char *)data, size, &options, &error), &error);
    pieces source = {{(const char *)data, size}, 1 + size % 61};
    options.diagnostics.context = &logs[1];
    options.backend = size % 7 == 0 ? FPL_BACKEND_GRID : FPL_BACKEND_PORTABLE;
    REQUIRE_OK(fpl_pgn_reader_new(&readers[1], read_piece, &source, &options, &error), &error);

    for (size_t count = 0; count < MOST_GAMES; count++) {
        fpl_status status = read_game(readers[0], &games[0], size, &logs[0]);
        read_game(readers[1], &games[1], size, &logs[1]);
        REQUIRE_SAME(logs[0].data, logs[1].data);
        if (status == FPL_END || status == FPL_ERROR_IO) break;
        check_same_tree(games[0], FPL_PGN_ROOT, games[1], FPL_PGN_ROOT);
        if (status == FPL_OK) check_round_trip(games[0], size % 3 == 0 ? FPL_PGN_LONG_ALGEBRAIC : 0);
    }
    for (size_t i = 0; i < 2; i++) {
        fpl_pgn_game_free(games[i]);
        fpl_pgn_reader_free(readers[i]);
        buffer_free(&logs[i]);
    }
    return 0;
}
