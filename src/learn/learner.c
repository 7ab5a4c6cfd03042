/* The public functions, and a round: self-play, fitting, and a test against the best weights so far. */
#include "base/memory.h"
#include "learn/self_play.h"
#include "learn/trainer.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_GAME_BYTES = 256 << 20, LEAST_GAME_BYTES = 256 << 10, USUAL_WIDTH = 64 };

enum { LEAST_NODES_PER_MOVE = 40, MOST_NODES_PER_MOVE = 1500, WORK_PER_NODE = 6000000 };
enum { NODES_PER_SAMPLE = 20, MOST_EPOCHS = 2 };

/* Of all the games behind a network, the share that must be held for a fit to be free of forgetting. */
#define ENOUGH_HELD 0.45F

/* The shares of a round, in percent. The test ends sooner if it has enough games, and play gets its time. */
enum { PLAY_PERCENT = 64, FIT_PERCENT = 18, TEST_PERCENT = 18, ENOUGH_TEST_GAMES = 2000 };

struct fpl_learner {
    fpl_learner_options options;
    self_player *players; /* one for each thread */
    game_store games;
    trainer trainer;
    bool has_untrained_network; /* so its first fit must catch up with all the games */
    fpl_weights *best;
    uint64_t games_played, nodes; /* with those that went into the first weights */
    play_order order;             /* for each player */
    fpl_learner_result result;
};

void fpl_learner_free(fpl_learner *learner) {
    if (!learner) return;
    fpl_allocator allocator = learner->options.allocator;
    fpli_trainer_close(&learner->trainer);
    for (size_t i = 0; learner->players && i < learner->options.threads; i++)
        fpli_self_player_close(&learner->players[i]);
    fpli_free(&allocator, learner->players);
    fpli_games_close(&learner->games);
    fpl_weights_free(learner->best);
    fpli_free(&allocator, learner);
}

static fpl_status check_options(fpl_learner_options *chosen, const fpl_variant *variant, fpl_error *error) {
    if (chosen->threads > FPL_MAX_THREADS)
        return FAIL(error, FPL_ERROR_LIMIT, "A learner has at most %d threads", FPL_MAX_THREADS);
    if (chosen->width > FPL_MAX_NETWORK_WIDTH || chosen->width % FPL_NETWORK_WIDTH_STEP != 0)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A network's width is a multiple of %d, up to %d",
                    FPL_NETWORK_WIDTH_STEP, FPL_MAX_NETWORK_WIDTH);
    if (chosen->threads == 0 || !chosen->executor.run) chosen->threads = 1;
    if (chosen->game_bytes == 0) chosen->game_bytes = DEFAULT_GAME_BYTES;
    if (chosen->game_bytes < LEAST_GAME_BYTES) chosen->game_bytes = LEAST_GAME_BYTES;
    return chosen->weights ? fpl_weights_test_variant(chosen->weights, variant, error) : FPL_OK;
}

/* A network of another width cannot be fitted further, but it still plays the first games. */
static bool open_trainer(fpl_learner *self, const fpl_variant *variant) {
    const fpl_learner_options *options = &self->options;
    size_t present = self->best->summary.width;
    size_t width = options->width ? options->width : present ? present : USUAL_WIDTH;
    fpl_weights *base = NULL;
    self->has_untrained_network = width != present;
    if (width == present)
        base = fpli_weights_clone(self->best, &options->allocator);
    else
        (void)fpl_weights_derive(&base, variant, &options->allocator, NULL);
    fpl_position *starts[MOST_SHARDS] = {0};
    for (size_t i = 0; i < options->threads && i < MOST_SHARDS; i++) starts[i] = self->players[i].position;
    return fpli_trainer_open(&self->trainer, base, width, &self->games, starts, options);
}

static bool open_learner(fpl_learner *self, const fpl_position *start) {
    fpl_learner_options *options = &self->options;
    if (options->weights)
        self->best = fpli_weights_clone(options->weights, &options->allocator);
    else
        (void)fpl_weights_new(&self->best, start->board.variant, &options->allocator, NULL);
    options->weights = NULL;
    self->players = fpli_allocate_zeroed(&options->allocator, options->threads, sizeof *self->players);
    if (!self->best || !self->players ||
        !fpli_games_open(&self->games, start, options->game_bytes, &options->allocator))
        return false;
    self->games_played = self->best->summary.games;
    self->nodes = self->best->summary.nodes;
    /* Learning that goes on must not play its earlier openings again. */
    options->seed ^= self->best->key;
    for (size_t i = 0; i < options->threads; i++)
        if (!fpli_self_player_open(&self->players[i], start, options, i)) return false;
    return open_trainer(self, start->board.variant);
}

fpl_status fpl_learner_new(fpl_learner **out, const fpl_position *start, const fpl_learner_options *options,
                           fpl_error *error) {
    fpl_learner_options chosen;
    if (READ_OPTIONS(fpl_learner_options, context, &chosen, options, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    fpl_status status = check_options(&chosen, start->board.variant, error);
    if (status != FPL_OK) return status;
    if (fpl_position_outcome(start).termination != FPL_ONGOING)
        return FAIL_BECAUSE(error, FPL_ERROR_ARGUMENT, FPL_REASON_GAME_OVER,
                            "The game is over at its start, so there is nothing to learn");
    fpl_learner *learner = fpli_allocate_zeroed(&chosen.allocator, 1, sizeof *learner);
    if (!learner) return FAIL_MEMORY(error);
    learner->options = chosen;
    if (!open_learner(learner, start)) {
        fpl_learner_free(learner);
        return FAIL_MEMORY(error);
    }
    *out = learner;
    return FPL_OK;
}

/* A round */

typedef struct budget {
    uint64_t nodes, deadline;
} budget;

/* Many shallow games teach most at first. A network soon knows all that they can show, so they deepen with the work. */
static uint32_t nodes_per_move(uint64_t nodes_so_far) {
    uint64_t nodes = nodes_so_far / WORK_PER_NODE;
    return nodes < MOST_NODES_PER_MOVE ? (uint32_t)most((int)nodes, LEAST_NODES_PER_MOVE) : MOST_NODES_PER_MOVE;
}

static void run_player(void *argument, size_t index) {
    fpl_learner *self = argument;
    fpli_self_play(&self->players[index], &self->order);
}

/* Adds the games to the store, and their results for `weights` to `results`. */
static fpl_status play(fpl_learner *self, const fpl_weights *weights, budget allowed, uint64_t games,
                       uint64_t results[3]) {
    size_t threads = self->options.threads;
    self->order = (play_order){{weights, self->best},
                               nodes_per_move(self->nodes),
                               allowed.nodes / threads + 1,
                               games / threads + 1,
                               self->options.game_bytes / 8 / threads,
                               allowed.deadline,
                               false};
    run_jobs(&self->options, threads, run_player, self);
    for (const self_player *each = self->players; each < self->players + threads; each++) {
        if (each->status != FPL_OK || !fpli_games_add(&self->games, each->games, each->length)) return FPL_ERROR_MEMORY;
        self->nodes += each->nodes;
        self->games_played += each->played;
        self->result.games += each->played;
        for (size_t i = 0; i < 3; i++) results[i] += each->results[i];
    }
    return FPL_OK;
}

static float share_held(const fpl_learner *self) {
    return (float)self->games.count / (float)(self->games.count + self->trainer.base->summary.games + 1);
}

/* NULL for lack of memory. The oldest games are left out, as the weakest weights played them. A network that has learnt
 * from many more games than are held would forget them, so it is moved gently. */
static fpl_weights *fit(fpl_learner *self, uint64_t nodes_played, uint64_t deadline) {
    trainer *fitter = &self->trainer;
    float held = share_held(self);
    uint64_t enough = held > ENOUGH_HELD ? MOST_EPOCHS * self->games.plies : self->games.plies * 2 / 3;
    uint64_t samples = self->has_untrained_network ? enough : nodes_played / NODES_PER_SAMPLE;
    self->has_untrained_network = false;
    /* Deeper games have fewer blunders, so what happens later in them says more. */
    float lambda = 0.65F + 0.25F * (float)nodes_per_move(self->nodes) / MOST_NODES_PER_MOVE;
    fpli_train(fitter, (training_plan){self->games.count / 3, samples < enough ? samples : enough, deadline,
                                       held > ENOUGH_HELD ? 1 : 0.05F + 3 * held * held, lambda});
    fpli_calibrate(fitter->weights, &fitter->shards[0].samples);
    fpl_weights *made = fpli_weights_clone(fitter->weights, &self->options.allocator);
    if (!made) return NULL;
    made->summary =
        (fpl_weights_summary){FPL_WEIGHTS_LEARNT, made->summary.width, made->name, self->games_played, self->nodes};
    snprintf(made->name, sizeof made->name, "%s", self->players->position->board.variant->name);
    fpli_weights_seal(made);
    return made;
}

/* A fit to more and better games is seldom worse, so it is dropped only if it loses by more than chance would explain.
 */
static fpl_status test(fpl_learner *self, fpl_weights *fitted, budget allowed) {
    bool is_trusted = self->best->summary.origin == FPL_WEIGHTS_LEARNT;
    uint64_t results[3] = {0};
    fpl_status status = fitted ? play(self, fitted, allowed, ENOUGH_TEST_GAMES, results) : FPL_ERROR_MEMORY;
    int64_t lead = (int64_t)results[2] - (int64_t)results[0];
    bool is_within_noise = lead * lead < (int64_t)(results[2] + results[0]);
    bool has_improved = status == FPL_OK && (lead > 0 || (is_within_noise && is_trusted));
    self->result = (fpl_learner_result){self->result.games, results[2], results[1], results[0], has_improved};
    fpl_weights_free(has_improved ? self->best : fitted);
    if (has_improved) self->best = fitted;
    return status;
}

static uint64_t deadline_after(uint64_t started, uint64_t milliseconds, unsigned percent) {
    return milliseconds == 0 || milliseconds > UINT32_MAX ? NO_DEADLINE : started + milliseconds * percent / 100;
}

/* What the test will not need of its share, at the rate of this round's games so far. */
static unsigned spare_percent(const fpl_learner *self) {
    uint64_t needed = 1 + (uint64_t)PLAY_PERCENT * ENOUGH_TEST_GAMES * 3 / 2 / (self->result.games + 1);
    return needed < TEST_PERCENT ? TEST_PERCENT - (unsigned)needed : 0;
}

fpl_status fpl_learner_run(fpl_learner *learner, uint64_t nodes, uint64_t milliseconds, const fpl_learner_result **out,
                           fpl_error *error) {
    if (nodes == 0 && milliseconds == 0)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A round needs a limit of nodes or of time");
    if (milliseconds > 0 && !learner->options.milliseconds)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A limit of time needs a clock in the learner's options");
    uint64_t started = learner_time(&learner->options);
    uint64_t before = learner->nodes;
    uint64_t percent_of_nodes = (nodes > 0 ? nodes : INT64_MAX) / (PLAY_PERCENT + TEST_PERCENT);
    learner->result = (fpl_learner_result){0};
    budget for_play = {percent_of_nodes * PLAY_PERCENT, deadline_after(started, milliseconds, PLAY_PERCENT)};
    if (play(learner, learner->best, for_play, UINT32_MAX, (uint64_t[3]){0}) != FPL_OK) return FAIL_MEMORY(error);
    unsigned played = PLAY_PERCENT + (nodes == 0 ? spare_percent(learner) : 0);
    for_play.deadline = deadline_after(started, milliseconds, played);
    if (played > PLAY_PERCENT && play(learner, learner->best, for_play, UINT32_MAX, (uint64_t[3]){0}) != FPL_OK)
        return FAIL_MEMORY(error);
    fpl_weights *fitted =
        fit(learner, learner->nodes - before, deadline_after(started, milliseconds, played + FIT_PERCENT));
    if (test(learner, fitted, (budget){percent_of_nodes * TEST_PERCENT, deadline_after(started, milliseconds, 100)}) !=
        FPL_OK)
        return FAIL_MEMORY(error);
    *out = &learner->result;
    return FPL_OK;
}

const fpl_weights *fpl_learner_weights(const fpl_learner *learner) {
    return learner->best;
}

const void *fpl_learner_games(fpl_learner *learner, size_t *length) {
    return fpli_games_write(&learner->games, length);
}

fpl_status fpl_learner_read_games(fpl_learner *learner, const void *bytes, size_t length, fpl_error *error) {
    return fpli_games_read(&learner->games, learner->players->position, bytes, length, error);
}
