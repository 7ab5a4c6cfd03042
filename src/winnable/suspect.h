/* Picks out the few positions that are worth testing for deadness. It proves nothing, and allocates nothing. */
#ifndef FPLI_WINNABLE_SUSPECT_H
#define FPLI_WINNABLE_SUSPECT_H

#include "winnable/state.h"

bool fpli_looks_dead(const state *at, size_t move_count);

#endif
