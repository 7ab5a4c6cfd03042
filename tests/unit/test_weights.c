/* Weights: the built-in ones, their file, and what a search does with them. */
#include "support/every_variant.h"
#include "support/shared_search.h"

#include <stdio.h>
#include <stdlib.h>

static fpl_weights *weights_of(const fpl_variant *variant) {
    fpl_weights *weights = NULL;
    assert_ok(fpl_weights_new(&weights, variant, NULL, NULL));
    return weights;
}

static uint8_t *file_of(const fpl_weights *weights, size_t *length) {
    *length = fpl_weights_write(weights, NULL, 0);
    uint8_t *file = calloc(*length + 1, 1);
    assert_int_equal(fpl_weights_write(weights, file, *length), *length);
    return file;
}

static int32_t sum_of_terms(const fpl_weights *weights, const fpl_position *position) {
    fpl_evaluation_term terms[16];
    size_t count = 0;
    assert_ok(fpl_weights_evaluate(weights, position, terms, COUNT_OF(terms), &count, NULL));
    int32_t sum = 0;
    while (count-- > 0) sum += terms[count].centipawns;
    return sum;
}

/* Weights name a fingerprint, so a change to one of these variants' definitions would lose them. */
TEST(the_most_played_variants_have_weights_of_their_own) {
    const char *const names[] = {"standard", "crazyhouse", "threecheck", "kingofthehill", "racingkings",
                                 "horde",    "antichess",  "atomic",     "capablanca",    "makruk",
                                 "xiangqi",  "janggi",     "shogi",      "minishogi"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fpl_weights *weights = weights_of(variant_named(names[i]));
        assert_int_equal(fpl_weights_summarise(weights)->origin, FPL_WEIGHTS_LEARNT);
        assert_string_equal(fpl_weights_summarise(weights)->variant, names[i]);
        fpl_weights_free(weights);
    }
}

/* `lender` is NULL where none suits. */
static void assert_borrows(const char *file, const char *lender) {
    const fpl_variant *variant = NULL;
    assert_ok(read_odd(file, &variant, NULL));
    fpl_weights *weights = weights_of(variant);
    assert_int_equal(fpl_weights_summarise(weights)->origin, lender ? FPL_WEIGHTS_BORROWED : FPL_WEIGHTS_DERIVED);
    assert_string_equal(fpl_weights_summarise(weights)->variant, lender ? lender : "odd");
    assert_ok(fpl_weights_test_variant(weights, variant, NULL));
    fpl_weights_free(weights);
    fpl_variant_release(variant);
}

TEST(a_variant_borrows_from_one_that_is_much_like_it) {
    assert_borrows("[odd:chess]\ncastling = false\ndoubleStep = false", "standard");
    assert_borrows("[odd:chess]\nqueen = -\ncustomPiece1 = q:RF", "standard");
    assert_borrows("[odd:crazyhouse]\ncastling = false", "crazyhouse");
    assert_borrows("[odd:chess]\nmaxRank = 7\nstartFen = rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", NULL);
}

/* What White gains by the first of two moves, each of which Black answers with Nf6. */
static int32_t gain_by(const char *name, const char *move, const char *other) {
    fpl_weights *weights = weights_of(variant_named(name));
    int32_t scores[2];
    for (int i = 0; i < 2; i++) {
        fpl_position *position = NULL;
        assert_ok(fpl_position_new(&position, variant_named(name), NULL, NULL));
        play_all(position, i == 0 ? move : other);
        play_all(position, "Nf6");
        scores[i] = sum_of_terms(weights, position);
        fpl_position_free(position);
    }
    fpl_weights_free(weights);
    return scores[0] - scores[1];
}

TEST(a_hand_that_the_lender_lacks_is_worth_what_it_brings_to_the_board) {
    assert_true(abs(gain_by("pocketknight", "N@f3", "Nf3")) < 100);
    assert_true(gain_by("seirawan", "Nf3/E", "Nf3") > 0);
    assert_true(gain_by("seirawan", "Nf3/H", "Nf3") > 0);
}

TEST(pieces_are_worth_what_players_expect) {
    fpl_weights *weights = weights_of(fpl_variant_standard());
    assert_in_range(fpl_weights_piece_value(weights, FPL_PAWN), 70, 130);
    assert_in_range(fpl_weights_piece_value(weights, FPL_KNIGHT), 270, 380);
    assert_in_range(fpl_weights_piece_value(weights, FPL_ROOK), 450, 580);
    assert_in_range(fpl_weights_piece_value(weights, FPL_QUEEN), 850, 1080);
    assert_int_equal(fpl_weights_piece_value(weights, FPL_KING), 0);
    fpl_weights_free(weights);
}

TEST(a_variant_may_state_what_a_piece_is_worth) {
    const fpl_variant *variant = NULL;
    assert_ok(read_odd("[odd:chess]\npieceValueMg = n:2500\npieceValueEg = n:2700", &variant, NULL));
    fpl_weights *weights = weights_of(variant);
    assert_true(fpl_weights_piece_value(weights, FPL_KNIGHT) > fpl_weights_piece_value(weights, FPL_ROOK) + 200);
    fpl_weights_free(weights);
    fpl_variant_release(variant);
}

static void check_round_trip(const fpl_variant *variant, uint64_t *seed) {
    fpl_weights *weights = weights_of(variant);
    fpl_weights *read = NULL;
    size_t length = 0;
    uint8_t *file = file_of(weights, &length);
    assert_ok(fpl_weights_read(&read, file, length, NULL, NULL));
    fpl_position *position = NULL;
    assert_ok(fpl_position_new(&position, variant, NULL, NULL));
    for (fpl_move move; fpl_position_plies(position) < 12 && (move = random_move(position, seed));)
        assert_ok(fpl_position_play(position, move, NULL));
    assert_int_equal(sum_of_terms(read, position), sum_of_terms(weights, position));
    fpl_position_free(position);
    fpl_weights_free(read);
    fpl_weights_free(weights);
    free(file);
}

TEST(every_variants_weights_read_back) {
    for_each_variant(check_round_trip);
}

/* A search that is stopped before it starts gives the evaluation, which it updates from the last position that it saw.
 * The terms are worked out afresh. */
static void check_updates(const fpl_variant *variant, uint64_t *seed) {
    fpl_weights *weights = weights_of(variant);
    fpl_position *positions[3] = {NULL};
    const fpl_backend backends[] = {FPL_BACKEND_AUTO, FPL_BACKEND_PORTABLE, FPL_BACKEND_BMI2};
    for (size_t i = 0; i < 3; i++) {
        fpl_position_options options = {.size = sizeof options, .backend = backends[i]};
        if (fpl_position_new(&positions[i], variant, &options, NULL) != FPL_OK)
            assert_ok(fpl_position_new(&positions[i], variant, NULL, NULL));
    }
    for (fpl_move move; fpl_position_plies(positions[0]) < 60 && (move = random_move(positions[0], seed));) {
        size_t plies = fpl_position_plies(positions[0]);
        const fpl_position *position = positions[plies / 3 % 3];
        if (plies % 3 == 0 && fpl_position_parts_played(position) == 0) {
            const fpl_search_result *result = NULL;
            assert_ok(fpl_search_prepare(search, position, &LIMITS(.weights = weights), NULL));
            fpl_search_stop(search);
            assert_ok(fpl_search_run(search, &result, NULL));
            int32_t for_white = result->lines->centipawns * (fpl_position_turn(position) == FPL_WHITE ? 1 : -1);
            if (for_white != sum_of_terms(weights, positions[0]))
                fail_msg("%s: %s", fpl_variant_name(variant), fen_of(position).text);
        }
        for (size_t i = 0; i < 3; i++) assert_ok(fpl_position_play(positions[i], move, NULL));
    }
    for (size_t i = 0; i < 3; i++) fpl_position_free(positions[i]);
    fpl_weights_free(weights);
}

TEST(an_updated_evaluation_equals_a_fresh_one_on_any_instruction_set) {
    for_each_variant(check_updates);
}

TEST(both_boards_give_the_same_evaluation) {
    fpl_weights *weights = weights_of(fpl_variant_standard());
    uint64_t seed = 3;
    for (size_t game = 0; game < 10; game++) {
        fpl_position *chess = position_of(KIWIPETE_FEN);
        fpl_position *general = position_in(fpl_variant_standard(), KIWIPETE_FEN, FPL_BACKEND_GRID);
        for (fpl_move move; fpl_position_plies(chess) < 20 && (move = random_move(chess, &seed));) {
            assert_ok(fpl_position_play(chess, move, NULL));
            assert_ok(fpl_position_play(general, move, NULL));
            assert_int_equal(sum_of_terms(weights, chess), sum_of_terms(weights, general));
        }
        fpl_position_free(chess);
        fpl_position_free(general);
    }
    fpl_weights_free(weights);
}

static void assert_refused(const uint8_t *file, size_t length, const char *words) {
    fpl_weights *weights = NULL;
    fpl_error error;
    assert_int_equal(fpl_weights_read(&weights, file, length, NULL, &error), FPL_ERROR_SYNTAX);
    if (!strstr(error.message, words)) fail_msg("%s", error.message);
}

TEST(a_damaged_or_newer_file_is_refused) {
    enum { VERSION_AT = 16 };
    fpl_weights *weights = weights_of(variant_named("minishogi"));
    size_t length = 0;
    uint8_t *file = file_of(weights, &length);
    assert_refused(file, 0, "not a file of fairply's weights");
    for (size_t cut = VERSION_AT; cut < length; cut += 1 + cut / 16) assert_refused(file, cut, "cut short");
    assert_refused(file, length + 1, "goes on past");
    for (size_t at = VERSION_AT + 4; at < length; at += 1 + at / 16) {
        file[at] ^= 4;
        assert_refused(file, length, "damaged");
        file[at] ^= 4;
    }
    file[VERSION_AT]++;
    assert_refused(file, length, "a newer fairply");
    fpl_weights_free(weights);
    free(file);
}

TEST(weights_are_refused_for_another_variant) {
    fpl_weights *weights = weights_of(variant_named("atomic"));
    fpl_position *position = position_of(START_FEN);
    fpl_error error;
    assert_int_equal(fpl_search_prepare(search, position, &LIMITS(.weights = weights), &error), FPL_ERROR_VARIANT);
    assert_string_equal(error.message, "These weights are for \"atomic\", not for \"standard\"");
    assert_int_equal(fpl_weights_evaluate(weights, position, NULL, 0, &(size_t){0}, NULL), FPL_ERROR_VARIANT);
    fpl_position_free(position);
    fpl_weights_free(weights);
}

TEST(survives_every_failed_allocation) {
    const char *const names[] = {"standard", "nocastle", "amazons"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        fpl_status status = FPL_ERROR_MEMORY;
        for (size_t call = 1; status != FPL_OK; call++) {
            ledger account = {.fail_at = call};
            fpl_weights *weights = NULL;
            status =
                fpl_weights_new(&weights, variant_named(names[i]), (fpl_allocator[]){allocator_of(&account)}, NULL);
            assert_int_equal(status, account.calls < call ? FPL_OK : FPL_ERROR_MEMORY);
            fpl_weights_free(weights);
            assert_int_equal(account.live_blocks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_played_variants_have_weights_of_their_own),
        cmocka_unit_test(a_variant_borrows_from_one_that_is_much_like_it),
        cmocka_unit_test(a_hand_that_the_lender_lacks_is_worth_what_it_brings_to_the_board),
        cmocka_unit_test(pieces_are_worth_what_players_expect),
        cmocka_unit_test(a_variant_may_state_what_a_piece_is_worth),
        cmocka_unit_test(every_variants_weights_read_back),
        cmocka_unit_test(an_updated_evaluation_equals_a_fresh_one_on_any_instruction_set),
        cmocka_unit_test(both_boards_give_the_same_evaluation),
        cmocka_unit_test(a_damaged_or_newer_file_is_refused),
        cmocka_unit_test(weights_are_refused_for_another_variant),
        cmocka_unit_test(survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, open_search, close_search);
}
