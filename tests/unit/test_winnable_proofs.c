/* No verdict is wrong, on seeded positions. usage: test_winnable_proofs [TIMES_AS_MANY] */
#include "support/blocked.h"

#include <fairply/winnable.h>

#include <stdlib.h>

enum { LINE_ROOM = 2048, MOST_VISITS = 20000, SLOTS = 1 << 16 };

static size_t scale = 1;

/* A search that shares nothing with the one under test, and prunes nothing. */
typedef struct oracle {
    uint64_t hashes[SLOTS];
    size_t visits;
} oracle;

static bool is_new(oracle *seen, uint64_t hash) {
    size_t slot = hash % SLOTS;
    for (; seen->hashes[slot]; slot = (slot + 1) % SLOTS)
        if (seen->hashes[slot] == hash) return false;
    seen->hashes[slot] = hash;
    seen->visits++;
    return true;
}

/* Goes depth first, trying each move of each position in turn. */
static fpl_verdict exhaust(fpl_position *position, fpl_colour winner) {
    static oracle seen;
    static size_t tried[MOST_VISITS + 1];
    memset(&seen, 0, sizeof seen);
    size_t depth = 0;
    fpl_verdict verdict = FPL_UNDETERMINED;
    is_new(&seen, fpl_position_hash(position));
    tried[0] = 0;
    while (verdict == FPL_UNDETERMINED && seen.visits < MOST_VISITS) {
        fpl_move moves[MOVES_ROOM];
        size_t count = fpl_position_moves(position, moves, MOVES_ROOM);
        if (count == 0 && fpl_position_in_check(position, fpl_opponent(winner))) verdict = FPL_WINNABLE;
        bool has_descended = false;
        while (!has_descended && tried[depth] < count) {
            assert_ok(fpl_position_play_unchecked(position, moves[count - ++tried[depth]]));
            has_descended = is_new(&seen, fpl_position_hash(position));
            if (!has_descended) fpl_position_undo(position);
        }
        if (has_descended) {
            tried[++depth] = 0;
        } else if (depth > 0) {
            fpl_position_undo(position);
            depth--;
        } else if (verdict == FPL_UNDETERMINED) {
            verdict = FPL_UNWINNABLE;
        }
    }
    while (depth-- > 0) fpl_position_undo(position);
    return verdict;
}

static fpl_winnable_answer ask(const fpl_position *position, fpl_colour colour, uint64_t node_limit, fpl_move *line) {
    fpl_winnable_options options = {.size = sizeof options, .node_limit = node_limit};
    fpl_winnable_answer answer;
    assert_ok(fpl_position_winnable(position, colour, &options, &answer, line, line ? LINE_ROOM : 0, NULL));
    return answer;
}

/* Asks of the mate on the board and of every position before it, and takes the moves back. */
static void deny_all_proofs_before_mate(fpl_position *position, fpl_colour winner) {
    assert_int_equal(fpl_position_outcome(position).winner, winner);
    do {
        bool is_dead = true;
        assert_ok(fpl_position_is_dead(position, &is_dead, NULL));
        if (is_dead || ask(position, winner, 200, NULL).verdict == FPL_UNWINNABLE)
            fail_msg("%s was called unwinnable for %s", fen_of(position).text, fpl_colour_name(winner));
    } while (fpl_position_undo(position));
}

TEST(no_position_before_a_mate_in_a_random_game_is_unwinnable) {
    uint64_t seed = 1;
    for (size_t mates = 0; mates < 120 * scale;) {
        fpl_position *base = mates % 2 ? random_start(&seed) : random_blocked_position(&seed);
        fpl_position *position = random_neighbour(base, &seed);
        fpl_position_free(base);
        for (int plies = 0; plies < 300 && fpl_position_count_moves(position) > 0; plies++)
            assert_ok(fpl_position_play(position, random_move(position, &seed), NULL));
        fpl_colour winner = fpl_position_outcome(position).winner;
        mates += winner != FPL_NO_COLOUR;
        if (winner != FPL_NO_COLOUR) deny_all_proofs_before_mate(position, winner);
        fpl_position_free(position);
    }
}

typedef struct tally {
    size_t confirmed, replayed;
} tally;

/* Returns whether the position is unwinnable for some deeper reason than material or the lack of moves. */
static bool check_verdict(fpl_position *position, fpl_colour colour, tally *checked) {
    fpl_move line[LINE_ROOM];
    fpl_winnable_answer answer = ask(position, colour, 10000, line);
    if (answer.verdict == FPL_WINNABLE) {
        for (size_t i = 0; i < answer.line_length; i++) assert_ok(fpl_position_play(position, line[i], NULL));
        deny_all_proofs_before_mate(position, colour);
        checked->replayed++;
    }
    if (answer.verdict != FPL_UNWINNABLE || !fpl_position_has_mating_material(position, colour) ||
        fpl_position_count_moves(position) == 0)
        return false;
    fpl_verdict truth = exhaust(position, colour);
    if (truth == FPL_WINNABLE) fail_msg("%s is winnable for %s", fen_of(position).text, fpl_colour_name(colour));
    checked->confirmed += truth == FPL_UNWINNABLE;
    return true;
}

/* Each walk moves on only to a position that is still unwinnable, and so stays where a false proof would be. */
TEST(verdicts_on_blocked_positions_agree_with_exhaustive_search) {
    uint64_t seed = 2;
    tally checked = {0};
    for (size_t walk = 0; walk < 30 * scale; walk++) {
        fpl_position *base = random_blocked_position(&seed);
        for (size_t step = 0; step < 40; step++) {
            fpl_position *next = random_neighbour(base, &seed);
            bool is_white_stuck = check_verdict(next, FPL_WHITE, &checked);
            bool is_stuck = check_verdict(next, FPL_BLACK, &checked) || is_white_stuck;
            fpl_position_free(is_stuck ? base : next);
            if (is_stuck) base = next;
        }
        fpl_position_free(base);
    }
    print_message("%zu proofs confirmed, %zu lines replayed\n", checked.confirmed, checked.replayed);
    assert_true(checked.confirmed > 100 * scale && checked.replayed > 300 * scale);
}

int main(int argc, char **argv) {
    if (argc > 1) scale = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_position_before_a_mate_in_a_random_game_is_unwinnable),
        cmocka_unit_test(verdicts_on_blocked_positions_agree_with_exhaustive_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
