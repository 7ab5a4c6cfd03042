#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "support/system/threads.h"

#include "support/base/buffer.h"

#include <fairply/position.h>

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { STACK_BYTES = 8 << 20 };

typedef struct worker {
    pthread_t thread;
    bool is_started;
    void (*job)(void *argument, size_t index);
    void *argument;
    size_t index;
} worker;

static long count_allowed_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

size_t count_cores(void) {
    long cores = count_allowed_cores();
    return cores < 1 ? 1 : cores > FPL_MAX_THREADS ? FPL_MAX_THREADS : (size_t)cores;
}

int start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    sigset_t all;
    sigset_t before;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigfillset(&all);
    sigdelset(&all, SIGPIPE); /* it goes only to the thread that wrote */
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int fault = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return fault;
}

static void *work(void *argument) {
    const worker *self = argument;
    self->job(self->argument, self->index);
    return NULL;
}

static void run_on_threads(void *context, size_t count, void (*job)(void *, size_t), void *argument) {
    (void)context;
    worker *workers = resize_array(NULL, count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (worker){.job = job, .argument = argument, .index = i};
        if (i > 0) workers[i].is_started = start_thread(&workers[i].thread, work, &workers[i]) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (workers[i].is_started)
            pthread_join(workers[i].thread, NULL);
        else
            work(&workers[i]);
    }
    free(workers);
}

fpl_executor thread_executor(void) {
    return (fpl_executor){run_on_threads, NULL};
}
