/* The linker takes this in place of the library's own list, so the entry fairply/light has no built-in weights. */
#include "eval/weights.h"

const weights_file fpli_built_in_weights[] = {{NULL, 0}};
