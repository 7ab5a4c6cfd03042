/* Work that the event loop puts off, or hands to a thread. */
#ifndef APP_SERVER_TASKS_H
#define APP_SERVER_TASKS_H

#include <fairply/base.h>

#include <event2/event.h>

/* The first member of a larger struct. */
typedef struct task {
    struct task *next;
    void (*work)(struct task *self, size_t worker); /* on the thread of that number */
    void (*finish)(struct task *self);              /* afterwards, on the loop */
} task;

typedef struct task_queue {
    task *first, *last;
    size_t count;
} task_queue;

void queue_add(task_queue *queue, task *added);
void queue_add_first(task_queue *queue, task *added);

/* NULL if it is empty. */
task *queue_take(task_queue *queue);

/* One thread writes a byte to wake another from poll. */
typedef struct wakeup_pipe {
    int ends[2];
} wakeup_pipe;

fpl_status wakeup_pipe_open(wakeup_pipe *self, fpl_error *error);
void wakeup_pipe_signal(const wakeup_pipe *self);
void wakeup_pipe_drain(const wakeup_pipe *self);
void wakeup_pipe_close(const wakeup_pipe *self);

/* Finishes tasks on the loop, in the order of their posting by any thread. Closing it finishes what is left. */
typedef struct completion_queue completion_queue;

fpl_status completion_queue_open(completion_queue **out, struct event_base *base, fpl_error *error);
void completion_queue_post(completion_queue *self, task_queue *done);
void completion_queue_post_one(completion_queue *self, task *done);
void completion_queue_close(completion_queue *self);

/* Work that can wait. The loop finishes these tasks in order, and looks for new input after every millisecond of them,
 * so that a move waits for little more than one. */
typedef struct backlog backlog;

backlog *backlog_open(struct event_base *base);
void backlog_add(backlog *self, task *added);
bool backlog_is_empty(const backlog *self);
void backlog_close(backlog *self);

/* Threads that work on tasks and post them. They take from each queue in turn, so that a long one does not hold up the
 * other. Background tasks are begun only while no other waits. Closing it waits for all. */
typedef struct pool pool;

enum { POOL_QUEUES = 2 };

fpl_status pool_open(pool **out, size_t threads, completion_queue *results, fpl_error *error);

/* Lets only that many threads work on the queues at once, which leaves the rest to background tasks. */
void pool_limit_queues(pool *self, size_t threads);

void pool_add(pool *self, size_t queue, task *added);
void pool_add_background(pool *self, task *added);
void pool_close(pool *self);

#endif
