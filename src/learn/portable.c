#define ARITHMETIC fpli_arithmetic_portable
#include "learn/loops.h"
