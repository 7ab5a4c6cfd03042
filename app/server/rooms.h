/* A room is a stored game in memory. Visits to it run one at a time, and see only what is durable. */
#ifndef APP_SERVER_ROOMS_H
#define APP_SERVER_ROOMS_H

#include "server/exchange.h"
#include "server/score_sheet.h"

typedef struct rooms rooms;
typedef struct room room;
typedef struct visit visit;

/* The first member of a larger struct, which the room frees. */
struct visit {
    task task;
    exchange *asked; /* NULL for the server's own */
    fpl_time time;   /* of its arrival */
    bool is_fresh;   /* the store was read after it arrived */

    /* Whether `run` is sure to call room_commit. May be NULL. */
    bool (*will_commit)(const room *self, const visit *visitor);

    /* Either answers, or changes the game and calls room_commit. It runs again if another server changed the game
     * first. */
    void (*run)(room *self, visit *visitor);

    /* Answers once its change is durable. */
    void (*confirm)(room *self, visit *visitor);
};

struct room {
    server *owner;
    game_card card;
    game_progress progress;
    fpl_game *game; /* NULL while it is not loaded */
    score_sheet sheet;
    struct watcher *watchers;
    bool is_computer_thinking;
    uint64_t stored_revision;
    event_list unwritten;

    /* The rest is private. */
    room *next;
    task_queue visits;
    visit *author; /* of the change in progress */
    errand errand;
    bool is_busy, is_behind, is_damaged;
    int64_t used_at;
};

rooms *rooms_open(void);
void rooms_close(rooms *self);
clerk_listener rooms_listener(server *owner);

/* Keeps streams alive, and forgets games that nobody uses. Call it every second. */
void rooms_sweep(rooms *self);
void rooms_end_streams(rooms *self);

/* A zeroed visit of that size. */
void *new_visit(size_t size, exchange *asked, void (*run)(room *self, visit *visitor));
void visit_room(server *owner, game_id id, visit *visitor);

/* Takes a new game, gives it an id, and confirms the visit once it is stored. */
void found_room(server *owner, game_card card, fpl_game *game, visit *founder);

/* Writes the events that were kept for it, and then confirms the visit. */
void room_commit(room *self, visit *author);

#endif
