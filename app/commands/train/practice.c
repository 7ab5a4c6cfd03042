/* What an answer or a command does. */
#include "commands/train/trainer.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"
#include "support/engine/purpose.h"
#include "support/review/review_text.h"

#include <stdio.h>

enum { SHOWN_TURNS = 6 };

void note_fault(void *context, const fpl_error *fault, bool is_warning) {
    trainer *self = context;
    const exercise_source *source = &self->source;
    self->has_faults |= !is_warning;
    if (self->prompt.has_screen && ++self->fault_count > MOST_KEPT_FAULTS) return;
    describe_fault(&self->faults,
                   &(scan_fault){source->path, source->puzzles ? 0 : source->place, "", is_warning, fault});
    if (self->prompt.has_screen) return;
    fputs(self->faults.data, stderr);
    buffer_clear(&self->faults);
}

FORMAT_OF(3, 4) static void add_to_verdict(trainer *self, const char *code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_styled_line(&self->verdict, &self->prompt.look, code, format, values);
    va_end(values);
}

/* The board has the first `played` moves at once, and the screen goes on to `due`. */
static void show_line(trainer *self, stage next, const fpl_move *moves, size_t length, size_t played, size_t due) {
    start_line(&self->line, self->task.position, moves, length);
    step_to(&self->line, played);
    self->due_plies = due;
    self->stage = next;
    self->prompt.needs_drawing = true;
    drop_selection(&self->prompt);
}

void ask_again(trainer *self) {
    buffer_clear(&self->verdict);
    show_line(self, STAGE_ASKING, NULL, 0, 0, 0);
}

static void show_judged_position(trainer *self) {
    const game_review *reviewed = &self->source.reviewed;
    if (self->source.turn >= reviewed->count) return;
    fpl_position *position = position_after(reviewed->game, reviewed->turns[self->source.turn].ply);
    start_line(&self->line, position, NULL, 0);
    fpl_position_free(position);
}

void seek_exercise(trainer *self) {
    exercise found = {0};
    fpl_error error;
    fpl_status status = (self->source.puzzles ? seek_puzzle : seek_mistake)(&self->source, &found, &error);
    if (status != FPL_OK && status != FPL_END) note_fault(self, &error, false);
    if (status != FPL_OK) self->is_finished = self->has_ended = true;
    if (!found.position && self->prompt.has_screen) show_judged_position(self);
    if (!found.position) return;
    self->task = found;
    self->asked++;
    self->last_hint = HINT_NONE;
    self->has_had_help = false;
    self->prompt.is_flipped = fpl_position_turn(found.position) == FPL_BLACK;
    self->prompt.cursor = FPL_NO_SQUARE;
    ask_again(self);
}

void leave_exercise(trainer *self) {
    self->tally.given_up += has_question(self);
    self->stage = STAGE_SEEKING;
    self->due_plies = 0;
    exercise_free(&self->task);
    buffer_clear(&self->verdict);
    drop_selection(&self->prompt);
}

void announce_exercise(buffer *out, const trainer *self) {
    const exercise *task = &self->task;
    buffer_add(out, buffer_text(&self->verdict));
    if (self->stage != STAGE_ASKING || announce_question(out, &self->prompt)) return;
    const char *side = fpl_variant_side_name(fpl_position_variant(task->position), fpl_position_turn(task->position));
    if (task->mistake.score.length > 0) {
        buffer_printf(out, "%s played ", side);
        add_numbered_moves(out, self->prompt.notation, task->position, task->mistake.moves, task->mistake.score.length);
        buffer_printf(out, "%s Find a better move.\n", grade_sign(task->grade));
    } else {
        fpl_position *before = before_last_turn(task->position);
        fpl_move parts[FPL_MAX_TURN_PARTS];
        whole_turn last = next_turn_of(task->position, before, parts);
        buffer_add(out, "After ");
        add_numbered_moves(out, self->prompt.notation, before, last.parts, last.count);
        buffer_printf(out, ", find %s's best move.\n", side);
        fpl_position_free(before);
    }
}

/* Answers */

static size_t plies_of_turns(const fpl_position *position, const fpl_search_line *line, size_t turns) {
    stepped_line walker = {0};
    start_line(&walker, position, line->moves, line->length);
    while (turns-- > 0) step_forward(&walker);
    size_t plies = walker.played;
    stepped_line_free(&walker);
    return plies;
}

static turn_name first_turn_name(const trainer *self, const fpl_search_line *line) {
    return turn_in(self->prompt.notation, self->task.position,
                   first_turn_of(self->task.position, line->moves, line->length));
}

static void tell_themes(trainer *self) {
    if (self->task.themes.length > 0) add_to_verdict(self, STYLE_FAINT, "Themes: %s", self->task.themes.data);
}

static fpl_status choose_engine(trainer *self, fpl_review_options *out, fpl_error *error) {
    *out = (fpl_review_options){.search = self->search};
    return weights_for(&self->weights, fpl_position_variant(self->task.position), &out->weights, error);
}

static bool has_scored_solution(trainer *self) {
    fpl_error error;
    fpl_review_options engine;
    if (choose_engine(self, &engine, &error) == FPL_OK && score_solution(&self->task, &engine, &error) == FPL_OK)
        return true;
    refuse(&self->prompt, "%s", error.message);
    return false;
}

/* A puzzle's line is shown as its file has it, and a game's for a few turns. */
static void show_solution(trainer *self, const char *opening) {
    const exercise *task = &self->task;
    (void)has_scored_solution(self);
    fpl_search_line line = line_in(&task->solution);
    move_purpose why = purpose_of(task->position, &line);
    add_to_verdict(self, STYLE_BOLD, "%s: %s%s%s.", opening, first_turn_name(self, &line).text, *why.text ? " " : "",
                   why.text);
    tell_themes(self);
    size_t shown = self->source.puzzles ? task->asked_plies : plies_of_turns(task->position, &line, SHOWN_TURNS);
    show_line(self, STAGE_SHOWING, line.moves, shown, plies_of_turns(task->position, &line, 1), task->asked_plies);
}

static void count_solved(trainer *self) {
    ++*(self->has_had_help ? &self->tally.with_help : &self->tally.at_once);
}

static void accept_solution(trainer *self, whole_turn played) {
    turn_name name = turn_in(self->prompt.notation, self->task.position, played);
    if (advance_exercise(&self->task)) {
        self->last_hint = HINT_NONE;
        ask_again(self);
        add_to_verdict(self, STYLE_BOLD, "Right: %s. Go on.", name.text);
    } else {
        count_solved(self);
        show_solution(self, "Right");
    }
}

static void accept_other(trainer *self, const fpl_review *review) {
    const fpl_search_line *line = &review->played;
    count_solved(self);
    add_to_verdict(self, STYLE_BOLD, "Right: %s is as good as %s.", first_turn_name(self, line).text,
                   first_turn_name(self, &review->best).text);
    if (*review->text) add_to_verdict(self, "", "It %s.", review->text);
    tell_themes(self);
    show_line(self, STAGE_SHOWING, line->moves, plies_of_turns(self->task.position, line, SHOWN_TURNS),
              review->played_parts, 0);
}

static void refute(trainer *self, const fpl_review *review) {
    const fpl_position *position = self->task.position;
    const fpl_search_line *line = &review->played;
    bool was_played = starts_with_turn(&self->task.mistake, (whole_turn){line->moves, review->played_parts});
    fpl_review told = refutation_of(&self->task, review);
    buffer text = {0};
    add_verdict(&text, self->prompt.notation, position, &told);
    turn_name name = first_turn_name(self, line);
    if (was_played)
        add_to_verdict(self, STYLE_ALERT, "%s was the game's move.", name.text);
    else
        add_to_verdict(self, STYLE_ALERT, told.grade == FPL_GRADE_SOUND ? "There is better than %s." : "Not %s.",
                       name.text);
    add_to_verdict(self, "", "%s", text.data);
    buffer_free(&text);
    self->has_had_help = true;
    size_t plies = told.played_parts + told.refutation_plies;
    show_line(self, STAGE_REFUTING, line->moves, plies, told.played_parts, plies);
}

static void take_parts(void *owner, whole_turn parts) {
    trainer *self = owner;
    continue_line(&self->line, parts);
    drop_selection(&self->prompt);
    buffer_clear(&self->verdict);
    self->prompt.needs_drawing = true;
    if (is_turn_unfinished(self->line.position)) return;
    if (self->prompt.has_screen) draw_trainer(self, "Checking...\n");
    whole_turn played = {self->line.moves, self->line.length};
    answer_kind kind = ANSWER_WRONG;
    fpl_review *review = NULL;
    fpl_error error;
    fpl_review_options engine;
    if (choose_engine(self, &engine, &error) != FPL_OK ||
        judge_answer(&self->task, &engine, played, &kind, &review, &error) != FPL_OK) {
        refuse(&self->prompt, "%s", error.message);
        ask_again(self);
    } else if (kind == ANSWER_SOLUTION) {
        accept_solution(self, played);
    } else {
        (kind == ANSWER_AS_GOOD ? accept_other : refute)(self, review);
    }
    fpl_review_free(review);
}

/* Commands */

/* Also goes back to the start of the turn. */
static bool has_exercise(trainer *self) {
    if (!has_question(self)) return may_move(&self->prompt);
    if (self->line.length > 0) ask_again(self);
    buffer_clear(&self->verdict);
    return true;
}

static void hint(board_prompt *prompt, const char *operand) {
    trainer *self = prompt->owner;
    hint_step step = has_exercise(self) ? choose_hint_step(prompt, operand, self->last_hint) : HINT_NONE;
    if (step == HINT_NONE || !has_scored_solution(self)) return;
    fpl_search_line line = line_in(&self->task.solution);
    self->last_hint = step;
    self->has_had_help = true;
    tell_hint(prompt, &line, step);
}

static void give_up(board_prompt *prompt, const char *operand) {
    (void)operand;
    trainer *self = prompt->owner;
    if (!has_exercise(self)) return;
    self->tally.given_up++;
    show_solution(self, "Solution");
}

static void go_on(board_prompt *prompt, const char *operand) {
    (void)operand;
    leave_exercise(prompt->owner);
}

static void retry(board_prompt *prompt, const char *operand) {
    (void)operand;
    has_exercise(prompt->owner);
}

static void quit(board_prompt *prompt, const char *operand) {
    (void)operand;
    ((trainer *)prompt->owner)->is_finished = true;
}

static const prompt_word words[] = {
    {"hint", "[move]", "idea, piece, then move", hint},
    {"solution", NULL, "give up, and see it", give_up},
    {"skip", NULL, "go on to the next", go_on},
    {"retry", NULL, "begin this turn again", retry},
    {"moves", NULL, "list the legal moves", moves_word},
    {"pass", NULL, "pass, where rules allow", pass_word},
    {"fen", NULL, "show the FEN", fen_word},
    {"flip", NULL, "turn the board", flip_word},
    {"help", NULL, "show this", help_word},
    {"quit", NULL, "leave, with a tally", quit},
    {"next", NULL, NULL, go_on},
    {"cancel", NULL, NULL, retry},
    {"undo", NULL, NULL, retry},
    {"board", NULL, NULL, board_word},
    {"exit", NULL, NULL, quit},
    {"?", NULL, NULL, help_word},
    {0},
};

static const char *const buttons[] = {"next", "retry", "hint", "solution", "skip", "help", "quit", NULL};

static bool offers(const void *owner, const char *name) {
    const trainer *self = owner;
    if (strcmp(name, "next") == 0) return self->stage == STAGE_SHOWING;
    if (strcmp(name, "retry") == 0) return has_question(self) && self->line.length > 0;
    return has_question(self) || strcmp(name, "help") == 0 || strcmp(name, "quit") == 0;
}

static const fpl_position *position_on_board(const void *owner) {
    return ((const trainer *)owner)->line.position;
}

static bool is_asking(const void *owner, buffer *why_not) {
    const trainer *self = owner;
    if (why_not)
        buffer_add(why_not, self->stage == STAGE_SHOWING ? "This one is over: Enter goes on" : "Nothing is asked now");
    return self->stage == STAGE_ASKING;
}

const prompt_hooks trainer_prompt = {position_on_board, is_asking, take_parts, NULL, words, buttons, offers};
