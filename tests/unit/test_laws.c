/* The FIDE Laws of Chess of 2023, article by article. */
#include "support/games.h"

#define SHUFFLE "Nf3 Nf6 Ng1 Ng8 "
#define CASTLES "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
#define LONE_KNIGHT "4k3/8/8/8/8/8/3q4/N6K b - - 0 9"
#define WALL_BUT_FOR_A_MOVE "4k3/8/8/p2p2p1/P2P4/6P1/8/4K3 w - - 0 30"

static fpl_error try_move(fpl_game *game, const char *move) {
    return order(game, FPL_COMMAND_MOVE, fpl_position_turn(fpl_game_position(game)), 0, move);
}

static fpl_error try_after(const char *fen, const char *moves, const char *move) {
    fpl_game *game = game_of(fen, "-", 0);
    play_game(game, moves);
    fpl_error result = try_move(game, move);
    fpl_game_free(game);
    return result;
}

TEST(article_3_1_3_a_pinned_piece_attacks) {
    assert_refused(try_after("4k3/4n3/8/8/2K5/8/8/4R3 w", "", "Kd5"), FPL_REASON_INTO_CHECK);
}

TEST(article_3_7_pawns) {
    assert_refused(try_after(START_FEN, "e3 e6", "e5"), FPL_REASON_BAD_PATTERN);
    assert_done(try_after(START_FEN, "e4 a6 e5 d5", "exd6"));
    assert_refused(try_after(START_FEN, "e4 a6 e5 d5 a3 a5", "exd6"), FPL_REASON_NOTHING_TO_CAPTURE);
    assert_refused(try_after("7k/P7/8/8/8/8/8/K7 w", "", "a8"), FPL_REASON_PROMOTION_MISSING);
    assert_refused(try_after("7k/P7/8/8/8/8/8/K7 w", "", "a8=K"), FPL_REASON_BAD_PROMOTION);
}

TEST(article_3_8_2_castling) {
    assert_refused(try_after(CASTLES, "Ke2 Rb8 Ke1 Ra8", "O-O"), FPL_REASON_CASTLING_RIGHT_LOST);
    assert_refused(try_after(CASTLES, "Rh2 Rb8 Rh1 Ra8", "O-O"), FPL_REASON_CASTLING_RIGHT_LOST);
    assert_done(try_after(CASTLES, "Rh2 Rb8 Rh1 Rb7", "O-O-O"));
    assert_refused(try_after(START_FEN, "e4 e5 Nf3 Nf6", "O-O"), FPL_REASON_BLOCKED);
    assert_refused(try_after(CASTLES, "Ra2 Rf8", "O-O"), FPL_REASON_CASTLING_THROUGH_CHECK);
    assert_refused(try_after(CASTLES, "Ra2 Rg8", "O-O"), FPL_REASON_INTO_CHECK);
    assert_refused(try_after(CASTLES, "Ra2 Kd7 Ra3 Rhe8+", "O-O"), FPL_REASON_CASTLING_OUT_OF_CHECK);
}

TEST(article_5_1_1_checkmate) {
    fpl_game *game = game_of(START_FEN, "-", 0);
    play_game(game, "f3 e5 g4 Qh4");
    assert_outcome(game, FPL_CHECKMATE, FPL_BLACK);
    assert_string_equal(try_move(game, "a3").message, "The game is over. Black wins by checkmate");
    assert_refused(order(game, FPL_COMMAND_RESIGN, FPL_BLACK, 0, NULL), FPL_REASON_GAME_OVER);
    fpl_game_free(game);
}

TEST(article_5_1_2_resignation) {
    fpl_game *game = game_of(LONE_KNIGHT, "-", 0);
    char sentence[128];
    assert_done(order(game, FPL_COMMAND_RESIGN, FPL_WHITE, 0, NULL));
    assert_outcome(game, FPL_RESIGNATION, FPL_BLACK);
    assert_done(order(game, FPL_COMMAND_UNDO, 0, 0, NULL));
    assert_done(order(game, FPL_COMMAND_RESIGN, FPL_BLACK, 0, NULL));
    assert_outcome(game, FPL_RESIGNATION, FPL_NO_COLOUR);
    fpl_game_write_outcome(game, sentence, sizeof sentence);
    assert_string_equal(sentence, "Drawn: Black resigned, but White could not win by any series of legal moves");
    fpl_game_free(game);
}

TEST(article_5_2_1_stalemate) {
    fpl_game *game = game_of("k7/8/1K6/8/8/8/8/2Q5 w", "-", 0);
    play_game(game, "Qc7");
    assert_outcome(game, FPL_STALEMATE, FPL_NO_COLOUR);
    fpl_game_free(game);
}

TEST(article_5_2_2_dead_position) {
    fpl_game *game = game_of(WALL_BUT_FOR_A_MOVE, "-", 0);
    assert_outcome(game, FPL_ONGOING, FPL_NO_COLOUR);
    play_game(game, "g4");
    assert_outcome(game, FPL_DEAD_POSITION, FPL_NO_COLOUR);
    assert_refused(try_move(game, "Kd8"), FPL_REASON_GAME_OVER);
    fpl_game_free(game);
}

TEST(article_5_2_3_agreement_needs_a_move_each) {
    fpl_game *game = game_of(START_FEN, "-", 0);
    play_game(game, "e4");
    assert_done(order(game, FPL_COMMAND_OFFER_DRAW, FPL_BLACK, 0, NULL));
    assert_refused(order(game, FPL_COMMAND_ACCEPT_DRAW, FPL_WHITE, 0, NULL), FPL_REASON_TOO_EARLY);
    play_game(game, "e5");
    assert_done(order(game, FPL_COMMAND_ACCEPT_DRAW, FPL_WHITE, 0, NULL));
    assert_outcome(game, FPL_AGREEMENT, FPL_NO_COLOUR);
    fpl_game_free(game);
}

/* White's clock after three moves of each side that take `step` each. */
static fpl_time left_after_three(const char *clock, fpl_time step) {
    fpl_game *game = game_of(START_FEN, clock, 0);
    fpl_time now = 0;
    play_timed(game, "a3 a6 b3 b6 c3 c6", &now, step);
    fpl_time left = fpl_game_time_left(game, FPL_WHITE, now);
    fpl_game_free(game);
    return left;
}

TEST(article_6_3_periods_increment_and_delay) {
    assert_int_equal(left_after_three("60", 4000), 48000);
    assert_int_equal(left_after_three("60+5", 4000), 63000);
    assert_int_equal(left_after_three("60d5", 4000), 60000);
    assert_int_equal(left_after_three("60d5", 7000), 54000);
    assert_int_equal(left_after_three("60b5", 4000), 60000);
    assert_int_equal(left_after_three("60b5", 7000), 54000);
    assert_int_equal(left_after_three("2/60:30+1", 4000), 79000);
    assert_int_equal(left_after_three("1/10", 4000), 28000);
    assert_int_equal(left_after_three("*60", 4000), 60000);
    assert_int_equal(left_after_three("0+5", 4000), 8000);
}

TEST(article_6_9_a_fallen_flag) {
    fpl_game *game = game_of(START_FEN, "60d2", 0);
    assert_int_equal(fpl_game_deadline(game), 62000);
    assert_done(order(game, FPL_COMMAND_TICK, 0, 61999, NULL));
    assert_refused(order(game, FPL_COMMAND_MOVE, FPL_WHITE, 62000, "e4"), FPL_REASON_FLAG_FELL);
    assert_int_equal(fpl_game_revision(game), 1);
    assert_done(order(game, FPL_COMMAND_TICK, 0, 90000, NULL));
    assert_outcome(game, FPL_TIMEOUT, FPL_BLACK);
    assert_int_equal(fpl_game_time_left(game, FPL_WHITE, 90000), 0);
    fpl_game_free(game);

    game = game_of(LONE_KNIGHT, "60", 0);
    assert_done(order(game, FPL_COMMAND_TICK, 0, 60000, NULL));
    assert_outcome(game, FPL_TIMEOUT, FPL_NO_COLOUR);
    fpl_game_free(game);
}

TEST(article_9_1_2_an_offer_stands_until_the_opponent_moves) {
    fpl_game *game = game_of(KIWIPETE_FEN, "-", 0);
    assert_refused(order(game, FPL_COMMAND_ACCEPT_DRAW, FPL_BLACK, 0, NULL), FPL_REASON_NO_OFFER);
    assert_done(order(game, FPL_COMMAND_OFFER_DRAW, FPL_WHITE, 0, NULL));
    assert_refused(order(game, FPL_COMMAND_DECLINE_DRAW, FPL_WHITE, 0, NULL), FPL_REASON_NO_OFFER);
    assert_refused(order(game, FPL_COMMAND_ACCEPT_DRAW, FPL_WHITE, 0, NULL), FPL_REASON_NO_OFFER);
    play_game(game, "a3");
    assert_int_equal(fpl_game_offer(game), FPL_WHITE);
    play_game(game, "b3");
    assert_int_equal(fpl_game_offer(game), FPL_NO_COLOUR);
    assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, NULL));
    assert_done(order(game, FPL_COMMAND_ACCEPT_DRAW, FPL_BLACK, 0, NULL));
    assert_outcome(game, FPL_AGREEMENT, FPL_NO_COLOUR);
    fpl_game_free(game);
}

TEST(article_9_2_threefold_repetition) {
    fpl_game *game = game_of(START_FEN, "-", 0);
    play_game(game, SHUFFLE "Nf3 Nf6 Ng1");
    assert_refused(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, NULL), FPL_REASON_WRONG_SIDE);
    assert_refused(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_BLACK, 0, "Ng7"), FPL_REASON_BAD_PATTERN);
    assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_BLACK, 0, "Ng8"));
    assert_outcome(game, FPL_THREEFOLD_REPETITION, FPL_NO_COLOUR);
    assert_done(order(game, FPL_COMMAND_UNDO, 0, 0, NULL));
    play_game(game, "Ng8");
    assert_outcome(game, FPL_ONGOING, FPL_NO_COLOUR);
    assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, NULL));
    assert_outcome(game, FPL_THREEFOLD_REPETITION, FPL_NO_COLOUR);
    fpl_game_free(game);
}

static size_t repetitions_after(const char *fen, const char *moves) {
    fpl_position *position = position_of(fen);
    play_all(position, moves);
    size_t count = fpl_position_repetitions(position);
    fpl_position_free(position);
    return count;
}

TEST(article_9_2_3_the_same_position) {
    assert_int_equal(repetitions_after("4k3/8/8/8/3p4/8/4P3/7K w", "e4 Kd8 Kg1 Ke8 Kh1"), 1);
    assert_int_equal(repetitions_after("3k4/8/8/8/3p4/8/4P3/3R3K w", "e4 Kd7 Kg1 Kd8 Kh1"), 2);
    assert_int_equal(repetitions_after(CASTLES, "Rb1 Rb8 Ra1 Ra8"), 1);
    assert_int_equal(repetitions_after("4k3/8/8/8/8/8/R7/7K w", "Ra1 Kd8 Ra3 Ke8 Ra2"), 1);
}

TEST(article_9_3_fifty_moves) {
    fpl_game *game = game_of("4k3/8/8/8/8/8/P7/R3K3 w - - 99 80", "-", 0);
    assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, "a3"));
    assert_outcome(game, FPL_ONGOING, FPL_NO_COLOUR);
    assert_done(order(game, FPL_COMMAND_UNDO, 0, 0, NULL));
    assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, "Rb1"));
    assert_outcome(game, FPL_FIFTY_MOVES, FPL_NO_COLOUR);
    fpl_game_free(game);
}

TEST(article_9_5_3_a_wrong_claim) {
    const struct {
        const char *clock;
        fpl_time opponent_has;
    } cases[] = {{"3600", 3720000}, {"1800+30", 1920000}, {"1800+29", 1860000}, {"40/1800:1800", 1920000}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fpl_game *game = game_of(START_FEN, cases[i].clock, 0);
        assert_done(order(game, FPL_COMMAND_CLAIM_DRAW, FPL_WHITE, 0, "Nf3"));
        assert_int_equal(fpl_position_piece_at(fpl_game_position(game), square("f3")), FPL_KNIGHT);
        assert_int_equal(fpl_game_time_left(game, FPL_BLACK, 0), cases[i].opponent_has);
        assert_int_equal(fpl_game_offer(game), FPL_WHITE);
        fpl_game_free(game);
    }
}

static fpl_termination ending_of(const char *fen, fpl_rule_flags rules, const char *moves) {
    fpl_game *game = game_of(fen, "-", rules);
    play_game(game, moves);
    fpl_termination ending = fpl_game_outcome(game).termination;
    fpl_game_free(game);
    return ending;
}

TEST(article_9_6_draws_with_no_claim) {
    const char *last_move = "k7/8/1K6/8/8/8/8/7R w - - 149 99";
    assert_int_equal(ending_of(START_FEN, 0, SHUFFLE SHUFFLE SHUFFLE SHUFFLE), FPL_FIVEFOLD_REPETITION);
    assert_int_equal(ending_of(last_move, 0, "Rh2"), FPL_SEVENTY_FIVE_MOVES);
    assert_int_equal(ending_of(last_move, 0, "Rh8"), FPL_CHECKMATE);
    assert_int_equal(ending_of(START_FEN, FPL_AUTOMATIC_CLAIMS, SHUFFLE SHUFFLE), FPL_THREEFOLD_REPETITION);
    assert_int_equal(ending_of("k7/8/1K6/8/8/8/8/7R w - - 99 99", FPL_AUTOMATIC_CLAIMS, "Rh2"), FPL_FIFTY_MOVES);
}

TEST(appendix_c_notation) {
    assert_done(try_after(START_FEN, "e4 ♞f6 e5 d5 ed6e.p. Nb8c6 dc7 e5 Ng1f3 Be7 Bb5 0-0", "cxd8Q"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(article_3_1_3_a_pinned_piece_attacks),
        cmocka_unit_test(article_3_7_pawns),
        cmocka_unit_test(article_3_8_2_castling),
        cmocka_unit_test(article_5_1_1_checkmate),
        cmocka_unit_test(article_5_1_2_resignation),
        cmocka_unit_test(article_5_2_1_stalemate),
        cmocka_unit_test(article_5_2_2_dead_position),
        cmocka_unit_test(article_5_2_3_agreement_needs_a_move_each),
        cmocka_unit_test(article_6_3_periods_increment_and_delay),
        cmocka_unit_test(article_6_9_a_fallen_flag),
        cmocka_unit_test(article_9_1_2_an_offer_stands_until_the_opponent_moves),
        cmocka_unit_test(article_9_2_threefold_repetition),
        cmocka_unit_test(article_9_2_3_the_same_position),
        cmocka_unit_test(article_9_3_fifty_moves),
        cmocka_unit_test(article_9_5_3_a_wrong_claim),
        cmocka_unit_test(article_9_6_draws_with_no_claim),
        cmocka_unit_test(appendix_c_notation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
