#define VECTOR_BITS 256
#define FORWARD fpli_forward_bmi2
#include "eval/forward_vectors.h"
