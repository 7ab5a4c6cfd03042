/* Planes and actions, in every variant. */
#include "support/every_variant.h"

#include <stdio.h>
#include <stdlib.h>

static int by_number(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
}

static void check_actions(const fpl_encoding *encoding, const fpl_position *position) {
    fpl_move moves[MOVES_ROOM];
    int32_t actions[MOVES_ROOM];
    size_t count = moves_in_order(position, moves);
    fpl_encoding_write_actions(encoding, fpl_position_turn(position), moves, count, actions);
    qsort(actions, count, sizeof *actions, by_number);
    for (size_t i = 0; i < count; i++)
        if (actions[i] <= (i > 0 ? actions[i - 1] : FPL_NO_ACTION) ||
            (size_t)actions[i] >= fpl_encoding_count_actions(encoding))
            fail_msg("%s: action %d in %s", fpl_variant_name(fpl_position_variant(position)), (int)actions[i],
                     fen_of(position).text);
}

static void check_pieces(const fpl_encoding *encoding, const fpl_position *position) {
    const fpl_variant *variant = fpl_position_variant(position);
    size_t files = (size_t)fpl_variant_files(variant);
    size_t squares = files * (size_t)fpl_variant_ranks(variant);
    uint8_t *planes = malloc(fpl_encoding_count_planes(encoding) * squares);
    assert_ok(fpl_encoding_write_planes(encoding, position, planes, NULL));
    size_t marked = 0;
    for (size_t at = 0; at < fpl_encoding_count_planes(encoding) * squares; at++) {
        if (!planes[at]) continue;
        char name[32];
        size_t length = fpl_encoding_write_plane_name(encoding, at / squares, name, sizeof name);
        fpl_piece_type type =
            (fpl_piece_type)(fpl_piece_from_letter(name[length - 1]) | (strchr(name, '+') ? FPL_UPGRADED : 0));
        fpl_square square = fpl_square_at((int)(at % files), (int)(at % squares / files));
        assert_int_equal(fpl_position_piece_at(position, square) & ~FPL_WAS_PAWN, fpl_piece_of(*name == 'b', type));
        marked++;
    }
    assert_int_equal(marked, fpl_position_occupied(position, FPL_NO_COLOUR, NULL, 0));
    free(planes);
}

static void check_games(const fpl_variant *variant, uint64_t *seed) {
    for (uint32_t history = 0; history < 3; history++) {
        fpl_encoding *encoding = NULL;
        fpl_position *position = NULL;
        assert_ok(fpl_encoding_new(&encoding, variant, history, NULL, NULL));
        assert_ok(fpl_position_new(&position, variant, NULL, NULL));
        uint8_t *planes = malloc(fpl_encoding_count_planes(encoding) *
                                 (size_t)(fpl_variant_files(variant) * fpl_variant_ranks(variant)));
        for (fpl_move move; fpl_position_plies(position) < 200 && (move = random_move(position, seed));) {
            check_actions(encoding, position);
            assert_ok(fpl_position_play(position, move, NULL));
        }
        assert_ok(fpl_encoding_write_planes(encoding, position, planes, NULL));
        if (history == 0) check_pieces(encoding, position);
        free(planes);
        fpl_position_free(position);
        fpl_encoding_free(encoding);
    }
}

TEST(each_legal_move_has_its_own_action_and_each_piece_its_plane) {
    for_each_variant(check_games);
}

TEST(a_demotion_is_one_move_with_its_own_action) {
    static const struct {
        const char *rules;
        size_t moves;
    } known[] = {
        /* The king has 6 moves, and the upgraded knight 21, of which two end in the zone. */
        {"promotedPieceType = n:q", 27 + 2},
        {"promotedPieceType = n:q q:r", 27 + 2 * 2},
        {"promotedPieceType = n:q\npromotionPawnTypes = q", 25 + 2 * 4},
        {"promotedPieceType = n:q\npromotionPawnTypes = q\nmandatoryPiecePromotion = true", 25 + 2 * 4},
        {"promotedPieceType = n:q\npromotionPawnTypes = q\npromotionPieceTypes = r", 25 + 2 * 2},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        char file[256];
        snprintf(file, sizeof file, "[odd:chess]\npieceDemotion = true\n%s\nstartFen = %s", known[i].rules,
                 "8/8/8/8/8/+N7/5K2/7k w - - 0 1");
        fpl_position *position = start_of_odd(file);
        fpl_encoding *encoding = NULL;
        assert_int_equal(fpl_position_count_moves(position), known[i].moves);
        assert_ok(fpl_encoding_new(&encoding, fpl_position_variant(position), 0, NULL, NULL));
        check_actions(encoding, position);
        fpl_encoding_free(encoding);
        fpl_position_free(position);
    }
}

/* Trained networks rely on these. */
TEST(layouts_stay_the_same) {
    static const struct {
        const char *variant;
        size_t planes, actions;
    } known[] = {{"standard", 119, 4672},
                 {"chess960", 119, 4672},
                 {"crazyhouse", 132, 5504},
                 {"shogi", 300, 12474},
                 {"xiangqi", 135, 6660}};
    fpl_catalog *catalog = full_catalog();
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        const fpl_variant *variant = NULL;
        fpl_encoding *encoding = NULL;
        assert_ok(fpl_catalog_find(catalog, known[i].variant, strlen(known[i].variant), &variant, NULL));
        assert_ok(fpl_encoding_new(&encoding, variant, 8, NULL, NULL));
        assert_int_equal(fpl_encoding_count_planes(encoding), known[i].planes);
        assert_int_equal(fpl_encoding_count_actions(encoding), known[i].actions);
        fpl_encoding_free(encoding);
    }
    fpl_catalog_free(catalog);
}

TEST(refusals) {
    fpl_encoding *encoding = NULL;
    ledger account = {.fail_at = 1};
    assert_int_equal(
        fpl_encoding_new(&encoding, fpl_variant_standard(), 0, (fpl_allocator[]){allocator_of(&account)}, NULL),
        FPL_ERROR_MEMORY);
    assert_int_equal(fpl_encoding_new(&encoding, fpl_variant_standard(), FPL_MAX_HISTORY + 1, NULL, NULL),
                     FPL_ERROR_ARGUMENT);
    assert_ok(fpl_encoding_new(&encoding, fpl_variant_standard(), 0, NULL, NULL));
    fpl_position *other = start_of_odd("[odd:capablanca]");
    assert_int_equal(fpl_encoding_write_planes(encoding, other, NULL, NULL), FPL_ERROR_VARIANT);
    fpl_position_free(other);
    fpl_encoding_free(encoding);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_legal_move_has_its_own_action_and_each_piece_its_plane),
        cmocka_unit_test(a_demotion_is_one_move_with_its_own_action),
        cmocka_unit_test(layouts_stay_the_same),
        cmocka_unit_test(refusals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
