/* What the tests of PGN share. */
#ifndef TESTS_SUPPORT_PGN_TESTING_H
#define TESTS_SUPPORT_PGN_TESTING_H

#include "support/testing.h"

#include <fairply/pgn.h>

/* Growing text. All zero is empty; free `data`. */
typedef struct story {
    char *data;
    size_t length, capacity;
} story;

void add_bytes(story *text, const char *bytes, size_t length);
void add_text(story *text, const char *more);
void add_repeated(story *text, const char *more, size_t times);
void add_game(story *text, const fpl_pgn_game *game, fpl_pgn_write_flags flags);

/* The first game, which must have no error. */
fpl_pgn_game *pgn_of(const char *text);

/* The moves as they are written, on one line. */
long_text movetext_of(const fpl_pgn_game *game, fpl_pgn_write_flags flags);

/* Gives the text to a reader `step` bytes at a time. With `fails`, its end is a failure. */
typedef struct drip {
    const char *text;
    size_t length, step;
    bool fails;
} drip;

fpl_status read_drip(void *context, char *out, size_t capacity, size_t *length, fpl_error *error);

#endif
