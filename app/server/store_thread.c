#include "server/store_thread.h"

#include "server/log.h"
#include "support/base/error.h"
#include "support/system/clocks.h"
#include "support/system/threads.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEARTBEAT_MS = 250,
    HEARTBEAT_TIMEOUT_MS = 5000, /* without a heartbeat, as when a disk hangs, the store counts as failed */
    MOST_CHANGES = 1024,         /* in one transaction */
    MOST_NEW_GAMES = 32,         /* among those */
    READING_MS = 5,              /* between two transactions, or one read if that takes longer */
    EXPIRY_MS = 1000,
    EXPIRY_PAGE_MS = 10,
    MOST_SIGHTINGS = 4096, /* between two heartbeats; more are dropped */
    /* A heartbeat may succeed where a move would not. For this long after a failed write there is none, so that players
     * are not charged. */
    PAUSE_MS = 3000
};

/* In order of priority. */
typedef enum queue_kind { CHANGES, NEW_GAMES, URGENT_READS, GAME_READS, WATCHER_READS, QUEUE_COUNT } queue_kind;

struct store_thread {
    store *games;
    completion_queue *results;
    store_listener listener;
    wakeup_pipe wakeup;
    pthread_t thread;
    bool has_thread;

    /* Only the store thread uses these. */
    int64_t next_heartbeat;
    heartbeat_result last_heartbeat;
    int64_t expiry_ms, next_expiry;
    removal_cursor expiry;

    pthread_mutex_t lock; /* for the rest */
    task_queue queues[QUEUE_COUNT];
    sighting sightings[MOST_SIGHTINGS];
    size_t sighting_count;
    bool is_stopping;
    bool is_stuck; /* the store fails slowly, so jobs fail at once until a heartbeat succeeds */
    store_status report;
    fpl_time heartbeat_time, latest_time;
    int64_t heartbeat_at;
};

typedef enum notification_kind { NOTIFY_DUE, NOTIFY_CHANGED, NOTIFY_MISSED } notification_kind;

typedef struct notification {
    task task;
    store_listener listener;
    notification_kind kind;
    game_id id;
    uint64_t last_event;
} notification;

static void deliver_notification(task *done) {
    notification *job = (notification *)done;
    store_listener *to = &job->listener;
    if (job->kind == NOTIFY_DUE) to->game_is_due(to->context, job->id);
    if (job->kind == NOTIFY_CHANGED) to->game_has_changed(to->context, job->id, job->last_event);
    if (job->kind == NOTIFY_MISSED) to->any_game_may_have_changed(to->context);
    free(job);
}

static void post_notification(store_thread *self, notification_kind kind, game_id id, uint64_t last_event) {
    notification *job = allocate_zeroed(sizeof *job);
    *job = (notification){{.finish = deliver_notification}, self->listener, kind, id, last_event};
    completion_queue_post_one(self->results, &job->task);
}

static void on_store_notice(void *context, game_id id, uint64_t last_event) {
    post_notification(context, NOTIFY_CHANGED, id, last_event);
}

static void note_failure(store_thread *self, int64_t began, const fpl_error *error) {
    pthread_mutex_lock(&self->lock);
    bool was_healthy = self->report.is_healthy;
    self->report.is_healthy = false;
    self->report.failures++;
    self->is_stuck = steady_time() - began > MOST_CLOCK_STEP_MS;
    if (self->is_stuck) self->next_heartbeat = 0;
    pthread_mutex_unlock(&self->lock);
    if (was_healthy) log_line("the store has failed: %s", store_error_text(error));
}

static fpl_status heartbeat(store_thread *self, fpl_error *error) {
    int64_t began = steady_time();
    self->next_heartbeat = began + HEARTBEAT_MS;
    fpl_status status = store_heartbeat(self->games, &self->last_heartbeat, error);
    if (status != FPL_OK) {
        note_failure(self, began, error);
        return status;
    }
    pthread_mutex_lock(&self->lock);
    bool has_recovered = !self->report.is_healthy && self->report.failures > 0;
    self->report.is_healthy = true;
    self->report.stored_games = self->last_heartbeat.game_count;
    self->is_stuck = false;
    self->heartbeat_time = self->last_heartbeat.time;
    self->heartbeat_at = steady_time();
    pthread_mutex_unlock(&self->lock);
    if (has_recovered) log_line("the store answers again");
    for (size_t i = 0; i < self->last_heartbeat.due_count; i++)
        post_notification(self, NOTIFY_DUE, self->last_heartbeat.due[i], 0);
    return FPL_OK;
}

/* A failure is left for the next heartbeat to find: the players are soon seen again. */
static void share_sightings(store_thread *self) {
    pthread_mutex_lock(&self->lock);
    size_t count = self->sighting_count;
    sighting *taken = memcpy(resize_array(NULL, count + 1, sizeof *taken), self->sightings, count * sizeof *taken);
    self->sighting_count = 0;
    pthread_mutex_unlock(&self->lock);
    fpl_error error;
    if (count > 0) store_share_sightings(self->games, taken, count, &error);
    free(taken);
}

static void fail_job(store_job *job) {
    job->status = set_error(&job->error, FPL_ERROR_IO, "The store does not answer");
}

/* Takes all while the store is stuck, since they only fail. */
static void take_some(store_thread *self, queue_kind kind, size_t most, task_queue *taken) {
    task_queue *from = &self->queues[kind];
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; from->first && (i < most || self->is_stuck); i++) queue_add(taken, queue_take(from));
    pthread_mutex_unlock(&self->lock);
}

static fpl_status commit(store_thread *self, const task_queue *batch) {
    store_change *changes[MOST_CHANGES];
    size_t count = 0;
    for (task *each = batch->first; each; each = each->next) changes[count++] = &((store_job *)each)->change;
    int64_t began = steady_time();
    fpl_error error;
    fpl_status status = store_write(self->games, changes, count, &error);
    if (status != FPL_OK) {
        self->next_heartbeat = steady_time() + PAUSE_MS;
        note_failure(self, began, &error);
        return status;
    }
    pthread_mutex_lock(&self->lock);
    if (!self->report.is_healthy) self->next_heartbeat = 0;
    self->report.commits++;
    pthread_mutex_unlock(&self->lock);
    return FPL_OK;
}

static void count_new_games(store_thread *self, const task_queue *batch) {
    pthread_mutex_lock(&self->lock);
    for (const task *each = batch->first; each; each = each->next) {
        const store_change *change = &((const store_job *)each)->change;
        self->report.coming_games -= change->is_new;
        self->report.stored_games += change->is_new && change->is_written;
    }
    pthread_mutex_unlock(&self->lock);
}

static void do_writes(store_thread *self) {
    task_queue batch = {0};
    take_some(self, CHANGES, MOST_CHANGES - MOST_NEW_GAMES, &batch);
    take_some(self, NEW_GAMES, MOST_NEW_GAMES, &batch);
    if (!batch.first) return;
    if (self->is_stuck || commit(self, &batch) != FPL_OK)
        for (task *each = batch.first; each; each = each->next) fail_job((store_job *)each);
    count_new_games(self, &batch);
    completion_queue_post(self->results, &batch);
}

static void load_game(store_thread *self, store_job *job) {
    job->status = store_fetch(self->games, job->id, &job->fetched, &job->error);
    if (!job->fetched || !is_in_catalog(job->fetched)) return;
    job->status = rebuild_game(job->fetched, &job->loaded, &job->error);
    job->fetched = NULL;
}

static void do_read(store_thread *self, store_job *job) {
    int64_t began = steady_time();
    if (job->kind == JOB_LOAD)
        load_game(self, job);
    else if (job->kind == JOB_CATCH_UP)
        job->status =
            store_catch_up(self->games, job->id, job->after, EVENTS_PER_READ, &job->events, &job->due, &job->error);
    else
        job->status = store_read_events(self->games, job->id, job->after, EVENTS_PER_READ, &job->events, &job->error);
    if (job->status == FPL_ERROR_IO) note_failure(self, began, &job->error);
}

static void do_reads(store_thread *self) {
    int64_t end = steady_time() + READING_MS;
    do {
        task_queue batch = {0};
        for (queue_kind kind = URGENT_READS; kind < QUEUE_COUNT && !batch.first; kind++)
            take_some(self, kind, 1, &batch);
        if (!batch.first) return;
        for (task *each = batch.first; each; each = each->next) {
            if (self->is_stuck)
                fail_job((store_job *)each);
            else
                do_read(self, (store_job *)each);
        }
        completion_queue_post(self->results, &batch);
    } while (self->is_stuck || steady_time() < end);
}

static void expire_games(store_thread *self) {
    int64_t began = steady_time();
    self->next_expiry = began + EXPIRY_MS;
    if (!self->report.is_healthy) return;
    fpl_error error;
    if (store_remove_unplayed(self->games, unix_time() - self->expiry_ms, &self->expiry, &error) != FPL_OK) {
        note_failure(self, began, &error);
        return;
    }
    for (size_t i = 0; i < self->expiry.removed_count; i++)
        post_notification(self, NOTIFY_CHANGED, self->expiry.removed[i], GAME_REMOVED);
    if (self->expiry.has_more) self->next_expiry = steady_time() + EXPIRY_PAGE_MS;
}

/* Call it with the lock held. */
static bool has_jobs(const store_thread *self) {
    for (size_t i = 0; i < QUEUE_COUNT; i++)
        if (self->queues[i].first) return true;
    return false;
}

/* False when it is time to stop. */
static bool wait_for_work(store_thread *self) {
    wakeup_pipe_drain(&self->wakeup);
    pthread_mutex_lock(&self->lock);
    bool has_work = has_jobs(self);
    bool is_stopping = self->is_stopping;
    pthread_mutex_unlock(&self->lock);
    if (has_work || is_stopping) return has_work;
    struct pollfd sources[] = {{self->wakeup.ends[0], POLLIN, 0}, {store_notice_socket(self->games), POLLIN, 0}};
    int64_t wait =
        (self->next_expiry < self->next_heartbeat ? self->next_expiry : self->next_heartbeat) - steady_time();
    if (wait > 0) poll(sources, COUNT_OF(sources), (int)wait);
    return true;
}

static void *run_jobs(void *context) {
    store_thread *self = context;
    fpl_error error;
    while (wait_for_work(self)) {
        do_writes(self);
        do_reads(self);
        if (steady_time() >= self->next_heartbeat && heartbeat(self, &error) == FPL_OK) share_sightings(self);
        if (steady_time() >= self->next_expiry) expire_games(self);
        if (!store_take_notices(self->games, on_store_notice, self))
            post_notification(self, NOTIFY_MISSED, (game_id){0}, 0);
    }
    return NULL;
}

fpl_status store_thread_open(store_thread **out, store *games, completion_queue *results, store_listener listener,
                             uint64_t expiry_seconds, fpl_error *error) {
    store_thread *self = *out = allocate_zeroed(sizeof *self);
    self->games = games;
    self->results = results;
    self->listener = listener;
    self->expiry_ms = (int64_t)expiry_seconds * 1000;
    self->next_expiry = expiry_seconds > 0 ? 0 : INT64_MAX;
    pthread_mutex_init(&self->lock, NULL);
    if (wakeup_pipe_open(&self->wakeup, error) != FPL_OK || heartbeat(self, error) != FPL_OK) return FPL_ERROR_IO;
    int fault = start_thread(&self->thread, run_jobs, self);
    self->has_thread = fault == 0;
    return fault ? set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault)) : FPL_OK;
}

static queue_kind queue_for(const store_job *job) {
    if (job->kind == JOB_WRITE) return job->change.is_new ? NEW_GAMES : CHANGES;
    if (job->kind == JOB_READ_EVENTS) return WATCHER_READS;
    return job->is_urgent ? URGENT_READS : GAME_READS;
}

void store_thread_send(store_thread *self, store_job *job) {
    job->status = FPL_OK;
    pthread_mutex_lock(&self->lock);
    bool is_stuck = self->is_stuck;
    bool was_idle = !has_jobs(self);
    if (!is_stuck) queue_add(&self->queues[queue_for(job)], &job->task);
    if (!is_stuck) self->report.coming_games += job->change.is_new;
    pthread_mutex_unlock(&self->lock);
    if (is_stuck) {
        fail_job(job);
        completion_queue_post_one(self->results, &job->task);
    } else if (was_idle) {
        wakeup_pipe_signal(&self->wakeup);
    }
}

void store_thread_share_sighting(store_thread *self, sighting seen) {
    pthread_mutex_lock(&self->lock);
    if (self->sighting_count < MOST_SIGHTINGS) self->sightings[self->sighting_count++] = seen;
    pthread_mutex_unlock(&self->lock);
}

void store_thread_stop(store_thread *self) {
    if (!self || !self->has_thread) return;
    pthread_mutex_lock(&self->lock);
    self->is_stopping = true;
    pthread_mutex_unlock(&self->lock);
    wakeup_pipe_signal(&self->wakeup);
    pthread_join(self->thread, NULL);
    self->has_thread = false;
}

void store_thread_free(store_thread *self) {
    if (!self) return;
    wakeup_pipe_close(&self->wakeup);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

fpl_time store_thread_time(store_thread *self) {
    pthread_mutex_lock(&self->lock);
    int64_t since = steady_time() - self->heartbeat_at;
    fpl_time time = self->heartbeat_time + (since < MOST_CLOCK_STEP_MS ? since : MOST_CLOCK_STEP_MS);
    if (time < self->latest_time) time = self->latest_time;
    self->latest_time = time;
    pthread_mutex_unlock(&self->lock);
    return time;
}

store_status store_thread_status(store_thread *self) {
    pthread_mutex_lock(&self->lock);
    store_status report = self->report;
    if (steady_time() - self->heartbeat_at > HEARTBEAT_TIMEOUT_MS) report.is_healthy = false;
    pthread_mutex_unlock(&self->lock);
    return report;
}
