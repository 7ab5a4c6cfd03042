/* Plain games, which the batch path reads with no parser: standard chess from the usual start, with plain tags, SAN, no
 * variations or numeric NAGs, a result that the Result tag has too, and a blank line after it. Anything else is left to
 * the parser, and so is every game that would get a warning. */
#ifndef FPLI_PGN_PLAIN_GAMES_H
#define FPLI_PGN_PLAIN_GAMES_H

#include "board/written_games.h"
#include "pgn/tree.h"

/* Offsets count from the start of the text that was scanned. */
typedef struct plain_game {
    uint32_t start, end;
    uint32_t next;  /* past the line breaks after it */
    uint32_t lines; /* from `start` to `next` */
    pgn_result result;
} plain_game;

enum { TAG_PREFIX_BYTES = 32, MOST_PLAIN_TAGS = 64 };

/* `[Name "`, as the last game had it in this place. The next one nearly always has the same. */
typedef struct tag_prefix {
    char text[TAG_PREFIX_BYTES];
    uint32_t length;
    enum { ANY_TAG, RESULT_TAG, VARIANT_TAG } role;
} tag_prefix;

typedef struct plain_games {
    size_t scanned; /* no plain game but these starts before this offset */
    plain_game games[MOST_WRITTEN_GAMES];
    written_games lines;
    tag_prefix prefixes[MOST_PLAIN_TAGS]; /* no two have one name */
    size_t prefix_count;
} plain_games;

/* Finds the plain games of a text, as many as there is room for, and replays them. The text is a window's, with its
 * padding. `scanned` stays 0 only if it is empty. */
void fpli_pgn_read_plain_games_bmi2(plain_games *found, slice text);
void fpli_pgn_read_plain_games_avx512(plain_games *found, slice text);

#endif
