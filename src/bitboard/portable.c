/* Plain C for any machine. */
#include "bitboard/operations.h"

const backend fpli_bitboard_portable = BITBOARD_OPERATIONS(FPL_BACKEND_PORTABLE);
