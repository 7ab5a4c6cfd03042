#define SET_WORDS 2
#define FIND_FEATURES fpli_find_features_128
#include "eval/find_features.h"
