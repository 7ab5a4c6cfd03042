/* `fairply match`: its options. */
#include "commands/match/match.h"
#include "players/limit_options.h"
#include "support/base/words.h"
#include "support/chess/random.h"
#include "support/cli/report.h"
#include "support/files/files.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_GAMES = 100, MOST_GAMES = 10 * 1000 * 1000, MOST_CONCURRENCY = 256, MOST_ELO = 2000 };

#define DEFAULT_CLOCK "10s+0.1"

static bool choose_players(const arguments *given, match *self) {
    if (given->operand_count != 2) return !report_usage(given, "name two players, such as engine and uci:stockfish");
    fpl_error error;
    for (size_t i = 0; i < 2; i++)
        if (player_spec_read_engine(&self->specs[i], given->operands[i], &error) != FPL_OK)
            return !report_usage(given, "%s", error.message);
    return true;
}

static bool is_limited(const match *self, size_t index) {
    const player_spec *spec = &self->specs[index];
    const player_limits *limits = &self->terms.limits;
    return is_weakened(spec) || spec->depth || spec->nodes || spec->move_ms || limits->depth || limits->nodes ||
           limits->move_ms;
}

static bool choose_clocks(const arguments *given, match *self) {
    bool needs_clock = !is_limited(self, 0) || !is_limited(self, 1);
    const char *texts[2] = {option_text(given, "clock"), option_text(given, "second-clock")};
    if (!texts[0] && needs_clock) texts[0] = DEFAULT_CLOCK;
    self->is_at_odds = texts[1] != NULL;
    fpl_error error;
    for (size_t i = 0; i < 2 && texts[i]; i++) {
        if (fpl_time_control_read(&self->clocks[i], texts[i], strlen(texts[i]), FPL_MINUTES, &error) != FPL_OK)
            return !report_usage(given, "%s", error.message);
        if (self->clocks[i].period_count == 0) return !report_usage(given, "'%s' is no time control", texts[i]);
    }
    return true;
}

static bool choose_test(const arguments *given, standings *table) {
    const char *text = option_text(given, "sprt");
    if (!text) return true;
    char *end = NULL;
    sprt test = {.elo0 = strtod(text, &end)};
    bool has_two = end > text && *end == ',' && end[1];
    if (has_two) test.elo1 = strtod(end + 1, &end);
    table->test = test;
    table->has_test = has_two && !*end && test.elo0 >= -MOST_ELO && test.elo0 < test.elo1 && test.elo1 <= MOST_ELO;
    if (!table->has_test)
        report_usage(given, "--sprt takes two Elo differences from -%d to %d, the lower first, as in 0,5", MOST_ELO,
                     MOST_ELO);
    return table->has_test;
}

static bool choose_terms(const arguments *given, match *self) {
    if (!choose_players(given, self) || !choose_limits(given, self->specs, 2, &self->terms.limits) ||
        !choose_clocks(given, self) || !choose_test(given, &self->table))
        return false;
    self->terms.adjudicates = option_given(given, "adjudicate");
    self->games = self->table.has_test ? MOST_GAMES : DEFAULT_GAMES;
    return option_number(given, "games", 1, MOST_GAMES, &self->games) &&
           option_number(given, "concurrency", 1, MOST_CONCURRENCY, &self->concurrency) &&
           option_number(given, "max-moves", 1, INT32_MAX / 2, &self->terms.most_moves) &&
           option_number(given, "seed", 0, UINT32_MAX, &self->table.seed);
}

static void warn(const match *self) {
    size_t starts = count_starts(&self->starts);
    bool has_chance =
        is_weakened(&self->specs[0]) || is_weakened(&self->specs[1]) || self->specs[0].book || self->specs[1].book;
    bool may_repeat = starts > 0 && self->games > 2 * starts && (starts == 1 || self->games < MOST_GAMES);
    if (may_repeat && !has_chance)
        report("warning: with %zu opening%s, games may repeat and the error bar mislead: see --starts and "
               "--random-plies",
               starts, plural(starts));
    if (self->clocks[0].period_count > 0 && self->concurrency > count_cores())
        report("warning: %" PRIu64 " games at once on %zu core%s may be lost on time", self->concurrency, count_cores(),
               plural(count_cores()));
}

static int hold_match(const arguments *given, match *self) {
    bool wants_json = option_given(given, "json");
    bool has_pgn_on_output = is_standard_output(&self->saved);
    FILE *out = wants_json || has_pgn_on_output ? stderr : stdout;
    self->progress = option_given(given, "quiet") ? NULL : out;
    warn(self);
    int status = play_match(self);
    if (!wants_json) print_standings(out, &self->table);
    if (wants_json && self->table.names[0]) print_standings_as_json(&self->table);
    uint64_t repeats = count_games(&self->table) - count_distinct_games(&self->table);
    if (repeats > 0)
        report("warning: %" PRIu64 " of the %" PRIu64
               " games had the same moves as an earlier one, so the score says less than it seems to",
               repeats, count_games(&self->table));
    return status;
}

static int run_match(const arguments *given) {
    match self = {.concurrency = 1, .table.seed = fresh_seed()};
    int status = choose_terms(given, &self) ? EXIT_DONE : EXIT_USAGE;
#ifndef HAVE_JANSSON
    if (status == EXIT_DONE && option_given(given, "json")) status = report_missing_package("JSON", "libjansson-dev");
#endif
    if (status == EXIT_DONE) status = choose_starts(given, self.table.seed, &self.starts);
    const char *output = option_text(given, "output");
    for (size_t i = 0; i < 2 && status == EXIT_DONE && output; i++)
        if (self.specs[i].book && would_overwrite(output, self.specs[i].book))
            status = report("%s is also a player's book: write to another", output);
    fpl_error error;
    if (status == EXIT_DONE && tablebase_open(&self.terms.tables, option_text(given, "syzygy"), &error) != FPL_OK)
        status = report("%s", error.message);
    if (status == EXIT_DONE) status = game_file_open(&self.saved, given);
    if (status == EXIT_DONE) status = hold_match(given, &self);
    game_file_close(&self.saved);
    tablebase_close(self.terms.tables);
    standings_free(&self.table);
    starts_free(&self.starts);
    player_spec_free(&self.specs[0]);
    player_spec_free(&self.specs[1]);
    return status;
}

static const option_spec options[] = {
    {"games", 0, "N", "Play N games, in pairs with colours swapped. The default is 100, or until --sprt decides."},
    {"clock", 0, "CONTROL",
     "Minutes and seconds a move, as in 1+0.5 or 5s+0.05. The default is " DEFAULT_CLOCK " if no other limit holds."},
    {"second-clock", 0, "CONTROL", "The second player's own control, for a match at odds.", .needs = "clock"},
    {"movetime", 0, "MS", "Think for this many milliseconds a move."},
    {"depth", 0, "N", "Look N plies ahead."},
    {"nodes", 0, "N", "Look at N positions a move."},
    {"concurrency", 0, "N", "Play N games at once. The default is 1."},
    {"sprt", 0, "ELO0,ELO1", "Stop when the first player's lead is shown to be the one or the other, as in 0,5."},
    {"adjudicate", 0, NULL, "End a game when both players agree that it is won or level."},
    {"syzygy", 0, "PATH", "End a game when it reaches the Syzygy tables in these folders."},
    {"max-moves", 0, "N", "Call a game drawn N moves after its opening."},
    {"seed", 0, "N", "Repeat the random choices of an earlier match."},
    {"output", 'o', "FILE", "Save each game as PGN when it ends."},
    {"append", 0, NULL, "Add to that file if it exists.", .ignored_without = "output"},
    {"force", 0, NULL, "Replace that file if it exists.", .ignored_without = "output", .ignored_with = "append"},
    {"quiet", 'q', NULL, "Show only the final score."},
    {"json", 0, NULL, "Print the final score as one JSON object."},
    {0},
};

const command match_command = {
    .name = "match",
    .operands = "PLAYER PLAYER",
    .summary = "Play two engines against each other, and measure the difference.",
    .details = "A player is 'engine' or 'uci:PROGRAM', then settings after commas: name, depth, nodes, movetime and "
               "book; level, elo, weights, syzygy, threads and hash for the engine; arg, timeout and any UCI option "
               "for a program. Scores "
               "are the first player's. Ctrl-C keeps the finished games.",
    .examples = "fairply match engine uci:stockfish,nodes=2000 --clock 5s+0.05 --starts lines.pgn -o match.pgn\n"
                "fairply match engine,level=5 engine,level=4 --games 40\n"
                "fairply match uci:./new uci:./old --nodes 20000 --random-plies 6 --sprt 0,10 --concurrency 4",
    .options = {options, start_options, position_options},
    .run = run_match,
};
