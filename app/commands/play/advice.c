/* What a short search at full strength says: a hint, or an engine's answer to the offer of a draw. */
#include "commands/play/session.h"
#include "support/chess/chess_text.h"
#include "support/engine/engine.h"
#include "support/engine/purpose.h"

enum { ADVICE_NODES = 300000, ADVICE_MS = 2000, ADVICE_MEGABYTES = 8, HINT_PLIES = 6 };
enum { BEHIND = -100, AHEAD = 25, LEVEL_FROM_MOVE = 30 };

/* NULL after telling of a failure. */
static const fpl_search_line *best_line(session *self) {
    fpl_search_limits limits = {.size = sizeof limits, .nodes = ADVICE_NODES, .move_ms = ADVICE_MS};
    const fpl_search_result *result = NULL;
    fpl_error error;
    fpl_status status = self->adviser ? FPL_OK : open_search(&self->adviser, ADVICE_MEGABYTES, 1, &error);
    if (status == FPL_OK) {
        fpl_search_clear(self->adviser); /* so that asking again gives the same answer */
        status = think(self->adviser, fpl_game_position(self->game), &limits, &result, &error);
    }
    if (status != FPL_OK) refuse(self, "%s", error.message);
    return status == FPL_OK && result->line_count > 0 ? result->lines : NULL;
}

void give_hint(session *self) {
    if (!is_ongoing(self)) {
        refuse(self, "The game is over");
        return;
    }
    const fpl_search_line *line = best_line(self);
    if (!line) return;
    const fpl_position *position = fpl_game_position(self->game);
    buffer moves = {0};
    whole_turn first = first_turn_of(position, line->moves, line->length);
    size_t shown = first.count > HINT_PLIES ? first.count : HINT_PLIES;
    add_numbered_moves(&moves, self->shown_notation, position, line->moves,
                       line->length < shown ? line->length : shown);
    say(self, "Hint: %s (%s after %s)", turn_in(self->shown_notation, position, first).text,
        line_score_text(line, side_to_move(self)).text, buffer_text(&moves));
    move_purpose why = purpose_of(position, line);
    if (*why.text) say(self, "It %s.", why.text);
    buffer_free(&moves);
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
        say(self, "%s %s the draw.", shown_name(self, answer.side), accepts ? "accepts" : "declines");
}
