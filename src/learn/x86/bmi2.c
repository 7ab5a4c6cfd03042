#define ARITHMETIC fpli_arithmetic_bmi2
#include "learn/loops.h"
