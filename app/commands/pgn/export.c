/* `export` and `filter`, which differ only in what they put first. */
#include "commands/pgn/commands.h"
#include "commands/pgn/edits.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"
#include "support/pgn/formats.h"
#include "support/pgn/spool.h"
#include "support/selection/selection.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PART_BYTES = 100 };

typedef struct exporter {
    selection chosen;
    export_style style;
    bool names_openings, adds_fens, keeps_comments;
    uint64_t most_plies;
    buffer split_tag; /* empty without --split-by */
    uint64_t split_characters;
    const char *broken_path;
    buffer columns, heading, scratch;
    sink out;
    spool parts, broken;
} exporter;

static const char unknown_part[] = "unknown";

/* Adds the part of a file name that a tag gives, and a zero byte. No value can lead to another folder. */
static void add_part_name(buffer *out, const exporter *self, const fpl_pgn_game *game) {
    const char *value = find_tag(game, self->split_tag.data);
    size_t start = out->length;
    bool says_something = false;
    for (uint64_t left = self->split_characters; value && *value && left > 0; left--) {
        uint32_t code = 0;
        size_t size = fpl_utf8_decode(value, strnlen(value, 4), &code);
        bool is_kept = code > 0xA0 || (code < 0x80 && (isalnum((int)code) || code == '-' || code == '.'));
        if (size == 0 || out->length - start + size > MOST_PART_BYTES) break;
        if (is_kept) buffer_add_bytes(out, value, size);
        if (!is_kept && (out->length == start || out->data[out->length - 1] != '_')) buffer_add(out, "_");
        says_something |= is_kept && code != '.' && code != '-';
        value += size;
    }
    if (!says_something) out->length = start;
    if (!says_something) buffer_add(out, unknown_part);
    buffer_add_bytes(out, "", 1);
}

static bool process_game(void *context, fpl_pgn_game *game, game_notes *notes) {
    const exporter *self = context;
    if (self->names_openings) name_opening_in_tags(game, &self->chosen.wanted.openings);
    if (self->most_plies < UINT64_MAX) limit_plies(game, self->most_plies);
    if (self->adds_fens) add_fen_comments(game, self->style.is_final_only);
    if (self->split_tag.length > 0) add_part_name(notes->output, self, game);
    fpl_notation notation = self->style.notation;
    if (notation > FPL_NOTATION_LONG_ALGEBRAIC && !fpl_variant_has_notation(variant_of(game), notation))
        warn_of_game(notes, "The notation %s is not for %s, so this game is written in SAN", notation_name(notation),
                     fpl_variant_name(variant_of(game)));
    fpl_error error;
    if (add_game(notes->output, &self->style, game, &error) == FPL_OK) return true;
    refuse_game(notes, &error);
    return false;
}

static bool add_to_output(exporter *self, const char *part, const char *text, size_t length) {
    if (self->split_tag.length == 0) return sink_add(&self->out, text, length);
    buffer_clear(&self->scratch);
    add_part_path(&self->scratch, self->out.path, part);
    return spool_add(&self->parts, self->scratch.data, text, length);
}

static bool accept_game(void *context, const char *output, size_t length) {
    exporter *self = context;
    size_t skipped = self->split_tag.length > 0 ? strlen(output) + 1 : 0;
    return add_to_output(self, output, output + skipped, length - skipped);
}

static bool accept_broken(void *context, const char *text, size_t length) {
    exporter *self = context;
    buffer_clear(&self->scratch);
    buffer_add_bytes(&self->scratch, text, length);
    buffer_add(&self->scratch, memchr(text, '\r', length) ? "\r\n\r\n" : "\n\n");
    return length == 0 || spool_add(&self->broken, self->broken_path, self->scratch.data, self->scratch.length);
}

static bool accept_fault(void *context, const scan_fault *fault) {
    exporter *self = context;
    print_fault(fault);
    if (self->style.format != FORMAT_JSONL || fault->is_warning || fault->error->line == 0) return true;
    buffer line = {0};
    add_json_error(&line, fault->error);
    bool is_written = add_to_output(self, unknown_part, line.data, line.length);
    buffer_free(&line);
    return is_written;
}

static bool add_columns(buffer *columns, const char *list) {
    do {
        list += strspn(list, " ");
        size_t length = strspn(list, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-./");
        buffer_add_bytes(columns, list, length);
        buffer_add_bytes(columns, "", 1);
        list += length + strspn(list + length, " ");
        if (length == 0 || (*list && *list != ',')) return false;
    } while (*list++);
    return true;
}

static bool choose_columns(const arguments *given, exporter *self) {
    if (!option_given(given, "columns"))
        add_columns(&self->columns,
                    "Event,Site,Date,Round,White,Black,Result,WhiteElo,BlackElo,ECO,plies,ending,moves,fen");
    const char *list = NULL;
    for (size_t i = 0; (list = option_text_at(given, "columns", i)) != NULL; i++)
        if (!add_columns(&self->columns, list))
            return !report_usage(
                given, "--columns takes names with commas between them, such as White,Black,plies, not '%s'", list);
    self->style.columns = self->columns.data;
    return true;
}

static int choose_style(const arguments *given, exporter *self) {
    static const struct {
        const char *option;
        fpl_pgn_write_flags flag;
    } omissions[] = {
        {"no-variations", FPL_PGN_NO_VARIATIONS}, {"no-nags", FPL_PGN_NO_NAGS}, {"no-clocks", FPL_PGN_NO_CLOCKS}};
    size_t format = FORMAT_PGN;
    if (!option_choice(given, "to", &format) || !choose_notation(given, NULL, &self->style.notation) ||
        !choose_columns(given, self))
        return EXIT_USAGE;
    self->style.format = (export_format)format;
    self->style.flags = pgn_flag_of(self->style.notation);
    self->style.is_final_only = option_given(given, "final");
    for (size_t i = 0; i < COUNT_OF(omissions); i++)
        if (option_given(given, omissions[i].option)) self->style.flags |= omissions[i].flag;
    if (option_given(given, "columns") && format != FORMAT_CSV) return report_usage(given, "--columns needs --to csv");
    bool has_comments = format == FORMAT_PGN || format == FORMAT_KIF;
    self->keeps_comments = has_comments && !option_given(given, "no-comments");
    self->adds_fens = option_given(given, "fen-comments");
    if (!self->keeps_comments && !self->adds_fens) self->style.flags |= FPL_PGN_NO_COMMENTS;
    if (self->adds_fens && !has_comments) return report_usage(given, "--fen-comments needs --to pgn or kif");
    if (self->style.is_final_only && format < FORMAT_FEN && !self->adds_fens)
        return report_usage(given, "--final needs --to fen, epd or sfen, or --fen-comments");
    if (format == FORMAT_KIF && option_given(given, "notation"))
        return report_usage(given, "--notation cannot go with --to kif, which has its own");
#ifndef HAVE_JANSSON
    if (format == FORMAT_JSONL) return report_missing_package("JSON", "libjansson-dev");
#endif
    return EXIT_DONE;
}

/* ECO:2 is the first two characters of that tag. */
static int choose_split_tag(const arguments *given, exporter *self) {
    const char *tag = option_text(given, "split-by");
    if (!tag) return EXIT_DONE;
    size_t length = strcspn(tag, ":");
    self->split_characters = UINT64_MAX;
    if (length == 0) return report_usage(given, "--split-by takes a tag's name, such as White or ECO:2");
    buffer_add_bytes(&self->split_tag, tag, length);
    bool is_read = !tag[length] || operand_number(given, "the length in --split-by", tag + length + 1, 1,
                                                  MOST_PART_BYTES, &self->split_characters);
    return is_read ? EXIT_DONE : EXIT_USAGE;
}

static int choose_export(const arguments *given, exporter *self) {
    const char *path = option_text(given, "output");
    self->out = (sink){.inputs = &self->chosen.settings, .path = path ? path : "-"};
    self->names_openings = option_given(given, "name-openings");
    self->broken_path = option_text(given, "broken");
    self->most_plies = UINT64_MAX;
    if (!option_number(given, "split", 1, UINT64_MAX, &self->out.games_per_file) ||
        !option_number(given, "max-plies", 0, UINT64_MAX, &self->most_plies))
        return EXIT_USAGE;
    if ((self->out.games_per_file > 0 || option_given(given, "split-by")) && strcmp(self->out.path, "-") == 0)
        return report_usage(given, "--split%s needs -o FILE, after which the parts are named",
                            self->out.games_per_file > 0 ? "" : "-by");
    int status = choose_style(given, self);
    if (status == EXIT_DONE) status = choose_split_tag(given, self);
    if (status == EXIT_DONE) status = refuse_shared_file(given, "output", CHOICES("variants", "openings", "broken"));
    if (status == EXIT_DONE) status = refuse_shared_file(given, "broken", CHOICES("variants", "openings"));
    if (status == EXIT_DONE) status = choose_selection(given, &self->chosen);
    if (status == EXIT_DONE && self->names_openings) status = require_openings(self->chosen.wanted.openings.book);
    return status;
}

/* With no broken game the file is emptied, so that it never tells of an earlier run. */
static bool write_broken_games(exporter *self) {
    return !self->broken_path || (spool_add(&self->broken, self->broken_path, "", 0) &&
                                  spool_write(&self->broken, &(sink){.inputs = self->out.inputs, .heading = ""}));
}

static bool finish_output(exporter *self, const scan_totals *totals) {
    bool would_lose_file = totals->games == totals->broken_games && file_has_content(buffer_text(&self->out.name));
    const char *shortfall = totals->missed_a_file     ? "an input could not be opened"
                            : self->broken.has_failed ? "the reading stopped early"
                            : would_lose_file         ? "no game could be read"
                                                      : NULL;
    if (self->split_tag.length == 0) return sink_close(&self->out, shortfall) && !shortfall;
    return shortfall ? !report("no part is written, since %s", shortfall) : spool_write(&self->parts, &self->out);
}

static int export_games(exporter *self, bool is_filter) {
    add_heading(&self->heading, &self->style);
    self->out.heading = buffer_text(&self->heading);
    scan_totals totals = {0};
    if (self->split_tag.length > 0 || sink_open(&self->out)) {
        scan_job job = {.context = self,
                        .wants_comments = self->keeps_comments,
                        .wants_warnings = !is_filter,
                        .writes_to_terminal = self->out.is_terminal,
                        .process_game = process_game,
                        .accept = accept_game,
                        .accept_fault = accept_fault,
                        .accept_broken = self->broken_path ? accept_broken : NULL};
        totals = scan_selection(&self->chosen, &job);
    }
    bool is_written = finish_output(self, &totals);
    bool was_all_read = !totals.missed_a_file && !self->out.has_failed && !self->parts.has_failed;
    if (!was_all_read || !write_broken_games(self) || !is_written) return EXIT_BAD_INPUT;
    if (is_filter && isatty(STDERR_FILENO))
        fprintf(stderr, "%" PRIu64 " of %" PRIu64 " games\n", self->out.games + self->parts.games, totals.games);
    return totals.exit_status;
}

static int run(const arguments *given, bool is_filter) {
    exporter self = {0};
    int status = choose_export(given, &self);
    if (status == EXIT_DONE) status = export_games(&self, is_filter);
    selection_free(&self.chosen);
    buffer_free(&self.columns);
    buffer_free(&self.heading);
    buffer_free(&self.split_tag);
    buffer_free(&self.scratch);
    spool_free(&self.parts);
    spool_free(&self.broken);
    return status;
}

static int run_export(const arguments *given) {
    return run(given, false);
}

static int run_filter(const arguments *given) {
    return run(given, true);
}

static const option_spec output_options[] = {
    {"output", 'o', "FILE", "Write here instead of to standard output. It is replaced only when complete."},
    {"to", 0, "FORMAT",
     "pgn (the default), jsonl, csv, kif, moves, or fen, epd or sfen for each position of the main line.",
     CHOICES("pgn", "jsonl", "csv", "kif", "moves", "fen", "epd", "sfen")},
    NOTATION_OPTION("Write moves"),
    {"no-comments", 0, NULL, "Leave out all comments."},
    {"no-clocks", 0, NULL, "Leave out only the clock times within comments."},
    {"no-variations", 0, NULL, "Leave out the variations."},
    {"no-nags", 0, NULL, "Leave out annotation signs."},
    {"name-openings", 0, NULL, "Add ECO and Opening tags, by position."},
    {"fen-comments", 0, NULL, "Add the position after each move as a comment."},
    {"max-plies", 0, "N", "Write only the first N half moves of each game."},
    {"columns", 0, "LIST", "For csv: tag names, and any of plies, moves, fen and ending.", .repeat = REPEAT_ADDS},
    {"final", 0, NULL, "For fen, epd, sfen and --fen-comments: only each game's last position."},
    {"split", 0, "N", "Put N games in each file: -o part.pgn gives part-0001.pgn and so on."},
    {"split-by", 0, "TAG", "A file for each value of a tag, or with ECO:2 of its first characters: part-B2.pgn.",
     .repeat = REPEAT_REFUSED, .excludes = "split"},
    {"broken", 0, "FILE", "Keep the games that have errors here, just as they were written."},
    {0},
};

const command pgn_export_command = {
    .name = "export",
    .operands = "[FILE...]",
    .summary = "Rewrite games as clean PGN, JSON Lines, CSV, FEN or EPD, or as shogi's KIF or SFEN.",
    .details = "A game with an error is reported and left out. The tests of 'fairply pgn filter' work here too.",
    .examples = "fairply pgn export --no-clocks lichess.pgn.zst -o clean.pgn\n"
                "fairply pgn export --to csv --columns White,Black,Result,plies games.pgn\n"
                "fairply pgn export --to fen --final games.pgn\n"
                "fairply pgn export --encoding cp932 game.kif -o game.pgn",
    .options = {output_options, scan_options, catalog_options, opening_options, criteria_options},
    .run = run_export,
};

const command pgn_filter_command = {
    .name = "filter",
    .operands = "[FILE...]",
    .summary = "Choose games by players, tags, opening, material or position; remove duplicates; split.",
    .details = "A game must pass every test; of a repeated test, any one value. Names ignore case. A game that its "
               "tags rule out is not replayed.",
    .examples = "fairply pgn filter --player Tal --side black --result win games.pgn\n"
                "fairply pgn filter --line '1. d4 Nf6 2. c4 e6 3. Nc3 Bb4' --date 1990.. games.pgn\n"
                "fairply pgn filter --material KBNvK --ending checkmate games.pgn\n"
                "fairply pgn filter --material 'KR+P*vKR+P*' --lasting 10 games.pgn\n"
                "fairply pgn filter --unique --split 1000 -o part.pgn *.pgn",
    .options = {criteria_options, output_options, scan_options, catalog_options, opening_options},
    .run = run_filter,
};
