#define FPLI_USE_AVX2
#define SET_WORDS 1
#define FIND_FEATURES fpli_find_features_64_bmi2
#include "eval/find_features.h"
