/* An engine's turn. It thinks while the prompt stays open; a script waits for it. */
#include "commands/play/session.h"
#include "support/cli/report.h"

/* An instant reply is held back, so that the eye can tell one move from the next. */
enum { DEFAULT_MOVE_MS = 1000, SHORTEST_TURN_MS = 300 };

static player *mover(const session *self) {
    return self->seats.players[side_to_move(self)];
}

bool is_engines_turn(const session *self) {
    return is_engine(&self->seats, side_to_move(self)) && is_ongoing(self);
}

void stop_thinking(session *self) {
    for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) player_abandon(self->seats.players[side]);
    self->turn.is_under_way = false;
}

void start_thinking(session *self) {
    if (self->turn.is_under_way || self->holds_engines || !is_engines_turn(self) ||
        fpl_game_clock_state(self->game) == FPL_CLOCK_PAUSED)
        return;
    const player_spec *spec = &self->seats.specs[side_to_move(self)];
    bool has_clock = fpl_game_clock_state(self->game) != FPL_CLOCK_NONE;
    player_limits limits = {.move_ms = self->seats.move_ms};
    if (!has_clock && limits.move_ms == 0 && spec->depth == 0 && spec->nodes == 0) limits.move_ms = DEFAULT_MOVE_MS;
    limit_by_clocks(&limits, self->game, game_time(self));
    self->turn = (engine_turn){.is_under_way = true};
    if (self->prompt.is_interactive && !has_clock) self->turn.earliest_end = game_time(self) + SHORTEST_TURN_MS;
    self->turn.status = player_begin(mover(self), fpl_game_position(self->game), &limits, &self->turn.error);
}

bool await_engine(session *self, int wait) {
    engine_turn *turn = &self->turn;
    if (!turn->is_under_way) return false;
    if (turn->status == FPL_OK && !turn->choice)
        turn->status = player_await(mover(self), wait, &turn->choice, &turn->error);
    return turn->status != FPL_OK || (turn->choice && game_time(self) >= turn->earliest_end);
}

bool can_claim(const fpl_position *position) {
    return fpl_position_parts_played(position) == 0 && (fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION) ||
                                                        fpl_position_can_claim(position, FPL_FIFTY_MOVES));
}

static bool can_claim_after(const fpl_position *position, fpl_move move) {
    fpl_position *after = NULL;
    bool can = fpl_position_clone(&after, position, NULL) == FPL_OK && fpl_position_play(after, move, NULL) == FPL_OK &&
               can_claim(after);
    fpl_position_free(after);
    return can;
}

/* An engine claims a draw unless it thinks that it is ahead. Some score a draw a little above zero. */
static void play_choice(session *self, const fpl_search_result *choice) {
    enum { AHEAD = 25 };
    const fpl_position *position = fpl_game_position(self->game);
    fpl_command action = {.kind = FPL_COMMAND_MOVE, .side = side_to_move(self), .move = choice->move};
    bool wants_draw = choice->line_count == 0 || choice->lines->centipawns < AHEAD;
    if (wants_draw && (can_claim(position) || can_claim_after(position, action.move)))
        action.kind = FPL_COMMAND_CLAIM_DRAW;
    const char *name = fpl_game_player_name(self->game, action.side);
    if (apply_move(self, action) && action.kind == FPL_COMMAND_CLAIM_DRAW)
        say(&self->prompt, "%s claims a draw.", name);
}

static void report_failure(session *self) {
    stop_thinking(self);
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING) apply(self, (fpl_command){.kind = FPL_COMMAND_PAUSE});
    self->holds_engines = true;
    if (self->prompt.is_interactive) {
        refuse(&self->prompt, "%s", self->turn.error.message);
        save_game(self);
    } else {
        self->prompt.has_refused = self->is_finished = report("%s", self->turn.error.message);
    }
}

void finish_thinking(session *self) {
    if (self->prompt.has_screen && !self->prompt.has_sheet) buffer_clear(&self->prompt.notes);
    if (self->turn.status == FPL_OK)
        play_choice(self, self->turn.choice);
    else
        report_failure(self);
}

void hurry_engine(session *self) {
    if (!is_engines_turn(self)) {
        refuse(&self->prompt, "It is not an engine's move");
        return;
    }
    self->holds_engines = false;
    player_hurry(mover(self));
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_PAUSED) apply(self, (fpl_command){.kind = FPL_COMMAND_RESUME});
}
