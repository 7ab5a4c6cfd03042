/* The back end for standard chess and Chess960. operations.h is compiled once for each instruction set. */
#ifndef FPLI_BITBOARD_BITBOARD_H
#define FPLI_BITBOARD_BITBOARD_H

#include "variant/backend.h"

/* NULL if the build or the CPU lacks it. FPL_BACKEND_AUTO is the fastest. */
const backend *fpli_bitboard_backend(fpl_backend id);

extern HIDDEN const backend fpli_bitboard_portable, fpli_bitboard_popcnt, fpli_bitboard_bmi2, fpli_bitboard_avx512;

#endif
