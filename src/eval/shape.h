/* Chooses the features that suit a variant. */
#ifndef FPLI_EVAL_SHAPE_H
#define FPLI_EVAL_SHAPE_H

#include "board/board.h"
#include "eval/features.h"
#include "eval/piece_values.h"

shape fpli_shape_of(const board *start, const piece_values *values);

#endif
