/* A scan that hands on only the games that meet the criteria, each once. */
#ifndef APP_SUPPORT_SELECTION_SELECTION_H
#define APP_SUPPORT_SELECTION_SELECTION_H

#include "support/pgn/scan.h"
#include "support/selection/criteria.h"

/* What makes two games the same. */
typedef enum sameness { NEVER_THE_SAME, SAME_GAME, SAME_MOVES } sameness;

typedef struct selection {
    scan_settings settings;
    criteria wanted;
    sameness duplicates;
    bool is_inverted; /* hands on the other games instead */
    bool fixes_results;
    bool skips_index; /* it has been found wanting */
    uint64_t limit;
} selection;

/* Returns an exit status, having reported any fault. Free the selection in either case. */
int choose_selection(const arguments *given, selection *chosen);
void selection_free(selection *chosen);

/* The job has a `process_game` and an `accept`, and no `wants_moves`. */
scan_totals scan_selection(const selection *chosen, const scan_job *job);

#endif
