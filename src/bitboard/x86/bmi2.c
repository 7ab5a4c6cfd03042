/* PEXT for sliders, and AVX2. */
#define FPLI_USE_PEXT
#include "bitboard/operations.h"

const backend fpli_bitboard_bmi2 = BITBOARD_OPERATIONS(FPL_BACKEND_BMI2);
