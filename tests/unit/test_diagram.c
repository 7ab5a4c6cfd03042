#include "support/testing.h"

#include <fairply/diagram.h>

static char picture[1 << 16];

static fpl_status draw(const fpl_position *position, fpl_diagram_options options, fpl_error *error) {
    size_t length = 1;
    options.size = sizeof options;
    fpl_status status = fpl_diagram_write(position, &options, picture, sizeof picture, &length, error);
    assert_int_equal(length, strlen(picture));
    return status;
}

TEST(a_short_buffer_gets_the_start_of_the_text) {
    fpl_position *position = position_of(KIWIPETE_FEN);
    assert_ok(draw(position, (fpl_diagram_options){0}, NULL));
    for (size_t capacity = 1; capacity < strlen(picture); capacity += capacity < 300 ? 1 : 997) {
        char *part = test_malloc(capacity);
        size_t length = 0;
        assert_ok(fpl_diagram_write(position, NULL, part, capacity, &length, NULL));
        assert_int_equal(length, strlen(picture));
        assert_int_equal(strlen(part), capacity - 1);
        assert_memory_equal(part, picture, capacity - 1);
        test_free(part);
    }
    fpl_position_free(position);
}

TEST(bad_options_are_refused) {
    fpl_position *position = position_of(START_FEN);
    fpl_error error;
    fpl_diagram_mark mark = {square("a1"), square("i1"), FPL_INK_RED};
    assert_int_equal(draw(position, (fpl_diagram_options){.marks = &mark, .mark_count = 1}, &error), FPL_ERROR_SYNTAX);
    assert_int_equal(error.reason, FPL_REASON_OFF_BOARD);
    assert_string_equal(picture, "");
    mark = (fpl_diagram_mark){square("a1"), square("a2"), 4};
    assert_int_equal(draw(position, (fpl_diagram_options){.marks = &mark, .mark_count = 1}, NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(draw(position, (fpl_diagram_options){.width = FPL_MAX_DIAGRAM_WIDTH + 1}, NULL), FPL_ERROR_LIMIT);
    assert_int_equal(draw(position, (fpl_diagram_options){.last_move = UINT32_MAX}, NULL), FPL_ERROR_SYNTAX);
    fpl_position_free(position);
}

TEST(a_pass_leaves_no_last_move) {
    fpl_position *position = position_of(START_FEN);
    play_all(position, "e4");
    assert_ok(draw(position, (fpl_diagram_options){0}, NULL));
    assert_non_null(strstr(picture, "Last move: e2 to e4."));
    assert_ok(fpl_position_play_unchecked(position, FPL_PASS));
    assert_ok(draw(position, (fpl_diagram_options){0}, NULL));
    assert_null(strstr(picture, "Last move"));
    fpl_position_free(position);
}

TEST(a_piece_alone_has_the_shape_that_it_has_on_the_board) {
    fpl_position *position = position_of(START_FEN);
    assert_ok(draw(position, (fpl_diagram_options){0}, NULL));
    char alone[4096];
    for (const char *letter = "KQRBNPkqrbnp"; *letter; letter++) {
        size_t length =
            fpl_diagram_write_piece(fpl_variant_standard(), fpl_piece_from_letter(*letter), alone, sizeof alone);
        assert_int_equal(length, strlen(alone));
        *strstr(alone, "</defs>") = '\0';
        assert_non_null(strstr(picture, strstr(alone, "<g id=")));
    }
    assert_non_null(strstr(alone, "<title>Black pawn</title>"));
    assert_int_equal(fpl_diagram_write_piece(fpl_variant_standard(), fpl_piece_from_letter('Z'), alone, sizeof alone),
                     0);
    assert_int_equal(fpl_diagram_write_piece(fpl_variant_standard(), FPL_NO_PIECE, NULL, 0), 0);
    fpl_position_free(position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_buffer_gets_the_start_of_the_text),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_pass_leaves_no_last_move),
        cmocka_unit_test(a_piece_alone_has_the_shape_that_it_has_on_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
