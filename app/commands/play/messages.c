/* What the game says to the player. */
#include "commands/play/session.h"
#include "support/base/error.h"
#include "support/cli/report.h"

#include <inttypes.h>

FORMAT_OF(3, 0) static void add_note(session *self, const char *code, const char *format, va_list values) {
    buffer raw = {0};
    buffer_vprintf(&raw, format, values);
    buffer_add(&self->notes, styled(&self->look, code));
    buffer_add_printable(&self->notes, buffer_text(&raw));
    buffer_printf(&self->notes, "%s\n", styled(&self->look, *code ? STYLE_RESET : ""));
    buffer_free(&raw);
}

void say(session *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_note(self, "", format, values);
    va_end(values);
}

void say_warning(session *self, const char *message) {
    if (self->is_interactive)
        say(self, "%s", message);
    else
        report("warning: %s", message);
}

void refuse(session *self, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (self->is_interactive) {
        add_note(self, STYLE_ALERT, format, values);
    } else {
        buffer raw = {0};
        fpl_error error;
        buffer_vprintf(&raw, format, values);
        set_error(&error, FPL_ERROR_ILLEGAL, "%s", buffer_text(&raw));
        error.line = self->line_number;
        error.column = 1;
        report_error("-", &error);
        buffer_free(&raw);
        self->has_refused = true;
    }
    va_end(values);
}

void refuse_file(session *self, const char *path, const fpl_error *error) {
    if (!self->is_interactive) {
        self->has_refused = report_error(path, error);
        return;
    }
    buffer line = {0};
    describe_error(&line, path, error);
    refuse(self, "%s", buffer_text(&line));
    buffer_free(&line);
}

/* What the unfinished turn asks for, such as "duck" or "move 2". Empty at the start of a turn. */
typedef struct due_name {
    char text[16];
} due_name;

static due_name name_due_part(const session *self) {
    static const char *const names[] = {[PART_LEG] = "second leg", [PART_WALL] = "wall", [PART_DUCK] = "duck"};
    const fpl_position *position = fpl_game_position(self->game);
    size_t played = fpl_position_parts_played(position);
    due_name name = {""};
    if (played == 0) return name;
    const char *known = names[next_part_of(position).due];
    if (known)
        snprintf(name.text, sizeof name.text, "%s", known);
    else
        snprintf(name.text, sizeof name.text, "move %d", (uint8_t)(played + 1));
    return name;
}

prompt_text prompt_of(const session *self) {
    prompt_text prompt = {"> "};
    due_name due = name_due_part(self);
    if (is_ongoing(self) && !is_engines_turn(self))
        snprintf(prompt.text, sizeof prompt.text, "%s%s%s> ", side_name(self, side_to_move(self)),
                 *due.text ? ", " : "", due.text);
    return prompt;
}

static void announce_due_part(buffer *out, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    part_kind due = next_part_of(position).due;
    const char *verb = self->has_screen ? "choose" : "type";
    buffer_printf(out, "%s ", side_name(self, side_to_move(self)));
    if (due == PART_WALL || due == PART_DUCK)
        buffer_printf(out, "places the %s: %s its square", name_due_part(self).text, verb);
    else if (due == PART_LEG)
        buffer_printf(out, "has a second leg: %s its square, or pass to stop there", verb);
    else
        buffer_printf(out, "moves again: %s move %zu of the turn", verb, fpl_position_parts_played(position) + 1);
    buffer_add(out, parts_to_cancel(position) > 0 ? ", or cancel.\n" : ".\n");
}

static void announce_engines_turn(buffer *out, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_position *before = before_last_turn(position);
    fpl_colour mover = fpl_position_turn(before);
    if (mover != side_to_move(self) && is_engine(&self->seats, mover)) {
        buffer_add_printable(out, shown_name(self, mover));
        buffer_printf(out, " played %" PRIu32 "%s %s\n", fpl_position_move_number(before),
                      mover == FPL_WHITE ? "." : "...", last_turn_in(self->shown_notation, position).text);
    }
    fpl_position_free(before);
}

static void announce_state(buffer *out, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_colour turn = fpl_position_turn(position);
    if (self->has_screen && self->notes.length == 0) announce_engines_turn(out, self);
    if (fpl_position_in_check(position, turn))
        buffer_printf(out, "%sCheck!%s\n", styled(&self->look, STYLE_ALERT), styled(&self->look, STYLE_RESET));
    if (fpl_game_offer(self->game) != FPL_NO_COLOUR)
        buffer_printf(out, "%s offers a draw: accept or decline.\n", side_name(self, fpl_game_offer(self->game)));
    bool begins_turn = fpl_position_parts_played(position) == 0;
    if (begins_turn && fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION))
        buffer_printf(out, "%s may claim a draw by threefold repetition.\n", side_name(self, turn));
    else if (begins_turn && fpl_position_can_claim(position, FPL_FIFTY_MOVES))
        buffer_printf(out, "%s may claim a draw by the fifty-move rule.\n", side_name(self, turn));
    fpl_move only = FPL_NO_MOVE;
    if (begins_turn && !is_engines_turn(self) && fpl_position_moves(position, &only, 1) == 1 && only == FPL_PASS)
        buffer_printf(out, "%s has no move: type pass.\n", side_name(self, turn));
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_PAUSED)
        buffer_add(out, "The game is paused: resume starts the clock.\n");
    else if (self->asked.count > 0)
        announce_choices(out, self);
    else if (!begins_turn && !is_engines_turn(self))
        announce_due_part(out, self);
    else if (!self->is_interactive)
        buffer_printf(out, "%s to move.\n", side_name(self, turn));
    else if (is_engines_turn(self))
        buffer_printf(out, "%s %s\n", side_name(self, turn), self->holds_engines ? "waits: type go." : "is thinking.");
}

static void announce_outcome(buffer *out, const session *self) {
    fpl_outcome outcome = fpl_game_outcome(self->game);
    char sentence[3 * FPL_MAX_NAME_BYTES];
    fpl_game_write_outcome(self->game, sentence, sizeof sentence);
    buffer_add(out, styled(&self->look, STYLE_BOLD));
    if (outcome.termination == FPL_CHECKMATE) buffer_add(out, "Checkmate. ");
    if (outcome.termination == FPL_STALEMATE) buffer_add(out, "Stalemate. ");
    if (!record_tell_ending(&self->kept, self->game, out)) {
        buffer_add_printable(out, sentence);
        buffer_printf(out, ". %s", fpl_outcome_result(outcome));
    }
    buffer_printf(out, "%s\n", styled(&self->look, STYLE_RESET));
}

void announce(buffer *out, const session *self) {
    (is_ongoing(self) ? announce_state : announce_outcome)(out, self);
}
