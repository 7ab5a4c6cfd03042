/* Games, with node limits so that they come out the same everywhere. With a number as its argument it plays that many
 * of each pairing, and prints the scores; a second argument picks tests by a pattern. */
#include "support/testing.h"

#include <fairply/catalog.h>
#include <fairply/search.h>

#include <stdio.h>
#include <stdlib.h>

enum { RANDOM_MOVER = FPL_MAX_LEVEL + 1, LONGEST_GAME = 600 };

typedef struct player {
    uint32_t level;
    uint64_t nodes;
    fpl_search *search;
} player;

typedef struct match_score {
    size_t wins, draws, losses;
} match_score;

static size_t long_run;

static fpl_move choose(const player *mover, const fpl_position *position, uint64_t game, uint64_t *seed) {
    if (mover->level == RANDOM_MOVER) return random_move(position, seed);
    fpl_search_limits limits = {.size = sizeof limits, .level = mover->level, .nodes = mover->nodes, .seed = game};
    const fpl_search_result *result = NULL;
    assert_ok(fpl_search_prepare(mover->search, position, &limits, NULL));
    assert_ok(fpl_search_run(mover->search, &result, NULL));
    return result->move;
}

static bool is_over(const fpl_position *position) {
    return fpl_position_outcome(position).termination != FPL_ONGOING || fpl_position_plies(position) >= LONGEST_GAME ||
           fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION) ||
           fpl_position_can_claim(position, FPL_FIFTY_MOVES);
}

/* For the first player, who has White in every other game. */
static match_score play_match(const fpl_variant *variant, player first, player second, size_t games) {
    fpl_search_options options = {.size = sizeof options, .table_bytes = 1 << 20};
    assert_ok(fpl_search_new(&first.search, &options, NULL));
    assert_ok(fpl_search_new(&second.search, &options, NULL));
    match_score score = {0};
    uint64_t seed = 1;
    for (size_t game = 0; game < games; game++) {
        fpl_position *position = NULL;
        assert_ok(fpl_position_new(&position, variant, NULL, NULL));
        while (!is_over(position)) {
            const player *mover = fpl_position_turn(position) == game % 2 ? &first : &second;
            assert_ok(fpl_position_play(position, choose(mover, position, game, &seed), NULL));
        }
        fpl_colour winner = fpl_position_outcome(position).winner;
        ++*(winner == FPL_NO_COLOUR ? &score.draws : winner == game % 2 ? &score.wins : &score.losses);
        fpl_position_free(position);
    }
    fpl_search_free(first.search);
    fpl_search_free(second.search);
    return score;
}

/* Chance wins a few games where a blockade or the last few moves decide. In misere chess a mate can seldom be forced on
 * the opponent, so the engine can only invite one. */
static bool is_convincing(const char *variant, match_score score) {
    size_t games = score.wins + score.draws + score.losses;
    if (strcmp(variant, "misere") == 0) return score.losses == 0 && 10 * score.wins >= games;
    return 10 * score.wins >= 9 * games;
}

/* The short run plays two games of each, and twenty if it does not win both. */
TEST(beats_a_random_mover_in_every_variant) {
    fpl_catalog *catalog = NULL;
    const char *names[MOST_VARIANTS];
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    size_t count = fpl_catalog_names(catalog, names, MOST_VARIANTS);
    assert_in_range(count, 20, MOST_VARIANTS);
    size_t unconvincing = 0;
    for (size_t i = 0; i < count; i++) {
        const fpl_variant *variant = NULL;
        assert_ok(fpl_catalog_find(catalog, names[i], strlen(names[i]), &variant, NULL));
        player engine = {.nodes = long_run ? 2000 : 500};
        player chance = {.level = RANDOM_MOVER};
        if (!long_run && play_match(variant, engine, chance, 2).wins == 2) continue;
        match_score score = play_match(variant, engine, chance, long_run ? long_run : 20);
        printf("%s: +%zu =%zu -%zu\n", names[i], score.wins, score.draws, score.losses);
        fflush(stdout);
        unconvincing += !is_convincing(names[i], score);
    }
    fpl_catalog_free(catalog);
    assert_int_equal(unconvincing, 0);
}

/* Full strength needs a limit from outside. The short run leaves out the levels that think long. */
TEST(each_level_beats_the_one_below) {
    for (uint32_t level = 1; level <= (long_run ? FPL_MAX_LEVEL : 4); level++) {
        player higher = {.level = level, .nodes = level == FPL_MAX_LEVEL ? 80000 : 0};
        player lower = {.level = level > 1 ? level - 1 : RANDOM_MOVER};
        match_score score = play_match(fpl_variant_standard(), higher, lower, long_run ? long_run : 12);
        if (long_run) printf("level %u: +%zu =%zu -%zu\n", (unsigned)level, score.wins, score.draws, score.losses);
        fflush(stdout);
        assert_true(score.wins > score.losses);
    }
}

int main(int argc, char **argv) {
    long_run = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (argc > 2) cmocka_set_test_filter(argv[2]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beats_a_random_mover_in_every_variant),
        cmocka_unit_test(each_level_beats_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
