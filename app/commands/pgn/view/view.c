#include "commands/pgn/commands.h"
#include "commands/pgn/view/viewer.h"
#include "support/cli/notation_option.h"
#include "support/cli/position_options.h"
#include "support/cli/report.h"
#include "support/engine/weights.h"
#include "support/pgn/scan.h"
#include "support/term/full_screen.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* While keys wait, neither a frame nor a search is worth starting. */
static int browse(viewer *self) {
    enum { GLANCE_MS = 50 };
    while (!self->is_finished) {
        follow_mistakes(self);
        if (!is_event_waiting()) draw_viewer(self);
        bool is_busy = self->engine.is_deepening || self->mistakes.direction != 0;
        handle_event(self, read_event(is_busy ? GLANCE_MS : -1));
    }
    leave_full_screen();
    return EXIT_DONE;
}

static int print_games(viewer *self, bool is_one_only) {
    int status = EXIT_DONE;
    fpl_status next = FPL_OK;
    while (next == FPL_OK && !ferror(stdout)) {
        print_game(self);
        if (self->shown.fault.status != FPL_OK) status = report_error(self->path, &self->shown.fault);
        next = is_one_only ? FPL_END : open_game(self, self->shown.number + 1);
    }
    return next == FPL_OK || next == FPL_END ? status : report("%s", buffer_text(&self->notice));
}

static bool has_filter(const arguments *given) {
    for (const option_spec *each = criteria_options; each->name; each++)
        if (option_given(given, each->name)) return true;
    return false;
}

static int open_games(viewer *self) {
    const scan_settings *settings = &self->chosen.settings;
    if (has_filter(settings->given)) return open_chosen_games(self);
    fpl_pgn_reader_options reading = settings->reading;
    reading.flags |= FPL_PGN_SKIP_REVIEW;
    if (!self->look.is_terminal) reading.diagnostics = warnings_in_file(&self->path);
    self->games = game_cache_new(self->path, settings->choice.encoding, reading);
    return EXIT_DONE;
}

/* A broken game that a filter passes over sets the exit status, but the others are still shown. */
static int view_file(viewer *self, uint64_t number) {
    int status = open_games(self);
    if (self->games && open_game(self, number > 0 ? number : 1) != FPL_OK) {
        status = report("%s", buffer_text(&self->notice));
    } else if (self->games) {
        self->chosen.settings.is_silent = true;
        if (self->look.is_terminal && enter_full_screen())
            status = browse(self);
        else if (print_games(self, number > 0) != EXIT_DONE)
            status = EXIT_BAD_INPUT;
    } else if (status == EXIT_DONE) {
        report("%s", buffer_text(&self->notice));
    }
    if (self->games && has_assumed_encoding(self->games)) warn_of_assumed_encoding(self->path);
    close_trial(self);
    forget_mistakes(self);
    live_analysis_free(self->engine.live);
    close_explorer(self);
    fpl_pgn_game_free(self->shown.game);
    game_cache_free(self->games);
    page_free(&self->panel);
    buffer_free(&self->notice);
    return status;
}

static int run_view(const arguments *given) {
    viewer self = {.path = given->operand_count > 0 ? given->operands[0] : "-",
                   .weights = option_text(given, "weights")};
    uint64_t number = 0;
    size_t below = FPL_WHITE;
    if (given->operand_count > 1 || (strcmp(self.path, "-") == 0 && isatty(STDIN_FILENO)))
        return report_usage(given, "give one FILE");
    if (!choose_style(given, &self.look) || !option_number(given, "game", 1, INT64_MAX, &number) ||
        !option_choice(given, "below", &below) || !choose_notation(given, NULL, &self.notation))
        return EXIT_USAGE;
    self.is_flipped = below == FPL_BLACK;
    int status = choose_selection(given, &self.chosen);
    if (status == EXIT_DONE) status = check_openings(&self.chosen.wanted);
    if (status == EXIT_DONE) status = view_file(&self, number);
    selection_free(&self.chosen);
    return status;
}

static const option_spec options[] = {
    {"game", 0, "N", "Start at game N, counted from 1."},
    {"below", 0, "SIDE", "white (the default) or black.", CHOICES("white", "black")},
    {"language", 0, "CODE", "Read piece letters of another language, as 'pgn check' does.",
     .choice_at = language_choice},
    NOTATION_OPTION("Show moves"),
    WEIGHTS_OPTION,
    ENCODING_OPTION,
    ICCS_OPTION,
    {"variant", 0, "NAME", "The rules of games that have no Variant tag."},
    {0},
};

const command pgn_view_command = {
    .name = "view",
    .operands = "[FILE]",
    .summary = "Step through games in the terminal.",
    .details = "Arrows and the mouse move, m goes to the next mistake, a shows the engine's line, Enter tries moves of "
               "your own, e explores the moves that the file's games played, ? lists the keys and q "
               "quits. Off a terminal it prints each game with its last position, or only game N.",
    .examples = "fairply pgn view games.pgn\n"
                "fairply pgn view --game 120 --below black games.pgn.zst\n"
                "fairply pgn view --player Tal --line '1. e4 c5' games.pgn",
    .options = {options, criteria_options, opening_options, catalog_options, style_options},
    .run = run_view,
};
