/* How often each move was played in each position, and how it scored: a book in the making. */
#ifndef APP_BOOK_TALLY_H
#define APP_BOOK_TALLY_H

#include "io/buffer.h"

#include <stdint.h>

typedef struct tallied_move {
    uint64_t key;
    uint32_t games, half_points;
    uint16_t move;
} tallied_move;

/* All zero is empty. */
typedef struct move_tally {
    tallied_move *moves;
    size_t count, capacity;
} move_tally;

void tally_book_move(move_tally *tally, uint64_t key, uint16_t move, uint32_t half_points);

/* Adds the book's bytes, leaving out moves that are too rare or never scored, and frees the tally. */
void write_tallied_book(move_tally *tally, uint64_t least_games, buffer *out);

#endif
