/* Learning: the engine plays a variant against itself, and fits its weights to those games. */
#ifndef FAIRPLY_LEARN_H
#define FAIRPLY_LEARN_H

#include <fairply/weights.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds the best weights so far, the latest games, and the state of the fitting. */
typedef struct fpl_learner fpl_learner;

typedef struct fpl_learner_options {
    size_t size;
    fpl_allocator allocator; /* the executor's jobs share it */
    size_t threads;
    fpl_executor executor;
    size_t game_bytes; /* the most memory for games, at about 6 bytes a move. 0 for 256 MiB */
    uint32_t width;    /* a multiple of FPL_NETWORK_WIDTH_STEP; 0 for that of the first weights, or a usual one */
    uint64_t seed;     /* with the same threads and rounds, and no limit of time, it gives the same weights */
    const fpl_weights *weights; /* to go on from, which are copied; NULL for those of fpl_weights_new */

    /* Asked often, by every job. Once it is true, a round ends early and keeps what it has found. May be NULL. */
    bool (*should_stop)(void *context);

    /* A clock that never runs backwards, which every job reads. Without it, limits of time are refused. */
    uint64_t (*milliseconds)(void *context);
    void *context;
} fpl_learner_options;

/* Only the library makes one, so it may grow at the end. */
typedef struct fpl_learner_result {
    uint64_t games;               /* played in this round, the test's too */
    uint64_t wins, draws, losses; /* of the new weights against the best before them */
    bool has_improved;            /* so they are now the best */
} fpl_learner_result;

/* Every game begins with some random moves from `start`. */
FPL_API fpl_status fpl_learner_new(fpl_learner **out, const fpl_position *start, const fpl_learner_options *options,
                                   fpl_error *error);
FPL_API void fpl_learner_free(fpl_learner *learner);

/* One round: it plays games, fits new weights, and tests them against the best in more games. It ends when its searches
 * have taken about `nodes` nodes, or within `milliseconds`. One of the two may be 0, for no limit. Rounds do best if
 * each is about a third of all the learning before it. The result is valid until the next round. */
FPL_API fpl_status fpl_learner_run(fpl_learner *learner, uint64_t nodes, uint64_t milliseconds,
                                   const fpl_learner_result **out, fpl_error *error);

/* The best so far. Valid until the next round. */
FPL_API const fpl_weights *fpl_learner_weights(const fpl_learner *learner);

/* The games that it holds, as the contents of a file. Valid until the learner is next used. */
FPL_API const void *fpl_learner_games(fpl_learner *learner, size_t *length);

/* Replaces its games by such a file's, so that it goes on as if it had not stopped. The latest are kept if not all fit.
 * A damaged file is FPL_ERROR_SYNTAX, and one of another variant or start FPL_ERROR_VARIANT. */
FPL_API fpl_status fpl_learner_read_games(fpl_learner *learner, const void *bytes, size_t length, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
