/* The limits that only a caller in C can meet. tests/all/test_limits.py has the others. */
#include "support/games.h"
#include "support/pgn_testing.h"

#include <stdio.h>
#include <stdlib.h>

#define assert_past_limit(call) assert_int_equal(call, FPL_ERROR_LIMIT)

TEST(a_variant_has_so_many_rules_and_pieces) {
    fpl_variant_builder *builder = NULL;
    assert_ok(fpl_variant_builder_new(&builder, NULL, NULL, NULL));
    fpl_rule_def rule = {.size = sizeof rule, .name = "idle", .counter_start = FPL_MAX_CHECKS + 1};
    assert_past_limit(fpl_variant_builder_add_rule(builder, &rule, NULL));
    rule.counter_start = FPL_MAX_CHECKS;
    for (int i = 0; i < FPL_MAX_RULES; i++) assert_ok(fpl_variant_builder_add_rule(builder, &rule, NULL));
    assert_past_limit(fpl_variant_builder_add_rule(builder, &rule, NULL));
    fpl_piece_def piece = {.size = sizeof piece, .betza = "W"};
    for (piece.letter = 'a'; piece.letter < 'z'; piece.letter++)
        assert_ok(fpl_variant_builder_add_piece(builder, &piece, NULL));
    assert_past_limit(fpl_variant_builder_add_piece(builder, &piece, NULL));
    fpl_variant_builder_free(builder);
}

TEST(a_file_past_a_limit_adds_nothing_to_a_catalog) {
    story text = {0};
    for (int i = 0; i <= FPL_MAX_CATALOG_VARIANTS; i++) {
        char heading[32];
        snprintf(heading, sizeof heading, "[v%d:chess]\n", i);
        add_text(&text, heading);
    }
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    size_t built_in = fpl_catalog_names(catalog, NULL, 0);
    assert_past_limit(fpl_catalog_read(catalog, text.data, text.length, NULL, NULL));
    add_repeated(&text, "\n", FPL_MAX_VARIANT_FILE_BYTES);
    assert_past_limit(fpl_catalog_read(catalog, text.data, text.length, NULL, NULL));
    assert_int_equal(fpl_catalog_names(catalog, NULL, 0), built_in);
    fpl_catalog_free(catalog);
    free(text.data);
}

TEST(options_past_their_limits_are_refused) {
    fpl_position *position = position_of(START_FEN);
    uint64_t nodes = 0;
    size_t length = 0;
    fpl_search *search = NULL;
    fpl_winnable_answer answer;
    fpl_perft_options counting = {.size = sizeof counting, .threads = FPL_MAX_THREADS + 1};
    fpl_search_options searching = {.size = sizeof searching, .threads = FPL_MAX_THREADS + 1};
    fpl_winnable_options proving = {.size = sizeof proving, .node_limit = FPL_MAX_WINNABLE_NODES + 1};
    fpl_diagram_options drawing = {.size = sizeof drawing, .width = FPL_MAX_DIAGRAM_WIDTH + 1};
    assert_past_limit(fpl_position_perft(position, FPL_MAX_PERFT_DEPTH + 1, NULL, &nodes, NULL));
    assert_past_limit(fpl_position_perft(position, 1, &counting, &nodes, NULL));
    assert_past_limit(fpl_search_new(&search, &searching, NULL));
    assert_past_limit(fpl_position_winnable(position, FPL_WHITE, &proving, &answer, NULL, 0, NULL));
    assert_past_limit(fpl_diagram_write(position, &drawing, NULL, 0, &length, NULL));
    fpl_position_free(position);
}

TEST(a_moment_has_a_limit) {
    fpl_game *game = game_of(START_FEN, "-", 0);
    assert_past_limit(order(game, FPL_COMMAND_MOVE, FPL_WHITE, FPL_MAX_TIME + 1, "e4").status);
    assert_done(order(game, FPL_COMMAND_MOVE, FPL_WHITE, FPL_MAX_TIME, "e4"));
    fpl_game_free(game);
}

TEST(an_error_keeps_the_squares_that_fit) {
    const char *fen = "k7/8/8/8/8/KKKKKKKK/KKKKKKKK/KKKKKKKK w";
    fpl_position *position = NULL;
    fpl_error error;
    assert_int_equal(fpl_position_from_fen(&position, fpl_variant_standard(), fen, strlen(fen), NULL, &error),
                     FPL_ERROR_POSITION);
    assert_int_equal(error.square_count, FPL_ERROR_SQUARES);
    assert_int_equal(error.squares[FPL_ERROR_SQUARES - 1], square("h2"));
}

static const char *object_at_length(void *context, const fpl_view *before, fpl_move move, const fpl_view *after) {
    (void)before, (void)after;
    return fpl_move_to(move) == square("e4") ? context : NULL;
}

TEST(a_long_message_is_cut_between_characters) {
    story objection = {0};
    add_repeated(&objection, "\xC3\xA9", FPL_ERROR_MESSAGE);
    fpl_rule_def rule = {.size = sizeof rule, .name = "wordy", .context = objection.data, .allow = object_at_length};
    fpl_variant_builder *builder = NULL;
    const fpl_variant *variant = NULL;
    assert_ok(fpl_variant_builder_new(&builder, fpl_variant_standard(), NULL, NULL));
    assert_ok(fpl_variant_builder_add_rule(builder, &rule, NULL));
    assert_ok(fpl_variant_builder_finish(builder, "wordy", &variant, NULL));
    fpl_position *position = position_in(variant, START_FEN, FPL_BACKEND_AUTO);
    fpl_move move = FPL_NO_MOVE;
    fpl_error error;
    assert_int_equal(fpl_move_read(position, "e2e4", 4, 0, &move, &error), FPL_ERROR_ILLEGAL);
    objection.data[FPL_ERROR_MESSAGE - 2] = '\0';
    assert_string_equal(error.message, objection.data);
    fpl_position_free(position);
    fpl_variant_release(variant);
    fpl_variant_builder_free(builder);
    free(objection.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_has_so_many_rules_and_pieces),
        cmocka_unit_test(a_file_past_a_limit_adds_nothing_to_a_catalog),
        cmocka_unit_test(options_past_their_limits_are_refused),
        cmocka_unit_test(a_moment_has_a_limit),
        cmocka_unit_test(an_error_keeps_the_squares_that_fit),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
