#define SET_WORDS 4
#define FIND_FEATURES fpli_find_features_256
#include "eval/find_features.h"
