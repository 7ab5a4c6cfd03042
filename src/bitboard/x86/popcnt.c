/* The portable code with a population count instruction. */
#include "bitboard/operations.h"

const backend fpli_bitboard_popcnt = BITBOARD_OPERATIONS(FPL_BACKEND_POPCNT);
