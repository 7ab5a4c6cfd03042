#include "server/engines.h"

#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"
#include "support/review/exercise.h"
#include "support/system/threads.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HASH_MEGABYTES = 8,
    THINKING_MS = 1000, /* shared among the searches that wait for one thread */
    LEAST_THINKING_MS = 20,
    FIRST_LOOK_MS = 2000,        /* so long that only a very slow variant is judged by time, and not by nodes */
    SEARCHES_PER_THREAD = 64,    /* in each queue */
    HINT_SEARCHES_PER_THREAD = 8 /* in both, since games wait behind hints */
};

/* What one thread searches with. */
typedef struct engine {
    fpl_search *search;
    const analysis_job *analysis; /* NULL unless one is at work, and has not been interrupted */
} engine;

struct engines {
    pool *threads;
    engine *by_thread;
    pthread_mutex_t lock; /* for each `analysis`, so that a stop reaches only the search that it is meant for */
    size_t thread_count;
    size_t spare; /* of those, the threads that no game needs; under the lock */
    size_t count; /* of the threads that games may use at once */
    size_t unfinished[POOL_QUEUES];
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
    if (self->owner->is_stopping) return;
    const fpl_search_result *found = NULL;
    fpl_error error;
    int64_t began = thread_cpu_ms();
    if (think(all->by_thread[worker].search, self->position, &self->limits, &found, &error) != FPL_OK) return;
    self->thinking_ms = thread_cpu_ms() - began;
    if (found->line_count == 0) return;
    self->chosen.count = first_turn_of(self->position, found->lines->moves, found->lines->length).count;
    memcpy(self->chosen.parts, found->lines->moves, self->chosen.count * sizeof(fpl_move));
    if (self->kind != SEARCH_HINT) return;
    self->idea = idea_of(self->position, found->lines);
    self->why = purpose_of(self->position, found->lines);
}

static void finish_search(task *done) {
    search_job *self = (search_job *)done;
    self->owner->engines->unfinished[queue_of(self->kind)]--;
    self->owner->metrics.searches--;
    self->owner->unfinished--;
    interrupt_analyses(self->owner);
    self->done(self);
    fpl_position_free(self->position);
    free(self);
}

const fpl_weights *weights_of(const server *owner, const fpl_position *position) {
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
                         copy_position(position),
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
    interrupt_analyses(owner);
}

/* Analyses */

static bool is_given_up(const analysis_job *job) {
    return *job->is_abandoned || job->owner->is_stopping;
}

/* False if a game has come to need the thread since it took the job. */
static bool claim_engine(engines *all, const analysis_job *job) {
    size_t used = 0;
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i < all->thread_count; i++) used += all->by_thread[i].analysis != NULL;
    bool is_spare = used < all->spare;
    if (is_spare) job->engine->analysis = job;
    pthread_mutex_unlock(&all->lock);
    return is_spare;
}

static void analyse(task *given, size_t worker) {
    analysis_job *self = (analysis_job *)given;
    engines *all = self->owner->engines;
    self->engine = &all->by_thread[worker];
    self->status = !is_given_up(self) && claim_engine(all, self) ? self->work(self) : FPL_END;
    pthread_mutex_lock(&all->lock);
    self->engine->analysis = NULL;
    pthread_mutex_unlock(&all->lock);
}

static void finish_analysis(task *done) {
    analysis_job *self = (analysis_job *)done;
    if (self->status == FPL_END && !is_given_up(self))
        start_analysis_job(self);
    else
        self->done(self);
}

void start_analysis_job(analysis_job *job) {
    job->task = (task){.work = analyse, .finish = finish_analysis};
    pool_add_background(job->owner->engines->threads, &job->task);
}

fpl_status search_for_analysis(void *job, const fpl_position *position, const fpl_search_limits *limits,
                               const fpl_search_result **out, fpl_error *error) {
    const analysis_job *self = job;
    const engine *used = self->engine;
    pthread_mutex_t *lock = &self->owner->engines->lock;
    pthread_mutex_lock(lock);
    fpl_status status = used->analysis ? fpl_search_prepare(used->search, position, limits, error) : FPL_END;
    pthread_mutex_unlock(lock);
    if (status == FPL_OK) status = fpl_search_run(used->search, out, error);
    pthread_mutex_lock(lock);
    if (!used->analysis) status = FPL_END;
    pthread_mutex_unlock(lock);
    return status;
}

fpl_review_options review_options_for(analysis_job *job, const fpl_position *position) {
    return (fpl_review_options){.size = sizeof(fpl_review_options),
                                .search = job->engine->search,
                                .analyse = search_for_analysis,
                                .context = job,
                                .nodes = FIRST_LOOK_NODES,
                                .move_ms = FIRST_LOOK_MS,
                                .weights = weights_of(job->owner, position)};
}

void interrupt_analyses(server *owner) {
    engines *all = owner->engines;
    size_t spare = all->thread_count - (owner->metrics.searches < all->count ? owner->metrics.searches : all->count);
    pthread_mutex_lock(&all->lock);
    all->spare = spare;
    for (engine *each = all->by_thread; each < all->by_thread + all->thread_count; each++) {
        if (!each->analysis) continue;
        if (spare > 0 && !is_given_up(each->analysis)) {
            spare--;
        } else {
            each->analysis = NULL;
            fpl_search_stop(each->search);
        }
    }
    pthread_mutex_unlock(&all->lock);
}

/* The pool */

fpl_status engines_open(engines **out, server *owner, fpl_error *error) {
    engines *self = *out = allocate_zeroed(sizeof *self);
    pthread_mutex_init(&self->lock, NULL);
    self->count = (size_t)owner->settings.engines;
    self->spare = self->thread_count = (size_t)owner->settings.analysis_engines;
    self->by_thread = allocate_zeroed(self->thread_count * sizeof(engine));
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < self->thread_count && status == FPL_OK; i++)
        status = open_search(&self->by_thread[i].search, HASH_MEGABYTES, 1, error);
    if (status == FPL_OK) status = pool_open(&self->threads, self->thread_count, owner->completions, error);
    if (status == FPL_OK) pool_limit_queues(self->threads, self->count);
    return status;
}

void engines_close(engines *self) {
    if (!self) return;
    pool_close(self->threads);
    for (size_t i = 0; i < self->thread_count; i++) fpl_search_free(self->by_thread[i].search);
    free(self->by_thread);
    pthread_mutex_destroy(&self->lock);
    free(self);
}
