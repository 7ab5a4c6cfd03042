#include "learn/loops.h"

const arithmetic fpli_arithmetic_bmi2 = ARITHMETIC;
