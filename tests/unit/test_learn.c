/* The learner, in a small variant that has no built-in weights. */
#include "support/testing.h"

#include <stdlib.h>

#define SMALL "[odd:gardner]\nmaxRank = 6\nstartFen = rnbqk/ppppp/5/5/PPPPP/RNBQK w - - 0 1\npromotionRegionWhite = *6"

static void run_in_turn(void *context, size_t count, void (*job)(void *, size_t), void *argument) {
    (void)context;
    for (size_t i = 0; i < count; i++) job(argument, i);
}

static fpl_status open_learner(fpl_learner **out, fpl_learner_options options) {
    options.size = sizeof options;
    options.width = FPL_NETWORK_WIDTH_STEP;
    options.game_bytes = 1;
    fpl_position *start = start_of_odd(SMALL);
    fpl_status status = fpl_learner_new(out, start, &options, NULL);
    fpl_position_free(start);
    return status;
}

static fpl_learner *after_rounds(fpl_learner_options options, size_t rounds, uint64_t nodes) {
    fpl_learner *learner = NULL;
    const fpl_learner_result *result = NULL;
    assert_ok(open_learner(&learner, options));
    while (rounds-- > 0) assert_ok(fpl_learner_run(learner, nodes, 0, &result, NULL));
    return learner;
}

static bool have_same_games(fpl_learner *one, fpl_learner *other) {
    size_t lengths[2];
    const void *first = fpl_learner_games(one, &lengths[0]);
    const void *second = fpl_learner_games(other, &lengths[1]);
    return lengths[0] == lengths[1] && memcmp(first, second, lengths[0]) == 0;
}

TEST(a_seed_repeats_the_learning) {
    fpl_learner *learners[3];
    for (size_t i = 0; i < 3; i++)
        learners[i] =
            after_rounds((fpl_learner_options){.seed = i / 2, .threads = 2, .executor = {run_in_turn, NULL}}, 2, 20000);
    assert_true(have_same_games(learners[0], learners[1]));
    assert_false(have_same_games(learners[0], learners[2]));
    for (size_t i = 0; i < 3; i++) fpl_learner_free(learners[i]);
}

TEST(memory_stays_bounded_however_long_it_runs) {
    ledger account = {0};
    fpl_learner *learner = after_rounds((fpl_learner_options){.allocator = allocator_of(&account)}, 4, 600000);
    size_t blocks = account.live_blocks;
    uint64_t games = 0;
    for (size_t round = 0; round < 4; round++) {
        const fpl_learner_result *result = NULL;
        assert_ok(fpl_learner_run(learner, 600000, 0, &result, NULL));
        games += result->games;
    }
    size_t length = 0;
    fpl_learner_games(learner, &length);
    assert_in_range(length, 200 << 10, 256 << 10);
    assert_true(games > 300 && account.live_blocks <= blocks + 40);
    assert_int_equal(fpl_weights_summarise(fpl_learner_weights(learner))->origin, FPL_WEIGHTS_LEARNT);
    fpl_learner_free(learner);
    assert_int_equal(account.live_blocks, 0);
}

TEST(games_are_saved_and_checked) {
    fpl_learner *first = after_rounds((fpl_learner_options){0}, 1, 20000);
    fpl_learner *second = after_rounds((fpl_learner_options){0}, 0, 0);
    size_t length = 0;
    const void *games = fpl_learner_games(first, &length);
    uint8_t *file = memcpy(malloc(length), games, length);
    assert_ok(fpl_learner_read_games(second, file, length, NULL));
    assert_int_equal(fpl_learner_read_games(second, file, length - 1, NULL), FPL_ERROR_SYNTAX);
    file[length / 2] ^= 1;
    assert_int_equal(fpl_learner_read_games(second, file, length, NULL), FPL_ERROR_SYNTAX);
    assert_true(have_same_games(first, second));
    fpl_learner_free(second);

    fpl_position *chess = position_of(START_FEN);
    assert_ok(fpl_learner_new(&second, chess,
                              &(fpl_learner_options){.size = sizeof(fpl_learner_options), .game_bytes = 1}, NULL));
    assert_int_equal(fpl_learner_read_games(second, games, length, NULL), FPL_ERROR_VARIANT);
    fpl_position_free(chess);
    fpl_learner_free(first);
    fpl_learner_free(second);
    free(file);
}

static bool always(void *context) {
    (void)context;
    return true;
}

TEST(a_round_that_is_stopped_at_once_keeps_the_first_weights) {
    fpl_learner *learner = after_rounds((fpl_learner_options){.should_stop = always}, 1, UINT32_MAX);
    assert_int_equal(fpl_weights_summarise(fpl_learner_weights(learner))->origin, FPL_WEIGHTS_DERIVED);
    const fpl_learner_result *result = NULL;
    assert_int_equal(fpl_learner_run(learner, 0, 0, &result, NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_learner_run(learner, 0, 10, &result, NULL), FPL_ERROR_ARGUMENT);
    fpl_learner_free(learner);
}

/* A search allocates for every move, so the later calls are only sampled. */
TEST(survives_failed_allocations) {
    fpl_status status = FPL_ERROR_MEMORY;
    for (size_t call = 1; status != FPL_OK; call += 1 + call / 64 * (call / 8)) {
        ledger account = {.fail_at = call};
        fpl_learner *learner = NULL;
        const fpl_learner_result *result = NULL;
        status = open_learner(&learner, (fpl_learner_options){.allocator = allocator_of(&account)});
        if (status == FPL_OK) status = fpl_learner_run(learner, 100, 0, &result, NULL);
        assert_int_equal(status, account.calls < call ? FPL_OK : FPL_ERROR_MEMORY);
        fpl_learner_free(learner);
        assert_int_equal(account.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_repeats_the_learning),
        cmocka_unit_test(memory_stays_bounded_however_long_it_runs),
        cmocka_unit_test(games_are_saved_and_checked),
        cmocka_unit_test(a_round_that_is_stopped_at_once_keeps_the_first_weights),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
