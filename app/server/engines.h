/* Searches on a bounded pool of threads. */
#ifndef APP_SERVER_ENGINES_H
#define APP_SERVER_ENGINES_H

#include "server/server.h"
#include "support/engine/purpose.h"

#include <fairply/coach.h>

typedef struct engines engines;

fpl_status engines_open(engines **out, server *owner, fpl_error *error);
void engines_close(engines *self);

/* Timed games have a queue to themselves, so that other games do not hold them up. */
typedef enum search_kind { SEARCH_TIMED_GAME, SEARCH_UNTIMED_GAME, SEARCH_HINT } search_kind;

typedef struct chosen_turn {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count;
} chosen_turn;

typedef struct search_job {
    task task;
    server *owner;
    search_kind kind;
    fpl_position *position; /* a copy */
    uint64_t revision;
    fpl_search_limits limits;

    chosen_turn chosen;     /* empty if the server is stopping */
    move_purpose idea, why; /* for a hint */
    int64_t thinking_ms;    /* of the processor's time, which leaves out all waiting */

    void (*done)(const struct search_job *self);
    void *context;
} search_job;

/* For the game's present position. NULL if the queue is full. */
search_job *new_search_job(server *owner, search_kind kind, const fpl_game *game);

/* Calls `done` on the loop, and then frees the job. */
void start_search_job(search_job *job, void (*done)(const search_job *job), void *context);

/* NULL for the built-in ones. */
const fpl_weights *weights_of(const server *owner, const fpl_position *position);

/* Work for a thread that no game needs. If a game comes to need it, the search is stopped, and the work is done again
 * later. The first member of a larger struct. */
typedef struct analysis_job {
    task task;
    server *owner;
    const atomic_bool *is_abandoned;
    fpl_status (*work)(struct analysis_job *self); /* on the thread */
    void (*done)(struct analysis_job *self);       /* afterwards, on the loop */
    fpl_status status;                             /* the work's; FPL_END if it was given up */

    struct engine *engine; /* private */
} analysis_job;

void start_analysis_job(analysis_job *job);

/* The work searches only by this call, which answers FPL_END if it was stopped. */
fpl_status search_for_analysis(void *job, const fpl_position *position, const fpl_search_limits *limits,
                               const fpl_search_result **out, fpl_error *error);

/* For the work: the options with which the coach judges a turn. */
fpl_review_options review_options_for(analysis_job *job, const fpl_position *position);

/* Stops the searches of abandoned jobs, of as many others as games need threads, and of all if the server is stopping.
 */
void interrupt_analyses(server *owner);

#endif
