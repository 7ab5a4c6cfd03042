#define FPLI_USE_PEXT
#include "search/orthodox.h"

const judge_operations fpli_judge_bmi2 = ORTHODOX_JUDGE;
