/* A search that knows no rules but those of the position's own calls, and so serves every variant. */
#ifndef FPLI_WINNABLE_PLAIN_H
#define FPLI_WINNABLE_PLAIN_H

#include <fairply/winnable.h>

/* What the end of play or the material shows at once. */
fpl_verdict fpli_verdict_at_sight(const fpl_position *position, fpl_colour winner);

/* Tries to walk the whole tree of moves; then, if `seeks_win`, plays random games. */
fpl_status fpli_search_plainly(const fpl_position *position, fpl_colour winner, uint64_t node_limit, bool seeks_win,
                               fpl_winnable_answer *answer, fpl_move *line, size_t capacity);

#endif
