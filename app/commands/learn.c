#include "support/base/words.h"
#include "support/chess/random.h"
#include "support/cli/given_position.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/piece_values.h"
#include "support/engine/weights.h"
#include "support/files/files.h"
#include "support/system/clocks.h"
#include "support/system/interruption.h"
#include "support/system/threads.h"

#include <fairply/learn.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_MINUTES = 10,
    MOST_MINUTES = 30 * 24 * 60,
    DEFAULT_MEGABYTES = 256,
    MOST_MEGABYTES = SIZE_MAX >> 20 < 1 << 16 ? 1024 : 1 << 16
};

/* Weights that are continued count as if they had been learnt at this speed. No round is so long that Ctrl-C
 * loses much. */
enum { USUAL_NODES_PER_MS = 1000, FIRST_ROUND_MS = 1000, LONGEST_ROUND_MS = 20 * 60 * 1000 };

static atomic_bool is_interrupted;

typedef struct learning {
    const char *output, *games_file;
    bool is_quiet, counts_nodes;
    uint64_t total; /* in nodes or in milliseconds, as are the rounds */
    fpl_learner_options options;
    fpl_learner *learner;
} learning;

static bool should_stop(void *context) {
    (void)context;
    return is_interrupted;
}

static bool choose_length(const arguments *given, learning *self) {
    const char *text = option_text(given, "minutes");
    char *end = NULL;
    double minutes = text ? strtod(text, &end) : DEFAULT_MINUTES;
    if ((text && *end) || !(minutes > 0 && minutes <= MOST_MINUTES))
        return !report_usage(given, "--minutes must be a number above 0 and up to %d, not '%s'", MOST_MINUTES, text);
    self->total = (uint64_t)(minutes * 60000) + 1;
    self->counts_nodes = option_given(given, "nodes");
    return option_number(given, "nodes", 1, INT64_MAX / 4, &self->total);
}

static bool choose_settings(const arguments *given, learning *self) {
    uint64_t threads = count_cores();
    uint64_t megabytes = DEFAULT_MEGABYTES;
    uint64_t width = 0;
    uint64_t seed = fresh_seed();
    if (!self->output) return !report_usage(given, "name the file for the weights, as in -o shogi.weights");
    if (!choose_length(given, self) || !option_number(given, "threads", 1, FPL_MAX_THREADS, &threads) ||
        !option_number(given, "memory", 1, MOST_MEGABYTES, &megabytes) ||
        !option_number(given, "width", FPL_NETWORK_WIDTH_STEP, FPL_MAX_NETWORK_WIDTH, &width) ||
        !option_number(given, "seed", 0, UINT32_MAX, &seed))
        return false;
    if (width % FPL_NETWORK_WIDTH_STEP != 0)
        return !report_usage(given, "--width must be a multiple of %d", FPL_NETWORK_WIDTH_STEP);
    self->options = (fpl_learner_options){.size = sizeof self->options,
                                          .threads = (size_t)threads,
                                          .executor = thread_executor(),
                                          .game_bytes = (size_t)megabytes << 20,
                                          .width = (uint32_t)width,
                                          .seed = seed,
                                          .should_stop = should_stop,
                                          .milliseconds = steady_milliseconds};
    return true;
}

static int save_weights(const learning *self) {
    const fpl_weights *best = fpl_learner_weights(self->learner);
    size_t length = fpl_weights_write(best, NULL, 0);
    char *bytes = resize_array(NULL, length, 1);
    fpl_weights_write(best, bytes, length);
    fpl_error error;
    fpl_status status = replace_file(self->output, bytes, length, &error);
    free(bytes);
    return status == FPL_OK ? EXIT_DONE : report_error(self->output, &error);
}

static int save_games(const learning *self) {
    size_t length = 0;
    fpl_error error;
    const char *bytes = self->games_file ? fpl_learner_games(self->learner, &length) : NULL;
    return !bytes || replace_file(self->games_file, bytes, length, &error) == FPL_OK
               ? EXIT_DONE
               : report_error(self->games_file, &error);
}

static int load_games(const learning *self) {
    if (!self->games_file || !file_has_content(self->games_file)) return EXIT_DONE;
    buffer bytes = {0};
    fpl_error error;
    fpl_status status = read_file(self->games_file, self->options.game_bytes, &bytes, &error);
    if (status == FPL_OK) status = fpl_learner_read_games(self->learner, bytes.data, bytes.length, &error);
    buffer_free(&bytes);
    if (status != FPL_OK) report_error(self->games_file, &error);
    if (status == FPL_ERROR_LIMIT) report("give a larger --memory");
    return status == FPL_OK ? EXIT_DONE : EXIT_BAD_INPUT;
}

/* Goes on from the output file if there is one. Both files are written at once, so that a fault shows early. */
static int open_learner(const arguments *given, learning *self, const fpl_position *start) {
    const char *first = file_has_content(self->output) ? self->output : option_text(given, "weights");
    if (first == self->output && option_given(given, "weights"))
        return report("%s holds weights already: go on without --weights, or write to another file", self->output);
    named_weights weights;
    fpl_error error;
    fpl_status status = weights_open(&weights, first, &error);
    if (status == FPL_OK) status = weights_for(&weights, fpl_position_variant(start), &self->options.weights, &error);
    if (status == FPL_OK) status = fpl_learner_new(&self->learner, start, &self->options, &error);
    weights_close(&weights);
    if (status != FPL_OK) return report("%s", error.message);
    int exit_status = load_games(self);
    if (exit_status == EXIT_DONE) exit_status = save_games(self);
    return exit_status == EXIT_DONE ? save_weights(self) : exit_status;
}

/* A third of all before it, in such a way that the last round is a long one. */
static uint64_t length_of_round(const learning *self, uint64_t done, uint64_t left) {
    uint64_t unit = self->counts_nodes ? USUAL_NODES_PER_MS * self->options.threads : 1;
    uint64_t length = done / 3 < FIRST_ROUND_MS * unit ? FIRST_ROUND_MS * unit : done / 3;
    if (length > LONGEST_ROUND_MS * unit) length = LONGEST_ROUND_MS * unit;
    return left < length * 3 / 2 ? left : left < length * 7 / 3 ? left * 3 / 7 : length;
}

static void print_round(uint64_t number, int64_t milliseconds, const fpl_learner_result *result) {
    uint64_t tested = result->wins + result->draws + result->losses;
    char score[72];
    snprintf(score, sizeof score, "+%" PRIu64 " =%" PRIu64 " -%" PRIu64, result->wins, result->draws, result->losses);
    fprintf(stderr, "%5" PRIu64 " %4" PRId64 ":%02" PRId64 " %8" PRIu64 "  %-18s %3.0f%%  %s\n", number,
            milliseconds / 60000, milliseconds / 1000 % 60, result->games, score,
            tested ? 50.0 * (double)(2 * result->wins + result->draws) / (double)tested : 50.0,
            result->has_improved ? "kept" : "dropped");
}

static int run_rounds(const learning *self) {
    const fpl_weights_summary *first = fpl_weights_summarise(fpl_learner_weights(self->learner));
    uint64_t earlier = first->origin == FPL_WEIGHTS_LEARNT ? first->nodes : first->nodes / 100;
    if (!self->counts_nodes && self->options.threads > 0) earlier /= USUAL_NODES_PER_MS * self->options.threads;
    if (!self->is_quiet) fputs("Round    Time    Games  New weights against the best\n", stderr);
    int64_t started = steady_time();
    int status = EXIT_DONE;
    for (uint64_t number = 1, done = 0; done < self->total && status == EXIT_DONE && !is_interrupted; number++) {
        uint64_t length = length_of_round(self, earlier + done, self->total - done);
        const fpl_learner_result *result = NULL;
        fpl_error error;
        if (fpl_learner_run(self->learner, self->counts_nodes ? length : 0, self->counts_nodes ? 0 : length, &result,
                            &error) != FPL_OK)
            return report("%s", error.message);
        done = self->counts_nodes || done + length == self->total ? done + length : (uint64_t)(steady_time() - started);
        if (!self->is_quiet) print_round(number, steady_time() - started, result);
        if (result->has_improved) status = save_weights(self);
        if (save_games(self) != EXIT_DONE) status = EXIT_BAD_INPUT;
    }
    return status;
}

static void print_summary(const learning *self, const fpl_variant *variant) {
    const fpl_weights *best = fpl_learner_weights(self->learner);
    const fpl_weights_summary *summary = fpl_weights_summarise(best);
    buffer line = {0};
    buffer_add_printable(&line, self->output);
    if (summary->origin == FPL_WEIGHTS_LEARNT)
        printf("%s has weights for %s, learnt from %" PRIu64 " game%s.\n", buffer_text(&line),
               fpl_variant_name(variant), summary->games, plural(summary->games));
    else
        printf("%s has the weights that learning began with, as no new ones have beaten them yet.\n",
               buffer_text(&line));
    buffer_free(&line);
    print_piece_values(best, variant);
}

static int learn(const arguments *given, const fpl_position *start) {
    learning self = {.output = option_text(given, "output"),
                     .games_file = option_text(given, "games-file"),
                     .is_quiet = option_given(given, "quiet")};
    if (!choose_settings(given, &self)) return EXIT_USAGE;
    if (strcmp(self.output, "-") == 0 || (self.games_file && strcmp(self.games_file, "-") == 0))
        return report_usage(given, "learning rewrites its files as it goes, so they cannot be standard output");
    int status = refuse_shared_file(given, "output", CHOICES("games-file", "variants"));
    if (status == EXIT_DONE) status = open_learner(given, &self, start);
    if (status == EXIT_DONE) {
        catch_interruptions(&is_interrupted);
        status = run_rounds(&self);
    }
    if (status == EXIT_DONE) print_summary(&self, fpl_position_variant(start));
    fpl_learner_free(self.learner);
    return status_after_interruption(status);
}

static int run_learn(const arguments *given) {
    return with_given_position(given, learn);
}

static const option_spec options[] = {
    {"output", 'o', "FILE", "Keep the best weights here. If it holds some already, learning goes on from them."},
    {"minutes", 0, "N", "Learn for at most this long. The default is 10."},
    {"nodes", 0, "N", "Learn until N positions have been searched, which a seed can repeat.", .excludes = "minutes"},
    {"weights", 0, "FILE", "Begin with these weights, or with none, and not with the built-in ones."},
    {"games-file", 0, "FILE", "Keep the games here, so that learning which goes on later loses nothing."},
    {"width", 0, "N", "The network's size, a multiple of 32. A wider one is slower, and needs more games."},
    {"threads", 0, "N", "Learn on N threads. The default is one for each core."},
    {"memory", 0, "MB", "The most memory for games, past which the oldest are dropped. The default is 256."},
    {"seed", 0, "N", "Repeat the random choices of an earlier run."},
    {"quiet", 'q', NULL, "Show no progress."},
    {0},
};

const command learn_command = {
    .name = "learn",
    .summary = "Teach the engine a variant, by letting it play itself.",
    .details = "Each round plays games, fits new weights to them, and keeps those if they beat the best so far. Ctrl-C "
               "leaves the best in the file. Use it with --weights FILE, or as the player engine,weights=FILE.",
    .examples = "fairply learn --variant minishogi --minutes 10 -o minishogi.weights\n"
                "fairply learn --variants mine.ini --variant mine --minutes 60 --games-file mine.games -o mine.weights",
    .options = {options, position_options},
    .run = run_learn,
};
