/* Legal moves and their spellings under mixtures of rules that no built-in variant has. */
#include "support/testing.h"

TEST(a_king_cannot_hide_behind_itself_from_a_confined_rider) {
    fpl_position *position =
        start_of_odd("[odd:chess]\nmobilityRegionBlackRook = *8 *3\nstartFen = r6k/8/8/8/K7/8/8/8 w");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_position_count_moves(position), 4);
    assert_int_equal(fpl_move_read(position, "Ka3", 3, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    fpl_position_free(position);
}

TEST(taking_one_of_two_generals_may_not_face_the_other) {
    fpl_position *position = start_of_odd("[odd:chess]\nflyingGeneral = true\nextinctionPseudoRoyal = true\n"
                                          "startFen = K7/8/8/8/2p5/3K4/8/k7 b");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_move_read(position, "cxd3", 4, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    fpl_position_free(position);
}

TEST(taking_one_of_two_kings_may_not_check_the_other_where_check_is_forbidden) {
    fpl_position *position = start_of_odd("[odd:chess]\nchecking = false\nstartFen = 2k5/8/8/k7/8/8/2R5/R3K3 w");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_move_read(position, "Rxa5", 4, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    assert_ok(fpl_move_read(position, "Ra4", 3, 0, &move, NULL));
    fpl_position_free(position);
}

TEST(a_wall_must_leave_the_pseudo_royal_pieces_safe) {
    fpl_position *position = start_of_odd("[odd:chess]\nwallingRule = static\ncommoner = k\nextinctionValue = loss\n"
                                          "extinctionPieceTypes = k\nextinctionPseudoRoyal = true\n"
                                          "startFen = k3r3/8/8/8/8/8/4N3/4K3 w");
    play_all(position, "Nc3");
    assert_int_equal(fpl_position_count_moves(position), 6); /* e2 to e7 */
    fpl_position_free(position);
}

TEST(a_dropped_king_does_not_take_the_castling_rights_of_the_one_at_home) {
    fpl_position *position = start_of_odd("[odd:crazyhouse]\ncastlingDroppedPiece = true\n"
                                          "startFen = 3k4/8/8/8/8/8/8/R2K3R[K] w KQ");
    play_all(position, "K@e1 Kc8");
    assert_int_equal(fpl_move_from(move_of(position, "O-O-O")), FPL_D1);
    fpl_position_free(position);
}

TEST(a_right_that_the_start_cannot_use_gives_a_rook_no_home) {
    fpl_position *position = start_of_odd("[odd:crazyhouse]\ncastlingDroppedPiece = true\n"
                                          "startFen = 3k4/8/8/8/8/8/8/1R6[K] w Q");
    play_all(position, "K@e1");
    assert_string_equal(fen_of(position).text, "3k4/8/8/8/8/8/8/1R2K3[] b - - 1 1");
    fpl_position_free(position);
}

TEST(a_piece_may_not_be_upgraded_into_duple_check) {
    fpl_position *position = start_of_odd("[odd:chess]\npromotedPieceType = b:n\nextinctionValue = loss\n"
                                          "extinctionPieceTypes = n\nextinctionPseudoRoyal = true\ndupleCheck = true\n"
                                          "startFen = 1r5k/1B6/8/8/8/8/8/7K w");
    /* The king has 3 moves and the bishop 8. It may not be upgraded on a8 or c8, where the rook would attack it. */
    assert_int_equal(fpl_position_count_moves(position), 3 + 8);
    fpl_position_free(position);
}

TEST(a_king_may_not_uncover_a_duple_check) {
    fpl_position *position = start_of_odd("[odd:chess]\nextinctionValue = loss\nextinctionPieceTypes = n\n"
                                          "extinctionPseudoRoyal = true\ndupleCheck = true\n"
                                          "startFen = 7k/8/8/8/8/8/8/N1rK3N w");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_move_read(position, "Kd2", 3, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    assert_int_equal(fpl_position_count_moves(position), 1); /* Kxc1 */
    fpl_position_free(position);
}

TEST(a_letter_after_castling_is_the_gated_piece_and_no_upgrade) {
    fpl_position *position = start_of_odd("[odd:chess]\ngating = true\nseirawanGating = true\npromotedPieceType = r:q\n"
                                          "startFen = k7/8/8/8/8/8/8/4K2R[Q] w K");
    play_all(position, "h1e1q");
    assert_string_equal(fen_of(position).text, "k7/8/8/8/8/8/8/5RKQ[] b - - 1 1");
    fpl_position_free(position);
}

TEST(a_move_does_not_gate_what_it_could_promote_to) {
    fpl_position *position = start_of_odd("[odd:chess]\ngating = true\nseirawanGating = true\npromotionPawnTypes = r\n"
                                          "promotionPieceTypes = q\nmandatoryPawnPromotion = false\n"
                                          "startFen = 8/k7/8/8/8/8/8/4K2R[QN] w H");
    assert_int_equal(fpl_move_kind_of(move_of(position, "h1h8q")), FPL_MOVE_PROMOTION);
    assert_int_equal(fpl_move_kind_of(move_of(position, "h1h8n")), FPL_MOVE_GATING);
    assert_int_equal(fpl_move_kind_of(move_of(position, "h1h7q")), FPL_MOVE_GATING);
    fpl_position_free(position);
}

TEST(a_piece_and_a_rank_may_spell_a_hole) {
    fpl_position *position = start_of_odd("[odd:chess]\nholes = b3\nstartFen = 7k/8/8/8/8/1*1B4/8/3B3K w");
    assert_int_equal(fpl_move_from(move_of(position, "B3c2")), FPL_D3);
    fpl_position_free(position);
}

TEST(a_wall_in_place_of_a_move_is_written_in_san_where_usi_has_no_way) {
    fpl_position *position =
        start_of_odd("[odd:chess]\nvariantTemplate = shogi\nwallingRule = static\nwallOrMove = true\n");
    char text[FPL_MOVE_TEXT_SIZE];
    fpl_move_write(position, move_of(position, "*@d4"), FPL_NOTATION_USI, text, sizeof text);
    assert_string_equal(text, "*@d4");
    fpl_position_free(position);
}

TEST(a_pass_is_listed_once_when_two_rules_allow_it) {
    fpl_position *position = start_of_odd("[odd:chess]\ncustomPiece1 = x:mcabW\npassOnStalemate = true\n"
                                          "startFen = 7k/8/8/8/4X3/1q6/8/K7 w");
    assert_int_equal(fpl_position_count_moves(position), 1);
    fpl_position_free(position);
}

TEST(a_king_may_not_promote_into_check) {
    fpl_position *position = start_of_odd("[odd:chess]\npromotionPawnTypes = k\nstartFen = 8/K7/7k/8/8/8/8/1r6 w");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_move_read(position, "a7b8q", 5, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    assert_ok(fpl_move_read(position, "a7a8q", 5, 0, &move, NULL));
    fpl_position_free(position);
}

TEST(a_king_may_not_promote_and_leave_its_twin_in_check) {
    fpl_position *position = start_of_odd("[odd:chess]\npromotionPawnTypes = k\nstartFen = 8/K7/7k/4r3/8/8/8/4K3 w");
    fpl_move move = FPL_NO_MOVE;
    assert_int_equal(fpl_move_read(position, "a7a8q", 5, 0, &move, NULL), FPL_ERROR_ILLEGAL);
    assert_ok(fpl_move_read(position, "a7a6", 4, 0, &move, NULL));
    fpl_position_free(position);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_king_cannot_hide_behind_itself_from_a_confined_rider),
        cmocka_unit_test(taking_one_of_two_generals_may_not_face_the_other),
        cmocka_unit_test(taking_one_of_two_kings_may_not_check_the_other_where_check_is_forbidden),
        cmocka_unit_test(a_wall_must_leave_the_pseudo_royal_pieces_safe),
        cmocka_unit_test(a_dropped_king_does_not_take_the_castling_rights_of_the_one_at_home),
        cmocka_unit_test(a_right_that_the_start_cannot_use_gives_a_rook_no_home),
        cmocka_unit_test(a_piece_may_not_be_upgraded_into_duple_check),
        cmocka_unit_test(a_king_may_not_uncover_a_duple_check),
        cmocka_unit_test(a_letter_after_castling_is_the_gated_piece_and_no_upgrade),
        cmocka_unit_test(a_move_does_not_gate_what_it_could_promote_to),
        cmocka_unit_test(a_piece_and_a_rank_may_spell_a_hole),
        cmocka_unit_test(a_wall_in_place_of_a_move_is_written_in_san_where_usi_has_no_way),
        cmocka_unit_test(a_pass_is_listed_once_when_two_rules_allow_it),
        cmocka_unit_test(a_king_may_not_promote_into_check),
        cmocka_unit_test(a_king_may_not_promote_and_leave_its_twin_in_check),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
