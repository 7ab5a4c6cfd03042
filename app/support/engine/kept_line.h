/* An engine's line that outlives its search. */
#ifndef APP_SUPPORT_ENGINE_KEPT_LINE_H
#define APP_SUPPORT_ENGINE_KEPT_LINE_H

#include <fairply/search.h>

#include <string.h>

enum { MOST_KEPT_PLIES = 2 * FPL_MAX_TURN_PARTS };

/* All zero is empty. It may be copied. */
typedef struct kept_line {
    fpl_search_line score; /* with the length, but not the moves */
    fpl_move moves[MOST_KEPT_PLIES];
} kept_line;

static inline kept_line keep_line(const fpl_search_line *line) {
    kept_line kept = {.score = *line};
    kept.score.moves = NULL;
    if (line->length > MOST_KEPT_PLIES) kept.score.length = MOST_KEPT_PLIES;
    memcpy(kept.moves, line->moves, kept.score.length * sizeof *kept.moves);
    return kept;
}

/* Borrows the moves. */
static inline fpl_search_line line_in(const kept_line *kept) {
    fpl_search_line line = kept->score;
    line.moves = kept->moves;
    return line;
}

#endif
