/* Guesses at how far a mate is. They only order the search, so no verdict rests on them. */
#ifndef FPLI_WINNABLE_ESTIMATE_H
#define FPLI_WINNABLE_ESTIMATE_H

#include "winnable/state.h"

/* For the usual way: get a queen and bring it near. `flights` are the squares that the loser's king could step to. */
unsigned fpli_estimate_attack(const state *at, fpl_colour winner, bitboard flights);

/* For a mate on one of `goals` by the pieces as they are, with distances measured round the pawns. Much slower. */
unsigned fpli_estimate_net(const state *at, fpl_colour winner, bitboard flights, bitboard goals);

#endif
