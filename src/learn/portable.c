#include "learn/loops.h"

const arithmetic fpli_arithmetic_portable = ARITHMETIC;
