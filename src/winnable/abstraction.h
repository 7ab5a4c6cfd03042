/* A proof for positions that hang on whose turn it is, such as those whose only ways out are stalemates. Kings and
 * pawns are played exactly. Every other piece, or officer, is known only to be somewhere in a region, so that all
 * placements of those pieces are one state. docs/winnable.md has the argument. */
#ifndef FPLI_WINNABLE_ABSTRACTION_H
#define FPLI_WINNABLE_ABSTRACTION_H

#include "winnable/state.h"

/* The root must not be a mate. Gives up when `nodes`, to which it adds its work, reaches the limit. */
fpl_status fpli_prove_by_abstraction(const state *root, fpl_colour winner, const fpl_allocator *allocator,
                                     uint64_t node_limit, uint64_t *nodes, bool *is_proved);

#endif
