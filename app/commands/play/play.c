/* `fairply play`: its options, and the loop that reads lines. */
#include "commands/play/last_game.h"
#include "commands/play/session.h"
#include "commands/play/stop_signals.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"
#include "support/files/files.h"
#include "support/term/full_screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Reports options that do not apply to a FEN file or a snapshot. */
static int check_input_kind(const arguments *given, const char *path, const record *loaded, size_t number) {
    static const char *const terms[] = {"clock", "white-clock", "black-clock", "automatic-claims"};
    if (!loaded->is_from_pgn && number > 1) return report("%s is no PGN file, and so has no game %zu", path, number);
    for (size_t i = 0; loaded->snapshot && i < COUNT_OF(terms); i++)
        if (option_given(given, terms[i]))
            report("warning: --%s does nothing with a snapshot, which has its own terms", terms[i]);
    return EXIT_DONE;
}

/* `path` may be NULL. Free the record in either case. */
static int read_first_game(session *self, const arguments *given, const char *path, size_t number, record *first) {
    fpl_error error;
    if (path)
        return record_load(first, path, number, &self->choice, &error) == FPL_OK
                   ? check_input_kind(given, path, first, number)
                   : report_error(path, &error);
    fpl_position *start = NULL;
    if (open_position(&self->choice, "--fen", &start, &error) != FPL_OK) return EXIT_BAD_INPUT;
    fpl_status status = record_start(first, start, &error);
    fpl_position_free(start);
    return status == FPL_OK ? EXIT_DONE : report_error("fairply", &error);
}

static int open_event_log(session *self, const arguments *given) {
    int status = open_events(self, option_text(given, "events"));
    /* Checked again now that the events file exists, so that a link to it is caught too. */
    return status == EXIT_DONE ? refuse_shared_file(given, "events", CHOICES("output")) : status;
}

/* The game is read first, as it may say who plays. */
static int open_game(session *self, const arguments *given, const char *path, size_t number) {
    record first = {0};
    fpl_error error;
    int status = read_first_game(self, given, path, number, &first);
    if (status == EXIT_DONE) status = choose_seats(given, self->restores_engines ? first.pgn : NULL, &self->seats);
    if (status == EXIT_DONE) status = open_event_log(self, given);
    if (status != EXIT_DONE) {
        record_free(&first);
        return status;
    }
    return switch_game(self, &first, &error) == FPL_OK ? EXIT_DONE : report_error(path ? path : "fairply", &error);
}

static int open_output(session *self, const arguments *given, const char *input, const char *output) {
    self->picks_save_path = self->prompt.is_interactive;
    if (!output) return EXIT_DONE;
    bool is_input = input && is_same_file(input, output);
    if (is_input && self->choice.encoding)
        return report("a game is saved as UTF-8, so %s cannot stay %s: write to another file", output,
                      self->choice.encoding);
    if (is_input && self->kept.is_from_pgn)
        save_in_place(self);
    else if (file_has_content(output) && !option_given(given, "force"))
        return report("%s exists, and is not a PGN file resumed with -i: replace it with --force", output);
    else
        self->file.may_replace = option_given(given, "force");
    self->file.path = copy_text(output);
    save_game(self);
    if (self->has_failed_to_save) fputs(buffer_text(&self->prompt.notes), stderr);
    return self->has_failed_to_save ? EXIT_BAD_INPUT : EXIT_DONE;
}

static void take_input(session *self, buffer *line) {
    line_status status = self->prompt.has_screen ? read_screen_input(self, line)
                                                 : read_line(self->input, prompt_of(&self->prompt).text, line);
    if (is_told_to_stop()) return;
    self->prompt.line_number += status != LINE_INTERRUPTED;
    if (check_flag(self) && self->prompt.is_interactive) return; /* the line was typed for a game that is over */
    if (status == LINE_INTERRUPTED && await_engine(self, 0)) finish_thinking(self);
    if (status == LINE_READ) run_prompt_line(&self->prompt, line->data);
    if (status == LINE_TOO_LONG) refuse(&self->prompt, "A line has at most %d bytes", MAX_LINE_BYTES);
    if (status == LINE_END && self->prompt.is_interactive && !self->prompt.has_screen) putchar('\n');
    self->is_finished |= status == LINE_END || status == LINE_TOO_LONG;
}

static void wait_for_engine(session *self) {
    enum { GLANCE_MS = 20 };
    bool is_ready = false;
    while (!check_flag(self) && !is_ready && !is_told_to_stop()) {
        is_ready = await_engine(self, GLANCE_MS);
        if (!is_ready) save_if_behind(self);
    }
    if (self->turn.is_under_way && !is_told_to_stop()) finish_thinking(self);
}

static void tell_ratings(session *self) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++)
        if (rating_of_level(&self->seats, side) > 0)
            say(&self->prompt, "%s is rated about %u in chess.", shown_name(self, side),
                rating_of_level(&self->seats, side));
}

static void converse(session *self) {
    buffer line = {0};
    if (self->prompt.has_screen && self->prompt.notes.length == 0 && is_ongoing(self))
        say(&self->prompt, "Click a piece, use the arrow keys, or type a move or help.");
    else if (self->prompt.is_interactive && !self->prompt.has_screen)
        say(&self->prompt, "Type a move such as e4 or Nf3, a square to see its moves, or help.");
    if (self->prompt.is_interactive && !self->prompt.has_screen) tell_ratings(self);
    while (!self->is_finished && !is_told_to_stop()) {
        answer_as_engine(self);
        if (self->unsaved_changes > 0 && !is_engines_turn(self) && !is_input_waiting(self->input)) save_game(self);
        (self->prompt.has_screen ? draw_screen : show_log)(self);
        start_thinking(self);
        if (self->turn.is_under_way && !self->prompt.is_interactive)
            wait_for_engine(self);
        else
            take_input(self, &line);
    }
    buffer_free(&line);
}

/* What stays on the terminal once the screen is gone. */
static void leave_screen(session *self) {
    leave_full_screen();
    clear_notes(&self->prompt);
    if (!is_ongoing(self)) announce(&self->prompt.notes, self);
}

/* A stop signal has closed standard output, so the last words then go to standard error. */
static int play(session *self) {
    self->input = line_input_new(self->prompt.is_interactive, watch_game, self);
    if (self->prompt.has_screen) {
        defer_stop_signals();
        enter_full_screen();
    }
    converse(self);
    self->is_finished = true;
    if (self->prompt.has_screen) leave_screen(self);
    if (self->file.path || self->has_failed_to_save) save_game(self);
    if (self->prompt.is_interactive && self->file.path && !self->has_failed_to_save)
        say(&self->prompt, "Saved in %s", self->file.path);
    if (self->prompt.has_screen && is_told_to_stop()) fputs(buffer_text(&self->prompt.notes), stderr);
    raise_stop_signal();
    stop_thinking(self);
    fputs(buffer_text(&self->prompt.notes), stdout);
    return self->prompt.has_refused || self->has_failed_to_save ? EXIT_BAD_INPUT : EXIT_DONE;
}

static int open_and_play(session *self, const arguments *given, size_t number) {
    char *last = self->is_resumed ? find_last_game() : NULL;
    if (self->is_resumed && !last) return report("there is no game to resume: none has been played on a terminal");
    const char *input = last ? last : option_text(given, "input");
    const char *events = option_text(given, "events");
    int status = last && events && is_same_file(last, events) ? report("--events names %s, the game to resume", last)
                                                              : EXIT_DONE;
    if (status == EXIT_DONE) status = open_game(self, given, input, number);
    if (status == EXIT_DONE)
        status = open_output(self, given, input, option_given(given, "output") ? option_text(given, "output") : last);
    free(last);
    if (status != EXIT_DONE) return status;
    if (!option_given(given, "below")) self->prompt.is_flipped = lone_person(&self->seats) == FPL_BLACK;
    return play(self);
}

static bool choose_clock(const arguments *given, const char *own_option, fpl_time_control *control) {
    const char *name = option_given(given, own_option) ? own_option : "clock";
    const char *text = option_text(given, name);
    fpl_error error;
    if (!text || fpl_time_control_read(control, text, strlen(text), FPL_MINUTES, &error) == FPL_OK) return true;
    report_usage(given, "--%s: %s", name, error.message);
    return false;
}

static int run_play(const arguments *given) {
    session self = {
        .terms.rules = option_given(given, "automatic-claims") ? FPL_AUTOMATIC_CLAIMS : 0,
        .is_resumed = option_given(given, "resume"),
    };
    self.prompt = board_prompt_new(&game_prompt, &self);
    self.prompt.is_interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    fpl_notation notation = FPL_NOTATION_SAN;
    size_t below = FPL_WHITE;
    uint64_t number = 0;
    if (!choose_style(given, &self.prompt.look) || !option_number(given, "game", 1, UINT32_MAX, &number) ||
        !choose_notation(given, NULL, &notation) || !option_choice(given, "below", &below))
        return EXIT_USAGE;
    if (!choose_clock(given, "white-clock", &self.terms.clocks[FPL_WHITE]) ||
        !choose_clock(given, "black-clock", &self.terms.clocks[FPL_BLACK]))
        return EXIT_USAGE;
    if (option_given(given, "clock") && option_given(given, "white-clock") && option_given(given, "black-clock"))
        report("warning: --clock does nothing when each side has its own");
    const char *events = option_text(given, "events");
    self.prompt.has_screen =
        self.prompt.is_interactive && self.prompt.look.is_terminal && !(events && strcmp(events, "-") == 0);
    self.restores_engines = self.prompt.is_interactive || self.is_resumed;
    self.prompt.is_flipped = below == FPL_BLACK;
    self.notation = pgn_flag_of(notation);
    self.prompt.notation = notation == FPL_NOTATION_LONG_ALGEBRAIC ? FPL_NOTATION_SAN : notation;

    int status = choose_position(given, &self.choice);
    if (status == EXIT_DONE) status = choose_openings(given, &self.openings);
    if (status == EXIT_DONE && option_given(given, "openings")) status = require_openings(self.openings);
    if (status == EXIT_DONE)
        status = refuse_shared_file(given, "events", CHOICES("input", "output", "variants", "book", "openings"));
    if (status == EXIT_DONE) status = refuse_shared_file(given, "output", CHOICES("variants", "book", "openings"));
    if (status == EXIT_DONE) status = open_and_play(&self, given, (size_t)number);

    if (self.events_path) close(self.events.descriptor);
    line_input_free(self.input);
    game_review_free(&self.reviewed);
    board_prompt_free(&self.prompt);
    seats_free(&self.seats);
    fpl_search_free(self.adviser);
    opening_book_free(self.openings);
    fpl_game_free(self.game);
    record_free(&self.kept);
    free(self.file.path);
    save_file_forget(&self.file);
    buffer_free(&self.earlier_games);
    position_choice_free(&self.choice);
    return status;
}

static const option_spec options[] = {
    {"input", 'i', "FILE", "Start from a FEN, or resume a PGN game or a snapshot.", .excludes = "fen chess960"},
    {"resume", 0, NULL, "Go on with the last game that was played on a terminal, in its own file.",
     .excludes = "input fen chess960 encoding"},
    {"game", 0, "N", "Resume the file's Nth game instead of its last.", .needs = "input"},
    ENCODING_OPTION,
    {"output", 'o', "FILE",
     "Save the game as PGN after every move. On a terminal the default is a new file in "
     "~/.local/state/fairply."},
    {"force", 0, NULL, "Let -o replace a file that is not the game being resumed.", .ignored_without = "output"},
    NOTATION_OPTION("Write moves"),
    {"clock", 0, "CONTROL",
     "Minutes and seconds a move: 5+3; 25d5 or 25b5 for a simple or Bronstein delay; 40/90+30:30+30 for periods; 90s."},
    {"white-clock", 0, "CONTROL", "White's own control, for a game at odds."},
    {"black-clock", 0, "CONTROL", "Black's own control."},
    {"automatic-claims", 0, NULL, "Draw by threefold repetition and fifty moves with no claim."},
    {"events", 0, "FILE", "Append the game's events to a file, as JSON Lines."},
    {"below", 0, "SIDE", "white or black. By default it is White, unless only Black is a person.",
     CHOICES("white", "black")},
    {0},
};

const command play_command = {
    .name = "play",
    .summary = "Play a game in the terminal, or from a script.",
    .details = "On a terminal, move by mouse, by arrow keys or by typing. Each line of input is a move, a square or a "
               "command; 'help' lists them. In a script, play goes on "
               "after a refused line, and the exit status is then 1.",
    .examples = "fairply --black engine --level 3\n"
                "fairply --white uci:stockfish --clock 5+3\n"
                "fairply --resume\n"
                "fairply -i game.pgn -o game.pgn\n"
                "fairply --chess960 random\n"
                "printf 'f3\\ne5\\ng4\\nQh4\\n' | fairply -o fool.pgn",
    .options = {seat_options, options, position_options, opening_options, style_options},
    .run = run_play,
};
