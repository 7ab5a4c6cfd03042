/* A Polyglot opening book, searched where it lies on disk. Any thread may ask it. */
#ifndef APP_BOOK_BOOK_H
#define APP_BOOK_BOOK_H

#include <fairply/position.h>

enum { BOOK_ENTRY_BYTES = 16, MOST_BOOK_MOVES = 256 };

typedef struct polyglot_book polyglot_book;

fpl_status book_open(polyglot_book **out, const char *path, fpl_error *error);
void book_close(polyglot_book *book);

typedef struct book_move {
    fpl_move move;
    uint32_t weight;
} book_move;

/* The position's legal book moves, the heaviest first. There are none in a variant that the format does not know. */
size_t book_moves(const polyglot_book *book, const fpl_position *position, book_move out[MOST_BOOK_MOVES]);

/* Each move is as likely as it is heavy; FPL_NO_MOVE if none has weight. `chance` is a state for next_random. */
fpl_move book_choose(const polyglot_book *book, const fpl_position *position, uint64_t *chance);

#endif
