/* Scores are for the side to move, in the evaluation's units. A win in n turns from the root is SCORE_WIN - n. */
#ifndef FPLI_SEARCH_SCORE_H
#define FPLI_SEARCH_SCORE_H

#include "base/compiler.h"

#include <fairply/search.h>

enum {
    MAX_HEIGHT = 127, /* plies from the root. Each part of a turn is a ply */
    SCORE_TABLE_WIN = FPL_TABLEBASE_CENTIPAWNS,
    MOST_TABLE_DISTANCE = 1000,
    SCORE_WIN = 31000,
    SCORE_DECISIVE = SCORE_WIN - 4 * MAX_HEIGHT,
    SCORE_INFINITE = SCORE_WIN + 1,
    NO_SCORE = SCORE_WIN + 2
};

/* By the endgame tables, or by a mate. */
static inline bool is_proved(int score) {
    return score >= SCORE_TABLE_WIN - MOST_TABLE_DISTANCE || score <= MOST_TABLE_DISTANCE - SCORE_TABLE_WIN;
}

static inline bool is_decisive(int score) {
    return score >= SCORE_DECISIVE || score <= -SCORE_DECISIVE;
}

#endif
