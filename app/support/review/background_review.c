#include "support/review/background_review.h"

#include "support/base/error.h"
#include "support/engine/engine.h"
#include "support/engine/weights.h"
#include "support/system/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct review_worker {
    background_review *shared;
    fpl_search *search;
} review_worker;

struct background_review {
    game_review *review;
    named_weights named;
    const fpl_weights *weights;
    review_worker *workers;
    size_t worker_count;
    pthread_t thread;
    atomic_bool *is_judged; /* by turn */
    size_t first, counted;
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
    review_worker *self = &((background_review *)context)->workers[worker];
    fpl_review_options options = {
        .size = sizeof options, .analyse = search_unless_stopped, .context = self, .weights = self->shared->weights};
    fpl_search_clear(self->search);
    return fpl_coach_review(out, position, played.parts, played.count, &options, error);
}

static void note_judged(void *context, size_t worker, size_t index) {
    (void)worker;
    ((background_review *)context)->is_judged[index] = true;
}

static void *run_review(void *context) {
    background_review *self = context;
    turn_judge judge = {review_turn, note_judged, self, self->worker_count};
    self->has_failed = game_review_run(self->review, self->first, &judge, &self->failure) != FPL_OK;
    return NULL;
}

static void free_review(background_review *self) {
    for (size_t i = 0; i < self->worker_count; i++) fpl_search_free(self->workers[i].search);
    weights_close(&self->named);
    free(self->workers);
    free(self->is_judged);
    free(self);
}

fpl_status background_review_start(background_review **out, game_review *review, size_t first, const char *weights,
                                   fpl_error *error) {
    size_t cores = count_cores();
    background_review *self = allocate_zeroed(sizeof *self);
    self->review = review;
    self->worker_count = review->count - first < cores ? review->count - first : cores;
    self->workers = allocate_zeroed(cores * sizeof *self->workers);
    self->is_judged = allocate_zeroed((review->count + 1) * sizeof *self->is_judged);
    self->first = self->counted = first;
    fpl_status status = weights_open(&self->named, weights, error);
    if (status == FPL_OK) status = weights_for(&self->named, fpl_position_variant(review->game), &self->weights, error);
    for (size_t i = 0; i < self->worker_count && status == FPL_OK; i++) {
        self->workers[i].shared = self;
        status = open_search(&self->workers[i].search, DEFAULT_HASH_MEGABYTES, 1, error);
    }
    int fault = status == FPL_OK ? start_thread(&self->thread, run_review, self) : 0;
    if (fault != 0) status = set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault));
    *out = status == FPL_OK ? self : NULL;
    if (status != FPL_OK) free_review(self);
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
    pthread_join(self->thread, NULL);
    free_review(self);
    *running = NULL;
}
