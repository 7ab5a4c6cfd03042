#include "server/rooms.h"

#include "server/journal.h"
#include "server/log.h"
#include "server/secrets.h"
#include "support/system/clocks.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUCKETS = 1 << 14,
    UNUSED_MS = 60000,
    MANY_ROOMS = 4096, /* past this many, a room is evicted sooner */
    CROWDED_UNUSED_MS = 2000,
    SLOW_COMMIT_MS = 250
};

struct rooms {
    room *buckets[BUCKETS];
    void (*wake_computer)(room *at);
};

static void run_requests(room *self);

/* Lookup and eviction */

static room **find_slot(rooms *all, game_id id) {
    uint32_t hash = 0;
    for (const char *at = id.text; *at; at++) hash = hash * 31 + (uint8_t)*at;
    room **place = &all->buckets[hash % BUCKETS];
    while (*place && strcmp((*place)->card.id.text, id.text) != 0) place = &(*place)->next;
    return place;
}

static room *room_for(server *owner, game_id id) {
    room **place = find_slot(owner->rooms, id);
    if (!*place) {
        *place = allocate_zeroed(sizeof **place);
        (*place)->owner = owner;
        (*place)->card.id = id;
        (*place)->watchers = (watcher_list){.owner = owner, .id = id};
        owner->metrics.rooms++;
    }
    (*place)->used_at = steady_time();
    return *place;
}

static void unload(room *self) {
    fpl_game_free(self->game);
    self->game = NULL;
}

static bool is_unused(const room *self) {
    return !self->is_busy && !self->is_in_backlog && watchers_are_gone(&self->watchers) &&
           !self->is_computer_thinking && !self->pgn.waiting.first;
}

static void evict(room *self) {
    *find_slot(self->owner->rooms, self->card.id) = self->next;
    self->owner->metrics.rooms--;
    unload(self);
    score_sheet_free(&self->sheet);
    buffer_free(&self->pgn.text);
    free(self);
}

/* Jobs for the store thread */

static void send_job(room *self, store_job sent, void (*finish)(task *done)) {
    self->job = sent;
    self->job.task.finish = finish;
    self->job.owner = self;
    self->job.id = self->card.id;
    self->is_busy = true;
    self->job.is_urgent = self->requests.count > self->has_query;
    self->owner->unfinished++;
    store_thread_send(self->owner->store_thread, &self->job);
}

static room *receive_job(task *done) {
    room *self = ((store_job *)done)->owner;
    self->is_busy = false;
    self->owner->unfinished--;
    return self;
}

static void fail_requests(room *self, fpl_status cause) {
    while (self->queries.first) queue_add(&self->requests, queue_take(&self->queries));
    self->has_query = false;
    for (room_request *each = NULL; (each = (room_request *)queue_take(&self->requests)) != NULL; free(each)) {
        if (!each->asked) continue;
        if (cause == FPL_END)
            refuse_unknown_game(each->asked);
        else if (cause == FPL_ERROR_IO)
            refuse_for_store(each->asked);
        else
            answer_error(each->asked, STATUS_DAMAGED, "damaged",
                         "The stored game is damaged. 'fairply games verify' says how");
    }
}

static void note_damage(room *self, const fpl_error *error) {
    log_line("game %s is damaged: %s", self->card.id.text, error->message);
    self->is_damaged = true;
    unload(self);
}

/* The game has been removed, or never was. This may free the room. */
static void drop_missing_game(room *self) {
    unload(self);
    fail_requests(self, FPL_END);
    disconnect_watchers(&self->watchers);
    if (is_unused(self)) evict(self);
}

static void rebuild_fetched(task *given, size_t worker) {
    (void)worker;
    store_job *job = (store_job *)given;
    job->status = rebuild_game(job->fetched, &job->loaded, &job->error);
    job->fetched = NULL;
}

static void finish_load(task *done) {
    const store_job *job = (store_job *)done;
    if (job->fetched) {
        done->work = rebuild_fetched;
        pool_add(((room *)job->owner)->owner->job_queues[FOR_GAMES].thread, 1, done);
        return;
    }
    room *self = receive_job(done);
    fpl_status status = self->job.status;
    if (status == FPL_END) {
        drop_missing_game(self);
        return;
    }
    if (status == FPL_OK) {
        self->card = self->job.loaded.card;
        self->progress = self->job.loaded.progress;
        self->game = self->job.loaded.game;
        self->stored_revision = fpl_game_revision(self->game);
        self->clock_offset = clock_offset_for(self, self->progress.due);
        notify_watchers(&self->watchers, self->progress.last_event, &(event_list){0});
    } else if (status == FPL_ERROR_IO) {
        fail_requests(self, status);
    } else {
        note_damage(self, &self->job.error);
    }
    run_requests(self);
}

static void replay(room *self, event_list *events, fpl_time due) {
    for (size_t i = 0; i < events->count; i++) {
        const char *line = events->items[i].log_line;
        fpl_error error;
        if (*line && fpl_game_replay(self->game, line, strlen(line), &error) != FPL_OK) {
            note_damage(self, &error);
            return;
        }
        note_progress(&self->progress, &events->items[i]);
    }
    /* The server that took the last move knows how long its commit took, which the stored offset leaves out. */
    fpl_time offset = clock_offset_for(self, due);
    if (fpl_game_revision(self->game) != self->stored_revision || offset > self->clock_offset)
        self->clock_offset = offset;
    self->stored_revision = fpl_game_revision(self->game);
    notify_watchers(&self->watchers, self->progress.last_event, events);
}

static void finish_catching_up(task *done) {
    room *self = receive_job(done);
    fpl_status status = self->job.status;
    /* A full page may end in the middle of a change, and no event holds a card. So the game is then loaded anew. */
    if (status != FPL_OK || self->job.events.count == EVENTS_PER_READ || changes_card(&self->job.events))
        unload(self);
    else
        replay(self, &self->job.events, self->job.due);
    event_list_free(&self->job.events);
    if (status == FPL_END) {
        drop_missing_game(self);
        return;
    }
    if (status != FPL_OK) fail_requests(self, FPL_ERROR_IO);
    run_requests(self);
}

static void refresh(room *self) {
    self->is_stale = false;
    for (task *each = self->requests.first; each; each = each->next) ((room_request *)each)->is_fresh = true;
    for (task *each = self->queries.first; each; each = each->next) ((room_request *)each)->is_fresh = true;
    if (self->game)
        send_job(self, (store_job){.kind = JOB_CATCH_UP, .after = self->progress.last_event}, finish_catching_up);
    else
        send_job(self, (store_job){.kind = JOB_LOAD}, finish_load);
}

static size_t count_events(const event_list *events, fpl_event_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < events->count; i++) count += strcmp(events->items[i].kind, fpl_event_name(kind)) == 0;
    return count;
}

static void accept_change(room *self, store_change *change) {
    self->progress = change->progress;
    self->stored_revision = fpl_game_revision(self->game);
    self->owner->metrics.moves += count_events(&change->events, FPL_EVENT_MOVE);
    if (self->has_new_turn) start_turn(self, store_thread_time(self->owner->store_thread));
    if (self->author && self->author->asked) self->author->confirm(self, self->author);
    free(self->author);
    notify_watchers(&self->watchers, self->progress.last_event, &change->events);
    self->owner->rooms->wake_computer(self);
}

/* Whether a restart, or another server, would charge the player to move for a slow commit. */
static bool has_unstored_credit(const room *self) {
    return self->game && !is_computers_turn(self) && due_time(self, 0) - self->progress.due > SLOW_COMMIT_MS;
}

static void finish_commit(task *done) {
    room *self = receive_job(done);
    store_change *change = &self->job.change;
    bool has_failed = self->job.status != FPL_OK || (change->is_new && !change->is_written);
    if (self->rematch) fpl_game_free(self->rematch->game);
    free(self->rematch);
    self->rematch = NULL;
    if (!has_failed && change->is_written) {
        accept_change(self, change);
    } else {
        unload(self);
        if (self->author) queue_add_first(&self->requests, &self->author->task);
        if (has_failed) fail_requests(self, FPL_ERROR_IO);
    }
    event_list_free(&change->events);
    self->has_new_turn = false;
    if (has_unstored_credit(self) && !self->requests.first) room_commit(self, NULL);
    run_requests(self);
}

/* Many new games may be stored at once, and their answers can wait. */
static void finish_creation(task *done) {
    done->finish = finish_commit;
    backlog_add(((room *)((store_job *)done)->owner)->owner->backlog, done);
}

static void send_change(room *self, room_request *author, bool is_new) {
    store_change change = {&self->card,
                           is_new,
                           self->game,
                           self->progress,
                           self->stored_revision,
                           self->unwritten,
                           .rematch = self->rematch ? &self->rematch->change : NULL};
    for (size_t i = 0; i < change.events.count; i++) note_progress(&change.progress, &change.events.items[i]);
    fpl_time now = store_thread_time(self->owner->store_thread);
    if (self->has_new_turn) start_turn(self, now);
    change.progress.due = due_time(self, now);
    self->unwritten = (event_list){0};
    self->author = author;
    send_job(self, (store_job){.kind = JOB_WRITE, .change = change}, is_new ? finish_creation : finish_commit);
}

void room_commit(room *self, room_request *author) {
    send_change(self, author, false);
}

/* Requests */

static bool is_late(const room *self, const room_request *next) {
    return room_time(self, next->time) >= fpl_game_deadline(self->game);
}

/* A timely move need not read the store first, since the store refuses a change to a game that has changed. */
static bool needs_refresh(const room *self, const room_request *next) {
    if (!self->game || self->is_stale) return true;
    return store_is_shared(self->owner->store) && !next->is_fresh &&
           (!next->will_commit || !next->will_commit(self, next) || is_late(self, next));
}

static void admit_query(task *turn) {
    room *self = (room *)turn;
    self->is_in_backlog = false;
    self->has_query = self->queries.first != NULL;
    if (self->has_query) queue_add(&self->requests, queue_take(&self->queries));
    run_requests(self);
}

static void run_requests(room *self) {
    if (self->is_damaged) fail_requests(self, FPL_ERROR_SYNTAX);
    while (!self->is_busy && self->requests.first) {
        room_request *next = (room_request *)self->requests.first;
        fpl_error error;
        if (needs_refresh(self, next)) {
            refresh(self);
        } else if (is_late(self, next)) {
            journal_command(self, (fpl_command){.kind = FPL_COMMAND_TICK, .time = room_time(self, next->time)}, &error);
            room_commit(self, NULL);
        } else {
            if (!next->is_action) self->has_query = false;
            next->run(self, (room_request *)queue_take(&self->requests));
            if (!self->is_busy) free(next);
        }
    }
    if (!self->queries.first || self->has_query || self->is_in_backlog) return;
    self->is_in_backlog = true;
    self->turn.finish = admit_query;
    backlog_add(self->owner->backlog, &self->turn);
}

void *new_room_request(size_t size, exchange *asked, void (*run)(room *self, room_request *request)) {
    room_request *made = allocate_zeroed(size);
    made->asked = asked;
    made->run = run;
    return made;
}

void submit_to_room(server *owner, game_id id, room_request *request) {
    room *self = room_for(owner, id);
    request->time = store_thread_time(owner->store_thread);
    if (request->is_action && request->asked) request->time -= request_age(request->asked);
    queue_add(request->is_action ? &self->requests : &self->queries, &request->task);
    run_requests(self);
}

void create_room(server *owner, game_card card, fpl_game *game, room_request *creator) {
    do card.id = new_game_id();
    while (*find_slot(owner->rooms, card.id));
    room *self = room_for(owner, card.id);
    self->card = card;
    self->game = game;
    self->progress.takeback_asker = FPL_NO_COLOUR;
    send_change(self, creator, true);
}

/* The server's own requests. They need do little: before any request runs, its room catches up with the store and
 * checks the flag. */

static void do_nothing(room *self, room_request *request) {
    (void)self, (void)request;
}

static void check_computer(room *self, room_request *request) {
    (void)request;
    self->owner->rooms->wake_computer(self);
}

static void game_is_due(void *context, game_id id) {
    server *owner = context;
    room *known = *find_slot(owner->rooms, id);
    if (owner->is_stopping || (known && (known->is_busy || known->is_damaged))) return;
    /* A game that waits for an engine is due at every heartbeat, and must not cost a read each time. */
    if (known && known->game && !known->is_stale && is_computers_turn(known)) {
        known->used_at = steady_time();
        owner->rooms->wake_computer(known);
    } else if (!known || !known->queries.first) {
        submit_to_room(owner, id, new_room_request(sizeof(room_request), NULL, check_computer));
    }
}

static void mark_stale(room *self) {
    self->is_stale = true;
    if (self->watchers.first && !self->requests.first && !self->queries.first && !self->owner->is_stopping)
        submit_to_room(self->owner, self->card.id, new_room_request(sizeof(room_request), NULL, do_nothing));
}

static void game_has_changed(void *context, game_id id, uint64_t last_event) {
    room *known = *find_slot(((server *)context)->rooms, id);
    if (!known) return;
    if (last_event == PLAYER_SEEN(FPL_WHITE) || last_event == PLAYER_SEEN(FPL_BLACK))
        mark_present(known, last_event == PLAYER_SEEN(FPL_WHITE) ? FPL_WHITE : FPL_BLACK);
    else if (known->progress.last_event < last_event)
        mark_stale(known);
}

static void for_each_room(rooms *all, void (*act)(room *self)) {
    for (size_t i = 0; i < BUCKETS; i++) {
        for (room *each = all->buckets[i], *next = NULL; each; each = next) {
            next = each->next;
            act(each);
        }
    }
}

static void any_game_may_have_changed(void *context) {
    for_each_room(((server *)context)->rooms, mark_stale);
}

store_listener rooms_listener(server *owner) {
    return (store_listener){game_is_due, game_has_changed, any_game_may_have_changed, owner};
}

static void sweep_room(room *self) {
    int64_t timeout = self->owner->metrics.rooms > MANY_ROOMS ? CROWDED_UNUSED_MS : UNUSED_MS;
    int64_t used_at = self->used_at > self->watchers.left_at ? self->used_at : self->watchers.left_at;
    if (is_unused(self) && steady_time() - used_at > timeout) {
        evict(self);
        return;
    }
    keep_watchers_alive(&self->watchers);
    /* After a failure, the store may hold a change that the watchers have not seen. */
    if (!self->game && !self->is_busy) mark_stale(self);
}

void rooms_sweep(rooms *self) {
    for_each_room(self, sweep_room);
}

static void end_streams(room *self) {
    disconnect_watchers(&self->watchers);
}

void rooms_end_streams(rooms *self) {
    for_each_room(self, end_streams);
}

rooms *rooms_open(void (*wake_computer)(room *at)) {
    rooms *self = allocate_zeroed(sizeof *self);
    self->wake_computer = wake_computer;
    return self;
}

void rooms_close(rooms *self) {
    if (self) for_each_room(self, evict);
    free(self);
}
