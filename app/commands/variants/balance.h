/* How fair a variant is, by games of the engine against itself. */
#ifndef APP_COMMANDS_VARIANTS_BALANCE_H
#define APP_COMMANDS_VARIANTS_BALANCE_H

#include "support/base/buffer.h"
#include "support/engine/statistics.h"

#include <fairply/weights.h>

/* A game that reaches this many turns counts as a draw. */
enum { MOST_TURNS = 1000, LENGTH_BINS = 10, MOST_ENDINGS = 32 };

typedef struct balance_game {
    uint64_t key;       /* a hash of its moves */
    const char *ending; /* as fpl_termination_name, or "too_long" */
    fpl_colour winner;
    uint32_t turns, plies;
    uint64_t choices; /* the legal moves, summed over its plies */
} balance_game;

typedef struct ending_count {
    const char *name;
    uint64_t by_winner[3], total;
} ending_count;

/* All but `games` are over the distinct games. Lengths are in moves, which are a turn of each side. */
typedef struct balance_report {
    const fpl_position *start;
    const fpl_weights *weights;
    uint64_t nodes, seed;
    uint64_t games, distinct;
    uint64_t by_winner[3];
    score_estimate white_score;
    double mean_length, branching;
    uint32_t shortest, median, longest;
    uint32_t bin_width;
    uint64_t bins[LENGTH_BINS];
    ending_count endings[MOST_ENDINGS]; /* the commonest first */
    size_t ending_count;
} balance_report;

/* balance_games.c */

/* Plays the report's games, and fills in the rest of it. Ctrl-C keeps those that have ended. */
fpl_status measure_balance(balance_report *report, size_t threads, bool shows_progress, fpl_error *error);

/* balance_report.c */

void print_balance(const balance_report *report);
void print_balance_as_json(const balance_report *report);

/* "insufficient material" */
typedef struct ending_words {
    char text[40];
} ending_words;

ending_words words_for_ending(const char *name);

/* Where the pieces' values come from, in a few words. */
void add_origin_of_values(buffer *out, const fpl_weights *weights);

/* balance_chart.c */

void add_balance_chart(buffer *out, const balance_report *report);

#endif
