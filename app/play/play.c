/* `fairply play`: its options, and the loop that reads lines. */
#include "cli/report.h"
#include "io/files.h"
#include "play/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int open_game(session *self, const char *path) {
    record first;
    fpl_error error;
    fpl_status status = FPL_OK;
    if (path) {
        status = record_load(&first, path, &self->choice, &error);
    } else {
        fpl_position *start = NULL;
        if (open_position(&self->choice, "--fen", &start, &error) != FPL_OK) return EXIT_BAD_INPUT;
        status = record_start(&first, start, &error);
        fpl_position_free(start);
    }
    if (status == FPL_OK) status = switch_game(self, &first, &error);
    return status == FPL_OK ? EXIT_DONE : report_error(path ? path : "fairply", &error);
}

static int open_output(session *self, const arguments *given) {
    const char *input = option_text(given, "input");
    const char *output = option_text(given, "output");
    self->picks_save_path = self->is_interactive;
    if (!output) return EXIT_DONE;
    if (file_has_content(output) && !option_given(given, "force")) {
        if (!input || !is_same_file(input, output))
            return report("%s exists: resume it with -i too, or replace it with --force", output);
        if (!self->kept.keeps_its_file)
            return report("%s holds more than would be saved: choose another -o file, or replace it with --force",
                          output);
    }
    self->save_path = copy_text(output);
    save_game(self);
    if (self->has_failed_to_save) fputs(buffer_text(&self->notes), stderr);
    return self->has_failed_to_save ? EXIT_BAD_INPUT : EXIT_DONE;
}

static void converse(session *self) {
    buffer line = {0};
    if (self->is_interactive) say(self, "Type a move such as e4 or Nf3, a square to see its moves, or help.");
    while (!self->is_finished) {
        show(self);
        char prompt[32] = "> ";
        if (fpl_game_outcome(self->game).termination == FPL_ONGOING)
            snprintf(prompt, sizeof prompt, "%s> ", fpl_colour_name(fpl_position_turn(fpl_game_position(self->game))));
        line_status status = read_line(self->input, prompt, &line);
        self->line_number++;
        if (status == LINE_READ) obey(self, line.data);
        if (status == LINE_TOO_LONG) refuse(self, "A line has at most %d bytes", MAX_LINE_BYTES);
        if (status == LINE_END && self->is_interactive) putchar('\n');
        self->is_finished |= status == LINE_END || status == LINE_TOO_LONG;
    }
    buffer_free(&line);
}

static int play(session *self) {
    self->input = line_input_new(self->is_interactive, (line_hooks){.list_words = list_words, .context = self});
    converse(self);
    if (self->has_failed_to_save || (self->save_path && strcmp(self->save_path, "-") == 0)) save_game(self);
    if (self->is_interactive && self->save_path && !self->has_failed_to_save) say(self, "Saved in %s", self->save_path);
    fputs(buffer_text(&self->notes), stdout);
    return self->has_refused || self->has_failed_to_save ? EXIT_BAD_INPUT : EXIT_DONE;
}

static int run_play(const arguments *given) {
    session self = {
        .names = {option_text(given, "white"), option_text(given, "black")},
        .is_interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO),
        .is_flipped = option_given(given, "flip"),
        .selected = FPL_NO_SQUARE,
    };
    size_t is_long = false;
    const char *input = option_text(given, "input");
    if (!choose_style(given, &self.look) ||
        !option_choice(given, "notation", (const char *const[]){"san", "long", NULL}, &is_long))
        return EXIT_USAGE;
    if (input && (option_given(given, "fen") || option_given(given, "chess960")))
        return report_usage(given, "-i cannot go with --fen or --chess960");
    self.notation = is_long ? FPL_PGN_LONG_ALGEBRAIC : 0;

    int status = choose_position(given, &self.choice);
    if (status == EXIT_DONE) status = open_game(&self, input);
    if (status == EXIT_DONE) status = open_output(&self, given);
    if (status == EXIT_DONE) status = play(&self);

    line_input_free(self.input);
    fpl_game_free(self.game);
    record_free(&self.kept);
    free(self.save_path);
    buffer_free(&self.earlier_games);
    buffer_free(&self.notes);
    position_choice_free(&self.choice);
    return status;
}

static const option_spec options[] = {
    {"input", 'i', "FILE", "Start from a FEN, or resume a PGN game."},
    {"output", 'o', "FILE",
     "Save the game as PGN after every move. On a terminal the default is a new file in "
     "~/.local/state/fairply."},
    {"force", 0, NULL, "Let -o replace a file that is not the game being resumed."},
    {"notation", 0, "FORM", "Save moves as san (the default) or long algebraic."},
    {"white", 0, "NAME", "Who plays White."},
    {"black", 0, "NAME", "Who plays Black."},
    {"flip", 0, NULL, "Show the board from Black's side."},
    {0},
};

const command play_command = {
    .name = "play",
    .summary = "Play a game in the terminal, or from a script.",
    .details = "Each line of input is a move, a square or a command; 'help' lists them. In a script, play goes on "
               "after a refused line, and the exit status is then 1.",
    .examples = "fairply --white Ada --black Grace\n"
                "fairply -i game.pgn -o game.pgn\n"
                "fairply --chess960 random\n"
                "printf 'f3\\ne5\\ng4\\nQh4\\n' | fairply -o fool.pgn",
    .options = {options, position_options, style_options},
    .run = run_play,
};
