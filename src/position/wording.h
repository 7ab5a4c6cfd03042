/* Phrases that the messages about positions share. They are returned by value, to stand in an argument list. */
#ifndef FPLI_POSITION_WORDING_H
#define FPLI_POSITION_WORDING_H

#include "variant/setup.h"

typedef struct phrase {
    char text[192];
} phrase;

/* "bishop on b4" */
phrase fpli_piece_phrase(const fpl_setup *setup, fpl_square square);

/* "the rook on e8 and the knight on f3". Only the first few are read; the rest are given as a number. */
phrase fpli_pieces_phrase(const fpl_setup *setup, const fpl_square *squares, size_t total);

/* "queen, rook or bishop": promotion choices in their order, then any others. */
phrase fpli_types_phrase(const fpl_variant *variant, type_set types, const char *last_joint);

/* "a" or "an" */
const char *fpli_article(const char *noun);

#endif
