/* Up to 256 squares, with POPCNT. */
#define SET_WORDS 4
#include "board/general/operations.h"

const board_operations fpli_general_256_popcnt = GENERAL_OPERATIONS;
