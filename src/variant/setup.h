/* The plain form of a position, which notation, validation and the back ends exchange. */
#ifndef FPLI_VARIANT_SETUP_H
#define FPLI_VARIANT_SETUP_H

#include "variant/variant.h"

#include <fairply/setup.h>

enum { LETTER_LIMIT = 27 };

struct fpl_setup {
    const fpl_variant *variant;
    fpl_allocator allocator; /* unused in a setup on the stack */
    fpl_colour turn;
    fpl_square castling[2][2];       /* the rook, by colour and wing */
    fpl_square en_passant;           /* the first square that the last move passed */
    fpl_square passer;               /* where that move ended; FPL_NO_SQUARE for a pawn's double step */
    uint16_t counters[2];            /* the checks that each side still needs, or a hook's count */
    uint16_t hands[2][LETTER_LIMIT]; /* by colour and type */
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

/* The colour's piece that castles, if it stands on the castling rank, and the partner furthest from it on one wing;
 * else FPL_NO_SQUARE. */
fpl_square fpli_back_rank_king(const fpl_setup *setup, fpl_colour colour);
fpl_square fpli_outermost_rook(const fpl_setup *setup, fpl_colour colour, fpl_wing wing);

/* The piece that a capture en passant would take. There must be an en passant square. */
fpl_square fpli_passer(const fpl_setup *setup);

/* The next square on the line between two different squares. */
static inline fpl_square square_towards(fpl_square from, fpl_square to) {
    int files = fpl_square_file(to) - fpl_square_file(from);
    int ranks = fpl_square_rank(to) - fpl_square_rank(from);
    return fpl_square_at(fpl_square_file(from) + (files > 0) - (files < 0),
                         fpl_square_rank(from) + (ranks > 0) - (ranks < 0));
}

#endif
