/* Single steps taken from a whole set of squares at once. */
#ifndef FPLI_WINNABLE_STEPS_H
#define FPLI_WINNABLE_STEPS_H

#include "base/bits.h"

#define BACK_RANKS (RANK_1 | RANK_8)

ALWAYS_INLINE bitboard pawn_strikes(fpl_colour colour, bitboard from) {
    return forward(colour, sideways(from));
}

/* The squares further up the same files. */
ALWAYS_INLINE bitboard ahead_of(fpl_colour colour, bitboard set) {
    set = forward(colour, set);
    for (unsigned shift = 8; shift < 64; shift *= 2) set |= colour == FPL_WHITE ? set << shift : set >> shift;
    return set;
}

/* For any piece but a pawn. A slider's move is a series of these. */
ALWAYS_INLINE bitboard steps_from(unsigned code, bitboard from) {
    bitboard beside = sideways(from);
    if (code == CODE_KNIGHT) {
        bitboard two_aside = (from & ~(FILE_A | FILE_A << 1)) >> 2 | (from & ~(FILE_H | FILE_H >> 1)) << 2;
        return beside << 16 | beside >> 16 | two_aside << 8 | two_aside >> 8;
    }
    bitboard diagonal = beside << 8 | beside >> 8;
    bitboard straight = beside | from << 8 | from >> 8;
    return code == CODE_BISHOP ? diagonal : code == CODE_ROOK ? straight : diagonal | straight;
}

/* `from`, and all that any number of steps over `open` squares reach. */
ALWAYS_INLINE bitboard flood(unsigned code, bitboard from, bitboard open) {
    for (bitboard fresh = from; fresh; from |= fresh) fresh = steps_from(code, fresh) & open & ~from;
    return from;
}

#endif
