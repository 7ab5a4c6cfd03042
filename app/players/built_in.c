/* The built-in engine as a player. It thinks on a thread of its own. */
#include "players/driver.h"
#include "support/base/error.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/tablebase.h"
#include "support/engine/weights.h"
#include "support/system/threads.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OVERHEAD_MS = 20 };

typedef struct built_in {
    const player_spec *spec;
    char name[32];
    fpl_search *search;
    named_weights weights;
    tablebase *tables;
    pthread_t thread;
    int wakeup_pipe[2]; /* gets a byte when the thread is done */
    fpl_status status;
    fpl_error error;
    const fpl_search_result *result;
} built_in;

static fpl_status open_engine(void **out, const player_spec *spec, fpl_error *error) {
    built_in *self = *out = resize_array(NULL, 1, sizeof *self);
    *self = (built_in){.spec = spec, .name = "fairply", .wakeup_pipe = {-1, -1}};
    if (spec->level < FPL_MAX_LEVEL) snprintf(self->name, sizeof self->name, "fairply level %d", (int)spec->level);
    if (spec->elo > 0) snprintf(self->name, sizeof self->name, "fairply elo %d", (int)spec->elo);
    if (pipe(self->wakeup_pipe) != 0)
        return set_error(error, FPL_ERROR_IO, "Cannot start the engine: %s", strerror(errno));
    fpl_status status = weights_open(&self->weights, spec->weights, error);
    if (status == FPL_OK) status = tablebase_open(&self->tables, spec->syzygy, error);
    return status == FPL_OK ? open_search(&self->search, (size_t)spec->megabytes, (size_t)spec->threads, error)
                            : status;
}

static void close_engine(void *state) {
    built_in *self = state;
    for (size_t i = 0; i < COUNT_OF(self->wakeup_pipe); i++)
        if (self->wakeup_pipe[i] >= 0) close(self->wakeup_pipe[i]);
    fpl_search_free(self->search);
    weights_close(&self->weights);
    tablebase_close(self->tables);
    free(self);
}

static const char *name_of(const void *state) {
    return ((const built_in *)state)->name;
}

static fpl_status new_game(void *state, const fpl_variant *variant, fpl_error *error) {
    built_in *self = state;
    fpl_search_clear(self->search);
    return weights_for(&self->weights, variant, &(const fpl_weights *){NULL}, error);
}

static void *run_search(void *state) {
    built_in *self = state;
    self->status = fpl_search_run(self->search, &self->result, &self->error);
    while (write(self->wakeup_pipe[1], "", 1) < 0 && errno == EINTR) continue;
    return NULL;
}

static fpl_status begin(void *state, const search_request *asked, fpl_error *error) {
    built_in *self = state;
    const player_limits *given = &asked->limits;
    fpl_colour turn = fpl_position_turn(asked->position);
    fpl_search_limits limits = {
        .size = sizeof limits,
        .depth = (uint32_t)given->depth,
        .nodes = given->nodes,
        .move_ms = given->move_ms,
        .clock_ms = given->clock_ms[turn],
        .increment_ms = given->increment_ms[turn],
        .moves_to_go = given->moves_to_go,
        .overhead_ms = OVERHEAD_MS,
        .root_moves = given->root_moves,
        .root_move_count = given->root_move_count,
        .lines = given->lines,
        .level = asked->is_analysis ? FPL_MAX_LEVEL : (uint32_t)self->spec->level,
        .elo = asked->is_analysis ? 0 : (uint32_t)self->spec->elo,
        .seed = asked->seed,
        .tablebase = tablebase_for_search(self->tables),
    };
    fpl_status status = weights_for(&self->weights, fpl_position_variant(asked->position), &limits.weights, error);
    if (status == FPL_OK) status = fpl_search_prepare(self->search, asked->position, &limits, error);
    int fault = status == FPL_OK ? start_thread(&self->thread, run_search, self) : 0;
    return fault == 0 ? status : set_error(error, FPL_ERROR_IO, "Cannot start a thread: %s", strerror(fault));
}

static void join(built_in *self) {
    char byte = 0;
    pthread_join(self->thread, NULL);
    while (read(self->wakeup_pipe[0], &byte, 1) < 0 && errno == EINTR) continue;
}

static fpl_status await(void *state, int milliseconds, const fpl_search_result **out, fpl_error *error) {
    built_in *self = state;
    if (poll(&(struct pollfd){.fd = self->wakeup_pipe[0], .events = POLLIN}, 1, milliseconds) <= 0) return FPL_OK;
    join(self);
    if (tablebase_take_fault(self->tables, error))
        report("warning: %s: the engine goes on without tables", error->message);
    if (self->status == FPL_OK)
        *out = self->result;
    else
        *error = self->error;
    return self->status;
}

static void hurry(void *state) {
    fpl_search_stop(((built_in *)state)->search);
}

static void abandon(void *state) {
    hurry(state);
    join(state);
}

static fpl_status inform_coach(void *state, const fpl_variant *variant, fpl_review_options *options, fpl_error *error) {
    built_in *self = state;
    options->tablebase = tablebase_for_search(self->tables);
    return weights_for(&self->weights, variant, &options->weights, error);
}

const player_driver built_in_driver = {open_engine, close_engine, name_of, new_game,    begin,
                                       await,       hurry,        abandon, inform_coach};
