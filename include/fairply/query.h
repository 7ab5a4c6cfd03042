/* Choosing games by their tags and moves. */
#ifndef FAIRPLY_QUERY_H
#define FAIRPLY_QUERY_H

#include <fairply/pgn.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A set of tests. A game must pass one test of each name, and every "tag" but for values of one tag that are given with
 * "=", of which any will do. An empty query matches every game. */
typedef struct fpl_query fpl_query;

typedef struct fpl_query_options {
    size_t size;
    fpl_allocator allocator;
    const fpl_variant *variant; /* whose pieces and board material and patterns mean; it must outlive the query */
    /* For "eco" and "opening", in place of the game's ECO and Opening tags. It may leave either text NULL. */
    void (*name_opening)(void *context, fpl_pgn_game *game, const char **eco, const char **name);
    void *context;
} fpl_query_options;

FPL_API fpl_status fpl_query_new(fpl_query **out, const fpl_query_options *options, fpl_error *error);
FPL_API void fpl_query_free(fpl_query *query);

/* Adds a test as `fairply pgn filter` takes it: "player", "opponent", "white", "black", "side", "rating", "date",
 * "result", "eco", "opening", "moves", "plies", "ending", "tag", "material", "white-material", "pattern" or
 * "either-pattern". So "eco" may have the value "B20-B99", and "tag" the value "WhiteElo>2000". The two of material
 * count as one name, and so do the two of patterns. "names" and "lasting" are settings, of which the last holds. A
 * value that is not wholly understood is FPL_ERROR_SYNTAX. */
FPL_API fpl_status fpl_query_add(fpl_query *query, const char *name, const char *value, fpl_error *error);

typedef uint32_t fpl_query_position_flags;
enum { FPL_QUERY_PIECES_ONLY = 1 /* only the board and the side to move count */ };

/* Adds the test that the main line reaches this position, by any order of moves. The position is copied. */
FPL_API fpl_status fpl_query_add_position(fpl_query *query, const fpl_position *position,
                                          fpl_query_position_flags flags, fpl_error *error);

/* For a reader's `wants_moves`: false if the tags alone rule the game out. */
FPL_API bool fpl_query_may_match(const fpl_query *query, const fpl_pgn_game *game);

/* Gives FPL_PGN_NO_NODE for a game that fails. Otherwise it gives the first node that has a wanted position, or the
 * root if none is wanted. FPL_ERROR_AMBIGUOUS says that the answer depends on how a tag is read, such as the date
 * 05.03.2024. */
FPL_API fpl_status fpl_query_match(const fpl_query *query, fpl_pgn_game *game, fpl_pgn_node *found, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
