/* Up to 256 squares, in plain C. */
#define SET_WORDS 4
#include "board/general/operations.h"

const board_operations fpli_general_256 = GENERAL_OPERATIONS;
