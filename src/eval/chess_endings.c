#include "eval/chess_endings.h"

#include "eval/weights.h"

#include <stdlib.h>

enum { KNOWN_WIN = 7 * LOGIT, PIECE_AND_PAWN = 2 * LOGIT, CANNOT_WIN_DIVISOR = 32, SMALL_LEAD_DIVISOR = 3 };

static unsigned king_of(const piece_sets *sets, fpl_colour colour) {
    return first_square(sets->sides[colour] & ~(sets->pawns | sets->knights | sets->diagonal | sets->straight));
}

static int distance(unsigned one, unsigned other) {
    return most(abs((int)(one % 8) - (int)(other % 8)), abs((int)(one / 8) - (int)(other / 8)));
}

/* In pawns: 3, 3, 5 and 8. */
static int non_pawn_material(const piece_sets *sets, fpl_colour colour) {
    return (int)(3 * count_bits(sets->sides[colour] & (sets->knights | sets->diagonal)) +
                 5 * count_bits(sets->sides[colour] & sets->straight));
}

/* Pawns on one edge file, with the other king in their corner and no piece that could drive it out. */
static bool is_held_in_corner(const piece_sets *sets, fpl_colour strong) {
    bitboard own = sets->sides[strong];
    bitboard file = own & sets->pawns & FILE_A ? FILE_A : FILE_H;
    bitboard corner = file & relative_rank(strong, 7);
    bitboard useful = sets->knights | sets->straight | (sets->pawns & ~file) |
                      (sets->diagonal & (corner & DARK_SQUARES ? DARK_SQUARES : ~DARK_SQUARES));
    return !(own & useful) && distance(king_of(sets, fpl_opponent(strong)), first_square(corner)) <= 1;
}

static bool cannot_win(const piece_sets *sets, fpl_colour strong) {
    bitboard own = sets->sides[strong];
    if (own & sets->pawns) return is_held_in_corner(sets, strong);
    bitboard bishops = own & sets->diagonal;
    if ((own & sets->straight) || ((bishops & DARK_SQUARES) && (bishops & ~DARK_SQUARES))) return false;
    return count_bits(own & sets->knights) < (bishops ? 1U : 3U);
}

/* Rewards driving a bare king to the edge, or to a corner of a lone bishop's colour, and bringing the other king up. */
static int mop_up(const piece_sets *sets, fpl_colour strong, int material) {
    unsigned king = king_of(sets, fpl_opponent(strong));
    int file = (int)(king % 8);
    int rank = (int)(king / 8);
    int score =
        KNOWN_WIN + 100 * (material + (int)count_bits(sets->pawns)) - 20 * distance(king, king_of(sets, strong));
    if (material == 6 && sets->knights && sets->diagonal)
        return score + 50 * abs(sets->diagonal & DARK_SQUARES ? file + rank - 7 : file - rank);
    return score + 30 * (6 - least(file, 7 - file) - least(rank, 7 - rank));
}

int fpli_correct_chess_ending(const piece_sets *sets, int evaluation) {
    fpl_colour strong = evaluation > 0 ? FPL_WHITE : FPL_BLACK;
    if (cannot_win(sets, strong)) return evaluation / CANNOT_WIN_DIVISOR;
    bitboard own = sets->sides[strong];
    bool is_bare = !without_first(sets->sides[fpl_opponent(strong)]);
    if ((own & sets->pawns) && !is_bare) return evaluation;
    int lead = non_pawn_material(sets, strong) - non_pawn_material(sets, fpl_opponent(strong));
    if (is_bare && lead >= 5) return mop_up(sets, strong, lead) * (strong == FPL_WHITE ? 1 : -1);
    if (is_bare && lead > 0) return evaluation + (strong == FPL_WHITE ? PIECE_AND_PAWN : -PIECE_AND_PAWN);
    bool is_queen_against_rook = (own & sets->diagonal & sets->straight) && lead == 3;
    return !(own & sets->pawns) && lead <= 3 && !is_queen_against_rook ? evaluation / SMALL_LEAD_DIVISOR : evaluation;
}
