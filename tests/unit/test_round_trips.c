/* What is written reads back, at the edges of the formats and the rules. */
#include "support/pgn_testing.h"

#include <stdlib.h>

static void assert_fen_reads_back(const fpl_position *position, fpl_fen_flags flags) {
    char fen[2048];
    assert_in_range(fpl_position_write_fen(position, flags, fen, sizeof fen), 1, sizeof fen - 1);
    fpl_position *again = position_in(fpl_position_variant(position), fen, FPL_BACKEND_AUTO);
    assert_int_equal(fpl_position_hash(again), fpl_position_hash(position));
    assert_int_equal(fpl_position_count_moves(again), fpl_position_count_moves(position));
    fpl_position_free(again);
}

TEST(a_variant_file_in_utf16_is_called_so) {
    const fpl_variant *variant = NULL;
    fpl_error error;
    assert_int_equal(read_odd("\xFF\xFE[", &variant, &error), FPL_ERROR_VARIANT);
    assert_non_null(strstr(error.message, "is UTF-16"));
}

TEST(an_opcode_may_be_one_letter) {
    const char *line = "4k3/8/8/8/8/8/8/4K3 w - - a 1; b;";
    fpl_epd_operation operations[2];
    size_t count = 0;
    assert_ok(fpl_epd_read_operations(fpl_variant_standard(), line, strlen(line), operations, 2, &count, NULL));
    assert_int_equal(count, 2);
    assert_ptr_equal(operations[0].opcode, strchr(line, 'a'));
    /* With no semicolon it is a mistyped counter. */
    assert_int_equal(fpl_epd_read_operations(fpl_variant_standard(), line, strcspn(line, ";"), NULL, 0, &count, NULL),
                     FPL_ERROR_SYNTAX);
}

TEST(the_counters_of_a_fen_stop_at_their_limit) {
    fpl_position *position = position_of("4k3/8/8/8/8/8/8/R3K3 b - - 999999999 999999999");
    play_all(position, "Kd7");
    assert_string_equal(fen_of(position).text, "8/3k4/8/8/8/8/8/R3K3 w - - 999999999 999999999");
    fpl_position_free(position);
}

TEST(a_full_hand_takes_no_more) {
    story file = {0};
    add_text(&file, "[odd:crazyhouse]\nstartFen = 4k3/8/8/8/8/8/p7/R3K3[");
    add_repeated(&file, "P", FPL_MAX_IN_HAND);
    add_text(&file, "] w");
    fpl_position *position = start_of_odd(file.data);
    play_all(position, "Rxa2");
    assert_int_equal(fpl_position_in_hand(position, fpl_piece_from_letter('P')), FPL_MAX_IN_HAND);
    assert_fen_reads_back(position, 0);
    fpl_position_free(position);
    free(file.data);
}

TEST(a_rook_on_the_k_or_q_file_keeps_its_wing) {
    fpl_position *position = start_of_odd("[odd:chess]\nmaxFile = r\nmaxRank = 3\ncastlingKingsideFile = p\n"
                                          "castlingQueensideFile = l\nstartFen = k17/18/10R2K2R1 w KQ");
    assert_int_equal(fpl_position_castling_rook(position, FPL_WHITE, FPL_QUEENSIDE), square("k1"));
    assert_fen_reads_back(position, FPL_FEN_SHREDDER);
    fpl_position_free(position);
}

TEST(a_stored_start_keeps_its_inner_rook) {
    static const char *const files[] = {"[odd:chess]\nstartFen = 4k3/8/8/8/8/8/8/RR2K3 w B",
                                        "[odd:chess960]\nstartFen = 4k3/8/8/8/8/8/8/RR2K3 w B"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fpl_position *position = start_of_odd(files[i]);
        char definition[2048];
        fpl_variant_write_definition(fpl_position_variant(position), definition, sizeof definition);
        fpl_position *stored = start_of_odd(definition);
        assert_int_equal(fpl_position_castling_rook(position, FPL_WHITE, FPL_QUEENSIDE), square("b1"));
        assert_int_equal(fpl_position_castling_rook(stored, FPL_WHITE, FPL_QUEENSIDE), square("b1"));
        fpl_position_free(stored);
        fpl_position_free(position);
    }
}

TEST(the_longest_start_that_is_accepted_can_be_stored) {
    size_t refused = 0;
    for (size_t knights = 60; knights < 72; knights++) {
        story file = {0};
        add_text(&file, "[odd:crazyhouse]\nstartFen = 4k3/8/8/8/8/8/8/4K3[");
        add_repeated(&file, "PpRr", FPL_MAX_IN_HAND);
        add_repeated(&file, "N", knights);
        add_text(&file, "]");
        const fpl_variant *variant = NULL;
        if (read_odd(file.data, &variant, NULL) == FPL_OK) {
            char definition[8192];
            fpl_variant_write_definition(variant, definition, sizeof definition);
            fpl_position_free(start_of_odd(definition));
            fpl_variant_release(variant);
        } else {
            refused++;
        }
        free(file.data);
    }
    assert_in_range(refused, 1, 11);
}

TEST(a_fault_in_an_added_piece_has_its_place_in_the_betza_text) {
    fpl_variant_builder *builder = NULL;
    fpl_error error;
    assert_ok(fpl_variant_builder_new(&builder, NULL, NULL, NULL));
    fpl_piece_def piece = {.size = sizeof piece, .letter = 'x', .betza = "WN?"};
    assert_int_equal(fpl_variant_builder_add_piece(builder, &piece, &error), FPL_ERROR_VARIANT);
    assert_int_equal(error.offset, 2);
    assert_int_equal(error.column, 3);
    story moves = {0};
    add_repeated(&moves, "fmW", 50);
    piece.betza = moves.data;
    assert_int_equal(fpl_variant_builder_add_piece(builder, &piece, &error), FPL_ERROR_VARIANT);
    assert_string_equal(error.message, "A piece's moves may have at most 127 bytes");
    free(moves.data);
    fpl_variant_builder_free(builder);
}

static void assert_uci_reads_back(const fpl_position *position, const char *san, const char *uci) {
    char text[FPL_MOVE_TEXT_SIZE];
    fpl_move_write_uci(fpl_position_variant(position), move_of(position, san), text, sizeof text);
    assert_string_equal(text, uci);
    assert_int_equal(move_of(position, uci), move_of(position, san));
}

TEST(castling_away_from_the_rook_names_the_rook) {
    fpl_position *position =
        start_of_odd("[odd:chess]\ncastlingKingsideFile = c\nstartFen = 4k3/8/8/8/8/8/8/R3K2R w KQ");
    assert_uci_reads_back(position, "O-O", "e1h1");
    assert_uci_reads_back(position, "O-O-O", "e1c1");
    fpl_position_free(position);
}

TEST(what_a_builder_accepts_survives_a_file) {
    fpl_variant_builder *builder = NULL;
    const fpl_variant *variant = NULL;
    assert_ok(fpl_variant_builder_new(&builder, fpl_variant_standard(), NULL, NULL));
    fpl_piece_def piece = {.size = sizeof piece, .letter = 'x', .name = "war\u00A0horse", .betza = "WN "};
    assert_int_equal(fpl_variant_builder_add_piece(builder, &piece, NULL), FPL_ERROR_VARIANT);
    piece.name = "war horse";
    assert_ok(fpl_variant_builder_add_piece(builder, &piece, NULL));
    assert_int_equal(fpl_variant_builder_finish(builder, "odd #1", &variant, NULL), FPL_ERROR_VARIANT);
    assert_ok(fpl_variant_builder_finish(builder, "odd", &variant, NULL));
    char definition[2048];
    fpl_variant_write_definition(variant, definition, sizeof definition);
    fpl_position *position = start_of_odd(definition);
    assert_int_equal(fpl_variant_fingerprint(fpl_position_variant(position)), fpl_variant_fingerprint(variant));
    fpl_position_free(position);
    fpl_variant_release(variant);
    fpl_variant_builder_free(builder);
}

TEST(an_upgraded_x_is_no_capture_sign) {
    fpl_position *position =
        start_of_odd("[odd:chess]\ncustomPiece1 = x:W\npromotedPieceType = x:r\nstartFen = 4k3/8/8/8/8/8/8/+X3K3 w");
    assert_uci_reads_back(position, "+Xa4", "a1a4");
    fpl_position_free(position);
}

TEST(a_check_in_long_algebraic_is_no_upgrade) {
    fpl_position *position = start_of_odd("[odd:chess]\npromotionPawnTypes = -\npromotedPieceType = p:r\n"
                                          "promotionRegionWhite = *7\nstartFen = k7/2n5/1P6/8/8/8/8/4K3 w");
    assert_uci_reads_back(position, "b6-b7+", "b6b7");
    assert_uci_reads_back(position, "b6xc7+", "b6c7");
    assert_uci_reads_back(position, "b6-b7=+P", "b6b7+");
    fpl_position_free(position);
}

TEST(fen_tells_a_hopper_from_its_own_screen) {
    static const char *const hops[][3] = {{"k7/8/8/8/8/p7/2XX4/7K w", "d2a2", "c2b2a2"},
                                          {"k7/8/8/8/8/3p4/XX6/7K w", "a2d2", "b2c2d2"},
                                          {"7k/2xx4/P7/8/8/8/8/K7 b", "d7a7", "a7b7c7"},
                                          {"7k/xx6/3P4/8/8/8/8/K7 b", "a7d7", "d7c7b7"}};
    const fpl_variant *variant = NULL;
    assert_ok(read_odd("[odd:chess]\ncustomPiece1 = x:ipR\n", &variant, NULL));
    for (size_t i = 0; i < COUNT_OF(hops); i++) {
        fpl_position *position = position_in(variant, hops[i][0], FPL_BACKEND_AUTO);
        play_all(position, hops[i][1]);
        assert_non_null(strstr(fen_of(position).text, hops[i][2]));
        assert_fen_reads_back(position, 0);
        fpl_position_free(position);
    }
    fpl_variant_release(variant);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_file_in_utf16_is_called_so),
        cmocka_unit_test(an_opcode_may_be_one_letter),
        cmocka_unit_test(the_counters_of_a_fen_stop_at_their_limit),
        cmocka_unit_test(a_full_hand_takes_no_more),
        cmocka_unit_test(a_rook_on_the_k_or_q_file_keeps_its_wing),
        cmocka_unit_test(a_stored_start_keeps_its_inner_rook),
        cmocka_unit_test(the_longest_start_that_is_accepted_can_be_stored),
        cmocka_unit_test(a_fault_in_an_added_piece_has_its_place_in_the_betza_text),
        cmocka_unit_test(castling_away_from_the_rook_names_the_rook),
        cmocka_unit_test(what_a_builder_accepts_survives_a_file),
        cmocka_unit_test(an_upgraded_x_is_no_capture_sign),
        cmocka_unit_test(a_check_in_long_algebraic_is_no_upgrade),
        cmocka_unit_test(fen_tells_a_hopper_from_its_own_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
