/* The library's search with the program's threads and clock, and its results as text. */
#ifndef APP_SUPPORT_ENGINE_ENGINE_H
#define APP_SUPPORT_ENGINE_ENGINE_H

#include "support/base/buffer.h"

#include <fairply/notation.h>
#include <fairply/search.h>

enum { DEFAULT_HASH_MEGABYTES = 16, MOST_HASH_MEGABYTES = SIZE_MAX >> 20 < 1 << 18 ? 2047 : 1 << 18, MOST_LINES = 256 };

/* The clock that the library is lent. */
uint64_t steady_milliseconds(void *context);

fpl_status open_search(fpl_search **out, size_t megabytes, size_t threads, fpl_error *error);

/* Prepares and runs, for a caller that has no other thread to stop it from. */
fpl_status think(fpl_search *search, const fpl_position *position, const fpl_search_limits *limits,
                 const fpl_search_result **out, fpl_error *error);

uint64_t nodes_per_second(uint64_t nodes, uint64_t milliseconds);

/* line_text.c */

typedef struct score_text {
    char text[16];
} score_text;

/* "+0.35", in pawns. */
score_text pawns_text(int32_t centipawns);

/* For White: "+0.35", "#3" or "#-3". `turn` is the side that the line starts with. */
score_text line_score_text(const fpl_search_line *line, fpl_colour turn);

/* The same for `[%eval]`, which has no plus sign. */
score_text eval_text(const fpl_search_line *line, fpl_colour turn);

/* "12... Nf6 13. e5", for legal moves. */
void add_numbered_moves(buffer *out, fpl_notation notation, const fpl_position *position, const fpl_move *moves,
                        size_t count);

#endif
