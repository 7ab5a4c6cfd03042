/* Playing moves as they were written, which is most of the work in replaying a collection of games. */
#ifndef FPLI_POSITION_WRITTEN_H
#define FPLI_POSITION_WRITTEN_H

#include "position/position.h"
#include "variant/written_move.h"

/* Fills in `origins` from the pattern. */
void fpli_find_origins(written_move *move);

/* Plays each for as long as exactly one legal move fits, and returns how many that was. The rules are those of chess,
 * and there is room for them all. */
size_t fpli_play_written(board *self, const written_move *moves, size_t count);

#endif
