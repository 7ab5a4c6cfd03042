/* Moves and other commands to the game. */
#include "commands/play/session.h"
#include "support/chess/chess_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool apply(session *self, fpl_command action) {
    fpl_error error;
    action.size = sizeof action;
    action.time = game_time(self);
    size_t plies = fpl_position_plies(fpl_game_position(self->game));
    if (fpl_game_apply(self->game, &action, &error) != FPL_OK) {
        refuse(&self->prompt, "%s", error.message);
        return false;
    }
    if (action.kind != FPL_COMMAND_OFFER_DRAW && action.kind != FPL_COMMAND_DECLINE_DRAW) stop_thinking(self);
    if (fpl_position_plies(fpl_game_position(self->game)) != plies) forget_advice(self);
    drop_selection(&self->prompt);
    self->prompt.needs_drawing = true;
    save_change(self);
    return true;
}

static const fpl_position *position_of(const session *self) {
    return fpl_game_position(self->game);
}

/* An engine's turn is told and drawn only once it is whole. */
static void tell_turn(session *self, fpl_colour mover, uint32_t number, const char *text) {
    bool is_by_engine = is_engine(&self->seats, mover);
    const char *dots = mover == FPL_WHITE ? "." : "...";
    if (is_by_engine && is_engines_turn(self) && side_to_move(self) == mover)
        self->prompt.needs_drawing = false;
    else if (!self->prompt.is_interactive)
        printf("\n%" PRIu32 "%s %s\n", number, dots, text);
    else if (is_by_engine && !self->prompt.has_screen)
        say(&self->prompt, "%s played %" PRIu32 "%s %s", shown_name(self, mover), number, dots, text);
}

bool apply_move(session *self, fpl_command action) {
    const fpl_position *position = position_of(self);
    size_t plies = fpl_position_plies(position);
    uint32_t number = fpl_position_move_number(position);
    bool begins_turn = fpl_position_parts_played(position) == 0;
    move_name name = name_in(self->prompt.notation, position, action.move);
    if (!apply(self, action)) return false;
    if (fpl_position_plies(position) > plies)
        tell_turn(self, action.side, number,
                  begins_turn ? name.text : last_turn_in(self->prompt.notation, position).text);
    return true;
}

bool apply_turn(session *self, whole_turn played) {
    fpl_command action = {.kind = FPL_COMMAND_MOVE, .side = side_to_move(self)};
    for (size_t i = 0; i < played.count; i++) {
        action.move = played.parts[i];
        if (!(i + 1 < played.count ? apply : apply_move)(self, action)) return false;
    }
    return true;
}

/* Takes back an ending, or else the last turn as far as it was played. */
static bool undo_turn(session *self) {
    fpl_command undo = {.kind = FPL_COMMAND_UNDO};
    size_t plies = fpl_position_plies(position_of(self));
    if (!apply(self, undo)) return false;
    while (fpl_position_plies(position_of(self)) < plies && parts_to_cancel(position_of(self)) > 0)
        if (!apply(self, undo)) return false;
    return true;
}

/* Whether the only turn so far is the opponent's. */
static bool has_only_been_answered(const session *self) {
    const fpl_position *position = position_of(self);
    if (fpl_position_plies(position) == 0 || fpl_position_parts_played(position) > 0) return false;
    fpl_position *earlier = before_last_turn(position);
    bool is_first = fpl_position_plies(earlier) == 0;
    fpl_position_free(earlier);
    return is_first;
}

void take_back(session *self) {
    if (lone_person(&self->seats) == side_to_move(self) && is_ongoing(self) && has_only_been_answered(self)) {
        refuse(&self->prompt, "You have made no move to take back");
        return;
    }
    if (!undo_turn(self)) return;
    self->holds_engines = is_engines_turn(self) && lone_person(&self->seats) == FPL_NO_COLOUR;
    if (self->holds_engines && fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING)
        apply(self, (fpl_command){.kind = FPL_COMMAND_PAUSE});
    while (!self->holds_engines && is_engines_turn(self) && fpl_position_plies(position_of(self)) > 0 &&
           undo_turn(self)) {
    }
}

static bool try_redo(session *self) {
    fpl_command redo = {.size = sizeof redo, .kind = FPL_COMMAND_REDO, .time = game_time(self)};
    if (fpl_game_apply(self->game, &redo, NULL) != FPL_OK) return false;
    forget_advice(self);
    save_change(self);
    return true;
}

static bool stops_short(const session *self) {
    return fpl_position_parts_played(position_of(self)) > 0 && is_ongoing(self);
}

/* If the engine's reply is not there to redo, it thinks of one. */
void play_again(session *self) {
    if (!apply(self, (fpl_command){.kind = FPL_COMMAND_REDO})) return;
    bool plays_engine = lone_person(&self->seats) != FPL_NO_COLOUR;
    while ((stops_short(self) || (plays_engine && is_engines_turn(self))) && try_redo(self)) {
    }
}

bool refuse_for_engine(session *self) {
    return is_engines_turn(self) && !may_move(&self->prompt);
}

void cancel_turn(session *self) {
    if (refuse_for_engine(self)) return;
    if (stops_short(self) && parts_to_cancel(position_of(self)) > 0)
        undo_turn(self);
    else
        refuse(&self->prompt, "There is no unfinished turn to cancel. 'undo' takes a whole one back");
}

static void act_for_person(session *self, fpl_command_kind kind) {
    fpl_colour person = lone_person(&self->seats);
    if (person != FPL_NO_COLOUR || !refuse_for_engine(self))
        apply(self, (fpl_command){.kind = kind, .side = person == FPL_NO_COLOUR ? side_to_move(self) : person});
}

void resign_game(session *self) {
    act_for_person(self, FPL_COMMAND_RESIGN);
}

/* The players share the keyboard, so an answer comes from whoever did not make the offer. */
void answer_offer(session *self, fpl_command_kind answer) {
    fpl_colour offerer = fpl_game_offer(self->game);
    apply(self,
          (fpl_command){.kind = answer, .side = offerer == FPL_NO_COLOUR ? side_to_move(self) : fpl_opponent(offerer)});
}

void propose_draw(session *self) {
    if (fpl_game_offer(self->game) != FPL_NO_COLOUR)
        answer_offer(self, FPL_COMMAND_ACCEPT_DRAW);
    else
        act_for_person(self, FPL_COMMAND_OFFER_DRAW);
}

void claim_draw(session *self, const char *move) {
    fpl_command claim = {.kind = FPL_COMMAND_CLAIM_DRAW, .side = side_to_move(self), .move_text_length = strlen(move)};
    claim.move_text = *move ? move : NULL;
    if (refuse_for_engine(self) || !apply(self, claim) || !is_ongoing(self)) return;
    say(&self->prompt, "The claim is wrong: neither threefold repetition nor the fifty-move rule applies.");
    if (fpl_game_clock_state(self->game) != FPL_CLOCK_NONE)
        say(&self->prompt, "%s is given extra time.", side_name(self, fpl_opponent(claim.side)));
}
