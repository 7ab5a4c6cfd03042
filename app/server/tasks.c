#include "server/tasks.h"

#include "support/base/error.h"
#include "support/system/clocks.h"
#include "support/system/threads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void queue_add(task_queue *queue, task *added) {
    added->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = added;
    queue->last = added;
    queue->count++;
}

void queue_add_first(task_queue *queue, task *added) {
    if (!queue->first) queue->last = added;
    added->next = queue->first;
    queue->first = added;
    queue->count++;
}

task *queue_take(task_queue *queue) {
    task *taken = queue->first;
    if (!taken) return NULL;
    queue->first = taken->next;
    queue->count--;
    return taken;
}

fpl_status wakeup_pipe_open(wakeup_pipe *self, fpl_error *error) {
    self->ends[0] = self->ends[1] = -1;
    if (pipe(self->ends) != 0) return set_error(error, FPL_ERROR_IO, "Cannot make a pipe: %s", strerror(errno));
    evutil_make_socket_nonblocking(self->ends[0]);
    evutil_make_socket_nonblocking(self->ends[1]);
    return FPL_OK;
}

/* If the pipe is full, the write may fail: the reader will wake anyway. */
void wakeup_pipe_signal(const wakeup_pipe *self) {
    while (write(self->ends[1], "", 1) < 0 && errno == EINTR) continue;
}

void wakeup_pipe_drain(const wakeup_pipe *self) {
    char bytes[256];
    while (read(self->ends[0], bytes, sizeof bytes) == sizeof bytes) continue;
}

void wakeup_pipe_close(const wakeup_pipe *self) {
    for (size_t i = 0; i < COUNT_OF(self->ends); i++)
        if (self->ends[i] >= 0) close(self->ends[i]);
}

struct completion_queue {
    pthread_mutex_t lock;
    task_queue posted;
    wakeup_pipe wakeup;
    struct event *wakeup_event;
};

static void finish_tasks(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    completion_queue *self = context;
    wakeup_pipe_drain(&self->wakeup);
    pthread_mutex_lock(&self->lock);
    task_queue posted = self->posted;
    self->posted = (task_queue){0};
    pthread_mutex_unlock(&self->lock);
    for (task *done = NULL; (done = queue_take(&posted)) != NULL;) done->finish(done);
}

fpl_status completion_queue_open(completion_queue **out, struct event_base *base, fpl_error *error) {
    completion_queue *self = *out = allocate_zeroed(sizeof *self);
    pthread_mutex_init(&self->lock, NULL);
    if (wakeup_pipe_open(&self->wakeup, error) != FPL_OK) return FPL_ERROR_IO;
    self->wakeup_event = event_new(base, self->wakeup.ends[0], EV_READ | EV_PERSIST, finish_tasks, self);
    event_add(self->wakeup_event, NULL);
    return FPL_OK;
}

void completion_queue_post(completion_queue *self, task_queue *done) {
    pthread_mutex_lock(&self->lock);
    bool must_wake = done->first && !self->posted.first;
    while (done->first) queue_add(&self->posted, queue_take(done));
    pthread_mutex_unlock(&self->lock);
    if (must_wake) wakeup_pipe_signal(&self->wakeup);
}

void completion_queue_post_one(completion_queue *self, task *done) {
    task_queue one = {0};
    queue_add(&one, done);
    completion_queue_post(self, &one);
}

void completion_queue_close(completion_queue *self) {
    if (!self) return;
    if (self->wakeup_event) {
        finish_tasks(-1, 0, self);
        event_free(self->wakeup_event);
    }
    wakeup_pipe_close(&self->wakeup);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

enum { BACKLOG_SLICE_MICROSECONDS = 1000 };

struct backlog {
    task_queue waiting;
    struct event *timer;
};

/* A timer of no length runs after the loop's next poll, where an activated event would run before it. */
static void run_backlog_soon(backlog *self) {
    if (!evtimer_pending(self->timer, NULL)) evtimer_add(self->timer, &(struct timeval){0});
}

static void run_backlog(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    backlog *self = context;
    int64_t end = steady_microseconds() + BACKLOG_SLICE_MICROSECONDS;
    for (task *next = NULL; (next = queue_take(&self->waiting)) != NULL;) {
        next->finish(next);
        if (steady_microseconds() >= end) break;
    }
    if (self->waiting.first) run_backlog_soon(self);
}

backlog *backlog_open(struct event_base *base) {
    backlog *self = allocate_zeroed(sizeof *self);
    self->timer = evtimer_new(base, run_backlog, self);
    return self;
}

void backlog_add(backlog *self, task *added) {
    queue_add(&self->waiting, added);
    run_backlog_soon(self);
}

bool backlog_is_empty(const backlog *self) {
    return !self->waiting.first;
}

void backlog_close(backlog *self) {
    if (self) event_free(self->timer);
    free(self);
}

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    task_queue waiting[POOL_QUEUES], background;
    size_t next_queue;
    size_t working, most_working; /* threads, on tasks of the queues */
    bool is_closing;
    completion_queue *results;
    pthread_t *threads;
    size_t started, numbered;
};

static task *take_round_robin(pool *self) {
    task *taken = NULL;
    for (size_t i = 0; i < POOL_QUEUES && !taken; i++)
        taken = queue_take(&self->waiting[self->next_queue++ % POOL_QUEUES]);
    return taken;
}

static bool are_queues_empty(const pool *self) {
    for (size_t i = 0; i < POOL_QUEUES; i++)
        if (self->waiting[i].first) return false;
    return true;
}

static bool may_begin_task(const pool *self) {
    return are_queues_empty(self) ? self->background.first != NULL : self->working < self->most_working;
}

static void *serve_pool(void *context) {
    pool *self = context;
    pthread_mutex_lock(&self->lock);
    size_t worker = self->numbered++;
    while (may_begin_task(self) || !self->is_closing) {
        if (!may_begin_task(self)) {
            pthread_cond_wait(&self->has_work, &self->lock);
            continue;
        }
        bool is_queued = !are_queues_empty(self);
        task *next = is_queued ? take_round_robin(self) : queue_take(&self->background);
        self->working += is_queued;
        if (may_begin_task(self)) pthread_cond_signal(&self->has_work);
        pthread_mutex_unlock(&self->lock);
        next->work(next, worker);
        completion_queue_post_one(self->results, next);
        pthread_mutex_lock(&self->lock);
        self->working -= is_queued;
    }
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

fpl_status pool_open(pool **out, size_t threads, completion_queue *results, fpl_error *error) {
    pool *self = *out = allocate_zeroed(sizeof *self);
    self->results = results;
    self->most_working = threads;
    self->threads = resize_array(NULL, threads, sizeof *self->threads);
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->has_work, NULL);
    for (; self->started < threads; self->started++) {
        int fault = start_thread(&self->threads[self->started], serve_pool, self);
        if (fault) return set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault));
    }
    return FPL_OK;
}

void pool_limit_queues(pool *self, size_t threads) {
    pthread_mutex_lock(&self->lock);
    self->most_working = threads;
    pthread_mutex_unlock(&self->lock);
}

static void add_and_signal(pool *self, task_queue *queue, task *added) {
    pthread_mutex_lock(&self->lock);
    queue_add(queue, added);
    pthread_cond_signal(&self->has_work);
    pthread_mutex_unlock(&self->lock);
}

void pool_add(pool *self, size_t queue, task *added) {
    add_and_signal(self, &self->waiting[queue], added);
}

void pool_add_background(pool *self, task *added) {
    add_and_signal(self, &self->background, added);
}

void pool_close(pool *self) {
    if (!self) return;
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_broadcast(&self->has_work);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < self->started; i++) pthread_join(self->threads[i], NULL);
    pthread_cond_destroy(&self->has_work);
    pthread_mutex_destroy(&self->lock);
    free(self->threads);
    free(self);
}
