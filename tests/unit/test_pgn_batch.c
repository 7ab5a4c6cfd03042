/* Reading in batches gives the games, places and messages of reading one by one. */
#include "support/pgn_testing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void log_fault(void *log, const fpl_error *fault, bool is_warning) {
    char line[400];
    snprintf(line, sizeof line, "%d %" PRIu64 ":%" PRIu64 " %s\n", is_warning, fault->line, fault->column,
             fault->message);
    add_text(log, line);
}

static void log_game(story *log, const fpl_pgn_reader *reader, fpl_pgn_game *game, const fpl_move *moves,
                     size_t count) {
    fpl_pgn_place place = fpl_pgn_reader_place(reader);
    char line[200];
    snprintf(line, sizeof line, "\n%" PRIu64 "-%" PRIu64 " %" PRIu64 ":%" PRIu64 " %s %d\n", place.start, place.end,
             place.line, place.column, fpl_pgn_game_result(game), fpl_pgn_reader_assumed_windows_1252(reader));
    add_text(log, line);
    size_t length = 0;
    const char *text = fpl_pgn_reader_text(reader, &length);
    add_bytes(log, text, length);
    const char *name = NULL;
    const char *value = NULL;
    for (size_t i = 0; fpl_pgn_game_tag_at(game, i, &name, &value); i++) {
        add_text(log, name);
        add_text(log, value);
    }
    const fpl_position *start = NULL;
    assert_ok(fpl_pgn_node_position(game, FPL_PGN_ROOT, &start, NULL));
    if (count > 0) add_text(log, fen_of(start).text); /* a game that breaks in its tags has none */
    add_bytes(log, (const char *)moves, count * sizeof *moves);
}

static void log_tree(story *log, const fpl_pgn_reader *reader, fpl_pgn_game *game) {
    static fpl_move moves[4096];
    size_t count = 0;
    for (fpl_pgn_node node = FPL_PGN_ROOT; (node = fpl_pgn_node_child(game, node));)
        moves[count++] = fpl_pgn_node_move(game, node);
    log_game(log, reader, game, moves, count);
}

typedef struct reading {
    story log;
    size_t games, batches;
} reading;

/* One call in `every` asks for a batch; with 0, none does. */
static reading read_all(drip source, fpl_backend backend, size_t every) {
    reading seen = {0};
    fpl_pgn_reader_options options = {
        .size = sizeof options, .diagnostics = {log_fault, &seen.log}, .backend = backend};
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    assert_ok(fpl_pgn_reader_new(&reader, read_drip, &source, &options, NULL));
    for (fpl_status status = FPL_OK; status != FPL_END; seen.batches++) {
        const fpl_pgn_batch *batch = &(fpl_pgn_batch){0};
        bool is_batch = every > 0 && seen.batches % every == 0;
        status = is_batch ? fpl_pgn_reader_next_batch(reader, &batch, NULL) : fpl_pgn_reader_next(reader, &game, NULL);
        if (status != FPL_OK) add_text(&seen.log, fpl_status_name(status));
        if (!is_batch && status != FPL_END && status != FPL_ERROR_IO) log_tree(&seen.log, reader, game);
        fpl_pgn_game *header = NULL;
        for (size_t i = 0; i < batch->count; i++, seen.games++) {
            assert_ok(fpl_pgn_reader_batch_game(reader, i, &header, NULL));
            assert_int_equal(fpl_pgn_game_end(header), FPL_PGN_ROOT);
            log_game(&seen.log, reader, header, batch->moves + batch->starts[i],
                     batch->starts[i + 1] - batch->starts[i]);
        }
        assert_int_equal(fpl_pgn_reader_batch_game(reader, batch->count, &header, NULL), FPL_ERROR_ARGUMENT);
    }
    log_fault(&seen.log, &(fpl_error){.line = fpl_pgn_reader_place(reader).line}, false);
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
    return seen;
}

static void assert_same_log(const story *one, const story *other) {
    size_t same = 0;
    while (same < one->length && same < other->length && one->data[same] == other->data[same]) same++;
    if (same == one->length && same == other->length) return;
    size_t start = same > 200 ? same - 200 : 0;
    fail_msg("after\n%.200s\nthe logs go on\n%.200s\nand\n%.200s", one->data + start, one->data + same,
             other->data + same);
}

/* Returns the fewest games for each batch, of the back ends that have lanes; or SIZE_MAX. */
static size_t assert_same_reading(const story *text, size_t step) {
    drip source = {text->data, text->length, step, step % 2};
    reading expected = read_all(source, FPL_BACKEND_AUTO, 0);
    size_t least = SIZE_MAX;
    for (fpl_backend backend = FPL_BACKEND_POPCNT; backend <= FPL_BACKEND_AVX512; backend++) {
        if (!fpl_backend_is_available(backend)) backend = FPL_BACKEND_GRID;
        reading seen = read_all(source, backend, 1 + (step % 3 == 0));
        assert_same_log(&expected.log, &seen.log);
        bool has_lanes = backend == FPL_BACKEND_BMI2 || backend == FPL_BACKEND_AVX512;
        if (has_lanes && seen.games / seen.batches < least) least = seen.games / seen.batches;
        free(seen.log.data);
    }
    free(expected.log.data);
    return least;
}

#define PICK(seed, ...) pick(seed, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

static const char *pick(uint64_t *seed, const char *const *choices, size_t count) {
    return choices[random_below(seed, count)];
}

/* Castling, en passant and checks come more often than by chance. */
static fpl_move lively_move(const fpl_position *position, uint64_t *seed) {
    fpl_move move = random_move(position, seed);
    for (int tries = 0; tries < 6 && fpl_move_kind_of(move) == FPL_MOVE_NORMAL; tries++)
        move = random_move(position, seed);
    return move;
}

/* A move that the piece could make on an empty board, which is often legal, or nearly so. */
static void add_likely_move(story *text, const fpl_position *position, uint64_t *seed) {
    fpl_square squares[64];
    fpl_square from =
        squares[random_below(seed, fpl_position_occupied(position, fpl_position_turn(position), squares, 64))];
    fpl_piece piece = fpl_position_piece_at(position, from);
    fpl_square to = from;
    for (int i = 0; i < 99 && !fpl_variant_reach(fpl_variant_standard(), piece, from, to); i++)
        to = (fpl_square)random_below(seed, 64);
    bool is_pawn = fpl_piece_type_of(piece) == FPL_PAWN;
    bool takes = is_pawn ? (from - to) % 8 != 0 : fpl_position_piece_at(position, to) != FPL_NO_PIECE;
    if (!is_pawn) add_bytes(text, &(char){(char)('A' - 1 + fpl_piece_type_of(piece))}, 1);
    if (is_pawn ? takes : random_below(seed, 4) == 0) add_bytes(text, fpl_square_name(from).text, 1);
    add_text(text, takes ? "x" : "");
    add_text(text, fpl_square_name(to).text);
    if (is_pawn && (to < 8 || to > 55)) add_text(text, PICK(seed, "=Q", "=N", "=K", "=P", ""));
}

/* With `ends_in_guess`, its last move may be anything, and its result too. */
static void add_random_game(story *text, uint64_t *seed, bool ends_in_guess) {
    const char *line_end = PICK(seed, "\n", "\r\n");
    const char *comment = PICK(seed, "", "", " { [%clk 0:01:02] }", " {1-0 é\n[%eval 0.5] (e4)}");
    const char *after_number = PICK(seed, ".", ". ");
    fpl_position *position = position_of(START_FEN);
    story moves = {0};
    for (size_t left = 1 + random_below(seed, 140); left > 0 && !fpl_position_outcome(position).termination; left--) {
        char word[FPL_MOVE_TEXT_SIZE];
        snprintf(word, sizeof word, "%u%s", (unsigned)fpl_position_move_number(position), after_number);
        add_text(&moves, fpl_position_turn(position) == FPL_WHITE ? word : *comment ? "7... " : "");
        fpl_move move = lively_move(position, seed);
        fpl_move_write_san(position, move, word, sizeof word);
        add_text(&moves, word);
        if (random_below(seed, 30) == 0) add_text(&moves, PICK(seed, "!", "?", "?!", "??"));
        add_text(&moves, comment);
        add_text(&moves, random_below(seed, 9) == 0 ? line_end : " ");
        assert_ok(fpl_position_play(position, move, NULL));
    }
    const char *result = fpl_outcome_result(fpl_position_outcome(position));
    if (*result == '*' || ends_in_guess) result = PICK(seed, "1-0", "0-1", "1/2-1/2", "*");
    if (ends_in_guess && random_below(seed, 4) == 0)
        add_text(&moves, PICK(seed, "O-O", "O-O-O"));
    else if (ends_in_guess)
        add_likely_move(&moves, position, seed);
    if (ends_in_guess) add_text(&moves, PICK(seed, " ", " ", " ", " ", "+ ", "# "));
    const char *const lines[] = {
        "[Event \"x\"]", line_end,     PICK(seed, "[White \"Müller\"]", "[Variant \"Standard\"]"),
        line_end,        "[Result \"", result,
        "\"]",           line_end,     line_end,
        moves.data,      result,       line_end,
        line_end};
    for (size_t i = 0; i < COUNT_OF(lines); i++) add_text(text, lines[i]);
    free(moves.data);
    fpl_position_free(position);
}

TEST(sound_games_come_many_at_a_time) {
    uint64_t seed = 1;
    story text = {0};
    for (size_t i = 0; i < 600; i++) add_random_game(&text, &seed, false);
    assert_true(assert_same_reading(&text, 1 << 20) >= 20);
    assert_same_reading(&text, 999);
    free(text.data);
}

TEST(a_doubtful_move_gets_the_same_answer) {
    for (uint64_t round = 0, seed = 2; round < 2; round++) {
        story text = {0};
        for (size_t i = 0; i < 1000; i++) add_random_game(&text, &seed, true);
        assert_same_reading(&text, 1 << 20);
        free(text.data);
    }
}

/* A few bytes give way to others, most often at either end of a game. */
static void add_damaged_game(story *text, uint64_t *seed) {
    story game = {0};
    add_random_game(&game, seed, false);
    size_t near = random_below(seed, game.length < 60 ? game.length : 60);
    size_t places[] = {near, game.length - 1 - near / 4, random_below(seed, game.length)};
    size_t at = places[random_below(seed, COUNT_OF(places))];
    add_bytes(text, game.data, at);
    add_text(text, PICK(seed, "", "", " ", "\n", "\r", "\t", "\n\n", "\n \n1. e4 ", "{", "}", "{}", "{ *\n\n", "(", ")",
                        ";", "%", "\n[Event \"y\"]\n", "[FEN \"8/8/8/8/8/8/8/K6k w\"]\n", "[SetUp \"1\"]\n",
                        "[Red \"a\"]\n[Black \"b\"]\n", "[Result \"0-1\"]\n", "\"", "\\", "]", ".", "0.5.", "0", "1",
                        "1-0", "0-1 ", "*", "x", "+", "#", "=Q", "!", "!!!", "$1 ", "N", "a", "-", "\xE9",
                        "\xEF\xBB\xBF", "\xC2\xA0"));
    at += random_below(seed, 3);
    if (at < game.length) add_bytes(text, game.data + at, game.length - at);
    free(game.data);
}

TEST(damaged_text_gets_the_same_answer) {
    for (uint64_t round = 0, seed = 3; round < 2; round++) {
        story text = {0};
        for (size_t i = 0; i < 1000; i++) add_damaged_game(&text, &seed);
        assert_same_reading(&text, 5000 + (size_t)round);
        free(text.data);
    }
}

TEST(endings_get_the_same_warnings) {
    static const char *const games[][3] = {
        {"", "Nf3 Nf6 Ng1 Ng8 ", ""},
        {"e4 e5 ", "Ke2 Ke7 Ke1 Ke8 ", "d4 "},
        {"e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O ", "Kh1 Kh8 Kg1 Kg8 ", ""},
        {"f3 e5 g4 Qh4", "", " "},
        {"f3 e5 g4 Qh4# ", "a3 ", ""},
        {"e4 f5 Qh5# ", "g6 ", ""},
        {"e4 e6 e5 Ke7 d3 Ke8 Ke2 Qh4 Ke3 Qg4 Nf3 d5 ", "exd6 ", ""},
        {"e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6 ", "", ""},
    };
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    story text = {0};
    for (size_t i = 0; i < COUNT_OF(games) * COUNT_OF(results) * 6; i++) {
        const char *const *parts = games[i / 24];
        char tags[64];
        snprintf(tags, sizeof tags, "[Event \"x\"]\n[Result \"%s\"]\n\n", results[i % 4]);
        add_text(&text, tags);
        add_text(&text, parts[0]);
        add_repeated(&text, parts[1], i / 4 % 6);
        add_text(&text, parts[2]);
        add_text(&text, results[i % 4]);
        add_text(&text, "\n\n");
    }
    assert_same_reading(&text, 1 << 20);
    free(text.data);
}

/* Knights wander until 75 moves have passed, and past the most plies of a plain game. */
TEST(long_games) {
    uint64_t seed = 4;
    story text = {0};
    for (size_t plies = 140; plies < 1200; plies += plies < 160 ? 1 : 130) {
        fpl_position *position = position_of(START_FEN);
        add_text(&text, "[Event \"x\"]\n[Result \"1-0\"]\n\n");
        while (fpl_position_plies(position) < plies) {
            char san[FPL_MOVE_TEXT_SIZE];
            fpl_move move = random_move(position, &seed);
            fpl_move_write_san(position, move, san, sizeof san);
            if (*san != 'N' || strpbrk(san, "x+#")) continue;
            add_text(&text, san);
            add_text(&text, " ");
            assert_ok(fpl_position_play(position, move, NULL));
        }
        add_text(&text, "1-0\n\n");
        fpl_position_free(position);
    }
    assert_same_reading(&text, 1 << 20);
    free(text.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_games_come_many_at_a_time),
        cmocka_unit_test(a_doubtful_move_gets_the_same_answer),
        cmocka_unit_test(damaged_text_gets_the_same_answer),
        cmocka_unit_test(endings_get_the_same_warnings),
        cmocka_unit_test(long_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
