/* `fairply train`: its options, and the tally. */
#include "commands/train/trainer.h"
#include "support/base/words.h"
#include "support/cli/notation_option.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/pgn/games.h"
#include "support/system/interruption.h"
#include "support/term/full_screen.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print_tally(const trainer *self) {
    const tally_of_practice *tally = &self->tally;
    size_t solved = tally->at_once + tally->with_help;
    if (!self->prompt.has_screen) putchar('\n');
    if (solved + tally->given_up > 0)
        printf("Solved %zu of %zu: %zu at the first try, %zu after hints or wrong moves, %zu given up.\n", solved,
               solved + tally->given_up, tally->at_once, tally->with_help, tally->given_up);
    bool is_past = self->source.puzzles && !has_question(self);
    uint64_t next = self->stage == STAGE_SEEKING ? self->source.place : self->task.place;
    if (!self->has_ended && next + is_past > 1) printf("To go on from here, add --from %" PRIu64 ".\n", next + is_past);
}

/* A file with no mistake is no fault. */
static int report_no_exercise(const trainer *self) {
    const exercise_source *source = &self->source;
    if (source->puzzles) return report_no_puzzle(source);
    if (source->place == 0) return report("%s holds no game and no puzzle", source->path);
    if (source->place < source->first)
        return report("there is no game %" PRIu64 ": the last is game %" PRIu64, source->first, source->place);
    if (source->player && !source->has_found_player)
        return report("--player: no game has a player whose name contains that");
    if (source->has_found_player)
        printf("No mistake was found.%s\n",
               source->least_grade == FPL_GRADE_MISTAKE ? " --inaccuracies asks about smaller slips too." : "");
    return EXIT_DONE;
}

static int practise(trainer *self) {
    const exercise_source *source = &self->source;
    (self->prompt.has_screen ? practise_on_screen : practise_in_log)(self);
    if (self->prompt.has_screen) leave_full_screen();
    fputs(buffer_text(&self->faults), stderr);
    if (self->fault_count > MOST_KEPT_FAULTS)
        report("%zu more faults are not shown", self->fault_count - MOST_KEPT_FAULTS);
    if (source->assumed_encoding) warn_of_assumed_encoding(source->path);
    int status = self->has_faults || self->prompt.has_refused ? EXIT_BAD_INPUT : EXIT_DONE;
    if (self->asked > 0)
        print_tally(self);
    else if (self->has_ended && report_no_exercise(self) != EXIT_DONE)
        status = EXIT_BAD_INPUT;
    return status;
}

/* An option for the other kind of file would be ignored, and the practice would not be what was asked for. */
static int check_kind(const exercise_source *source) {
    const char *const *others = source->puzzles ? CHOICES("player", "inaccuracies") : CHOICES("theme", "rating");
    for (; *others; others++)
        if (option_given(source->settings.given, *others))
            return report_usage(source->settings.given, "--%s is for %s, and %s has none", *others,
                                source->puzzles ? "games" : "puzzles", source->path);
    return EXIT_DONE;
}

static int open_and_practise(trainer *self) {
    enum { MEGABYTES = 8 };
    exercise_source *source = &self->source;
    fpl_error error;
    fpl_position *start = NULL;
    if (input_open(&source->stream, source->path, source->settings.choice.encoding, &error) != FPL_OK)
        return report_error(source->path, &error);
    source->puzzles = puzzle_file_open(source->stream);
    const char *suffix = strstr(source->path, ".csv");
    if (!source->puzzles && suffix && !strchr(suffix, '/') && !strstr(suffix, ".pgn"))
        return report("%s starts with neither a heading that names FEN and Moves, nor a puzzle in Lichess's form",
                      source->path);
    if (check_kind(source) != EXIT_DONE) return EXIT_USAGE;
    if ((!source->puzzles && open_games(source, &error) != FPL_OK) ||
        weights_open(&self->weights, option_text(source->settings.given, "weights"), &error) != FPL_OK ||
        open_search(&self->search, MEGABYTES, 1, &error) != FPL_OK ||
        open_position(&source->settings.choice, NULL, &start, &error) != FPL_OK)
        return report("%s", error.message);
    start_line(&self->line, start, NULL, 0);
    fpl_position_free(start);
    return practise(self);
}

static void trainer_free(trainer *self) {
    exercise_source *source = &self->source;
    stepped_line_free(&self->line);
    exercise_free(&self->task);
    fpl_search_free(self->search);
    weights_close(&self->weights);
    buffer_free(&self->verdict);
    buffer_free(&self->faults);
    board_prompt_free(&self->prompt);
    background_review_stop(&source->running);
    game_review_free(&source->reviewed);
    fpl_pgn_game_free(source->game);
    fpl_pgn_reader_free(source->reader);
    puzzle_file_close(source->puzzles);
    input_close(source->stream);
    free(source->ratings);
    buffer_free(&source->themes_seen);
    scan_settings_free(&source->settings);
}

static int run_train(const arguments *given) {
    if (given->operand_count != 1) return report_usage(given, "give one FILE of games or puzzles");
    trainer self = {.source = {
                        .path = given->operands[0],
                        .first = 1,
                        .faults = {note_fault, &self},
                        .player = option_text(given, "player"),
                        .least_grade = option_given(given, "inaccuracies") ? FPL_GRADE_INACCURACY : FPL_GRADE_MISTAKE,
                    }};
    static atomic_bool is_interrupted;
    self.is_interrupted = &is_interrupted;
    catch_interruptions(&is_interrupted);
    board_prompt *prompt = &self.prompt;
    *prompt = board_prompt_new(&trainer_prompt, &self);
    if (!choose_style(given, &prompt->look) || !choose_notation(given, NULL, &prompt->notation) ||
        !option_number(given, "from", 1, INT64_MAX, &self.source.first))
        return EXIT_USAGE;
    bool is_piped = strcmp(self.source.path, "-") == 0;
    bool has_keys = is_piped != (bool)isatty(STDIN_FILENO);
    prompt->has_screen = has_keys && prompt->look.is_terminal && enter_full_screen();
    prompt->is_interactive = prompt->has_screen || (has_keys && isatty(STDOUT_FILENO));
    if (is_piped && !prompt->has_screen)
        return report_usage(given, "standard input is needed for the moves: name a FILE");
    int status = choose_scan(given, &self.source.settings);
    if (status == EXIT_DONE) status = choose_ratings(&self.source);
    if (status == EXIT_DONE) status = open_and_practise(&self);
    trainer_free(&self);
    return status_after_interruption(status);
}

static const option_spec options[] = {
    {"player", 0, "NAME", "In games, only the mistakes of the player whose name contains this, or of white or black."},
    {"inaccuracies", 0, NULL, "In games, ask about inaccuracies too."},
    {"theme", 0, "NAMES", "Only puzzles with all these themes, as in fork or pin,endgame. Repeat it for a choice.",
     .repeat = REPEAT_ADDS},
    {"rating", 0, "RANGE", "Only puzzles rated 1200..1600 or 2000.., or within 100 of one number.",
     .repeat = REPEAT_ADDS},
    {"from", 0, "N", "Start at game N, or at line N of the puzzles."},
    WEIGHTS_OPTION,
    NOTATION_OPTION("Show moves"),
    {"language", 0, "CODE", "Read piece letters of another language, as 'pgn check' does.",
     .choice_at = language_choice},
    ENCODING_OPTION,
    ICCS_OPTION,
    {"variant", 0, "NAME", "The rules of puzzles, and of games that have no Variant tag."},
    {0},
};

const command train_command = {
    .name = "train",
    .operands = "FILE",
    .summary = "Replay the mistakes of games, or solve puzzles, until you find a good move.",
    .details =
        "FILE has games as PGN, or puzzles as Lichess's CSV, and may be compressed. Any move that is as good as "
        "the solution counts, and a wrong one is refuted on the board. Each line of input is a move, a square or "
        "a command: hint, solution, skip, help or quit. A bad line or game is reported and skipped, and the exit "
        "status is then 1.",
    .examples = "fairply train games.pgn --player Tal\n"
                "fairply train lichess_db_puzzle.csv.zst --theme fork --rating 1200..1600",
    .options = {options, catalog_options, style_options},
    .run = run_train,
};
