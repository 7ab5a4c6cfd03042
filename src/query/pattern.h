/* Patterns on the board: a FEN's ranks with wildcards. */
#ifndef FPLI_QUERY_PATTERN_H
#define FPLI_QUERY_PATTERN_H

#include "position/position.h"

/* What one square may hold, or with `is_run` any number of squares. */
typedef struct pattern_cell {
    uint64_t types[2]; /* by colour, a bit for each; White's FPL_NO_TYPE is a square with no piece */
    bool is_run;
} pattern_cell;

/* Runs never follow one another, so a rank has at most one more of them than it has squares. */
typedef struct pattern_rank {
    pattern_cell cells[2 * FPL_MAX_FILES + 1];
    size_t count;
} pattern_rank;

typedef struct board_pattern {
    int files, ranks;
    bool is_either_way; /* it may also stand with the colours swapped and the ranks reversed */
    pattern_rank rows[FPL_MAX_RANKS];
} board_pattern;

/* It leaves `is_either_way` false. */
fpl_status fpli_query_read_pattern(const fpl_variant *variant, const char *text, board_pattern *out, fpl_error *error);

/* Whether any position of the history has it. */
bool fpli_query_had_pattern(const board_pattern *pattern, const fpl_position *last);

#endif
