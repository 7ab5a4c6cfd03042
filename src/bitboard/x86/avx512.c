/* PEXT for sliders, and AVX-512 as Skylake has it. */
#define FPLI_USE_PEXT
#define FPLI_USE_AVX512
#include "bitboard/operations.h"

const backend fpli_bitboard_avx512 = BITBOARD_OPERATIONS(FPL_BACKEND_AVX512);
