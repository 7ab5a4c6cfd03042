/* The endings that the board and its history show. */
#include "base/text.h"
#include "position/position.h"

enum { FIFTY_MOVES_IN_PLIES = 100, SEVENTY_FIVE_MOVES_IN_PLIES = 150 };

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

/* Stops counting at `enough`. Nothing repeats across a capture or a pawn move. */
static size_t count_repetitions(const fpl_position *position, size_t enough) {
    const board *self = &position->board;
    size_t found = 1;
    for (ply *at = self->top; found < enough && at != self->first && at->halfmove_clock > 0;) {
        at = ply_after(self, at, -1);
        found += at->key == self->top->key;
    }
    return found;
}

size_t fpl_position_repetitions(const fpl_position *position) {
    return count_repetitions(position, SIZE_MAX);
}

bool fpl_position_can_claim(const fpl_position *position, fpl_termination draw) {
    if (draw == FPL_THREEFOLD_REPETITION) return count_repetitions(position, 3) == 3;
    return draw == FPL_FIFTY_MOVES && fpl_position_halfmove_clock(position) >= FIFTY_MOVES_IN_PLIES;
}

static fpl_termination drawn_by(const fpl_position *position, bool has_moves) {
    if (!fpl_position_has_mating_material(position, FPL_WHITE) &&
        !fpl_position_has_mating_material(position, FPL_BLACK))
        return FPL_INSUFFICIENT_MATERIAL;
    if (!has_moves) return FPL_STALEMATE;
    if (fpl_position_halfmove_clock(position) >= SEVENTY_FIVE_MOVES_IN_PLIES) return FPL_SEVENTY_FIVE_MOVES;
    return count_repetitions(position, 5) == 5 ? FPL_FIVEFOLD_REPETITION : FPL_ONGOING;
}

fpl_outcome fpl_position_outcome(const fpl_position *position) {
    fpl_colour turn = fpl_position_turn(position);
    bool has_moves = fpl_position_count_moves(position) > 0;
    if (!has_moves && fpl_position_in_check(position, turn)) return (fpl_outcome){FPL_CHECKMATE, fpl_opponent(turn)};
    return (fpl_outcome){drawn_by(position, has_moves), FPL_NO_COLOUR};
}
