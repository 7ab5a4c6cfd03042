#define ARITHMETIC fpli_arithmetic_avx512
#include "learn/loops.h"
