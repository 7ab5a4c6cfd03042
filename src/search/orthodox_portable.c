#include "search/orthodox.h"

const judge_operations fpli_judge_portable = ORTHODOX_JUDGE;
