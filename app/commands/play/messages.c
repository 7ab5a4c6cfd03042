/* What the game says to the player. */
#include "commands/play/session.h"
#include "support/cli/report.h"

#include <inttypes.h>

void say_warning(session *self, const char *message) {
    if (self->prompt.is_interactive)
        say(&self->prompt, "%s", message);
    else
        report("warning: %s", message);
}

void refuse_file(session *self, const char *path, const fpl_error *error) {
    if (!self->prompt.is_interactive) {
        self->prompt.has_refused = report_error(path, error);
        return;
    }
    buffer line = {0};
    describe_error(&line, path, error);
    refuse(&self->prompt, "%s", buffer_text(&line));
    buffer_free(&line);
}

static void announce_engines_turn(buffer *out, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_position *before = before_last_turn(position);
    fpl_colour mover = fpl_position_turn(before);
    if (mover != side_to_move(self) && is_engine(&self->seats, mover)) {
        buffer_add_printable(out, shown_name(self, mover));
        buffer_printf(out, " played %" PRIu32 "%s %s\n", fpl_position_move_number(before),
                      mover == FPL_WHITE ? "." : "...", last_turn_in(self->prompt.notation, position).text);
    }
    fpl_position_free(before);
}

static void announce_state(buffer *out, const session *self) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_colour turn = fpl_position_turn(position);
    if (self->prompt.has_screen && self->prompt.notes.length == 0) announce_engines_turn(out, self);
    if (fpl_position_in_check(position, turn))
        buffer_printf(out, "%sCheck!%s\n", styled(&self->prompt.look, STYLE_ALERT),
                      styled(&self->prompt.look, STYLE_RESET));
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
    else if (announce_question(out, &self->prompt))
        return;
    else if (!self->prompt.is_interactive)
        buffer_printf(out, "%s to move.\n", side_name(self, turn));
    else if (is_engines_turn(self))
        buffer_printf(out, "%s %s\n", side_name(self, turn), self->holds_engines ? "waits: type go." : "is thinking.");
}

static void announce_outcome(buffer *out, const session *self) {
    fpl_outcome outcome = fpl_game_outcome(self->game);
    char sentence[3 * FPL_MAX_NAME_BYTES];
    fpl_game_write_outcome(self->game, sentence, sizeof sentence);
    buffer_add(out, styled(&self->prompt.look, STYLE_BOLD));
    if (outcome.termination == FPL_CHECKMATE) buffer_add(out, "Checkmate. ");
    if (outcome.termination == FPL_STALEMATE) buffer_add(out, "Stalemate. ");
    if (!record_tell_ending(&self->kept, self->game, out)) {
        buffer_add_printable(out, sentence);
        buffer_printf(out, ". %s", fpl_outcome_result(outcome));
    }
    buffer_printf(out, "%s\n", styled(&self->prompt.look, STYLE_RESET));
}

void announce(buffer *out, const session *self) {
    (is_ongoing(self) ? announce_state : announce_outcome)(out, self);
    bool has_moves = fpl_position_plies(fpl_game_position(self->game)) > 0;
    if (!is_ongoing(self) && has_moves && self->prompt.is_interactive && !self->is_finished)
        buffer_add(out, "Type review to go over the game.\n");
}
