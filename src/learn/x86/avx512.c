#include "learn/loops.h"

const arithmetic fpli_arithmetic_avx512 = ARITHMETIC;
