/* The endings of orthodox chess that shallow games teach badly: dead draws, and mating a bare king. */
#ifndef FPLI_EVAL_CHESS_ENDINGS_H
#define FPLI_EVAL_CHESS_ENDINGS_H

#include "board/board.h"

/* Corrects an evaluation for White. */
int fpli_correct_chess_ending(const piece_sets *sets, int evaluation);

#endif
