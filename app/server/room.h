/* A room is a stored game in memory, with its watchers and the requests that wait for it. */
#ifndef APP_SERVER_ROOM_H
#define APP_SERVER_ROOM_H

#include "server/score_sheet.h"
#include "server/watchers.h"

/* A long game's PGN, which another thread writes. */
typedef struct pgn_cache {
    buffer text;
    uint64_t last_event;
    task_queue waiting; /* requests; empty unless it is being written */
} pgn_cache;

/* A game that is agreed, and is stored with the room's next change. */
typedef struct unwritten_rematch {
    store_change change;
    game_card card;
    fpl_game *game;
} unwritten_rematch;

typedef struct room {
    task turn; /* its place in the backlog */
    server *owner;
    game_card card;
    game_progress progress;
    fpl_game *game; /* NULL while it is not loaded */
    uint64_t stored_revision;
    event_list unwritten;
    unwritten_rematch *rematch;
    fpl_time clock_offset; /* how far the game's time is behind the store's clock */
    bool has_new_turn;     /* the change in progress passes the turn or starts the clocks */
    score_sheet sheet;
    pgn_cache pgn;
    watcher_list watchers;
    bool is_computer_thinking;
    int64_t present_until[2]; /* for each player, by steady_time */

    /* The rest is private to rooms.c. */
    struct room *next;
    task_queue requests;         /* the actions, and at most one query */
    task_queue queries;          /* that wait for the room's turn */
    struct room_request *author; /* of the change in progress */
    store_job job;
    bool is_busy, is_stale, is_damaged, is_in_backlog, has_query;
    int64_t used_at;
} room;

bool is_play_over(const room *self);
bool is_computers_turn(const room *self);

/* Whether the game waits for both sides' first turns, and has yet to see them. */
bool awaits_first_turns(const room *self);

bool is_clock_running(const room *self);

/* A player counts as present for some seconds after being seen. */
void mark_present(room *self, fpl_colour side);
bool is_present(const room *self, fpl_colour side);

/* Nobody is charged for the server's own delay, so a game has a time of its own. It stands still from a move's arrival
 * until the move is durable, while it awaits the first turns, and while the computer is to move; the computer's move
 * adds the time that it thought. */

/* The game's time at that time of the store's clock, and never before the game's last change. */
fpl_time room_time(const room *self, fpl_time store_time);

/* Lets the game's time run on from its last change. */
void start_turn(room *self, fpl_time store_time);

/* When a server must next look at the game, by the store's clock: for a flag to fall, or for the computer to move. */
fpl_time due_time(const room *self, fpl_time store_time);

/* The clock offset that gives that due time. The store has no other record of the offset. */
fpl_time clock_offset_for(const room *self, fpl_time due);

#endif
