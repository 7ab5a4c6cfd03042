/* The endings that the board and its history show. */
#include "base/attacks.h"
#include "position/position.h"
#include "rules/move_limit.h"
#include "rules/repetition.h"
#include "rules/rules.h"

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
        [FPL_OTHER_BOARD] = "other_board",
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

size_t fpl_position_repetitions(const fpl_position *position) {
    return fpli_count_repetitions(&position->board, SIZE_MAX);
}

bool fpl_position_can_claim(const fpl_position *position, fpl_termination draw) {
    if (parts_played(&position->board) > 0) return false;
    if (draw == FPL_THREEFOLD_REPETITION) return fpli_can_claim_repetition(&position->board);
    return draw == FPL_FIFTY_MOVES && fpli_can_claim_move_limit(&position->board);
}

/* A quick proof that a game of chess goes on: no draw is near, and a pawn that is in no line with its king can advance,
 * or the king can step aside. It spares the board's large attack tables, which a reader of PGN finds out of the cache.
 */
static bool plainly_goes_on(const board *at) {
    enum { FEWEST_PLIES_TO_FIVEFOLD = 16 };
    const piece_sets *pieces = is_orthodox(at->variant) ? at->ops->sets(at) : NULL;
    if (!pieces || !pieces->pawns || at->top->halfmove_clock >= FEWEST_PLIES_TO_FIVEFOLD) return false;
    fpl_colour turn = at->top->turn;
    fpl_colour other = fpl_opponent(turn);
    fpl_square king = at->ops->king(at, turn);
    bitboard lines = fpli_tables.reach[MOVEMENT_DIAGONAL][king] | fpli_tables.reach[MOVEMENT_STRAIGHT][king];
    bitboard occupied = pieces->sides[FPL_WHITE] | pieces->sides[FPL_BLACK];
    if ((forward(turn, pieces->pawns & pieces->sides[turn] & ~lines) & ~occupied) &&
        !attackers_but_king(pieces, king, other, occupied))
        return true;
    bitboard steps = king_attacks(king) & ~pieces->sides[turn] & ~king_attacks(at->ops->king(at, other));
    while (steps)
        if (!attackers_but_king(pieces, take_first(&steps), other, occupied ^ bit_of(king))) return true;
    return false;
}

fpl_outcome fpl_position_outcome(const fpl_position *position) {
    if (plainly_goes_on(&position->board)) return (fpl_outcome){FPL_ONGOING, FPL_NO_COLOUR};
    return fpli_outcome(&position->board, NULL);
}

size_t fpl_position_write_ending(const fpl_position *position, char *out, size_t capacity) {
    phrase cause;
    text_writer writer = writer_on(out, capacity);
    if (fpli_outcome(&position->board, &cause).termination == FPL_VARIANT_END) write_text(&writer, cause.text);
    return finish_text(&writer);
}
