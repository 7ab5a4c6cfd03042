/* What each command does. A command first works out the next stage on a copy, so that a refusal changes nothing. */
#include "base/memory.h"
#include "game/game.h"
#include "rules/rules.h"

#include <fairply/winnable.h>

#include <inttypes.h>

/* The parts that a command's move names. */
typedef struct turn_plan {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count;
    bool is_dead; /* the search's verdict after the last */
} turn_plan;

typedef struct change {
    fpl_game *game;
    fpl_command command;
    const bool *verdict;
    fpl_error *error;
    turn_plan *plan;

    stage next;
    bool starts_stage;
    fpl_time spent;
    bool is_unwinnable;
    news caused;
} change;

static const char *side_name(const change *self, fpl_colour side) {
    return fpl_variant_side_name(fpl_position_variant(self->game->position), side);
}

static void announce(change *self, fpl_event_kind kind) {
    self->caused.kinds[self->caused.count++] = kind;
}

static void announce_outcome(change *self) {
    static const fpl_event_kind kinds[FPL_OTHER_BOARD + 1] = {
        [FPL_CHECKMATE] = FPL_EVENT_CHECKMATE, [FPL_VARIANT_END] = FPL_EVENT_VARIANT_END,
        [FPL_STALEMATE] = FPL_EVENT_STALEMATE, [FPL_RESIGNATION] = FPL_EVENT_RESIGNATION,
        [FPL_TIMEOUT] = FPL_EVENT_TIMEOUT,     [FPL_OTHER_BOARD] = FPL_EVENT_OTHER_BOARD,
    };
    fpli_settle_draw(self->game, &self->next);
    fpl_outcome outcome = self->next.outcome;
    if (kinds[outcome.termination]) announce(self, kinds[outcome.termination]);
    if (outcome.winner == FPL_NO_COLOUR) announce(self, FPL_EVENT_DRAW);
    self->next.offer = FPL_NO_COLOUR;
}

/* Call it in the position that the move is played from. */
static void note_move(change *self, fpl_move move) {
    self->caused.move = move;
    if (self->game->listener_count > 0)
        fpl_move_write_san(self->game->position, move, self->caused.san, sizeof self->caused.san);
}

static fpl_colour turn_of(const change *self) {
    return fpl_position_turn(self->game->position);
}

/* Endings without a move */

static void end_game(change *self, fpl_colour side, fpl_outcome outcome) {
    self->next.clocks = fpli_clocks_after(&self->next.clocks, self->game->controls, turn_of(self), self->spent);
    self->next.move = FPL_NO_MOVE;
    self->next.side = self->caused.side = side;
    self->next.outcome = outcome;
    self->starts_stage = true;
    self->spent = 0;
    announce_outcome(self);
}

/* Articles 5.1.2 and 6.9. Nobody wins by resigning, even with draw odds. */
static fpl_status forfeit(change *self, fpl_colour loser, fpl_termination termination) {
    fpl_colour other = fpl_opponent(loser);
    self->is_unwinnable = self->verdict && *self->verdict;
    if (!self->verdict &&
        fpl_position_cannot_win(self->game->position, other, &self->is_unwinnable, self->error) != FPL_OK)
        return FPL_ERROR_MEMORY;
    bool is_drawn = self->is_unwinnable &&
                    (termination == FPL_TIMEOUT || fpli_winner_of_draw(&self->game->position->board, NULL) != loser);
    end_game(self, loser, (fpl_outcome){termination, is_drawn ? (fpl_colour)FPL_NO_COLOUR : other});
    return FPL_OK;
}

/* Offers */

static fpl_status answer_offer(change *self, bool accepts) {
    fpl_colour side = self->command.side;
    if (self->next.offer != fpl_opponent(side))
        return REFUSE(self->error, FPL_REASON_NO_OFFER, "%s has not offered a draw",
                      side_name(self, fpl_opponent(side)));
    if (accepts && fpl_position_move_number(self->game->position) < 2)
        return REFUSE(self->error, FPL_REASON_TOO_EARLY, "A draw cannot be agreed before each player has made a move");
    self->next.offer = FPL_NO_COLOUR;
    if (accepts)
        end_game(self, side, (fpl_outcome){FPL_AGREEMENT, FPL_NO_COLOUR});
    else
        announce(self, FPL_EVENT_OFFER_DECLINED);
    return FPL_OK;
}

static fpl_status offer_draw(change *self) {
    fpl_colour side = self->command.side;
    if (self->next.offer == fpl_opponent(side)) return answer_offer(self, true);
    if (self->next.offer == side)
        return REFUSE(self->error, FPL_REASON_NO_CHANGE, "%s's offer already stands", side_name(self, side));
    self->next.offer = side;
    announce(self, FPL_EVENT_OFFER);
    return FPL_OK;
}

/* Moves and claims */

static fpl_status require_turn(const change *self) {
    if (self->command.side != turn_of(self))
        return REFUSE(self->error, FPL_REASON_WRONG_SIDE, "It is %s's move", side_name(self, turn_of(self)));
    return self->game->is_paused ? REFUSE(self->error, FPL_REASON_PAUSED, "The game is paused") : FPL_OK;
}

/* A claim is judged between turns, so the move that it declares must end one. */
static fpl_status refuse_unfinished_claim(const change *self) {
    return REFUSE(self->error, FPL_REASON_TURN_UNFINISHED,
                  "A draw is claimed before a turn, or with the whole turn declared");
}

/* Whatever can fail in a turn of several parts fails here, before the first is played. */
static fpl_status try_parts(change *self) {
    fpl_game *game = self->game;
    turn_plan *plan = self->plan;
    fpl_status status = fpli_game_reserve(game, plan->count, self->error);
    if (status != FPL_OK) return status;
    for (size_t i = 0; i < plan->count; i++) fpl_position_play_unchecked(game->position, plan->parts[i]);
    fpl_outcome outcome;
    status = fpli_game_judge(game, self->verdict, &outcome, self->error);
    if (status == FPL_OK && self->command.kind == FPL_COMMAND_CLAIM_DRAW && is_mid_turn(game))
        status = refuse_unfinished_claim(self);
    for (size_t i = 0; i < plan->count; i++) fpl_position_undo(game->position);
    plan->is_dead = outcome.termination == FPL_DEAD_POSITION;
    return status;
}

/* Leaves a move of one part in the command, and one of several in the plan. */
static fpl_status read_move(change *self) {
    fpl_command *command = &self->command;
    turn_plan *plan = self->plan;
    if (fpli_awaits_piece(self->game))
        return REFUSE(self->error, FPL_REASON_VARIANT_RULE, "%s has no move until a piece comes from the other board",
                      side_name(self, turn_of(self)));
    plan->parts[0] = command->move;
    plan->count = 1;
    fpl_status status = command->move_text
                            ? fpl_turn_read(self->game->position, command->move_text, command->move_text_length, 0,
                                            plan->parts, &plan->count, self->error)
                            : fpl_position_test_move(self->game->position, command->move, self->error);
    if (status != FPL_OK) return status;
    for (size_t i = 0; i < plan->count; i++)
        if (is_receipt(plan->parts[i]))
            return REFUSE(self->error, FPL_REASON_VARIANT_RULE,
                          "A piece comes from the other board, and not by a move");
    command->move = plan->parts[0];
    return plan->count > 1 ? try_parts(self) : FPL_OK;
}

/* Plays the command's move, and leaves its consequences to finish_move. */
static fpl_status make_move(change *self) {
    fpl_game *game = self->game;
    const fpl_command *command = &self->command;
    note_move(self, command->move);
    fpl_position_play_unchecked(game->position, command->move);
    fpl_status status = command->kind == FPL_COMMAND_CLAIM_DRAW && is_mid_turn(game)
                            ? refuse_unfinished_claim(self)
                            : fpli_game_judge(game, self->verdict, &self->next.outcome, self->error);
    if (status != FPL_OK) fpl_position_undo(game->position);
    return status;
}

static void finish_move(change *self) {
    stage *next = &self->next;
    fpl_colour mover = self->command.side;
    next->move = self->command.move;
    next->side = mover;
    self->starts_stage = true;
    announce(self, FPL_EVENT_MOVE);
    if (turn_of(self) == mover && next->outcome.termination == FPL_ONGOING) {
        next->mover_time = fpli_clocks_after(&next->clocks, self->game->controls, mover, self->spent).left[mover];
        return;
    }
    fpli_press_clock(&next->clocks, self->game->controls, mover, self->spent);
    self->spent = 0;
    next->mover_time = next->clocks.left[mover];
    next->clock_has_started = true;
    self->is_unwinnable = next->outcome.termination == FPL_DEAD_POSITION;
    if (next->offer == fpl_opponent(mover)) {
        next->offer = FPL_NO_COLOUR;
        announce(self, FPL_EVENT_OFFER_LAPSED);
    }
    if (fpl_position_in_check(self->game->position, turn_of(self))) announce(self, FPL_EVENT_CHECK);
    if (next->outcome.termination != FPL_ONGOING) announce_outcome(self);
}

static fpl_status play_move(change *self) {
    fpl_status status = require_turn(self);
    if (status == FPL_OK) status = read_move(self);
    if (status != FPL_OK || self->plan->count > 1) return status;
    status = make_move(self);
    if (status == FPL_OK) finish_move(self);
    return status;
}

/* The draw that the command rightly claims in the position on the board, or FPL_ONGOING. */
static fpl_termination upheld_claim(const change *self) {
    static const fpl_termination draws[] = {FPL_THREEFOLD_REPETITION, FPL_FIFTY_MOVES};
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        if ((self->command.claim == FPL_ONGOING || self->command.claim == draws[i]) &&
            fpl_position_can_claim(self->game->position, draws[i]))
            return draws[i];
    return FPL_ONGOING;
}

/* Articles 9.1.2.3 and 9.5.3. */
static void punish_claim(change *self) {
    fpl_colour other = fpl_opponent(self->command.side);
    fpl_time *left = &self->next.clocks.left[other];
    *left = add_times(*left, fpli_claim_penalty(&self->game->controls[other]));
    announce(self, FPL_EVENT_WRONG_CLAIM);
    if (self->next.offer != self->command.side) announce(self, FPL_EVENT_OFFER);
    self->next.offer = self->command.side;
}

static fpl_status claim_draw(change *self) {
    fpl_termination claim = self->command.claim;
    if (claim != FPL_ONGOING && claim != FPL_THREEFOLD_REPETITION && claim != FPL_FIFTY_MOVES)
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "Only threefold repetition and fifty moves can be claimed");
    fpl_status status = require_turn(self);
    if (status != FPL_OK) return status;

    /* A claim is also an offer, and so meets the opponent's. */
    fpl_termination draw = upheld_claim(self);
    bool is_agreed =
        self->next.offer == fpl_opponent(self->command.side) && fpl_position_move_number(self->game->position) >= 2;
    bool declares = draw == FPL_ONGOING && (self->command.move != FPL_NO_MOVE || self->command.move_text);
    if (!declares && is_mid_turn(self->game)) return refuse_unfinished_claim(self);
    if (declares && ((status = read_move(self)) != FPL_OK || self->plan->count > 1)) return status;
    if (declares && (status = make_move(self)) != FPL_OK) return status;
    if (declares) draw = upheld_claim(self);
    if (draw == FPL_ONGOING && is_agreed) draw = FPL_AGREEMENT;
    if (draw == FPL_ONGOING) punish_claim(self);

    if (declares) {
        if (self->next.outcome.termination == FPL_ONGOING) self->next.outcome.termination = draw;
        if (draw != FPL_ONGOING) self->next.offer = FPL_NO_COLOUR;
        finish_move(self);
    } else {
        self->command.move = FPL_NO_MOVE;
        if (draw != FPL_ONGOING) end_game(self, self->command.side, (fpl_outcome){draw, FPL_NO_COLOUR});
    }
    return FPL_OK;
}

/* The other board */

static fpl_status receive(change *self) {
    fpl_game *game = self->game;
    fpl_command *command = &self->command;
    fpl_status status = command->move_text ? fpl_move_read(game->position, command->move_text,
                                                           command->move_text_length, 0, &command->move, self->error)
                                           : fpl_position_test_move(game->position, command->move, self->error);
    if (status != FPL_OK) return status;
    if (!is_receipt(command->move))
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "The command needs a piece that is received, such as @N or @n");
    if ((status = make_move(self)) != FPL_OK) return status;
    stage *next = &self->next;
    clock_faces shown = fpli_clocks_after(&next->clocks, game->controls, turn_of(self), self->spent);
    next->move = command->move;
    next->side = self->caused.side = fpl_piece_colour(received_by(command->move));
    next->mover_time = shown.left[turn_of(self)];
    self->starts_stage = true;
    announce(self, FPL_EVENT_RECEIVE);
    if (next->outcome.termination == FPL_ONGOING) return FPL_OK;
    next->clocks = shown;
    self->spent = 0;
    announce_outcome(self);
    return FPL_OK;
}

static fpl_status hear_partner(change *self) {
    if (!(self->game->rules & FPL_HAS_PARTNER))
        return REFUSE(self->error, FPL_REASON_VARIANT_RULE, "The game has no partner on another board");
    if (self->command.kind == FPL_COMMAND_RECEIVE) return receive(self);
    end_game(self, FPL_NO_COLOUR, (fpl_outcome){FPL_OTHER_BOARD, self->command.side});
    return FPL_OK;
}

/* The clock */

static fpl_status require_clock(const change *self) {
    if (fpl_game_clock_state(self->game) != FPL_CLOCK_NONE) return FPL_OK;
    return REFUSE(self->error, FPL_REASON_NO_CHANGE, "The game has no clock");
}

static fpl_status set_running(change *self, bool runs) {
    if (require_clock(self) != FPL_OK) return FPL_ERROR_ILLEGAL;
    if (fpl_game_clock_state(self->game) == (runs ? FPL_CLOCK_RUNNING : FPL_CLOCK_PAUSED))
        return REFUSE(self->error, FPL_REASON_NO_CHANGE, "The clock is already %s", runs ? "running" : "paused");
    self->game->is_paused = !runs;
    self->next.clock_has_started |= runs;
    announce(self, runs ? FPL_EVENT_RESUME : FPL_EVENT_PAUSE);
    return FPL_OK;
}

static fpl_status set_clock(change *self) {
    fpl_colour side = self->command.side;
    if (require_clock(self) != FPL_OK) return FPL_ERROR_ILLEGAL;
    if (self->command.amount < 0 || self->command.amount > FPL_MAX_TIME)
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "A clock cannot show %" PRId64 " ms", self->command.amount);
    self->next.clocks = fpli_clocks_after(&self->next.clocks, self->game->controls, turn_of(self), self->spent);
    self->spent = 0;
    self->next.clocks.left[side] = self->command.amount;
    if (self->next.move != FPL_NO_MOVE && self->next.side == side) self->next.mover_time = self->command.amount;
    announce(self, FPL_EVENT_CLOCK_SET);
    return FPL_OK;
}

/* Undo and redo */

static fpl_status travel(change *self, bool forwards) {
    fpl_game *game = self->game;
    if (forwards && game->present + 1 == game->stage_count)
        return REFUSE(self->error, FPL_REASON_NOTHING_TO_REDO, "There is no move to redo");
    if (!forwards && game->present == 0)
        return REFUSE(self->error, FPL_REASON_NOTHING_TO_UNDO, "There is no move to take back");
    const stage *crossed = &game->stages[game->present + forwards];
    fpl_colour turn = turn_of(self);
    if (crossed->move != FPL_NO_MOVE) {
        if (!forwards) fpl_position_undo(game->position);
        note_move(self, crossed->move);
        if (forwards) fpl_position_play_unchecked(game->position, crossed->move);
    }
    game->present = forwards ? game->present + 1 : game->present - 1;
    stage reached = *present_stage(game);
    /* Within the running turn only the board changes, so that cancelling a part gives no time back. */
    if (turn_of(self) == turn && crossed->outcome.termination == FPL_ONGOING) {
        self->next.move = reached.move;
        self->next.side = reached.side;
        self->next.mover_time = reached.mover_time;
    } else {
        self->next = reached;
        self->spent = 0;
    }
    announce(self, forwards ? FPL_EVENT_REDO : FPL_EVENT_UNDO);
    return FPL_OK;
}

/* Every command */

static fpl_status check_command(const change *self) {
    const fpl_game *game = self->game;
    const fpl_command *command = &self->command;
    if (command->kind < FPL_COMMAND_MOVE || command->kind > LAST_COMMAND)
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "%d is no kind of command", (int)command->kind);
    bool ends_match = command->kind == FPL_COMMAND_END_MATCH;
    if (command_names_side(command->kind) && command->side > (ends_match ? FPL_NO_COLOUR : FPL_BLACK))
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "The command names no side");
    if (command->names_revision && command->revision != game->revision)
        return FAIL(self->error, FPL_ERROR_STALE,
                    "The command was made for revision %" PRIu64 ", and the game is at %zu", command->revision,
                    game->revision);
    if (command->time > FPL_MAX_TIME)
        return FAIL(self->error, FPL_ERROR_LIMIT, "A time is at most %" PRId64 " ms", FPL_MAX_TIME);
    /* A command with a verdict comes from a log or from the partner, which have had their say. */
    bool is_linked = game->partner && !self->verdict;
    fpl_time latest = is_linked ? latest_time(game) : game->latest;
    if (command->time < latest)
        return FAIL(self->error, FPL_ERROR_ARGUMENT, "Time cannot run backwards, from %" PRId64 " to %" PRId64 " ms",
                    latest, command->time);
    if (command->kind == FPL_COMMAND_TICK) return FPL_OK;
    if (command->time >= fpl_game_deadline(game) && !ends_match)
        return REFUSE(self->error, FPL_REASON_FLAG_FELL, "%s's time has run out", side_name(self, turn_of(self)));
    bool travels = command->kind == FPL_COMMAND_UNDO || command->kind == FPL_COMMAND_REDO;
    if (travels || self->next.outcome.termination == FPL_ONGOING)
        return is_linked ? fpli_check_with_partner(game, command, self->error) : FPL_OK;
    char sentence[FPL_ERROR_MESSAGE];
    fpli_write_ending(game, sentence, sizeof sentence);
    return REFUSE(self->error, FPL_REASON_GAME_OVER, "The game is over. %s", sentence);
}

static fpl_status perform(change *self) {
    fpl_command_kind kind = self->command.kind;
    switch (kind) {
    case FPL_COMMAND_MOVE: return play_move(self);
    case FPL_COMMAND_UNDO:
    case FPL_COMMAND_REDO: return travel(self, kind == FPL_COMMAND_REDO);
    case FPL_COMMAND_RESIGN: return forfeit(self, self->command.side, FPL_RESIGNATION);
    case FPL_COMMAND_OFFER_DRAW: return offer_draw(self);
    case FPL_COMMAND_ACCEPT_DRAW:
    case FPL_COMMAND_DECLINE_DRAW: return answer_offer(self, kind == FPL_COMMAND_ACCEPT_DRAW);
    case FPL_COMMAND_CLAIM_DRAW: return claim_draw(self);
    case FPL_COMMAND_TICK: return forfeit(self, turn_of(self), FPL_TIMEOUT);
    case FPL_COMMAND_PAUSE:
    case FPL_COMMAND_RESUME: return set_running(self, kind == FPL_COMMAND_RESUME);
    case FPL_COMMAND_RECEIVE:
    case FPL_COMMAND_END_MATCH: return hear_partner(self);
    default: return set_clock(self);
    }
}

static void commit(const change *self) {
    fpl_game *game = self->game;
    const fpl_command *command = &self->command;
    game->present += self->starts_stage;
    *present_stage(game) = self->next;
    bool keeps_redo = command->kind == FPL_COMMAND_UNDO || command->kind == FPL_COMMAND_REDO ||
                      command->kind == FPL_COMMAND_PAUSE || command->kind == FPL_COMMAND_RESUME;
    if (!keeps_redo) game->stage_count = game->present + 1;
    game->latest = command->time;
    game->spent = self->spent;
    game->log[game->revision++] = (log_entry){command->time, command->amount, command->kind,      command->claim,
                                              command->move, command->side,   self->is_unwinnable};
}

/* Each part is a command of its own, and a claim goes with the last. */
static fpl_status apply_parts(fpl_game *game, fpl_command command, const turn_plan *plan, fpl_error *error) {
    fpl_command part = {.size = sizeof part, .side = command.side, .time = command.time, .claim = command.claim};
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < plan->count && status == FPL_OK; i++) {
        part.kind = i + 1 < plan->count ? FPL_COMMAND_MOVE : command.kind;
        part.move = plan->parts[i];
        status = fpli_game_apply(game, part, &plan->is_dead, error);
    }
    return status;
}

fpl_status fpli_game_apply(fpl_game *game, fpl_command command, const bool *verdict, fpl_error *error) {
    if (game->is_telling || (game->partner && game->partner->is_telling))
        return FAIL(error, FPL_ERROR_ARGUMENT, "A listener may not give the game a command");
    if (command.time == 0 && fpl_game_clock_state(game) == FPL_CLOCK_NONE)
        command.time = verdict ? game->latest : latest_time(game);
    fpl_error refusal;
    fpl_colour side = command_names_side(command.kind) ? command.side : (fpl_colour)FPL_NO_COLOUR;
    turn_plan plan;
    plan.count = 0;
    change self = {
        .game = game,
        .command = command,
        .verdict = verdict,
        .error = error ? error : &refusal,
        .plan = &plan,
        .next = *present_stage(game),
        .spent = fpli_game_spent(game, command.time),
        .caused.side = side,
    };
    fpl_status status = check_command(&self);
    if (status == FPL_OK && command.kind == FPL_COMMAND_TICK && command.time < fpl_game_deadline(game)) return FPL_OK;
    if (status == FPL_OK) status = fpli_game_reserve(game, 1, self.error);
    if (status == FPL_OK) status = perform(&self);
    if (status == FPL_OK && plan.count > 1) return apply_parts(game, command, &plan, error);
    if (status == FPL_OK)
        commit(&self);
    else
        self.caused = (news){.kinds = {FPL_EVENT_REJECTED}, .count = 1, .side = side};
    fpli_game_tell(game, &self.command, &self.caused, status == FPL_OK ? NULL : self.error);
    return status;
}

fpl_status fpl_game_apply(fpl_game *game, const fpl_command *command, fpl_error *error) {
    fpl_command given;
    if (READ_OPTIONS(fpl_command, move_text_length, &given, command, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    given.size = sizeof given;
    return game->partner ? fpli_apply_linked(game, given, error) : fpli_game_apply(game, given, NULL, error);
}

fpl_status fpl_game_play(fpl_game *game, fpl_move move, fpl_error *error) {
    fpl_command command = {.size = sizeof command, .kind = FPL_COMMAND_MOVE, .time = latest_time(game), .move = move};
    command.side = fpl_position_turn(game->position);
    return fpl_game_apply(game, &command, error);
}
