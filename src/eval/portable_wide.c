#define SET_WORDS 11
#define FIND_FEATURES fpli_find_features_wide
#include "eval/find_features.h"
