#include "commands/annotate/json_notes.h"
#include "commands/annotate/marking.h"
#include "players/limit_options.h"
#include "players/player.h"
#include "support/base/error.h"
#include "support/cli/report.h"
#include "support/files/input.h"
#include "support/pgn/formats.h"
#include "support/pgn/player_sides.h"
#include "support/pgn/progress.h"
#include "support/pgn/sink.h"
#include "support/review/review_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES_IN_A_ROW = 3 };

typedef struct annotator {
    scan_settings settings;
    player_spec spec;
    player **engines; /* one for each thread */
    size_t engine_count;
    player_limits limits;
    const char *player_name; /* NULL for both sides */
    bool adds_scores, is_quiet, writes_json;
    sink out;
    progress meter;

    const char *path;
    fpl_pgn_reader *reader;
    fpl_pgn_game *game;
    uint64_t number; /* of the game in its file */

    size_t turn_count;
    unsigned failures_in_a_row;
    bool has_faults, has_found_player;
} annotator;

static const char *file_name(const annotator *self) {
    return strcmp(self->path, "-") == 0 ? "stdin" : self->path;
}

/* Only worker 0 prints, so that no two threads do. */
static void show_progress(void *context, size_t worker, size_t index) {
    annotator *self = context;
    if (worker > 0 || !self->meter.is_wanted || self->is_quiet) return;
    fprintf(stderr, "\rGame %" PRIu64 ": move %zu of %zu\x1b[K", self->number, index + 1, self->turn_count);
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

static fpl_status review_turn(void *context, size_t worker, const fpl_position *position, whole_turn played,
                              fpl_review **out, fpl_error *error) {
    const annotator *self = context;
    return player_review(self->engines[worker], position, played, &self->limits, out, error);
}

static fpl_status judge_turns(annotator *self, game_review *reviewed, side_set sides, fpl_error *error) {
    size_t asked = 0;
    size_t answered = 0;
    for (reviewed_turn *turn = reviewed->turns; turn < reviewed->turns + reviewed->count; turn++)
        asked += turn->is_wanted = turn->is_wanted && sides.has[turn->mover];
    self->turn_count = reviewed->count;
    show_progress(self, 0, 0);
    fpl_status status =
        game_review_run(reviewed, 0, &(turn_judge){review_turn, show_progress, self, self->engine_count}, error);
    progress_hide(&self->meter);
    for (size_t i = 0; i < reviewed->count; i++) answered += reviewed->turns[i].review != NULL;
    if (status == FPL_OK && 2 * answered < asked)
        return set_error(error, FPL_ERROR_IO, "%s gave no score for most positions: give it a higher limit",
                         player_name(self->engines[0]));
    return status;
}

/* False if the game gets no new notes. */
static bool annotate_game(annotator *self, game_review *reviewed, side_set sides) {
    if (reviewed->count == 0 || !(sides.has[FPL_WHITE] || sides.has[FPL_BLACK]) ||
        self->failures_in_a_row >= MOST_FAILURES_IN_A_ROW)
        return false;
    fpl_error error;
    fpl_status status = judge_turns(self, reviewed, sides, &error);
    if (status == FPL_OK) {
        self->failures_in_a_row = 0;
        status = mark_game(self->game, reviewed, self->adds_scores, &error);
        /* A game at the limit of tags gets no Annotator tag. */
        if (!known_tag(self->game, "Annotator"))
            fpl_pgn_game_set_tag(self->game, "Annotator", player_name(self->engines[0]), NULL);
    }
    if (status != FPL_OK) tell_failure(self, &error);
    return status == FPL_OK;
}

static void print_summary(const annotator *self, const game_review *reviewed, side_set sides) {
    buffer text = {0};
    buffer_add_printable(&text, file_name(self));
    buffer_printf(&text, ", game %" PRIu64 ", %s\n", self->number, fpl_pgn_game_result(self->game));
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
        if (!sides.has[side]) continue;
        const char *name = known_tag(self->game, fpl_colour_name(side));
        buffer_printf(&text, "  %s%s", fpl_colour_name(side), name ? ", " : "");
        buffer_add_printable(&text, name ? name : "");
        buffer_add(&text, ": ");
        add_report_card(&text, FPL_NOTATION_SAN, reviewed, side);
        buffer_add(&text, "\n");
    }
    fputs(text.data, stderr);
    buffer_free(&text);
}

static void pass_game_on(annotator *self) {
    side_set sides = sides_of_player(self->game, self->player_name);
    self->has_found_player = self->has_found_player || sides.has[FPL_WHITE] || sides.has[FPL_BLACK];
    game_review reviewed = game_review_new(final_position(self->game));
    bool is_judged = annotate_game(self, &reviewed, sides);
    buffer text = {0};
    if (self->writes_json)
        add_notes_as_json(&text, self->number, is_judged ? &reviewed : &(game_review){0});
    else
        add_game(&text, &(export_style){.format = FORMAT_PGN}, self->game, NULL);
    bool is_written = sink_add(&self->out, text.data, text.length) && sink_flush(&self->out);
    if (is_written && is_judged && !self->is_quiet) print_summary(self, &reviewed, sides);
    game_review_free(&reviewed);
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
    if (self->player_name && self->out.games > 0 && !self->has_found_player)
        self->has_faults = report("--player: no game has a player whose name contains that");
    return is_written && !self->has_faults ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int choose_engine(const arguments *given, annotator *self) {
    const char *name = option_text(given, "engine");
    fpl_error error;
    if (player_spec_read_engine(&self->spec, name ? name : "engine", &error) != FPL_OK)
        return report_usage(given, "--engine: %s", error.message);
    if (self->spec.has_level || self->spec.elo > 0)
        return report_usage(given, "--engine: games are judged at full strength, not at a level");
    if (self->spec.book) return report_usage(given, "--engine: every move is judged by search, not from a book");
    if (!choose_limits(given, &self->spec, 1, &self->limits)) return EXIT_USAGE;
    bool has_own_threads = self->spec.threads > 1 || player_spec_option(&self->spec, "Threads");
    size_t count = has_own_threads && !option_given(given, "threads") ? 1 : self->settings.threads;
    self->engines = resize_array(NULL, count, sizeof(player *));
    for (; self->engine_count < count; self->engine_count++)
        if (player_open(&self->engines[self->engine_count], &self->spec, &error) != FPL_OK)
            return report("%s", error.message);
    return EXIT_DONE;
}

static int run_annotate(const arguments *given) {
#ifndef HAVE_JANSSON
    if (option_given(given, "json")) return report_missing_package("JSON", "libjansson-dev");
#endif
    const char *path = option_text(given, "output");
    annotator self = {
        .player_name = option_text(given, "player"),
        .writes_json = option_given(given, "json"),
        .adds_scores = option_given(given, "evals"),
        .is_quiet = option_given(given, "quiet"),
        .out = {.inputs = &self.settings, .path = path ? path : "-", .heading = ""},
    };
    int status = choose_scan(given, &self.settings);
    if (status == EXIT_DONE) status = choose_engine(given, &self);
    if (status == EXIT_DONE) status = annotate_files(&self);
    fpl_pgn_game_free(self.game);
    for (size_t i = 0; i < self.engine_count; i++) player_close(self.engines[i]);
    free(self.engines);
    player_spec_free(&self.spec);
    scan_settings_free(&self.settings);
    return status;
}

static const option_spec options[] = {
    {"output", 'o', "FILE", "Write here instead of to standard output. It is replaced only when complete."},
    {"engine", 0, "PLAYER",
     "A UCI program such as stockfish, or engine,weights=FILE. The default is the built-in one."},
    {"player", 0, "NAME", "Judge only the player whose name contains this, or only white or black."},
    {"json", 0, NULL, "Write a line of JSON for each game, in place of PGN."},
    {"nodes", 0, "N", "Look first at N positions for each move. With no other limit, the default is 30000."},
    {"depth", 0, "N", "Look first N plies ahead."},
    {"movetime", 0, "MS", "Think first for this many milliseconds about each move."},
    {"threads", 0, "N", "Run N engines at once. The default is one for each core."},
    {"evals", 0, NULL, "Give each move its score as [%eval], unless it has one.", .ignored_with = "json"},
    {"quiet", 'q', NULL, "Show no summary and no progress."},
    {"language", 0, "CODE", "Read piece letters of de, fr, es, ru and so on, or your own: 'K D T L S'.",
     .choice_at = language_choice},
    ENCODING_OPTION,
    ICCS_OPTION,
    {"variant", 0, "NAME", "The rules of games that have no Variant tag."},
    {0},
};

const command annotate_command = {
    .name = "annotate",
    .operands = "[FILE...]",
    .summary = "Mark the mistakes in games, and say what went wrong.",
    .details = "Each inaccuracy, mistake and blunder of the main line gets a sign, a sentence and the better line. A "
               "move that seems to lose something "
               "is searched again, with eight times the limit. A second run replaces these notes, unless you have "
               "edited them. A game with an error is reported and "
               "left out; one in which the engine fails is copied without new notes.",
    .examples = "fairply annotate game.pgn\n"
                "fairply annotate --engine stockfish --movetime 100 games.pgn.zst -o annotated.pgn",
    .options = {options, catalog_options},
    .run = run_annotate,
};
