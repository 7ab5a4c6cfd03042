#define FPLI_USE_AVX2
#define SET_WORDS 4
#define FIND_FEATURES fpli_find_features_256_bmi2
#include "eval/find_features.h"
