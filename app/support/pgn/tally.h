/* Results, counted by name. */
#ifndef APP_SUPPORT_PGN_TALLY_H
#define APP_SUPPORT_PGN_TALLY_H

#include "support/pgn/name_table.h"

#include <fairply/board.h>

enum { TALLY_WINS, TALLY_LOSSES, TALLY_DRAWS, TALLY_UNFINISHED, TALLY_KINDS };

typedef struct tally {
    uint64_t games, counts[TALLY_KINDS];
} tally;

/* What a result, as from result_of, is for that side. */
unsigned tally_kind(unsigned result, fpl_colour side);

static inline void tally_add(tally *sum, unsigned kind, uint64_t games) {
    sum->games += games;
    sum->counts[kind] += games;
}

/* The share of the points in finished games, from 0 to 1; negative if there are none. */
double tally_score(const tally *sum);

typedef struct tally_row {
    const char *name; /* set by ranking */
    tally sum;
} tally_row;

/* All zero is empty. */
typedef struct tally_table {
    name_table names;
    tally_row *rows;
    size_t count, capacity;
    size_t omitted; /* how many more rows there would be, all of them below these */
} tally_table;

/* Makes the row if need be. It holds until the next call. */
tally *tally_for(tally_table *table, const char *name);

/* Orders the rows by games and then by name, after which none may be asked for. With `add_key`, it first joins those
 * whose names give one key, under the name with the most games. */
void tally_table_rank(tally_table *table, void (*add_key)(buffer *out, const char *name));
void tally_table_free(tally_table *table);

#endif
