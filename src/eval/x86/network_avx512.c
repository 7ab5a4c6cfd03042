#define VECTOR_BITS 512
#define FORWARD fpli_forward_avx512
#include "eval/forward_vectors.h"
