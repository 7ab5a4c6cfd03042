/* A position as the layers above see it. They may call its back end's operations directly. */
#ifndef FPLI_POSITION_POSITION_H
#define FPLI_POSITION_POSITION_H

#include "base/error.h"
#include "variant/backend.h"

struct fpl_position {
    board board;
    uint32_t first_move_number;
    fpl_square first_passed; /* the square that the setup's last move passed, whether or not a pawn can take there */
};

static inline fpl_piece piece_on(const fpl_position *position, fpl_square square) {
    return position->board.ops->piece_at(&position->board, square);
}

static inline size_t moves_matching(const fpl_position *position, move_pattern pattern, fpl_move *out,
                                    size_t capacity) {
    return position->board.ops->match(&position->board, pattern, out, capacity);
}

/* Fills in a setup on the stack. Its en passant square is that of any double step just made. */
void fpli_position_store(const fpl_position *position, fpl_setup *setup);

/* Reports every fault, and drops with a warning the castling rights and en passant square that cannot be used. */
void fpli_validate(fpl_setup *setup, fault_list *faults);

bool fpli_is_legal(const fpl_position *position, fpl_move move);

/* The one legal move that fits, or why there is none or several. `may_castle` lets a king that is named by its square
 * castle by going to its landing square or onto its rook. The pattern's squares and lines must be on the board. */
fpl_status fpli_resolve(const fpl_position *position, move_pattern pattern, bool may_castle, fpl_move *out,
                        fpl_error *error);
fpl_status fpli_resolve_castling(const fpl_position *position, fpl_wing wing, fpl_move *out, fpl_error *error);

#endif
