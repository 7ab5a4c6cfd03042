#include "commands/annotate/marking.h"
#include "players/limit_options.h"
#include "support/cli/report.h"
#include "support/files/input.h"
#include "support/pgn/formats.h"
#include "support/pgn/progress.h"
#include "support/pgn/sink.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DEFAULT_NODES = 300000, MOST_FAILURES_IN_A_ROW = 3 };

typedef struct annotator {
    scan_settings settings;
    player_spec spec;
    reviewer analyst;
    bool adds_scores, is_quiet;
    sink out;
    progress meter;

    const char *path;
    fpl_pgn_reader *reader;
    fpl_pgn_game *game;
    uint64_t number; /* of the game in its file */

    unsigned failures_in_a_row;
    bool has_faults;
} annotator;

static const char *file_name(const annotator *self) {
    return strcmp(self->path, "-") == 0 ? "stdin" : self->path;
}

static void show_progress(void *context, size_t done, size_t total) {
    annotator *self = context;
    if (!self->meter.is_wanted || self->is_quiet) return;
    fprintf(stderr, "\rGame %" PRIu64 ": position %zu of %zu\x1b[K", self->number, done + 1, total);
    self->meter.is_shown = true;
}

static void tell_fault(annotator *self, const fpl_error *error, bool is_warning) {
    progress_hide(&self->meter);
    print_fault(&(scan_fault){self->path, self->number, name_players(self->game).text, is_warning, error});
    self->has_faults = self->has_faults || !is_warning;
}

static void hear_of_fault(void *context, const fpl_error *fault, bool is_warning) {
    if (is_warning) tell_fault(context, fault, true);
}

/* An engine is restarted for the next game, until it has failed in several games in a row. */
static void tell_failure(annotator *self, fpl_error *error) {
    fpl_pgn_place place = fpl_pgn_reader_place(self->reader);
    error->line = place.line;
    error->column = place.column;
    tell_fault(self, error, false);
    bool is_engines = error->status == FPL_ERROR_IO || error->status == FPL_ERROR_ILLEGAL;
    if (is_engines && ++self->failures_in_a_row == MOST_FAILURES_IN_A_ROW)
        report("the engine has failed in %d games in a row: the other games are copied without new notes",
               MOST_FAILURES_IN_A_ROW);
}

static void annotate_game(annotator *self, buffer *summary) {
    review opinions;
    fpl_error error;
    fpl_status status = review_game(&opinions, &self->analyst, self->game, &error);
    progress_hide(&self->meter);
    if (status == FPL_OK && opinions.count > 1) {
        self->failures_in_a_row = 0;
        status = mark_game(self->game, &opinions, self->adds_scores, summary, &error);
        /* A game at the limit of tags gets no Annotator tag. */
        if (!known_tag(self->game, "Annotator"))
            fpl_pgn_game_set_tag(self->game, "Annotator", player_name(self->analyst.engine), NULL);
    }
    if (status != FPL_OK) tell_failure(self, &error);
    review_free(&opinions);
}

static void print_summary(const annotator *self, const char *summary) {
    buffer name = {0};
    buffer_add_printable(&name, file_name(self));
    fprintf(stderr, "%s, game %" PRIu64 ", %s\n%s", buffer_text(&name), self->number, fpl_pgn_game_result(self->game),
            summary);
    buffer_free(&name);
}

static void pass_game_on(annotator *self) {
    buffer summary = {0};
    buffer text = {0};
    if (self->failures_in_a_row < MOST_FAILURES_IN_A_ROW) annotate_game(self, &summary);
    add_game(&text, &(export_style){.format = FORMAT_PGN}, self->game, NULL);
    bool is_written = sink_add(&self->out, text.data, text.length) && sink_flush(&self->out);
    if (is_written && summary.length > 0 && !self->is_quiet) print_summary(self, summary.data);
    buffer_free(&summary);
    buffer_free(&text);
}

static void warn_of_encoding(annotator *self) {
    fpl_pgn_place place = fpl_pgn_reader_place(self->reader);
    tell_fault(self, &(fpl_error){.line = place.line, .column = place.column, .message = ASSUMED_ENCODING_WARNING},
               true);
}

static void read_games(annotator *self) {
    bool has_warned = false;
    for (self->number = 1; !self->out.has_failed; self->number++) {
        fpl_error error;
        fpl_status status = fpl_pgn_reader_next(self->reader, &self->game, &error);
        if (status == FPL_END) {
            if (self->number == 1) self->has_faults = report("%s holds no game", file_name(self));
            return;
        }
        if (status == FPL_ERROR_IO || status == FPL_ERROR_MEMORY) {
            self->has_faults = report_error(file_name(self), &error);
            return;
        }
        if (!has_warned && fpl_pgn_reader_assumed_windows_1252(self->reader)) {
            warn_of_encoding(self);
            has_warned = true;
        }
        if (status == FPL_OK)
            pass_game_on(self);
        else
            tell_fault(self, &error, false);
    }
}

static void annotate_file(annotator *self) {
    input *stream = NULL;
    fpl_error error;
    fpl_pgn_reader_options reading = self->settings.reading;
    reading.diagnostics = (fpl_diagnostics){hear_of_fault, self};
    self->reader = NULL;
    if (input_open(&stream, self->path, self->settings.choice.encoding, &error) == FPL_OK &&
        fpl_pgn_reader_new(&self->reader, input_read, stream, &reading, &error) == FPL_OK)
        read_games(self);
    else
        self->has_faults = report_error(file_name(self), &error);
    fpl_pgn_reader_free(self->reader);
    input_close(stream);
}

static int annotate_files(annotator *self) {
    self->meter = progress_start(0);
    if (sink_open(&self->out))
        for (size_t i = 0; i < self->settings.path_count && !self->out.has_failed; i++) {
            self->path = self->settings.paths[i];
            annotate_file(self);
        }
    /* The output is written even if an input was missing, as it may hold hours of analysis. With no game at all, the
     * old file is kept. */
    bool is_written = sink_close(&self->out, self->out.games > 0 ? NULL : "no game could be read");
    return is_written && !self->has_faults ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int choose_engine(const arguments *given, annotator *self) {
    player_limits *limits = &self->analyst.limits;
    const char *name = option_text(given, "engine");
    fpl_error error;
    if (player_spec_read_engine(&self->spec, name ? name : "engine", &error) != FPL_OK)
        return report_usage(given, "--engine: %s", error.message);
    if (self->spec.has_level || self->spec.elo > 0)
        return report_usage(given, "--engine: games are judged at full strength, not at a level");
    if (self->spec.book) return report_usage(given, "--engine: every move is judged by search, not from a book");
    if (!choose_limits(given, &self->spec, 1, limits)) return EXIT_USAGE;
    if ((limits->depth | limits->nodes | limits->move_ms | self->spec.depth | self->spec.move_ms) == 0)
        limits->nodes = DEFAULT_NODES;
    return player_open(&self->analyst.engine, &self->spec, &error) == FPL_OK ? EXIT_DONE : report("%s", error.message);
}

static int run_annotate(const arguments *given) {
    const char *path = option_text(given, "output");
    annotator self = {
        .analyst = {.progress = show_progress, .context = &self},
        .adds_scores = option_given(given, "evals"),
        .is_quiet = option_given(given, "quiet"),
        .out = {.inputs = &self.settings, .path = path ? path : "-", .heading = ""},
    };
    int status = choose_scan(given, &self.settings);
    if (status == EXIT_DONE) status = choose_engine(given, &self);
    if (status == EXIT_DONE) status = annotate_files(&self);
    fpl_pgn_game_free(self.game);
    player_close(self.analyst.engine);
    player_spec_free(&self.spec);
    scan_settings_free(&self.settings);
    return status;
}

static const option_spec options[] = {
    {"output", 'o', "FILE", "Write here instead of to standard output. It is replaced only when complete."},
    {"engine", 0, "PLAYER",
     "A UCI program such as stockfish, or engine,weights=FILE. The default is the built-in one."},
    {"nodes", 0, "N", "Look at N positions for each move. With no other limit, the default is 300000."},
    {"depth", 0, "N", "Look N plies ahead."},
    {"movetime", 0, "MS", "Think for this many milliseconds about each move."},
    {"evals", 0, NULL, "Give each move its score as [%eval], unless it has one."},
    {"quiet", 'q', NULL, "Show no summary and no progress."},
    {"language", 0, "CODE", "Read piece letters of de, fr, es, ru and so on, or your own: 'K D T L S'.",
     .choice_at = language_choice},
    ENCODING_OPTION,
    {"variant", 0, "NAME", "The rules of games that have no Variant tag."},
    {0},
};

const command annotate_command = {
    .name = "annotate",
    .operands = "[FILE...]",
    .summary = "Mark the mistakes in games, and say what went wrong.",
    .details = "Each inaccuracy, mistake and blunder of the main line gets a sign, a sentence and the better line. A "
               "second run replaces these notes, unless you have edited them. A game with an error is reported and "
               "left out; one in which the engine fails is copied without new notes.",
    .examples = "fairply annotate game.pgn\n"
                "fairply annotate --engine stockfish --movetime 500 games.pgn.zst -o annotated.pgn",
    .options = {options, catalog_options},
    .run = run_annotate,
};
