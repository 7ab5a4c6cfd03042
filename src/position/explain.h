/* Why a move is refused. These run only after a back end has refused it, and always return FPL_ERROR_ILLEGAL. */
#ifndef FPLI_POSITION_EXPLAIN_H
#define FPLI_POSITION_EXPLAIN_H

#include "position/position.h"

/* Of several pieces that fit the pattern, tells of the one that comes nearest to making the move. A pattern that names
 * a whole square may have FPL_NO_TYPE. */
fpl_status fpli_explain_pattern(const fpl_position *position, move_pattern pattern, fpl_error *error);
fpl_status fpli_explain_castling(const fpl_position *position, fpl_wing wing, fpl_error *error);

fpl_status fpli_explain_drop(const fpl_position *position, fpl_move move, fpl_error *error);
fpl_status fpli_explain_pass(const fpl_position *position, fpl_error *error);

/* For the explainers, on the grid. Each returns FPL_OK if the move has no fault of its kind: leaving a royal piece
 * attacked, or breaking another rule of the variant. The piece or hand must be able to make the move. */
fpl_status fpli_explain_danger(const fpl_position *position, const fpl_setup *setup, fpl_move move, fpl_error *error);
fpl_status fpli_explain_ban(const fpl_position *position, const fpl_setup *setup, fpl_move move, fpl_error *error);

/* For the explainers themselves: refuses if no move at all is left, and otherwise returns FPL_OK. */
fpl_status fpli_explain_game_over(const fpl_position *position, fpl_error *error);

#define REFUSE(error, reason, ...) FAIL_BECAUSE(error, FPL_ERROR_ILLEGAL, reason, __VA_ARGS__)

#endif
