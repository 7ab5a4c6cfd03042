/* Seeded positions on the edge between dead and alive, made by changing a blocked position a little. */
#ifndef TESTS_SUPPORT_BLOCKED_H
#define TESTS_SUPPORT_BLOCKED_H

#include "support/testing.h"

/* One of a few walls, cages and small endings. */
fpl_position *random_blocked_position(uint64_t *seed);

/* Chess960, with a few pieces added, moved or removed, either side to move, and perhaps castling or en passant. */
fpl_position *random_neighbour(const fpl_position *position, uint64_t *seed);

#endif
