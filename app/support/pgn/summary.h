/* What `pgn stats` says of some games. */
#ifndef APP_SUPPORT_PGN_SUMMARY_H
#define APP_SUPPORT_PGN_SUMMARY_H

#include "support/pgn/games.h"
#include "support/pgn/move_tree.h"

/* What is wanted of it. */
typedef struct summary_request {
    size_t depth;    /* of the tree; 0 for none */
    fpl_colour turn; /* at its root */
    fpl_notation notation;
    size_t top;       /* the tables may omit rows past so many; 0 for all */
    bool skips_names; /* the tables of players and openings are not wanted */
} summary_request;

typedef struct summary {
    tally all; /* for White */
    uint64_t plies;
    tally_table players, openings;
    move_tree tree;
} summary;

void summary_start(summary *out, const summary_request *request);

/* Ranks the tables and finishes the tree. */
void summary_finish(summary *out);
void summary_free(summary *out);

/* Adds the names under which a game counts, each with a zero byte: White, Black and the opening. Any may be empty. */
enum { NAME_WHITE, NAME_BLACK, NAME_OPENING, GAME_NAMES };
void add_game_names(buffer *out, const fpl_pgn_game *game, const fpl_position *last, const opening_source *openings);

/* Counts a game in all but the tree. Returns the end of its names. */
const char *summary_count(summary *out, const game_facts *facts, const char *names);

#endif
