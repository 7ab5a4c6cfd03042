#define SET_WORDS 1
#define FIND_FEATURES fpli_find_features_64
#include "eval/find_features.h"
