/* Standard chess and Chess960. */
#include "base/compiler.h"
#include "variant/variant.h"

enum { ANY = STEP_MOVES | STEP_CAPTURES, FAR = FPL_MAX_FILES };

/* clang-format off */
#define DIAGONALS(range) {1, 1, range, ANY}, {1, -1, range, ANY}, {-1, -1, range, ANY}, {-1, 1, range, ANY}
#define STRAIGHTS(range) {0, 1, range, ANY}, {1, 0, range, ANY}, {0, -1, range, ANY}, {-1, 0, range, ANY}
/* clang-format on */

static const step pawn[] = {
    {0, 1, 1, STEP_MOVES},
    {0, 1, 2, STEP_MOVES | STEP_INITIAL},
    {-1, 1, 1, STEP_CAPTURES | STEP_EN_PASSANT},
    {1, 1, 1, STEP_CAPTURES | STEP_EN_PASSANT},
};
static const step knight[] = {{1, 2, 1, ANY},   {2, 1, 1, ANY},   {2, -1, 1, ANY}, {1, -2, 1, ANY},
                              {-1, -2, 1, ANY}, {-2, -1, 1, ANY}, {-2, 1, 1, ANY}, {-1, 2, 1, ANY}};
static const step bishop[] = {DIAGONALS(FAR)};
static const step rook[] = {STRAIGHTS(FAR)};
static const step queen[] = {DIAGONALS(FAR), STRAIGHTS(FAR)};
static const step king[] = {DIAGONALS(1), STRAIGHTS(1)};

static const piece_rules pieces[FPL_TYPE_LIMIT] = {
    [FPL_PAWN] = {"pawn", pawn, COUNT_OF(pawn)},         [FPL_KNIGHT] = {"knight", knight, COUNT_OF(knight)},
    [FPL_BISHOP] = {"bishop", bishop, COUNT_OF(bishop)}, [FPL_ROOK] = {"rook", rook, COUNT_OF(rook)},
    [FPL_QUEEN] = {"queen", queen, COUNT_OF(queen)},     [FPL_KING] = {"king", king, COUNT_OF(king)},
};

static const fpl_piece_type promotions[] = {FPL_QUEEN, FPL_ROOK, FPL_BISHOP, FPL_KNIGHT, FPL_NO_TYPE};

#define ORTHODOX_RULES                                                                                                 \
    .start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", .files = 8, .ranks = 8, .pieces = pieces, \
    .promotions = promotions, .king_file = 4, .castled_king_files = {[FPL_KINGSIDE] = 6, [FPL_QUEENSIDE] = 2}

const fpl_variant *fpl_variant_standard(void) {
    static const fpl_variant standard = {.name = "standard", ORTHODOX_RULES};
    return &standard;
}

const fpl_variant *fpl_variant_chess960(void) {
    static const fpl_variant chess960 = {.name = "chess960", .is_chess960 = true, ORTHODOX_RULES};
    return &chess960;
}
