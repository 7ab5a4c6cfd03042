/* Where served games are kept: a SQLite file, or a PostgreSQL database that several servers share.
 *
 * One thread at a time may use a store, and its calls block. FPL_ERROR_IO means that the database is full, broken or
 * out of reach. The store stays open, and later calls succeed once the fault has ended. */
#ifndef APP_STORE_STORE_H
#define APP_STORE_STORE_H

#include "store/records.h"

typedef struct store store;

/* `address` is a PostgreSQL URL or connection string, or else a path; NULL is the user's own file. Refuses a newer
 * schema, and a database that is not ours. */
fpl_status store_open(store **out, const char *address, store_purpose purpose, fpl_error *error);
void store_close(store *self);

/* The error's message. If that was this thread's last from a database, and too long for an fpl_error, it is whole. */
const char *store_error_text(const fpl_error *error);

/* Lets loaded games share the variants that have not changed. The catalog must outlive the store. */
void store_use_catalog(store *self, const fpl_catalog *catalog);

/* The path, or the URL or connection string without its password. */
const char *store_name(const store *self);

/* Whether other servers may change its games. */
bool store_is_shared(const store *self);

typedef struct store_change {
    const game_card *card;
    bool is_new;          /* if so it has no events, and the game's first snapshot is written */
    const fpl_game *game; /* after the change. The store takes what it lists from it, and a snapshot when one is due */
    game_progress progress;
    uint64_t earlier_revision; /* the stored game must still have this, and end with the event before these */
    event_list events;
    bool is_written; /* the answer: false if the stored game has changed since, or a new game's id is taken */
    struct store_change *rematch; /* a new game that is written if and only if this change is; or NULL */
} store_change;

/* Writes changes to different games in one transaction, which is durable on return. After a failure none counts as
 * written, though all may have been. */
fpl_status store_write(store *self, store_change *const *changes, size_t count, fpl_error *error);

typedef struct stored_game {
    game_card card;
    game_progress progress;
    fpl_game *game; /* the caller frees it */
} stored_game;

/* Replays the log on the latest snapshot. FPL_END if there is no such game; a damaged one gives the library's error. */
fpl_status store_load(store *self, game_id id, stored_game *out, fpl_error *error);

/* The two halves of store_load. The second frees what was fetched, and may run on any thread. It is slower if the
 * catalog lacks the game's variant, which must then be made. */
typedef struct fetched_game fetched_game;

fpl_status store_fetch(store *self, game_id id, fetched_game **out, fpl_error *error);
bool is_in_catalog(const fetched_game *fetched);
fpl_status rebuild_game(fetched_game *fetched, stored_game *out, fpl_error *error);

/* Adds the first `limit` events after that number. */
fpl_status store_read_events(store *self, game_id id, uint64_t after, size_t limit, event_list *out, fpl_error *error);

/* The same, for a game that is in memory, with its present `due`. FPL_END if the game has been removed. */
fpl_status store_catch_up(store *self, game_id id, uint64_t after, size_t limit, event_list *out, fpl_time *due,
                          fpl_error *error);

/* FPL_END if there is no such game. */
fpl_status store_remove(store *self, game_id id, fpl_error *error);

enum { REMOVAL_PAGE = 64 };

/* A walk through the games, oldest first. All zero is its start. */
typedef struct removal_cursor {
    int64_t created; /* of the last game passed */
    game_id id;
    bool has_more;
    game_id removed[REMOVAL_PAGE]; /* by the last call */
    size_t removed_count;
} removal_cursor;

/* Takes the next page of the games made up to that Unix time, and removes those in which no person has ever moved. */
fpl_status store_remove_unplayed(store *self, int64_t made_by, removal_cursor *cursor, fpl_error *error);

/* The store's clock times every game, and runs only while a server is alive. Each heartbeat moves it on by the time
 * since the last one from any server, but by no more than MOST_CLOCK_STEP_MS, and never backwards; the first heartbeat
 * of a server that finds itself alone does not move it. Heartbeats need not be durable. */
enum { MOST_CLOCK_STEP_MS = 1000, MOST_DUE_GAMES = 1024 };

typedef struct heartbeat_result {
    fpl_time time;
    uint64_t game_count;
    game_id due[MOST_DUE_GAMES]; /* the earliest of those whose time has come */
    size_t due_count;
} heartbeat_result;

fpl_status store_heartbeat(store *self, heartbeat_result *out, fpl_error *error);

typedef struct sighting {
    game_id id;
    fpl_colour side;
} sighting;

/* Gives the other servers of a shared store a notice of each, as PLAYER_SEEN. Nothing is stored. */
fpl_status store_share_sightings(store *self, const sighting *seen, size_t count, fpl_error *error);

/* Is readable when there may be notices; -1 if none can come now. It may change with each call to the store, and a call
 * may itself receive some: take the notices before each wait. */
int store_notice_socket(const store *self);

/* Tells, without blocking, of the games that other programs have changed; a removed game's last event is GAME_REMOVED.
 * False if some may have been missed: when the connection is found lost, when it is back, and when a heartbeat finds
 * that another program has written to a SQLite file. */
bool store_take_notices(store *self, void (*on_notice)(void *context, game_id id, uint64_t last_event), void *context);

#endif
