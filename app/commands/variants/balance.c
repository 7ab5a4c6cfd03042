/* fairply variants balance */
#include "commands/variants/balance.h"
#include "commands/variants/variants.h"
#include "support/chess/random.h"
#include "support/cli/position_options.h"
#include "support/cli/report.h"
#include "support/engine/weights.h"
#include "support/files/files.h"
#include "support/system/interruption.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { DEFAULT_GAMES = 200, MOST_GAMES = 1000 * 1000, DEFAULT_NODES = 3000 };

static int save_chart(const char *path, const balance_report *report) {
    buffer picture = {0};
    fpl_error error;
    add_balance_chart(&picture, report);
    fpl_status status = replace_file(path, picture.data, picture.length, &error);
    buffer_free(&picture);
    return status == FPL_OK ? EXIT_DONE : report_error(path, &error);
}

static int measure(const arguments *given, balance_report *found, size_t threads) {
    fpl_error error;
    if (fpl_position_outcome(found->start).termination != FPL_ONGOING)
        return report("the game is already over in that position");
    if (measure_balance(found, threads, isatty(STDERR_FILENO), &error) != FPL_OK) return report("%s", error.message);
    if (found->distinct == 0) return report("no game has ended");
    if (found->distinct < found->games)
        report("warning: only %" PRIu64 " of the %" PRIu64 " games differ, and each of those counts once",
               found->distinct, found->games);
    if (option_given(given, "json"))
        print_balance_as_json(found);
    else
        print_balance(found);
    return option_given(given, "chart") ? save_chart(option_text(given, "chart"), found) : EXIT_DONE;
}

static int measure_with_weights(const arguments *given, balance_report *found, size_t threads) {
    const fpl_variant *variant = fpl_position_variant(found->start);
    named_weights named;
    fpl_error error;
    fpl_status status = weights_open(&named, option_text(given, "weights"), &error);
    if (status == FPL_OK) status = weights_for(&named, variant, &found->weights, &error);
    int exit_status = status == FPL_OK ? measure(given, found, threads) : report("%s", error.message);
    weights_close(&named);
    return exit_status;
}

static int run_balance(const arguments *given) {
    balance_report found = {.games = DEFAULT_GAMES, .nodes = DEFAULT_NODES, .seed = fresh_seed()};
    uint64_t threads = count_cores();
    if (given->operand_count != 1) return report_usage(given, "give one NAME");
    if (!option_number(given, "games", 1, MOST_GAMES, &found.games) ||
        !option_number(given, "nodes", 1, INT32_MAX, &found.nodes) ||
        !option_number(given, "threads", 1, FPL_MAX_THREADS, &threads) ||
        !option_number(given, "seed", 0, UINT32_MAX, &found.seed))
        return EXIT_USAGE;
    if (option_given(given, "chart") && strcmp(option_text(given, "chart"), "-") == 0)
        return report_usage(given, "--chart needs a file, as the report goes to standard output");
#ifndef HAVE_JANSSON
    if (option_given(given, "json")) return report_missing_package("JSON", "libjansson-dev");
#endif
    position_choice choice = {
        .options.size = sizeof choice.options, .fen = option_text(given, "fen"), .chess960_number = -1};
    fpl_position *start = NULL;
    int status = refuse_shared_file(given, "chart", CHOICES("weights", "variants"));
    if (status == EXIT_DONE) status = choose_variant(given, given->operands[0], &choice.catalog, &choice.variant);
    if (status == EXIT_DONE && open_position(&choice, "--fen", &start, &(fpl_error){0}) != FPL_OK)
        status = EXIT_BAD_INPUT;
    found.start = start;
    if (status == EXIT_DONE) status = measure_with_weights(given, &found, (size_t)threads);
    fpl_position_free(start);
    position_choice_free(&choice);
    return status_after_interruption(status);
}

static const option_spec options[] = {
    {"games", 0, "N", "Play N games. The default is 200."},
    {"nodes", 0, "N", "Look at N positions a move. The default is 3000."},
    {"fen", 0, "FEN", "Start from this position instead of the variant's own."},
    WEIGHTS_OPTION,
    {"threads", 0, "N", "Play N games at once. The default is one for each core."},
    {"seed", 0, "N", "Repeat the games of an earlier run."},
    {"chart", 0, "FILE", "Also draw the report, as SVG."},
    {"json", 0, NULL, "Print one JSON object."},
    {0},
};

const command variants_balance_command = {
    .name = "balance",
    .operands = "NAME",
    .summary = "Find out whether a variant is fair, by letting the engine play it.",
    .details =
        "It gives White's score with its interval, how games end, their length, the moves to choose from, and what "
        "each piece is worth. A game that is played twice counts once.",
    .examples = "fairply variants balance horde\n"
                "fairply variants balance mine --variants mine.ini --weights mine.weights --chart mine.svg",
    .options = {options, catalog_options},
    .run = run_balance,
};
