/* What a short search at full strength says: a hint, or an engine's answer to the offer of a draw. */
#include "commands/play/session.h"
#include "support/engine/engine.h"
#include "support/engine/weights.h"

enum { ADVICE_NODES = 300000, ADVICE_MS = 2000, ADVICE_MEGABYTES = 8 };
enum { BEHIND = -100, AHEAD = 25, LEVEL_FROM_MOVE = 30 };

/* NULL after telling of a failure. */
static const fpl_search_line *best_line(session *self) {
    fpl_search_limits limits = {.size = sizeof limits, .nodes = ADVICE_NODES, .move_ms = ADVICE_MS};
    const fpl_search_result *result = NULL;
    fpl_error error;
    const fpl_position *position = fpl_game_position(self->game);
    named_weights weights;
    fpl_status status = weights_open(&weights, self->seats.weights, &error);
    if (status == FPL_OK) status = weights_for(&weights, fpl_position_variant(position), &limits.weights, &error);
    if (status == FPL_OK && !self->adviser) status = open_search(&self->adviser, ADVICE_MEGABYTES, 1, &error);
    if (status == FPL_OK) {
        fpl_search_clear(self->adviser); /* so that asking again gives the same answer */
        status = think(self->adviser, position, &limits, &result, &error);
    }
    weights_close(&weights);
    if (status != FPL_OK) refuse(&self->prompt, "%s", error.message);
    return status == FPL_OK && result->line_count > 0 ? result->lines : NULL;
}

void forget_advice(session *self) {
    self->advice.score.length = 0;
    self->last_hint = HINT_NONE;
    game_review_free(&self->reviewed);
}

/* A script that names no step gets them all, since it counts on being told a move. */
void give_hint(session *self, const char *step) {
    if (!is_ongoing(self)) {
        refuse(&self->prompt, "The game is over");
        return;
    }
    hint_step wanted = choose_hint_step(&self->prompt, step, self->last_hint);
    if (wanted == HINT_NONE) return;
    if (self->advice.score.length == 0) {
        const fpl_search_line *found = best_line(self);
        if (!found) return;
        self->advice = keep_line(found);
    }
    fpl_search_line line = line_in(&self->advice);
    bool gives_all = !self->prompt.is_interactive && !*step;
    self->last_hint = gives_all ? HINT_MOVE : wanted;
    for (hint_step each = gives_all ? HINT_IDEA : wanted; each <= self->last_hint; each++)
        tell_hint(&self->prompt, &line, each);
}

static bool welcomes_draw(session *self, fpl_colour side) {
    uint32_t move_number = fpl_position_move_number(fpl_game_position(self->game));
    const fpl_search_line *line = move_number >= 2 ? best_line(self) : NULL;
    if (!line) return false;
    int32_t score = side == side_to_move(self) ? line->centipawns : -line->centipawns;
    return score <= BEHIND || (score < AHEAD && move_number >= LEVEL_FROM_MOVE);
}

void answer_as_engine(session *self) {
    fpl_colour offerer = fpl_game_offer(self->game);
    if (offerer == FPL_NO_COLOUR || !is_engine(&self->seats, fpl_opponent(offerer))) return;
    fpl_command answer = {.side = fpl_opponent(offerer)};
    bool accepts = welcomes_draw(self, answer.side);
    answer.kind = accepts ? FPL_COMMAND_ACCEPT_DRAW : FPL_COMMAND_DECLINE_DRAW;
    if (!check_flag(self) && apply(self, answer))
        say(&self->prompt, "%s %s the draw.", shown_name(self, answer.side), accepts ? "accepts" : "declines");
}
