/* Sums up the games of a selection, from their index if it can. */
#ifndef APP_COMMANDS_PGN_SUMMARISE_H
#define APP_COMMANDS_PGN_SUMMARISE_H

#include "commands/pgn/selection.h"

/* The tree's root is the selection's one position, or with none the variant's start. Returns an exit status, having
 * reported any fault. False in `*is_whole` if no game could be counted for that. Free the summary in either case. */
int summarise_selection(selection *chosen, summary_request request, summary *out, bool *is_whole);

#endif
