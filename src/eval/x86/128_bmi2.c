#define FPLI_USE_AVX2
#define SET_WORDS 2
#define FIND_FEATURES fpli_find_features_128_bmi2
#include "eval/find_features.h"
