/* The one thread that uses the store. Changes that arrive while it commits share its next transaction.
 * Changes to games go first; new games, reads and expiry get a limited turn between two transactions. */
#ifndef APP_SERVER_STORE_THREAD_H
#define APP_SERVER_STORE_THREAD_H

#include "server/tasks.h"
#include "store/store.h"

typedef struct store_thread store_thread;

typedef enum store_job_kind { JOB_WRITE, JOB_LOAD, JOB_CATCH_UP, JOB_READ_EVENTS } store_job_kind;

enum { EVENTS_PER_READ = 200 };

/* The store thread owns it, and the game of its change, until its task is finished. */
typedef struct store_job {
    task task;
    store_job_kind kind;
    bool is_urgent; /* a player's action waits for this read */
    void *owner;
    game_id id;
    uint64_t after; /* the number of an event */

    store_change change;
    stored_game loaded;
    fetched_game *fetched; /* in its place, if rebuilding the game could hold up the store thread */
    event_list events;
    fpl_time due; /* from catching up */
    fpl_status status;
    fpl_error error;
} store_job;

/* Called on the loop. */
typedef struct store_listener {
    void (*game_is_due)(void *context, game_id id);
    void (*game_has_changed)(void *context, game_id id, uint64_t last_event);
    void (*any_game_may_have_changed)(void *context);
    void *context;
} store_listener;

/* Gives the first heartbeat before it returns. Unplayed games are removed after `expiry_seconds`, unless that is 0. */
fpl_status store_thread_open(store_thread **out, store *games, completion_queue *results, store_listener listener,
                             uint64_t expiry_seconds, fpl_error *error);
void store_thread_send(store_thread *self, store_job *job);

/* Tells the other servers of a shared store, after the next heartbeat. */
void store_thread_share_sighting(store_thread *self, sighting seen);

/* Stop it once no job is unfinished, and free it once the completion queue is empty. */
void store_thread_stop(store_thread *self);
void store_thread_free(store_thread *self);

/* The store's clock, which stands still while the store cannot be written. */
fpl_time store_thread_time(store_thread *self);

typedef struct store_status {
    bool is_healthy;
    uint64_t stored_games, commits, failures;
    uint64_t coming_games; /* sent, and not yet stored or failed */
} store_status;

store_status store_thread_status(store_thread *self);

#endif
