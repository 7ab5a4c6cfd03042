/* Parts of a file of games that are read in place of the whole, as if they were joined. */
#ifndef APP_SUPPORT_PGN_EXCERPTS_H
#define APP_SUPPORT_PGN_EXCERPTS_H

#include <fairply/base.h>

/* How much comes before a place in the file, or lies between two. */
typedef struct file_extent {
    uint64_t bytes, lines, games;
} file_extent;

typedef struct excerpt {
    file_extent joined, skipped; /* what the excerpts before it hold, and what was left out before it */
} excerpt;

/* The last item is empty, and stands at the end of the file. All zero has no items, and stands for a whole file. */
typedef struct excerpts {
    int descriptor; /* of the file, which their reader closes */
    excerpt *items;
    size_t count, capacity;
    uint64_t bytes_read; /* of the joined text */
    size_t current;
} excerpts;

/* They are added in the order of the file. */
void excerpts_add(excerpts *self, file_extent start, file_extent end);

void excerpts_free(excerpts *self);

/* An fpl_pgn_source, whose context is the excerpts. */
fpl_status excerpts_read(void *context, char *out, size_t capacity, size_t *length, fpl_error *error);

/* The number in the file of a line or a game of the joined text. Both count from 1. */
uint64_t line_in_file(const excerpts *self, uint64_t line);
uint64_t game_in_file(const excerpts *self, uint64_t game);

#endif
