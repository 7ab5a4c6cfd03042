/* Writes the same random games every time, with the tags and length of real ones.
 * usage: bench_make_games COUNT [clocks] */
#include <fairply/fairply.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t roll(uint64_t *state, size_t sides) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state >> 32) * sides >> 32);
}

/* The same move whatever the order of the list. */
static fpl_move pick_move(const fpl_position *position, uint64_t *state) {
    fpl_move moves[512];
    fpl_move best = FPL_NO_MOVE;
    uint32_t factor = roll(state, UINT32_MAX) | 1;
    for (size_t i = fpl_position_moves(position, moves, 512); i-- > 0;)
        if (moves[i] * factor > best * factor) best = moves[i];
    return best;
}

static bool add_tags(fpl_pgn_game *game, long number, const char *result, uint64_t *state) {
    static const char *const names[] = {"Event", "Site", "Round", "White", "Black", "WhiteElo", "BlackElo"};
    static const char *const stems[] = {"Generated event ", "Generated site ", "", "Player ", "Player ", "", ""};
    bool is_set = fpl_pgn_game_set_tag(game, "Result", result, NULL) == FPL_OK;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char value[64];
        snprintf(value, sizeof value, "%s%ld", stems[i], i < 3 ? number / 100 + 1 : 1000 + (long)roll(state, 1800));
        is_set = is_set && fpl_pgn_game_set_tag(game, names[i], value, NULL) == FPL_OK;
    }
    return is_set;
}

static bool print_game(fpl_position *position, long number, bool has_clocks, uint64_t *state) {
    while (fpl_position_undo(position)) continue;
    for (uint32_t left = 30 + roll(state, 100); left > 0 && !fpl_position_outcome(position).termination; left--)
        if (fpl_position_play(position, pick_move(position, state), NULL) != FPL_OK) return false;
    fpl_pgn_game *game = NULL;
    bool is_made = fpl_pgn_game_new(&game, position, NULL) == FPL_OK &&
                   add_tags(game, number, fpl_outcome_result(fpl_position_outcome(position)), state);
    int64_t seconds = 600;
    for (fpl_pgn_node node = FPL_PGN_ROOT; is_made && has_clocks && (node = fpl_pgn_node_child(game, node));)
        is_made = fpl_pgn_node_set_clock(game, node, 1000 * (seconds -= roll(state, 5)), NULL) == FPL_OK;
    char text[8192];
    size_t length = 0;
    is_made = is_made && fpl_pgn_game_write(game, 0, text, sizeof text, &length, NULL) == FPL_OK;
    fpl_pgn_game_free(game);
    return is_made && length < sizeof text && fputs(text, stdout) >= 0;
}

int main(int argc, char **argv) {
    long count = argc == 2 || (argc == 3 && strcmp(argv[2], "clocks") == 0) ? strtol(argv[1], NULL, 10) : 0;
    if (count < 1) {
        fputs("usage: bench_make_games COUNT [clocks]\n", stderr);
        return 2;
    }
    fpl_position *position = NULL;
    uint64_t state = 1;
    bool is_well = fpl_position_new(&position, fpl_variant_standard(), NULL, NULL) == FPL_OK;
    for (long number = 0; number < count && is_well; number++)
        is_well = print_game(position, number, argc == 3, &state);
    fpl_position_free(position);
    return !is_well;
}
