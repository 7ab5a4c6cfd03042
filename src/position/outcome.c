/* The endings that the board and its history show. */
#include "base/text.h"
#include "grid/grid.h"
#include "position/position.h"
#include "position/wording.h"

#include <stdarg.h>
#include <stdio.h>

const char *fpl_termination_name(fpl_termination termination) {
    static const char *const names[] = {
        [FPL_ONGOING] = "ongoing",
        [FPL_CHECKMATE] = "checkmate",
        [FPL_VARIANT_END] = "variant",
        [FPL_INSUFFICIENT_MATERIAL] = "insufficient_material",
        [FPL_STALEMATE] = "stalemate",
        [FPL_DEAD_POSITION] = "dead_position",
        [FPL_SEVENTY_FIVE_MOVES] = "seventy_five_moves",
        [FPL_FIVEFOLD_REPETITION] = "fivefold_repetition",
        [FPL_FIFTY_MOVES] = "fifty_moves",
        [FPL_THREEFOLD_REPETITION] = "threefold_repetition",
        [FPL_RESIGNATION] = "resignation",
        [FPL_TIMEOUT] = "timeout",
        [FPL_AGREEMENT] = "agreement",
    };
    return fpli_name_in(names, COUNT_OF(names), termination);
}

const char *fpl_outcome_result(fpl_outcome outcome) {
    if (outcome.termination == FPL_ONGOING) return "*";
    return outcome.winner == FPL_WHITE ? "1-0" : outcome.winner == FPL_BLACK ? "0-1" : "1/2-1/2";
}

bool fpl_position_has_mating_material(const fpl_position *position, fpl_colour colour) {
    return colour <= FPL_BLACK && position->board.ops->has_mating_material(&position->board, colour);
}

/* Whether no position before this one can come again. In a variant a pawn may go back, and a captured piece return. */
static bool is_irreversible(const fpl_variant *variant, const ply *reached) {
    if (variant->is_orthodox) return reached->halfmove_clock == 0;
    return reached->captured != FPL_NO_PIECE && !variant->has_hands;
}

/* Stops counting at `enough`; `earliest` receives the last occurrence found. */
static size_t count_repetitions(const fpl_position *position, size_t enough, ply **earliest) {
    const board *self = &position->board;
    size_t found = 1;
    for (ply *at = self->top; found < enough && at != self->first && !is_irreversible(self->variant, at);) {
        at = ply_after(self, at, -1);
        if (at->key != self->top->key) continue;
        found++;
        if (earliest) *earliest = at;
    }
    return found;
}

size_t fpl_position_repetitions(const fpl_position *position) {
    return count_repetitions(position, SIZE_MAX, NULL);
}

/* As in chess: the third occurrence may be claimed, and the fifth ends the game. Any other rule ends it at once. */
static bool repeats_as_chess(const rule_set *rules) {
    return rules->repetition_limit == 3 && rules->repetition == FATE_DRAW;
}

static bool clock_has_run(const fpl_position *position, uint32_t plies_per_move) {
    uint32_t limit = (uint32_t)position->board.variant->rules.move_limit;
    return limit > 0 && fpl_position_halfmove_clock(position) >= limit * plies_per_move;
}

bool fpl_position_can_claim(const fpl_position *position, fpl_termination draw) {
    if (draw == FPL_THREEFOLD_REPETITION)
        return repeats_as_chess(&position->board.variant->rules) && count_repetitions(position, 3, NULL) == 3;
    return draw == FPL_FIFTY_MOVES && clock_has_run(position, 2);
}

static fpl_termination drawn_by(const fpl_position *position, bool has_moves) {
    if (!fpl_position_has_mating_material(position, FPL_WHITE) &&
        !fpl_position_has_mating_material(position, FPL_BLACK))
        return FPL_INSUFFICIENT_MATERIAL;
    if (!has_moves) return FPL_STALEMATE;
    if (clock_has_run(position, 3)) return FPL_SEVENTY_FIVE_MOVES;
    bool is_fivefold = repeats_as_chess(&position->board.variant->rules) && count_repetitions(position, 5, NULL) == 5;
    return is_fivefold ? FPL_FIVEFOLD_REPETITION : FPL_ONGOING;
}

/* A variant's own endings. Each writes its cause, if there is room, and returns FPL_ONGOING if it does not apply. */

static const fpl_outcome ongoing = {FPL_ONGOING, FPL_NO_COLOUR};

PRINTF_LIKE(3) static fpl_outcome end_because(phrase *cause, fpl_colour winner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (cause) vsnprintf(cause->text, sizeof cause->text, format, arguments);
    va_end(arguments);
    return (fpl_outcome){FPL_VARIANT_END, winner};
}

static fpl_outcome by_extinction(const fpl_variant *variant, ending found, phrase *cause) {
    const char *side = fpl_colour_name(found.loser_of_pieces);
    const char *name = found.type == ALL_TOGETHER ? "piece" : piece_name(variant, found.type);
    int left = found.type == variant->king ? 0 : variant->rules.extinction_count;
    if (left == 0) return end_because(cause, found.winner, "%s has no %s left", side, name);
    return end_because(cause, found.winner, "%s has no more than %d %s%s left", side, left, name, left == 1 ? "" : "s");
}

static fpl_outcome by_rule(const fpl_variant *variant, ending found, phrase *cause) {
    const char *winner = fpl_colour_name(found.winner);
    switch (found.kind) {
    case ENDED_BY_EXTINCTION: return by_extinction(variant, found, cause);
    case ENDED_BY_FLAG:
        if (found.winner == FPL_NO_COLOUR) return end_because(cause, found.winner, "Both sides have reached the goal");
        return end_because(cause, found.winner, "%s has reached the goal", winner);
    case ENDED_BY_CHECKS: return end_because(cause, found.winner, "%s has given the last check needed", winner);
    case ENDED_BY_PASSES: return end_because(cause, found.winner, "Both sides have passed");
    case ENDED_BY_HOOK: return end_because(cause, found.winner, "%s", found.text);
    default: return ongoing;
    }
}

static bool checked_throughout(const board *self, ply *since, fpl_colour checker) {
    for (ply *at = self->top; at != since; at = ply_after(self, at, -1))
        if (at->turn != checker && !fpli_grid_was_in_check(self, at)) return false;
    return true;
}

static fpl_outcome by_repetition(const fpl_position *position, phrase *cause) {
    const board *self = &position->board;
    const rule_set *rules = &self->variant->rules;
    size_t limit = (size_t)rules->repetition_limit;
    ply *earliest = self->top;
    if (limit < 2 || (repeats_as_chess(rules) && !rules->forbids_perpetual_check) ||
        count_repetitions(position, limit, &earliest) < limit)
        return ongoing;
    bool by_white = rules->forbids_perpetual_check && checked_throughout(self, earliest, FPL_WHITE);
    bool by_black = rules->forbids_perpetual_check && checked_throughout(self, earliest, FPL_BLACK);
    if (by_white != by_black)
        return end_because(cause, by_white ? FPL_BLACK : FPL_WHITE, "%s has given perpetual check",
                           by_white ? "White" : "Black");
    if (repeats_as_chess(rules)) return ongoing;
    fpl_colour winner =
        winner_by(rules->repetition, rules->repetition_befalls_white ? (fpl_colour)FPL_WHITE : self->top->turn);
    return end_because(cause, winner, "The position has occurred %zu times", limit);
}

static fpl_outcome outcome_of(const fpl_position *position, phrase *cause) {
    const board *self = &position->board;
    const rule_set *rules = &self->variant->rules;
    fpl_colour turn = fpl_position_turn(position);
    bool has_moves = fpl_position_count_moves(position) > 0;
    bool is_mated = !has_moves && fpl_position_in_check(position, turn);
    if (!self->variant->is_orthodox) {
        ending found = fpli_grid_ending(self);
        if (found.kind != NOT_ENDED &&
            !(is_mated && found.winner == winner_by(rules->checkmate, turn) && !fpli_grid_could_move(self)))
            return by_rule(self->variant, found, cause);
        if (!has_moves && !is_mated && rules->stalemate != FATE_DRAW)
            return end_because(cause, winner_by(rules->stalemate, turn), "%s has no move", fpl_colour_name(turn));
        fpl_outcome repeated = has_moves ? by_repetition(position, cause) : ongoing;
        if (repeated.termination != FPL_ONGOING) return repeated;
    }
    if (is_mated) return (fpl_outcome){FPL_CHECKMATE, winner_by(rules->checkmate, turn)};
    return (fpl_outcome){drawn_by(position, has_moves), FPL_NO_COLOUR};
}

fpl_outcome fpl_position_outcome(const fpl_position *position) {
    return outcome_of(position, NULL);
}

size_t fpl_position_write_ending(const fpl_position *position, char *out, size_t capacity) {
    phrase cause = {""};
    outcome_of(position, &cause);
    text_writer writer = writer_on(out, capacity);
    write_text(&writer, cause.text);
    return finish_text(&writer);
}
