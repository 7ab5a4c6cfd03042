/* The first moves of ouk chatrang: the king's leap, and the fers's step of two squares. */
#ifndef FPLI_RULES_CAMBODIAN_H
#define FPLI_RULES_CAMBODIAN_H

#include "rules/rule.h"

/* Why the mover's piece was not offered such a leap. FPL_OK if the move does not have the shape of one. */
fpl_status fpli_explain_first_leap(const board *at, fpl_square from, fpl_square to, fpl_error *error);

#endif
