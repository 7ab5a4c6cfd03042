/* How a Polyglot book spells positions and moves. */
#ifndef APP_BOOK_KEY_H
#define APP_BOOK_KEY_H

#include <fairply/position.h>

enum { POLYGLOT_NUMBER_COUNT = 781 };

extern const uint64_t polyglot_numbers[POLYGLOT_NUMBER_COUNT];

/* The format knows only chess and Chess960. */
bool has_polyglot_keys(const fpl_variant *variant);

uint64_t polyglot_key(const fpl_position *position);
uint16_t polyglot_move(fpl_move move);

#endif
