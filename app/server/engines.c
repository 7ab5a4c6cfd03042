#include "server/engines.h"

#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HASH_MEGABYTES = 8,
    THINKING_MS = 1000, /* shared among the searches that wait for one thread */
    LEAST_THINKING_MS = 20,
    SEARCHES_PER_THREAD = 64,    /* in each queue */
    HINT_SEARCHES_PER_THREAD = 8 /* in both, since games wait behind hints */
};

struct engines {
    pool *threads;
    fpl_search **searches; /* one for each thread */
    size_t count;
    size_t unfinished[POOL_QUEUES];
    atomic_bool is_stopping;
};

static size_t queue_of(search_kind kind) {
    return kind == SEARCH_TIMED_GAME;
}

static int64_t thread_cpu_ms(void) {
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

static void search(task *given, size_t worker) {
    search_job *self = (search_job *)given;
    const engines *all = self->owner->engines;
    if (all->is_stopping) return;
    const fpl_search_result *found = NULL;
    fpl_error error;
    int64_t began = thread_cpu_ms();
    if (think(all->searches[worker], self->position, &self->limits, &found, &error) != FPL_OK) return;
    self->thinking_ms = thread_cpu_ms() - began;
    if (found->line_count == 0) return;
    self->chosen.count = first_turn_of(self->position, found->lines->moves, found->lines->length).count;
    memcpy(self->chosen.parts, found->lines->moves, self->chosen.count * sizeof(fpl_move));
    if (self->kind == SEARCH_HINT) self->why = purpose_of(self->position, found->lines);
}

static void finish_search(task *done) {
    search_job *self = (search_job *)done;
    self->owner->engines->unfinished[queue_of(self->kind)]--;
    self->owner->metrics.searches--;
    self->owner->unfinished--;
    self->done(self);
    fpl_position_free(self->position);
    free(self);
}

/* NULL for the built-in ones. */
static const fpl_weights *weights_of(const server *owner, const fpl_position *position) {
    fpl_weights *const *each = owner->settings.weights;
    while (*each && fpl_weights_test_variant(*each, fpl_position_variant(position), NULL) != FPL_OK) each++;
    return *each;
}

search_job *new_search_job(server *owner, search_kind kind, const fpl_game *game) {
    const engines *all = owner->engines;
    uint64_t waiting = owner->metrics.searches / all->count;
    bool is_full = kind == SEARCH_HINT ? waiting >= HINT_SEARCHES_PER_THREAD
                                       : all->unfinished[queue_of(kind)] / all->count >= SEARCHES_PER_THREAD;
    if (is_full || owner->is_stopping) return NULL;
    const fpl_position *position = fpl_game_position(game);
    search_job *self = allocate_zeroed(sizeof *self);
    *self = (search_job){{.work = search, .finish = finish_search},
                         owner,
                         kind,
                         position_after(position, fpl_position_plies(position)),
                         fpl_game_revision(game),
                         .limits = {.size = sizeof self->limits,
                                    .weights = weights_of(owner, position),
                                    .move_ms = LEAST_THINKING_MS + THINKING_MS / (1 + 2 * waiting)}};
    return self;
}

void start_search_job(search_job *job, void (*done)(const search_job *job), void *context) {
    server *owner = job->owner;
    job->done = done;
    job->context = context;
    owner->engines->unfinished[queue_of(job->kind)]++;
    owner->metrics.searches++;
    owner->unfinished++;
    pool_add(owner->engines->threads, queue_of(job->kind), &job->task);
}

fpl_status engines_open(engines **out, server *owner, fpl_error *error) {
    engines *self = *out = allocate_zeroed(sizeof *self);
    self->searches = resize_array(NULL, owner->settings.engines, sizeof(fpl_search *));
    for (; self->count < owner->settings.engines; self->count++) {
        fpl_status status = open_search(&self->searches[self->count], HASH_MEGABYTES, 1, error);
        if (status != FPL_OK) return status;
    }
    return pool_open(&self->threads, self->count, owner->completions, error);
}

void engines_stop(engines *self) {
    self->is_stopping = true;
}

void engines_close(engines *self) {
    if (!self) return;
    pool_close(self->threads);
    for (size_t i = 0; i < self->count; i++) fpl_search_free(self->searches[i]);
    free(self->searches);
    free(self);
}
