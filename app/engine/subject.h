/* The position that eval and analyse are asked about. */
#ifndef APP_ENGINE_SUBJECT_H
#define APP_ENGINE_SUBJECT_H

#include "cli/position_options.h"

/* Opens the chosen position, plays the operands on it as moves, and hands it to `use`. Returns an exit status, having
 * reported any fault. */
int with_subject(const arguments *given, int (*use)(const arguments *given, const fpl_position *position));

#endif
