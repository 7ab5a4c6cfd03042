#include "search/orthodox.h"

const judge_operations fpli_judge_popcnt = ORTHODOX_JUDGE;
