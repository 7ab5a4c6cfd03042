#include "support/every_variant.h"
#include "support/testing.h"

static fpl_search *search;

static fpl_review *review_of(const fpl_position *position, const char *text, fpl_review_options options) {
    fpl_move move = move_of(position, text);
    fpl_review *review = NULL;
    options.size = sizeof options;
    if (!options.analyse) options.search = search;
    assert_ok(fpl_coach_review(&review, position, &move, 1, &options, NULL));
    return review;
}

TEST(a_blunder_comes_with_its_refutation) {
    fpl_position *position = position_of(START_FEN);
    play_all(position, "f3 e5");
    fpl_review *review = review_of(position, "g4", (fpl_review_options){.nodes = 2000});
    assert_int_equal(review->grade, FPL_GRADE_BLUNDER);
    assert_string_equal(review->text, "allows mate in one");
    assert_int_equal(review->played.mate, -1);
    assert_int_equal(review->refutation_plies, 1);
    play_all(position, "g4");
    assert_int_equal(review->played.moves[1], move_of(position, "Qh4#"));
    fpl_review_free(review);

    review = review_of(position, "Qh4#", (fpl_review_options){.nodes = 2000});
    assert_true(review->grade == FPL_GRADE_SOUND && review->loss == 0 && review->refutation_plies == 0);
    assert_string_equal(review->text, "mates in one");
    fpl_review_free(review);
    fpl_position_free(position);
}

TEST(a_dead_draw_has_no_blunder) {
    fpl_position *position = position_of("8/p4pp1/8/1p1pPk2/1P3P2/4K2P/P7/8 b - -");
    fpl_review *review = review_of(position, "g6", (fpl_review_options){0});
    assert_int_equal(review->grade, FPL_GRADE_SOUND);
    fpl_review_free(review);
    fpl_position_free(position);
}

/* An engine that gives these scores in turn, with its first legal move, and notes each limit of nodes. */
typedef struct script {
    int32_t scores[6];
    uint64_t nodes[6];
    size_t calls;
    fpl_search_line line;
    fpl_search_result result;
} script;

static fpl_status follow_script(void *context, const fpl_position *position, const fpl_search_limits *limits,
                                const fpl_search_result **out, fpl_error *error) {
    (void)error;
    script *self = context;
    self->nodes[self->calls] = limits->nodes;
    self->line = (fpl_search_line){&self->result.move, 1, self->scores[self->calls++], .depth = 1};
    self->result = (fpl_search_result){.lines = &self->line, .line_count = 1};
    fpl_position_moves(position, &self->result.move, 1);
    *out = &self->result;
    return self->line.centipawns == INT32_MIN ? FPL_ERROR_IO : FPL_OK;
}

static fpl_grade scripted_grade(script *engine) {
    fpl_position *position = position_of(START_FEN);
    fpl_review *review =
        review_of(position, "e4", (fpl_review_options){.analyse = follow_script, .context = engine, .nodes = 1000});
    fpl_grade grade = review->grade;
    fpl_review_free(review);
    fpl_position_free(position);
    return grade;
}

TEST(the_deeper_look_decides) {
    script harmless = {.scores = {0, 10}};
    assert_int_equal(scripted_grade(&harmless), FPL_GRADE_SOUND);
    assert_int_equal(harmless.calls, 2);

    script cleared = {.scores = {0, 400, 0, 10}};
    assert_int_equal(scripted_grade(&cleared), FPL_GRADE_SOUND);
    assert_memory_equal(cleared.nodes, ((uint64_t[]){1000, 500, 8000, 4000, 0, 0}), sizeof cleared.nodes);

    assert_int_equal(scripted_grade(&(script){.scores = {0, 50, 0, 400}}), FPL_GRADE_BLUNDER);

    script doubted = {.scores = {0, 180, 0, 180, 0, 100}};
    assert_int_equal(scripted_grade(&doubted), FPL_GRADE_INACCURACY);
    assert_memory_equal(doubted.nodes, ((uint64_t[]){1000, 500, 8000, 4000, 32000, 16000}), sizeof doubted.nodes);
}

/* Tables in which White wins while its king is on e6, and all else is drawn. */
static bool probe(void *context, const fpl_position *position, int32_t *result, int32_t *distance) {
    (void)context;
    *result = fpl_position_king(position, FPL_WHITE) != square("e6") ? 0
              : fpl_position_turn(position) == FPL_WHITE             ? 1
                                                                     : -1;
    if (distance) *distance = 3;
    return true;
}

TEST(the_tables_give_a_reason) {
    fpl_position *position = position_of("4k3/8/4K3/8/4P3/8/8/8 w - -");
    fpl_tablebase tables = {3, probe, NULL};
    fpl_review *review = review_of(position, "Kf5", (fpl_review_options){.nodes = 500, .tablebase = &tables});
    assert_int_equal(review->grade, FPL_GRADE_BLUNDER);
    assert_non_null(strstr(review->text, "turns a won ending into a drawn one, by the tables"));
    fpl_review_free(review);
    fpl_position_free(position);
}

TEST(what_cannot_be_reviewed_is_refused) {
    fpl_position *position = position_of(START_FEN);
    fpl_move moves[] = {move_of(position, "e4"), fpl_move_of(FPL_MOVE_NORMAL, square("e7"), square("e5"), FPL_NO_TYPE)};
    fpl_review_options options = {.size = sizeof options, .search = search};
    fpl_review *review = NULL;
    assert_int_equal(fpl_coach_review(&review, position, moves, 1, NULL, NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_coach_review(&review, position, moves, 0, &options, NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_coach_review(&review, position, moves, 2, &options, NULL), FPL_ERROR_ARGUMENT);
    assert_int_equal(fpl_coach_review(&review, position, moves + 1, 1, &options, NULL), FPL_ERROR_ILLEGAL);
    options =
        (fpl_review_options){sizeof options, .analyse = follow_script, .context = &(script){.scores = {0, INT32_MIN}}};
    assert_int_equal(fpl_coach_review(&review, position, moves, 1, &options, NULL), FPL_ERROR_IO);
    assert_null(review);
    fpl_position_free(position);
}

static void review_random_turns(const fpl_variant *variant, uint64_t *seed) {
    enum { TURNS = 40, ONE_IN = 5 };
    fpl_position *position = NULL;
    fpl_position *before = NULL;
    assert_ok(fpl_position_new(&position, variant, NULL, NULL));
    for (int turn = 0; turn < TURNS && fpl_position_outcome(position).termination == FPL_ONGOING; turn++) {
        assert_ok(fpl_position_clone(&before, position, NULL));
        fpl_move parts[FPL_MAX_TURN_PARTS];
        size_t count = 0;
        do {
            parts[count] = random_move(position, seed);
            assert_ok(fpl_position_play(position, parts[count++], NULL));
        } while (fpl_position_parts_played(position) > 0 && fpl_position_count_moves(position) > 0);
        fpl_review *review = NULL;
        fpl_review_options options = {.size = sizeof options, .search = search, .nodes = 150};
        if (turn % ONE_IN == ONE_IN - 1) {
            assert_ok(fpl_coach_review(&review, before, parts, count, &options, NULL));
            assert_memory_equal(review->played.moves, parts, count * sizeof *parts);
            assert_true(count + review->refutation_plies <= review->played.length);
            assert_true(review->better_plies <= review->best.length);
            assert_null(strchr(review->text, '$'));
            assert_null(strstr(review->text, "  "));
        }
        fpl_review_free(review);
        fpl_position_free(before);
    }
    fpl_position_free(position);
}

TEST(every_variant_is_reviewed) {
    for_each_variant(review_random_turns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blunder_comes_with_its_refutation),
        cmocka_unit_test(a_dead_draw_has_no_blunder),
        cmocka_unit_test(the_deeper_look_decides),
        cmocka_unit_test(the_tables_give_a_reason),
        cmocka_unit_test(what_cannot_be_reviewed_is_refused),
        cmocka_unit_test(every_variant_is_reviewed),
    };
    fpl_search_options options = {.size = sizeof options, .table_bytes = 1 << 20};
    if (fpl_search_new(&search, &options, NULL) != FPL_OK) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fpl_search_free(search);
    return failures;
}
