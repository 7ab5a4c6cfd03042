/* A position as the layers above see it. They may call its back end's operations directly. */
#ifndef FPLI_POSITION_POSITION_H
#define FPLI_POSITION_POSITION_H

#include "base/error.h"
#include "variant/backend.h"

struct fpl_position {
    board board;
    struct grid *own_tables; /* NULL if the variant has them, or none are needed */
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

static inline bool is_on_grid(const fpl_position *position) {
    return position->board.grid != NULL;
}

/* The tables that a variant keeps for its positions: one block, for fpli_free. NULL for lack of memory. */
struct grid *fpli_make_tables(const fpl_variant *variant, const fpl_allocator *allocator);

/* Fills in a setup on the stack. Its en passant square is that of any double step just made. */
void fpli_position_store(const fpl_position *position, fpl_setup *setup);

/* Reports every fault that is not waived, and drops with a warning the castling rights and en passant square that
 * cannot be used. True if it let a fault pass. */
bool fpli_validate(fpl_setup *setup, fpl_waivers waivers, fault_list *faults);

/* What only the back end can tell of a variant: whether the waiting side is in check. */
void fpli_validate_loaded(const fpl_position *position, const fpl_setup *setup, fault_list *faults);

bool fpli_is_legal(const fpl_position *position, fpl_move move);

/* The one legal move that fits, or why there is none or several. `may_castle` lets a king that is named by its square
 * castle by going to its landing square or onto its rook. The pattern's squares and lines must be on the board. */
fpl_status fpli_resolve(const fpl_position *position, move_pattern pattern, bool may_castle, fpl_move *out,
                        fpl_error *error);
fpl_status fpli_resolve_castling(const fpl_position *position, fpl_wing wing, fpl_move *out, fpl_error *error);

#endif
