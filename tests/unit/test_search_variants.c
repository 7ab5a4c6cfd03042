/* The engine, the coach and the proofs under rules that chess lacks: long turns, counting and draws with a winner. */
#include "support/shared_search.h"

#include <fairply/coach.h>
#include <fairply/winnable.h>

/* `fen` is NULL for the start. */
static fpl_position *set_up(const char *name, const char *fen, const char *parts) {
    const fpl_variant *variant = variant_named(name);
    fpl_position *position = NULL;
    assert_ok(fen ? fpl_position_from_fen(&position, variant, fen, strlen(fen), NULL, NULL)
                  : fpl_position_new(&position, variant, NULL, NULL));
    play_all(position, parts);
    return position;
}

/* Every line must be legal, and consist of whole turns. */
static const fpl_search_result *run(fpl_position *position, fpl_search_limits limits) {
    const fpl_search_result *result = NULL;
    assert_ok(fpl_search_prepare(search, position, &limits, NULL));
    assert_ok(fpl_search_run(search, &result, NULL));
    for (const fpl_search_line *line = result->lines; line < result->lines + result->line_count; line++) {
        for (size_t i = 0; i < line->length; i++) assert_ok(fpl_position_play(position, line->moves[i], NULL));
        assert_true(fpl_position_parts_played(position) == 0 || fpl_position_count_moves(position) == 0);
        for (size_t i = 0; i < line->length; i++) fpl_position_undo(position);
    }
    return result;
}

/* Checks the mate in turns, and the coach's words unless they are NULL. Returns the line's length. Frees the position.
 */
static size_t assert_mate(fpl_position *position, uint32_t depth, int32_t mate, const char *words) {
    fpl_search_clear(search);
    const fpl_search_line *line = run(position, LIMITS(.depth = depth))->lines;
    assert_int_equal(line->mate, mate);
    long_text said;
    assert_ok(fpl_coach_explain_line(position, line, &(fpl_explanation){0}, said.text, sizeof said.text, NULL));
    if (words) assert_string_equal(said.text, words);
    fpl_position_free(position);
    return line->length;
}

static int32_t score_of(fpl_position *position, uint32_t depth) {
    fpl_search_clear(search);
    int32_t score = run(position, LIMITS(.depth = depth))->lines->centipawns;
    fpl_position_free(position);
    return score;
}

TEST(counts_a_mate_in_turns) {
    assert_int_equal(assert_mate(set_up("progressive", NULL, "e4 a6 a5"), 8, 1, "mates in one"), 3);
    assert_int_equal(assert_mate(set_up("progressive", NULL, "e4 a6 a5 Qh5"), 6, 1, "mates in one"), 2);
    const char *back_rank = "6k1/5ppp/8/8/8/8/1P6/1R2K3 w - - 0 9";
    assert_int_equal(assert_mate(set_up("marseillais", back_rank, ""), 4, 1, "mates in one"), 2);
    /* The king can only go to and fro, and then either rook mates. */
    assert_mate(set_up("marseillais", "k7/7R/8/8/8/8/6R1/4K3 b - - 0 9", ""), 6, -1, NULL);
}

TEST(places_the_duck) {
    assert_int_equal(assert_mate(set_up("duck", "R3k3/3p4/8/8/8/8/8/4K3 w - - 0 9", ""), 2, 1, NULL), 2);
    /* The king is shut in, so only the duck on b8 to g8 saves it. */
    const char *attacked = "R6k/6pp/6pp/8/8/8/8/K7 b - - 0 9";
    fpl_position *position = set_up("duck", attacked, "g5");
    const fpl_search_line *line = run(position, LIMITS(.depth = 1))->lines;
    assert_int_equal(fpl_square_rank(fpl_move_to(line->moves[0])), 7);
    assert_int_equal(line->mate, 0);
    fpl_position_free(position);
    /* The duck stops no knight, so the pawn is not free, even at the horizon. */
    position = set_up("duck", "k7/8/5n2/3p4/8/8/8/K2Q4 w - - 0 9", "");
    assert_int_not_equal(run(position, LIMITS(.depth = 1))->move, move_of(position, "Qxd5"));
    fpl_position_free(position);
}

TEST(takes_two_pieces_with_the_lion) {
    fpl_position *position = set_up("chushogi", "k11/12/12/12/12/5r6/5b6/5N6/12/12/12/11K[] w - - 0 1", "");
    const fpl_search_line *line = run(position, LIMITS(.depth = 3))->lines;
    assert_int_equal(fpl_move_to(line->moves[0]), square("f6"));
    assert_int_equal(fpl_move_to(line->moves[1]), square("f7"));
    fpl_position_free(position);
}

TEST(keeps_to_the_turns_that_it_is_given) {
    fpl_position *position = set_up("marseillais", NULL, "e4 a6");
    fpl_move second[] = {move_of(position, "a5"), move_of(position, "h6")};
    fpl_position_undo(position);
    fpl_move first = move_of(position, "a6");
    fpl_move parts[] = {first, second[0], first, second[1], first, second[0]};
    fpl_search_limits limits = LIMITS(.depth = 4, .lines = 5, .root_moves = parts, .root_move_count = 3,
                                      .root_turn_lengths = (size_t[]){2, 2, 2});
    const fpl_search_result *result = run(position, limits);
    assert_int_equal(result->line_count, 2);
    assert_int_equal(result->lines[0].moves[1] ^ result->lines[1].moves[1], second[0] ^ second[1]);
    limits.root_move_count = 1;
    limits.root_turn_lengths = (size_t[]){3};
    assert_int_equal(fpl_search_prepare(search, position, &limits, NULL), FPL_ERROR_ARGUMENT);
    fpl_position_free(position);
}

TEST(finishes_the_longest_turn_though_stopped_at_once) {
    fpl_position *position = set_up("progressive", "k7/p7/8/8/8/8/8/7K w - - 0 90", "");
    assert_int_equal(run(position, LIMITS(.nodes = 1))->lines->length, FPL_MAX_TURN_PARTS);
    assert_true(run(position, LIMITS(.nodes = 5000))->lines->length >= FPL_MAX_TURN_PARTS);
    fpl_position_free(position);
}

TEST(knows_the_endings_that_leave_moves) {
    /* With draw odds, Black wins by trading the last piece. */
    assert_mate(set_up("armageddon", "8/8/8/4k3/4P3/8/8/4K3 b - - 0 9", ""), 3, 1, NULL);
    assert_true(score_of(set_up("makruk", "8/8/8/3k4/8/8/8/R2K4 w - 32 8 60", ""), 6) > 200);
    assert_int_equal(score_of(set_up("makruk", "8/8/8/3k4/8/8/8/R2K4 w - 32 29 60", ""), 6), 0);
}

static bool cannot_win(fpl_position *position, fpl_colour colour) {
    bool is_proved = false;
    assert_ok(fpl_position_cannot_win(position, colour, &is_proved, NULL));
    return is_proved;
}

TEST(a_bare_king_can_win_by_draw_odds) {
    fpl_position *position = set_up("armageddon", "8/8/8/4k3/8/8/8/R3K3 b - - 0 9", "");
    assert_false(cannot_win(position, FPL_BLACK));
    fpl_position_free(position);
    position = set_up("armageddon", "r7/8/8/4k3/8/8/8/4K3 b - - 0 9", "");
    assert_true(cannot_win(position, FPL_WHITE));
    fpl_position_free(position);
}

/* Random moves lead to odd positions, and the engine's to an end. The winner was never proved unable to win. */
TEST(plays_every_variant) {
    enum { LONGEST_GAME = 160, PROOF_PLIES = 8 };
    const char *names[MOST_VARIANTS];
    size_t count = fpl_catalog_names(catalog, names, MOST_VARIANTS);
    uint64_t seed = 1;
    size_t won = 0;
    for (size_t i = 0; i < count; i++) {
        fpl_position *position = set_up(names[i], NULL, "");
        while (fpl_position_outcome(position).termination == FPL_ONGOING &&
               fpl_position_plies(position) < LONGEST_GAME) {
            fpl_search_limits limits =
                LIMITS(.nodes = 1 + random_below(&seed, 200), .lines = 1 + random_below(&seed, 2),
                       .level = (uint32_t)random_below(&seed, FPL_MAX_LEVEL + 1), .seed = seed);
            fpl_move move = random_below(&seed, 3) ? random_move(position, &seed) : run(position, limits)->move;
            assert_ok(fpl_position_play(position, move, NULL));
        }
        fpl_colour winner = fpl_position_outcome(position).winner;
        won += winner != FPL_NO_COLOUR;
        for (int back = 0; winner != FPL_NO_COLOUR && back < PROOF_PLIES; back++) {
            if (cannot_win(position, winner)) fail_msg("%s: %s", names[i], fen_of(position).text);
            fpl_position_undo(position);
        }
        fpl_position_free(position);
    }
    assert_true(won > count / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_a_mate_in_turns),
        cmocka_unit_test(places_the_duck),
        cmocka_unit_test(takes_two_pieces_with_the_lion),
        cmocka_unit_test(keeps_to_the_turns_that_it_is_given),
        cmocka_unit_test(finishes_the_longest_turn_though_stopped_at_once),
        cmocka_unit_test(knows_the_endings_that_leave_moves),
        cmocka_unit_test(a_bare_king_can_win_by_draw_odds),
        cmocka_unit_test(plays_every_variant),
    };
    return cmocka_run_group_tests(tests, open_search, close_search);
}
