/* The plain form of a position, which notation, validation and the back ends exchange. */
#ifndef FPLI_VARIANT_SETUP_H
#define FPLI_VARIANT_SETUP_H

#include "variant/variant.h"

#include <fairply/setup.h>

struct fpl_setup {
    const fpl_variant *variant;
    fpl_allocator allocator; /* unused in a setup on the stack */
    fpl_colour turn;
    fpl_square castling[2][2]; /* the rook, by colour and wing */
    fpl_square en_passant;
    uint32_t halfmove_clock, move_number;
    fpl_piece cells[FPL_NO_SQUARE + 1]; /* by square */
};

/* An empty board with White to move. Leaves the allocator alone. */
void fpli_setup_clear(fpl_setup *setup, const fpl_variant *variant);

/* Walks the board rank by rank from a1, which is 0; FPL_NO_SQUARE follows the last square. */
static inline fpl_square next_square(const fpl_variant *variant, fpl_square square) {
    int file = fpl_square_file(square) + 1;
    int rank = fpl_square_rank(square);
    if (file < variant->files) return fpl_square_at(file, rank);
    return rank + 1 < variant->ranks ? fpl_square_at(0, rank + 1) : FPL_NO_SQUARE;
}

/* The squares that hold this piece. */
size_t fpli_setup_find(const fpl_setup *setup, fpl_piece piece, fpl_square *out, size_t capacity);

#endif
