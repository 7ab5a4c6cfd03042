/* The engine: finds good moves in any variant. */
#ifndef FAIRPLY_SEARCH_H
#define FAIRPLY_SEARCH_H

#include <fairply/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the hash table, and what else one search teaches the next. */
typedef struct fpl_search fpl_search;

enum { FPL_MAX_SEARCH_DEPTH = 100, FPL_MAX_LEVEL = 10, FPL_MATE_CENTIPAWNS = 30000 };

/* The range of a search's `elo`. */
enum { FPL_MIN_ELO = 400, FPL_MAX_ELO = 3000 };

/* A win that endgame tables prove scores this, less the plies to the next capture or pawn move. No evaluation comes
 * within a tenth of it. */
enum { FPL_TABLEBASE_CENTIPAWNS = 20000 };

/* Endgame tables for chess, which the caller reads. */
typedef struct fpl_tablebase {
    uint32_t most_pieces;

    /* Is asked, by any job, only about a position that the tables cover and that has a move. It returns false if they
     * lack it. `result` is 1 if the side to move wins within the fifty-move rule, -1 if it loses, and else 0.
     * `distance` receives the plies to the next capture, pawn move or mate. It is NULL only just after a capture or
     * pawn move. */
    bool (*probe)(void *context, const fpl_position *position, int32_t *result, int32_t *distance);
    void *context;
} fpl_tablebase;

/* Whether it is a position of chess with few enough pieces and no castling right. `tablebase` may be NULL. */
FPL_API bool fpl_tablebase_covers(const fpl_tablebase *tablebase, const fpl_position *position);

/* A rough rating of a level in chess, on the scale of `elo`; 0 for a number that is no level. */
FPL_API uint32_t fpl_level_elo(uint32_t level);

typedef struct fpl_search_options {
    size_t size;
    fpl_allocator allocator;
    size_t table_bytes; /* 0 for 16 MiB */
    size_t threads;     /* jobs given to the executor, which then share this allocator and the position's */
    fpl_executor executor;
    /* A clock that never runs backwards. Without it, limits of time are refused. */
    uint64_t (*milliseconds)(void *context);
    void *context;
} fpl_search_options;

/* Scores are for the side to move. Where a turn has several parts, each is one of the moves and counts as a ply, but
 * `mate` counts turns. The search gives whole turns only, however early it is stopped. */
typedef struct fpl_search_line {
    const fpl_move *moves;
    size_t length;      /* at least 1 */
    int32_t centipawns; /* FPL_MATE_CENTIPAWNS or its negative when `mate` is set */
    int32_t mate;       /* wins in this many moves, or loses if negative; 0 if no end is in sight */
    int32_t depth;      /* in plies; 0 if the search was stopped before it had judged this move */
    bool is_lower_bound;
    uint8_t reserved[7];
    uint16_t win_permille, draw_permille; /* the chances; what they leave of 1000 is that of a loss */
} fpl_search_line;

/* Only the library makes one, so it may grow at the end. */
typedef struct fpl_search_result {
    fpl_move move;                /* the first of the first line; FPL_NO_MOVE only if there is no legal move */
    const fpl_search_line *lines; /* the best first */
    size_t line_count;
    int32_t selective_depth; /* the longest line looked at */
    uint32_t table_permille; /* how much of the hash table this search has filled */
    uint64_t nodes, milliseconds;
    uint64_t tablebase_hits;
} fpl_search_result;

/* The search ends at the first limit reached; 0 sets none. With none at all it runs until it is stopped, or to
 * FPL_MAX_SEARCH_DEPTH. On one thread, and with no limit of time, the same calls give the same results. */
typedef struct fpl_search_limits {
    size_t size;
    uint32_t depth;
    uint32_t mate; /* look for a win in at most this many moves */
    uint64_t nodes;
    uint64_t move_ms; /* think for this long */

    /* The mover's clock, of which the search takes a fair share. */
    uint64_t clock_ms, increment_ms;
    uint32_t moves_to_go; /* until more time is added; 0 for never */
    uint32_t overhead_ms; /* what each move loses on its way to the clock */

    const fpl_move *root_moves; /* choose among these only */
    size_t root_move_count;
    size_t lines; /* how many of the best moves get a line of their own; 0 for 1 */

    /* From 1, for a beginner, to FPL_MAX_LEVEL, which is full strength, as is 0. A lower level has a limit of its own,
     * and makes mistakes that the seed decides. */
    uint32_t level;
    uint64_t seed;

    bool ponder; /* ignore the time until fpl_search_ponder_hit */

    /* Told of each finished depth, by one of the executor's jobs. The result is valid during the call. */
    void (*progress)(void *context, const fpl_search_result *so_far);
    void *context;

    /* If set, `root_moves` holds `root_move_count` turns or starts of turns, of these lengths, one after another. */
    const size_t *root_turn_lengths;

    /* They must be for the position's variant, and last until the search has run. NULL for those of fpl_weights_new. */
    const fpl_weights *weights;
    const fpl_tablebase *tablebase; /* may be NULL. It too must last. Only full strength uses it */
    uint32_t elo;                   /* plays at about this rating, in place of a level; 0 for none */
} fpl_search_limits;

FPL_API fpl_status fpl_search_new(fpl_search **out, const fpl_search_options *options, fpl_error *error);
FPL_API void fpl_search_free(fpl_search *search);

/* Forgets all earlier searches, as a change of variant, weights or level also does. */
FPL_API void fpl_search_clear(fpl_search *search);

/* Copies the position, with its history, and the limits, and starts the time. A search takes two calls so that a stop
 * is never lost or left over: prepare, then let any thread run it. */
FPL_API fpl_status fpl_search_prepare(fpl_search *search, const fpl_position *position, const fpl_search_limits *limits,
                                      fpl_error *error);

/* Runs the prepared search, once. The result is valid until the search is next prepared or freed. */
FPL_API fpl_status fpl_search_run(fpl_search *search, const fpl_search_result **out, fpl_error *error);

/* Any thread may call these two. They act on the search last prepared, whether or not it is running yet. */
FPL_API void fpl_search_stop(fpl_search *search);
FPL_API void fpl_search_ponder_hit(fpl_search *search);

#ifdef __cplusplus
}
#endif
#endif
