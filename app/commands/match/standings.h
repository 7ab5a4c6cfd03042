/* The score of a match. Players are numbered 0 and 1, and results are the first player's. */
#ifndef APP_COMMANDS_MATCH_STANDINGS_H
#define APP_COMMANDS_MATCH_STANDINGS_H

#include "commands/match/match_game.h"
#include "support/engine/statistics.h"

#include <stdio.h>

typedef struct standings {
    char *names[2];
    uint64_t seed;
    uint64_t results[3];   /* by half points */
    uint64_t by_winner[3]; /* by colour, and then the draws */
    buffer keys;           /* each game's */
    uint64_t pairs[PAIR_SCORES];
    uint64_t forfeits[FORFEIT_KINDS][2];
    buffer halves; /* for each pair, 0 or one more than the half points of the game that ended first */

    bool has_test;
    sprt test;
    double ratio; /* stays as it was when it crossed a bound */
} standings;

/* The first player has White in odd rounds. */
static inline size_t player_with(fpl_colour colour, uint64_t round) {
    return (size_t)((colour + round + 1) % 2);
}

void standings_add(standings *table, const match_game *played);
void standings_free(standings *table);

uint64_t count_games(const standings *table);

/* Those that no earlier game has the moves of. It sorts the keys. */
uint64_t count_distinct_games(const standings *table);
bool is_test_decided(const standings *table);

/* A line for the game just added, with the running score. */
void print_result(FILE *out, const standings *table, const match_game *played);
void print_standings(FILE *out, const standings *table);
void print_standings_as_json(const standings *table);

#endif
