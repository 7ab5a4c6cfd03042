/* A best-first search in which both sides work for one side's mate. It expands each state once, and drops only those
 * proved hopeless, so when none is left there is no mate. */
#ifndef FPLI_WINNABLE_SEARCH_H
#define FPLI_WINNABLE_SEARCH_H

#include "winnable/frontier.h"
#include "winnable/store.h"

#include <fairply/winnable.h>

typedef struct search {
    fpl_colour winner;
    fpl_verdict verdict; /* when winnable, the last state stored is the mate */
    uint64_t nodes;
    store seen;
    frontier waiting;
    uint16_t *tallies; /* of how often features were met, by hash */
    size_t tally_count;
    bitboard goals; /* where the loser might be mated; empty until the search widens */
} search;

/* Free the search whether or not this fails. */
fpl_status fpli_search_start(search *self, const state *root, fpl_colour winner, const fpl_allocator *allocator);

/* Goes on until there is a verdict or `nodes` reaches the limit. It may be called again with a higher one. */
fpl_status fpli_search_run(search *self, uint64_t node_limit);

/* After the verdict "winnable". Returns the length of the whole line. */
size_t fpli_search_line(const search *self, fpl_move *line, size_t capacity);
void fpli_search_free(search *self);

#endif
