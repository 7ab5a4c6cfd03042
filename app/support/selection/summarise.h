/* Sums up the games of a selection, from their index if it can. */
#ifndef APP_SUPPORT_SELECTION_SUMMARISE_H
#define APP_SUPPORT_SELECTION_SUMMARISE_H

#include "support/selection/selection.h"

/* The tree's root is the selection's one position, or with none the variant's start. Returns an exit status, having
 * reported any fault. False in `*is_whole` if no game could be counted for that. Free the summary in either case. */
int summarise_selection(selection *chosen, summary_request request, summary *out, bool *is_whole);

/* What the games played from this position, which becomes the selection's: the results, and a tree of one turn in UCI.
 */
void explore_position(selection *chosen, const fpl_position *position, summary *out);

#endif
