/* Bounds on where each piece can ever stand, whatever is played. docs/winnable.md has the argument. */
#ifndef FPLI_WINNABLE_REACHABILITY_H
#define FPLI_WINNABLE_REACHABILITY_H

#include "winnable/state.h"

/* A piece other than a king, and its future. */
typedef struct unit {
    bitboard squares;             /* where it may stand as what it is now */
    bitboard as_queen, as_knight; /* where a pawn may stand once promoted; the first covers rook and bishop too */
    bitboard attacks;             /* from any of these */
    uint8_t code, origin;
} unit;

enum { MOST_UNITS = 62 };

typedef struct army {
    bitboard king;    /* where it may stand */
    bitboard guarded; /* attacked for good */
    size_t count;
    unit units[MOST_UNITS];
} army;

typedef struct reachability {
    bitboard fixed; /* pieces that never move and are never taken */
    army sides[2];
} reachability;

ALWAYS_INLINE bitboard range_of(const unit *piece) {
    return piece->squares | piece->as_queen | piece->as_knight;
}

/* Returns false, leaving the bounds unfinished, if the position is too open to prove anything against `winner`. */
bool fpli_find_reachability(reachability *out, const state *at, fpl_colour winner);

/* The rest add their work to `nodes`. */

/* Whether the bounds leave room for a mate by `winner`, and the squares of the mated king for which they do. */
bool fpli_admits_mate(const reachability *bounds, fpl_colour winner, uint64_t *nodes);
bitboard fpli_mating_squares(const reachability *bounds, fpl_colour winner, uint64_t *nodes);

/* True only if neither this position nor any after it is a mate by `winner`. */
bool fpli_is_out_of_reach(const state *at, fpl_colour winner, uint64_t *nodes);

#endif
