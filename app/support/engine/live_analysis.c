#include "support/engine/live_analysis.h"

#include "support/base/error.h"
#include "support/engine/engine.h"
#include "support/engine/weights.h"
#include "support/system/threads.h"

#include <stdlib.h>

struct live_analysis {
    fpl_search *search;
    named_weights weights;
    pthread_t thread;
    bool has_thread;

    /* The position */
    const fpl_variant *variant;
    uint64_t hash;
    size_t plies;

    pthread_mutex_t lock; /* guards the rest */
    kept_line line;
    bool is_deepening;
    fpl_error failure;
};

fpl_status live_analysis_new(live_analysis **out, const char *weights, fpl_error *error) {
    live_analysis *self = *out = allocate_zeroed(sizeof *self);
    pthread_mutex_init(&self->lock, NULL);
    if (weights_open(&self->weights, weights, error) != FPL_OK) return error->status;
    return open_search(&self->search, DEFAULT_HASH_MEGABYTES, 1, error);
}

static void stop(live_analysis *self) {
    if (!self->has_thread) return;
    fpl_search_stop(self->search);
    pthread_join(self->thread, NULL);
    self->has_thread = false;
}

void live_analysis_free(live_analysis *self) {
    if (!self) return;
    stop(self);
    fpl_search_free(self->search);
    weights_close(&self->weights);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static void note_depth(void *context, const fpl_search_result *so_far) {
    live_analysis *self = context;
    pthread_mutex_lock(&self->lock);
    if (so_far->line_count > 0 && so_far->lines->depth > 0) self->line = keep_line(so_far->lines);
    pthread_mutex_unlock(&self->lock);
}

static void *run_search(void *context) {
    live_analysis *self = context;
    const fpl_search_result *result = NULL;
    fpl_error error;
    fpl_status status = fpl_search_run(self->search, &result, &error);
    if (status == FPL_OK) note_depth(self, result);
    pthread_mutex_lock(&self->lock);
    if (status != FPL_OK) self->failure = error;
    self->is_deepening = false;
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

static fpl_status start(live_analysis *self, const fpl_position *position, fpl_error *error) {
    stop(self);
    self->variant = fpl_position_variant(position);
    self->hash = fpl_position_hash(position);
    self->plies = fpl_position_plies(position);
    self->line.score.length = 0;
    self->is_deepening = true;
    self->failure.status = FPL_OK;
    fpl_search_limits limits = {
        .size = sizeof limits, .move_ms = LIVE_ANALYSIS_MS, .progress = note_depth, .context = self};
    if (weights_for(&self->weights, self->variant, &limits.weights, error) != FPL_OK ||
        fpl_search_prepare(self->search, position, &limits, error) != FPL_OK)
        return error->status;
    int fault = start_thread(&self->thread, run_search, self);
    self->has_thread = fault == 0;
    return fault == 0 ? FPL_OK : set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault));
}

fpl_status analyse_live(live_analysis *self, const fpl_position *position, kept_line *line, bool *is_deepening,
                        fpl_error *error) {
    bool is_same = self->has_thread && self->variant == fpl_position_variant(position) &&
                   self->hash == fpl_position_hash(position) && self->plies == fpl_position_plies(position);
    if (!is_same && start(self, position, error) != FPL_OK) return error->status;
    pthread_mutex_lock(&self->lock);
    *line = self->line;
    *is_deepening = self->is_deepening;
    *error = self->failure;
    pthread_mutex_unlock(&self->lock);
    return error->status;
}
