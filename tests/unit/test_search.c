#include "support/testing.h"

#include <fairply/search.h>

#include <stdlib.h>

enum { SMALL_TABLE = 1 << 18 };

static fpl_search *new_search(fpl_search_options options) {
    options.size = sizeof options;
    options.table_bytes = SMALL_TABLE;
    fpl_search *search = NULL;
    assert_ok(fpl_search_new(&search, &options, NULL));
    return search;
}

static void assert_lines_are_legal(const fpl_position *position, const fpl_search_result *result) {
    assert_int_equal(result->move, result->line_count > 0 ? result->lines[0].moves[0] : FPL_NO_MOVE);
    assert_int_equal(result->line_count == 0, fpl_position_count_moves(position) == 0);
    for (const fpl_search_line *line = result->lines; line < result->lines + result->line_count; line++) {
        fpl_position *walker = NULL;
        assert_ok(fpl_position_clone(&walker, position, NULL));
        for (size_t i = 0; i < line->length; i++) assert_ok(fpl_position_play(walker, line->moves[i], NULL));
        fpl_position_free(walker);
    }
}

static const fpl_search_result *finish(fpl_search *search, const fpl_position *position) {
    const fpl_search_result *result = NULL;
    assert_ok(fpl_search_run(search, &result, NULL));
    assert_lines_are_legal(position, result);
    return result;
}

static const fpl_search_result *run(fpl_search *search, const fpl_position *position, fpl_search_limits limits) {
    assert_ok(fpl_search_prepare(search, position, &limits, NULL));
    return finish(search, position);
}

/* `best` may be NULL. The line's moves are not to be read. */
static fpl_search_line best_line(const char *fen, const char *moves, uint32_t depth, const char *best) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of(fen);
    play_all(position, moves);
    fpl_search_line line = run(search, position, LIMITS(.depth = depth))->lines[0];
    if (best) assert_int_equal(line.moves[0], move_of(position, best));
    fpl_position_free(position);
    fpl_search_free(search);
    return line;
}

TEST(counts_the_moves_to_mate_for_both_sides) {
    assert_int_equal(best_line("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "", 4, "Ra8").mate, 1);
    const char *smothered = "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -";
    fpl_search_line line = best_line(smothered, "", 10, "Qg8");
    assert_int_equal(line.mate, 2);
    assert_int_equal(line.length, 3);
    assert_int_equal(line.centipawns, FPL_MATE_CENTIPAWNS);
    assert_int_equal(best_line(smothered, "Qg8", 6, "Rxg8").mate, -1);
}

TEST(knows_the_draws) {
    const char *queen_down = "6k1/8/8/q7/8/8/6PP/1R4K1 w - -";
    assert_true(best_line(queen_down, "", 6, NULL).centipawns < -200);
    assert_int_equal(best_line(queen_down, "Rf1 Qa4 Rb1 Qa5 Rf1 Qa4 Rb1 Qa5", 6, "Rf1").centipawns, 0);
    assert_int_equal(best_line("8/8/8/4k3/8/8/8/R3K3 w - - 96 90", "", 8, NULL).centipawns, 0);
    assert_int_equal(best_line("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "", 4, "Ra8").mate, 1);
    assert_int_equal(best_line("8/8/8/4k3/8/8/3r4/2B1K3 w - -", "", 6, NULL).centipawns, 0);
    /* A queen would stalemate. */
    assert_int_equal(best_line("8/k1P5/2K5/8/8/8/8/8 w - -", "", 8, "c8=R").mate, 2);
}

TEST(a_node_limit_is_exact_and_repeats_on_every_instruction_set) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_search_line first = {0};
    for (fpl_backend backend = FPL_BACKEND_PORTABLE; backend <= FPL_BACKEND_AVX512; backend++) {
        if (!fpl_backend_is_available(backend)) continue;
        fpl_position *position = position_in(fpl_variant_standard(), KIWIPETE_FEN, backend);
        fpl_search_clear(search);
        const fpl_search_result *result = run(search, position, LIMITS(.nodes = 30001));
        if (backend == FPL_BACKEND_PORTABLE) first = result->lines[0];
        assert_int_equal(result->nodes, 30001);
        assert_int_equal(result->lines[0].centipawns, first.centipawns);
        assert_int_equal(result->lines[0].length, first.length);
        assert_int_equal(result->lines[0].depth, first.depth);
        fpl_position_free(position);
    }
    fpl_search_free(search);
}

TEST(a_node_limit_is_exact_wherever_it_falls) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_in(fpl_variant_standard(), KIWIPETE_FEN, FPL_BACKEND_PORTABLE);
    for (uint64_t nodes = 3000; nodes < 9000; nodes += 61)
        assert_int_equal(run(search, position, LIMITS(.nodes = nodes))->nodes, nodes);
    fpl_position_free(position);
    fpl_search_free(search);
}

TEST(gives_several_lines_among_the_root_moves) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of("4k3/8/8/1q1r1n2/2P1P3/8/8/6K1 w - -");
    const fpl_search_result *result = run(search, position, LIMITS(.depth = 5, .lines = 500));
    assert_int_equal(result->line_count, fpl_position_count_moves(position));
    assert_int_equal(result->move, move_of(position, "cxb5"));
    for (size_t i = 1; i < result->line_count; i++) {
        assert_true(result->lines[i].centipawns <= result->lines[i - 1].centipawns);
        for (size_t k = 0; k < i; k++) assert_int_not_equal(result->lines[i].moves[0], result->lines[k].moves[0]);
    }
    fpl_move allowed[] = {move_of(position, "Kh2"), move_of(position, "e5")};
    result = run(search, position, LIMITS(.depth = 4, .lines = 3, .root_moves = allowed, .root_move_count = 2));
    assert_int_equal(result->line_count, 2);
    assert_int_equal(result->lines[0].moves[0] ^ result->lines[1].moves[0], allowed[0] ^ allowed[1]);
    fpl_position_free(position);
    fpl_search_free(search);
}

/* A millisecond passes at each look. */
typedef struct fake_clock {
    uint64_t now, hit_at;
    fpl_search *search;
} fake_clock;

static uint64_t tick(void *context) {
    return ++((fake_clock *)context)->now;
}

static void hit_after_a_second(void *context, const fpl_search_result *so_far) {
    fake_clock *time = context;
    if (so_far->lines[0].depth == 2) time->now += 1000;
    if (so_far->lines[0].depth != 7) return;
    time->hit_at = time->now;
    fpl_search_ponder_hit(time->search);
}

TEST(keeps_to_its_time) {
    fake_clock time = {0};
    fpl_search *search = time.search = new_search((fpl_search_options){.milliseconds = tick, .context = &time});
    fpl_position *position = position_of(KIWIPETE_FEN);
    assert_in_range(run(search, position, LIMITS(.move_ms = 40))->milliseconds, 40, 44);
    assert_in_range(run(search, position, LIMITS(.clock_ms = 1000))->milliseconds, 10, 200);
    assert_in_range(run(search, position, LIMITS(.clock_ms = 100, .moves_to_go = 1))->milliseconds, 15, 80);
    assert_in_range(
        run(search, position, LIMITS(.clock_ms = 60, .increment_ms = 9000, .overhead_ms = 30))->milliseconds, 1, 29);
    assert_in_range(run(search, position, LIMITS(.clock_ms = 1, .overhead_ms = 30))->milliseconds, 0, 4);
    run(search, position, LIMITS(.move_ms = 20, .ponder = true, .progress = hit_after_a_second, .context = &time));
    assert_in_range(time.now - time.hit_at, 20, 25);
    fpl_position_free(position);
    fpl_search_free(search);
}

static void stop_at_depth_three(void *search, const fpl_search_result *so_far) {
    if (so_far->lines[0].depth == 3) fpl_search_stop(search);
}

TEST(a_stop_is_neither_lost_nor_left_over) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of(START_FEN);
    assert_ok(fpl_search_prepare(search, position, NULL, NULL));
    fpl_search_stop(search);
    assert_int_equal(finish(search, position)->nodes, 0);
    fpl_search_stop(search);
    assert_int_equal(run(search, position, LIMITS(.depth = 5))->lines[0].depth, 5);
    assert_in_range(run(search, position, LIMITS(.progress = stop_at_depth_three, .context = search))->nodes, 20, 2000);
    fpl_position_free(position);
    fpl_search_free(search);
}

static void run_backwards(void *context, size_t count, void (*job)(void *, size_t), void *argument) {
    *(size_t *)context = count;
    while (count-- > 0) job(argument, count);
}

TEST(ends_with_an_executor_that_has_one_thread) {
    size_t jobs = 0;
    fpl_search *search = new_search((fpl_search_options){.threads = 3, .executor = {run_backwards, &jobs}});
    fpl_position *position = position_of(START_FEN);
    assert_int_equal(run(search, position, LIMITS(.depth = 6))->lines[0].depth, 6);
    assert_int_equal(jobs, 3);
    fpl_position_free(position);
    fpl_search_free(search);
}

TEST(refuses_what_it_cannot_do) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of(START_FEN);
    const fpl_search_result *result = NULL;
    fpl_move illegal = fpl_move_of(FPL_MOVE_NORMAL, square("e2"), square("e5"), FPL_NO_TYPE);
    assert_int_equal(fpl_search_prepare(search, position, &LIMITS(.move_ms = 5), NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_search_prepare(search, position, &LIMITS(.level = FPL_MAX_LEVEL + 1), NULL),
                     FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_search_prepare(search, position, &LIMITS(.root_moves = &illegal, .root_move_count = 1), NULL),
                     FPL_ERROR_ILLEGAL);
    assert_int_equal(fpl_search_run(search, &result, NULL), FPL_ERROR_ARGUMENT);
    fpl_position_free(position);
    fpl_search_free(search);
}

TEST(survives_every_failed_allocation) {
    fpl_position *position = position_of(KIWIPETE_FEN);
    fpl_status status = FPL_ERROR_MEMORY;
    for (size_t call = 1; status != FPL_OK; call++) {
        ledger account = {.fail_at = call};
        fpl_search_options options = {.size = sizeof options, .allocator = allocator_of(&account), .table_bytes = 1};
        fpl_search *search = NULL;
        const fpl_search_result *result = NULL;
        status = fpl_search_new(&search, &options, NULL);
        if (status == FPL_OK) status = fpl_search_prepare(search, position, &LIMITS(.depth = 2), NULL);
        if (status == FPL_OK) status = fpl_search_run(search, &result, NULL);
        assert_int_equal(status, account.calls < call ? FPL_OK : FPL_ERROR_MEMORY);
        assert_true(account.bytes_asked < 4 << 20);
        fpl_search_free(search);
        assert_int_equal(account.live_blocks, 0);
    }
    fpl_position_free(position);
}

TEST(plays_legal_lines_in_odd_positions_at_every_level) {
    fpl_search *search = new_search((fpl_search_options){0});
    uint64_t seed = 11;
    for (uint32_t round = 0; round < 200; round++) {
        fpl_position *position = random_start(&seed);
        run(search, position,
            LIMITS(.nodes = 1 + random_below(&seed, 2000), .lines = round % 3, .level = round % 11, .seed = seed));
        fpl_position_free(position);
    }
    fpl_search_free(search);
}

TEST(the_seed_decides_a_levels_mistakes) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of(START_FEN);
    fpl_move first = run(search, position, LIMITS(.level = 2, .seed = 0))->move;
    size_t others = 0;
    for (uint64_t seed = 1; seed <= 10; seed++)
        others += run(search, position, LIMITS(.level = 2, .seed = seed))->move != first;
    assert_true(others >= 3);
    assert_int_equal(run(search, position, LIMITS(.level = 2, .seed = 0))->move, first);
    fpl_position_free(position);
    fpl_search_free(search);
}

TEST(an_overlooked_only_move_is_no_mate) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of("7k/5K2/8/8/p7/P7/8/8 w - -");
    for (uint64_t seed = 0; seed < 40; seed++) {
        const fpl_search_result *result = run(search, position, LIMITS(.level = 2, .seed = seed));
        assert_in_range(result->lines[0].centipawns + 3000, 0, 6000);
        assert_true(result->nodes < 2000);
    }
    fpl_position_free(position);
    fpl_search_free(search);
}

static void assert_mates_within(const char *fen, size_t moves, uint64_t nodes) {
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of(fen);
    while (fpl_position_outcome(position).termination == FPL_ONGOING && fpl_position_plies(position) < 2 * moves)
        assert_ok(fpl_position_play(position, run(search, position, LIMITS(.nodes = nodes))->move, NULL));
    assert_int_equal(fpl_position_outcome(position).winner, FPL_WHITE);
    fpl_position_free(position);
    fpl_search_free(search);
}

TEST(wins_the_basic_endings) {
    assert_mates_within("8/8/8/4k3/8/8/8/3QK3 w - -", 20, 5000);
    assert_mates_within("8/8/8/4k3/8/8/8/R3K3 w - -", 35, 5000);
    assert_mates_within("8/8/8/4k3/8/8/8/2B1KB2 w - -", 45, 10000);
    assert_mates_within("8/8/8/4k3/8/8/8/1N2KB2 w - -", 50, 30000);
}

/* Tables of three pieces, in which a pawn wins and all else is drawn. */
static bool probe_for_pawn(void *calls, const fpl_position *position, int32_t *result, int32_t *distance) {
    ++*(size_t *)calls;
    *result = 0;
    for (fpl_square at = FPL_A1; at <= FPL_H8; at++) {
        fpl_piece piece = fpl_position_piece_at(position, at);
        if (fpl_piece_type_of(piece) == FPL_PAWN)
            *result = fpl_piece_colour(piece) == fpl_position_turn(position) ? 1 : -1;
    }
    if (distance) *distance = 5;
    return true;
}

TEST(believes_endgame_tables) {
    size_t calls = 0;
    fpl_tablebase tables = {3, probe_for_pawn, &calls};
    fpl_search *search = new_search((fpl_search_options){0});
    fpl_position *position = position_of("7k/8/8/8/8/6n1/7P/K7 w - -");
    const fpl_search_result *result = run(search, position, LIMITS(.depth = 4, .tablebase = &tables));
    assert_int_equal(result->move, move_of(position, "hxg3"));
    assert_in_range(result->lines->centipawns, FPL_TABLEBASE_CENTIPAWNS - 10, FPL_TABLEBASE_CENTIPAWNS);
    assert_true(calls > 0 && result->tablebase_hits == calls);
    assert_int_equal(run(search, position, LIMITS(.depth = 4, .level = 5, .tablebase = &tables))->tablebase_hits, 0);
    fpl_position_free(position);
    /* At the root too, although a queen looks better. */
    position = position_of("8/P7/8/8/8/4k3/8/7K w - -");
    assert_int_equal(fpl_move_from(run(search, position, LIMITS(.depth = 3, .tablebase = &tables))->move), FPL_H1);
    fpl_position_free(position);
    fpl_search_free(search);
}

static int32_t sum_of_terms(const fpl_position *position) {
    fpl_evaluation_term terms[16];
    size_t count = 0;
    assert_ok(fpl_position_evaluate(position, terms, COUNT_OF(terms), &count, NULL));
    assert_in_range(count, 5, COUNT_OF(terms));
    int32_t sum = 0;
    while (count-- > 0) sum += terms[count].centipawns;
    return sum;
}

/* Without castling rights or en passant. */
static fpl_position *copy_of(const fpl_position *position, bool swaps_colours) {
    fpl_placed_piece pieces[64];
    size_t count = 0;
    for (fpl_square at = 0; at < 64; at++) {
        fpl_piece piece = fpl_position_piece_at(position, at);
        if (swaps_colours && piece)
            piece = fpl_piece_of(fpl_opponent(fpl_piece_colour(piece)), fpl_piece_type_of(piece));
        if (piece)
            pieces[count++] = (fpl_placed_piece){piece, (fpl_square)(swaps_colours ? at ^ 56 : at), FPL_NO_SQUARE};
    }
    fpl_position *copy = NULL;
    assert_ok(fpl_position_from_pieces(&copy, pieces, count, (fpl_colour)(fpl_position_turn(position) ^ swaps_colours),
                                       NULL, NULL));
    return copy;
}

/* A search that is stopped before it starts scores its move by the evaluation that it would have used. */
TEST(the_terms_favour_no_colour_and_add_up_to_what_the_search_uses) {
    fpl_search *search = new_search((fpl_search_options){0});
    uint64_t seed = 12;
    for (size_t game = 0; game < 60; game++) {
        fpl_position *position = random_start(&seed);
        for (fpl_move move; fpl_position_plies(position) < 120 && (move = random_move(position, &seed));) {
            fpl_position *same = copy_of(position, false);
            fpl_position *swapped = copy_of(position, true);
            assert_int_equal(sum_of_terms(same), -sum_of_terms(swapped));
            assert_ok(fpl_search_prepare(search, position, NULL, NULL));
            fpl_search_stop(search);
            int32_t for_mover = finish(search, position)->lines[0].centipawns;
            assert_int_equal(fpl_position_turn(position) == FPL_WHITE ? for_mover : -for_mover, sum_of_terms(position));
            fpl_position_free(same);
            fpl_position_free(swapped);
            assert_ok(fpl_position_play(position, move, NULL));
        }
        fpl_position_free(position);
    }
    fpl_search_free(search);
}

TEST(material_that_cannot_win_counts_for_little) {
    const char *const drawn[] = {"7k/8/8/8/8/7P/4B3/6K1 w - -", "4k3/8/8/8/8/8/8/1NN1K3 w - -",
                                 "4k3/8/8/8/8/8/8/2B1K3 w - -"};
    for (size_t i = 0; i < COUNT_OF(drawn); i++) {
        fpl_position *position = position_of(drawn[i]);
        assert_true(abs(sum_of_terms(position)) < 50);
        fpl_position_free(position);
    }
    fpl_position *right_bishop = position_of("7k/8/8/8/8/7P/3B4/6K1 w - -");
    assert_true(sum_of_terms(right_bishop) > 200);
    fpl_position_free(right_bishop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_the_moves_to_mate_for_both_sides),
        cmocka_unit_test(knows_the_draws),
        cmocka_unit_test(a_node_limit_is_exact_and_repeats_on_every_instruction_set),
        cmocka_unit_test(a_node_limit_is_exact_wherever_it_falls),
        cmocka_unit_test(gives_several_lines_among_the_root_moves),
        cmocka_unit_test(keeps_to_its_time),
        cmocka_unit_test(a_stop_is_neither_lost_nor_left_over),
        cmocka_unit_test(ends_with_an_executor_that_has_one_thread),
        cmocka_unit_test(refuses_what_it_cannot_do),
        cmocka_unit_test(survives_every_failed_allocation),
        cmocka_unit_test(plays_legal_lines_in_odd_positions_at_every_level),
        cmocka_unit_test(the_seed_decides_a_levels_mistakes),
        cmocka_unit_test(an_overlooked_only_move_is_no_mate),
        cmocka_unit_test(wins_the_basic_endings),
        cmocka_unit_test(believes_endgame_tables),
        cmocka_unit_test(the_terms_favour_no_colour_and_add_up_to_what_the_search_uses),
        cmocka_unit_test(material_that_cannot_win_counts_for_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
