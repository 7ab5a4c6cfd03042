/* Endings in which the material says too much, or does not say how to make progress. */
#ifndef FPLI_SEARCH_EVALUATE_ENDINGS_H
#define FPLI_SEARCH_EVALUATE_ENDINGS_H

#include "search/survey.h"

/* In pawns, by the schoolbook. */
ALWAYS_INLINE int force_of(const survey *seen, fpl_colour colour) {
    return 3 * size_of(seen->sides[colour] & (seen->kinds[KNIGHT] | seen->kinds[BISHOP])) +
           5 * size_of(pieces_of(seen, colour, ROOK)) + 9 * size_of(pieces_of(seen, colour, QUEEN));
}

/* Pawns on one edge file, with the other king in their corner and no piece that could drive it out. */
static inline bool is_held_in_corner(const survey *seen, fpl_colour strong) {
    bitboard pawns = pieces_of(seen, strong, PAWN);
    if ((pawns & ~FILE_A) && (pawns & ~FILE_H)) return false;
    bitboard corner = ahead_of(strong, pawns) & relative_rank(strong, 7);
    bitboard harmless = seen->kinds[BISHOP] & (corner & DARK_SQUARES ? ~DARK_SQUARES : DARK_SQUARES);
    return !(seen->sides[strong] & ~(pawns | harmless | seen->kinds[KING])) &&
           distance(seen->kings[!strong], first_square(corner)) <= 1;
}

/* A weight, UNSCALED or CANNOT_WIN. */
static inline int scale_for(const survey *seen, fpl_colour strong) {
    int pawns = size_of(pieces_of(seen, strong, PAWN));
    int ours = force_of(seen, strong);
    int theirs = force_of(seen, fpl_opponent(strong));
    bitboard bishops = seen->kinds[BISHOP];
    bool has_only_knights = ours == 6 && !pieces_of(seen, strong, BISHOP);
    if (pawns == 0 ? ours <= 3 || has_only_knights : is_held_in_corner(seen, strong)) return CANNOT_WIN;

    ending which = seen->kinds[QUEEN] ? ENDING_QUEENS : ENDING_PIECES;
    if (size_of(bishops & DARK_SQUARES) == 1 && size_of(bishops) == 2 && size_of(bishops & seen->sides[strong]) == 1)
        which = ours + theirs == 6 ? ENDING_OPPOSITE_BISHOPS : ENDING_OPPOSITE_BISHOPS_AND_MORE;

    else if (ours + theirs == 0)
        which = ENDING_PAWNS;
    else if (ours == 5 && theirs == 5)
        which = ENDING_ROOKS;
    if ((pawns == 0 && ours - theirs > 3) || (pawns >= 5 && which == ENDING_QUEENS)) return UNSCALED;
    if (pawns == 0 || (pawns == 1 && theirs > 0 && ours > theirs && ours - theirs <= 3)) which = ENDING_SMALL_EDGE;
    return W_SCALE + (int)which * 7 + least(pawns, 6);
}

static inline pair apply_scale(pair score, int scale) {
    if (scale == UNSCALED) return score;
    if (scale == CANNOT_WIN) return PAIR(middle_of(score) / 32, end_of(score) / 32);
    return PAIR(middle_of(score), end_of(score) * middle_of(fpli_weights[scale]) / FULL_SCALE);
}

/* Drives a bare king to the edge, or to a corner that a lone bishop can reach, and brings the other king up. */
static inline int pursuit_by(const survey *seen, fpl_colour strong) {
    if (without_first(seen->sides[!strong]) || force_of(seen, strong) < 5) return 0;
    unsigned king = seen->kings[!strong];
    int file = (int)(king & 7);
    int rank = (int)(king >> 3);
    int score = 400 - 20 * distance(king, seen->kings[strong]);
    if (force_of(seen, strong) == 6 && size_of(seen->kinds[BISHOP]) == 1)
        return score + 50 * abs(seen->kinds[BISHOP] & DARK_SQUARES ? file + rank - 7 : file - rank);
    return score + 30 * (int)(6 - from_edge(king & 7) - from_edge(king >> 3));
}

#endif
