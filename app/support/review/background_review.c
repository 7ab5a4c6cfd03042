#include "support/review/background_review.h"

#include "support/base/error.h"
#include "support/engine/engine.h"
#include "support/system/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct review_worker {
    background_review *shared;
    fpl_search *search;
    pthread_t thread;
} review_worker;

struct background_review {
    game_review *review;
    review_worker *workers;
    size_t worker_count;
    atomic_size_t next;
    atomic_bool *is_judged; /* by turn */
    size_t counted;
    atomic_bool is_stopped, has_failed;
    fpl_error failure; /* is whole once `has_failed` is set */
};

/* A stop that comes before the search is prepared is seen by its flag. A search that was cut short judges nothing. */
static fpl_status search_unless_stopped(void *context, const fpl_position *position, const fpl_search_limits *limits,
                                        const fpl_search_result **out, fpl_error *error) {
    const review_worker *self = context;
    fpl_status status = fpl_search_prepare(self->search, position, limits, error);
    if (status == FPL_OK && !self->shared->is_stopped) status = fpl_search_run(self->search, out, error);
    return status == FPL_OK && self->shared->is_stopped ? FPL_END : status;
}

static fpl_status review_turn(void *context, size_t worker, const fpl_position *position, whole_turn played,
                              fpl_review **out, fpl_error *error) {
    (void)worker;
    review_worker *self = context;
    fpl_review_options options = {.size = sizeof options, .analyse = search_unless_stopped, .context = self};
    fpl_search_clear(self->search);
    return fpl_coach_review(out, position, played.parts, played.count, &options, error);
}

static void *judge_turns(void *worker) {
    background_review *self = ((review_worker *)worker)->shared;
    turn_judge judge = {.review = review_turn, .context = worker};
    for (size_t index; !self->is_stopped && (index = self->next++) < self->review->count;) {
        fpl_error error;
        if (game_review_judge(self->review, index, &judge, 0, &error) == FPL_OK) {
            self->is_judged[index] = true;
        } else if (!atomic_exchange(&self->is_stopped, true)) {
            self->failure = error;
            self->has_failed = true;
        }
    }
    return NULL;
}

static fpl_status add_worker(background_review *self, fpl_error *error) {
    review_worker *worker = &self->workers[self->worker_count];
    worker->shared = self;
    if (open_search(&worker->search, DEFAULT_HASH_MEGABYTES, 1, error) != FPL_OK) return error->status;
    int fault = start_thread(&worker->thread, judge_turns, worker);
    if (fault != 0) {
        fpl_search_free(worker->search);
        return set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault));
    }
    self->worker_count++;
    return FPL_OK;
}

fpl_status background_review_start(background_review **out, game_review *review, size_t first, fpl_error *error) {
    size_t cores = count_cores();
    background_review *self = *out = allocate_zeroed(sizeof *self);
    self->review = review;
    self->workers = resize_array(NULL, cores, sizeof *self->workers);
    self->is_judged = allocate_zeroed((review->count + 1) * sizeof *self->is_judged);
    self->next = self->counted = first;
    fpl_status status = FPL_OK;
    while (status == FPL_OK && self->worker_count < cores && self->next < review->count)
        status = add_worker(self, error);
    if (status != FPL_OK) background_review_stop(out);
    return status;
}

fpl_status count_judged(background_review *self, size_t *count, fpl_error *error) {
    while (self->is_judged[self->counted]) self->counted++;
    *count = self->counted;
    if (!self->has_failed) return FPL_OK;
    *error = self->failure;
    return error->status;
}

void background_review_stop(background_review **running) {
    background_review *self = *running;
    if (!self) return;
    self->is_stopped = true;
    for (size_t i = 0; i < self->worker_count; i++) fpl_search_stop(self->workers[i].search);
    for (size_t i = 0; i < self->worker_count; i++) {
        pthread_join(self->workers[i].thread, NULL);
        fpl_search_free(self->workers[i].search);
    }
    free(self->workers);
    free(self->is_judged);
    free(self);
    *running = NULL;
}
