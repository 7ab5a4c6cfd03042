/* The features of a side's way to a variant's own goal. */
#ifndef FPLI_EVAL_GOALS_H
#define FPLI_EVAL_GOALS_H

#include "board/board.h"
#include "eval/weights.h"

/* Adds them to the list, and returns its new end. */
feature *fpli_find_goals(const fpl_weights *weights, const board *at, fpl_colour us, feature *out);

#endif
