/* Claims of a draw, as both native packages give them. */
#ifndef FAIRPLY_COMMON_CLAIMS_H
#define FAIRPLY_COMMON_CLAIMS_H

#include <fairply/position.h>

#include <stdlib.h>

/* Whether the claim holds now, or by declaring a move. It tries the moves on the position. Only memory can fail. */
static inline fpl_status find_claim(fpl_position *position, fpl_termination draw, bool *holds) {
    bool is_chess = fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_ORTHODOX;
    *holds = fpl_position_can_claim(position, draw);
    if (*holds || (draw == FPL_FIFTY_MOVES && is_chess && fpl_position_halfmove_clock(position) < 99)) return FPL_OK;
    size_t room = fpl_position_count_moves(position);
    fpl_move *moves = malloc((room + 1) * sizeof *moves);
    if (!moves) return FPL_ERROR_MEMORY;
    size_t count = fpl_position_moves(position, moves, room);
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < count && i < room && !*holds; i++) {
        status = fpl_position_play_unchecked(position, moves[i]);
        if (status != FPL_OK) break;
        *holds = fpl_position_can_claim(position, draw);
        fpl_position_undo(position);
    }
    free(moves);
    return status;
}

#endif
