/* Answers from the index of a file of games. An index that is stale or damaged gives none, and says so in a warning. */
#ifndef APP_SUPPORT_INDEX_INDEX_H
#define APP_SUPPORT_INDEX_INDEX_H

#include "support/pgn/scan.h"
#include "support/pgn/summary.h"

/* As fpl_query_add_position takes it, of the settings' variant. */
typedef struct wanted_position {
    fpl_position *position;
    bool is_pieces_only;
} wanted_position;

typedef struct game_index game_index;

/* NULL if the file has none that fits it and the settings, which must outlive the index. */
game_index *index_open(const char *path, const scan_settings *settings);

/* Warns if it has turned out to be damaged. Takes NULL. */
void index_close(game_index *index);

/* The text of every game that has one of the positions, and of every game that has a fault: a warning of the review
 * counts only `with_review`. Other games may be among them. False, with nothing in `out`, after damage. */
bool index_excerpts(game_index *index, const wanted_position *positions, size_t count, bool with_review, excerpts *out);

/* Whether it has what index_summarise needs, with these names of openings. NULL is any names. */
bool index_has_summaries(const game_index *index, const opening_source *openings);

/* Counts the games that have the position, with the tree from where they first have it. With `counts_all` every game
 * counts, and the tree is of those that start there. False after damage, when `out` is only fit to be freed. */
bool index_summarise(game_index *index, const wanted_position *root, bool counts_all, const summary_request *request,
                     summary *out);

#endif
