/* Standard chess and Chess960. */
#include "base/compiler.h"
#include "variant/variant.h"

/* clang-format off */
#define RIDE(file, rank, range) {file, rank, range, STEP_MOVES | STEP_CAPTURES, 0, 0}
#define FOUR_WAYS(file, rank, range) \
    RIDE(file, rank, range), RIDE(rank, -(file), range), RIDE(-(file), -(rank), range), RIDE(-(rank), file, range)
#define PIECE(type, steps, betza, kind) [type] = {#steps, steps, COUNT_OF(steps), betza, kind, type, 0, NULL, NULL}
#define BOTH(value) {value, value}
#define ONLY(type) ((type_set)1 << (type))
/* clang-format on */

static const step pawn[] = {
    {0, 1, 1, STEP_MOVES, 0, 0},
    {0, 2, 1, STEP_MOVES | STEP_INITIAL | STEP_LAME, 0, 0},
    {-1, 1, 1, STEP_CAPTURES | STEP_EN_PASSANT, 0, 0},
    {1, 1, 1, STEP_CAPTURES | STEP_EN_PASSANT, 0, 0},
};
static const step knight[] = {FOUR_WAYS(1, 2, 1), FOUR_WAYS(2, 1, 1)};
static const step bishop[] = {FOUR_WAYS(1, 1, ANY_RANGE)};
static const step rook[] = {FOUR_WAYS(0, 1, ANY_RANGE)};
static const step queen[] = {FOUR_WAYS(1, 1, ANY_RANGE), FOUR_WAYS(0, 1, ANY_RANGE)};
static const step king[] = {FOUR_WAYS(1, 1, 1), FOUR_WAYS(0, 1, 1)};

static const piece_rules pieces[FPL_TYPE_LIMIT] = {
    PIECE(FPL_PAWN, pawn, "fmWfceFifmnD", KIND_PAWN), PIECE(FPL_KNIGHT, knight, "N", KIND_KNIGHT),
    PIECE(FPL_BISHOP, bishop, "B", KIND_BISHOP),      PIECE(FPL_ROOK, rook, "R", KIND_ROOK),
    PIECE(FPL_QUEEN, queen, "Q", KIND_QUEEN),         PIECE(FPL_KING, king, "K", KIND_KING),
};

static const fpl_piece_type promotions[] = {FPL_QUEEN, FPL_ROOK, FPL_BISHOP, FPL_KNIGHT, FPL_NO_TYPE};

/* clang-format off */
#define ORTHODOX \
    .start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", .files = 8, .ranks = 8, \
    .is_orthodox = true, .pieces = pieces, .promotions = promotions, .king = FPL_KING, \
    .start = {{.kings = 1, .castler = 4, .partners = {7, 0}}, {.kings = 1, .castler = 60, .partners = {63, 56}}}, \
    .rules = { \
        .promoting = BOTH(ONLY(FPL_PAWN)), .must_promote = true, .promotion_zone = {{{[7] = WHOLE_RANK}}, {{WHOLE_RANK}}}, \
        .promotion_choices = BOTH(ONLY(FPL_QUEEN) | ONLY(FPL_ROOK) | ONLY(FPL_BISHOP) | ONLY(FPL_KNIGHT)), \
        .has_double_step = true, .double_step_zone = {{{[1] = WHOLE_RANK}}, {{[6] = WHOLE_RANK}}}, \
        .en_passant_takers = BOTH(ONLY(FPL_PAWN)), .clock_resetters = BOTH(ONLY(FPL_PAWN)), \
        .has_castling = true, .castled_king_files = {[FPL_KINGSIDE] = 6, [FPL_QUEENSIDE] = 2}, \
        .castlers = BOTH(ONLY(FPL_KING)), .castling_partners = BOTH(ONLY(FPL_ROOK)), \
        .allows_checks = true, .allows_drop_checks = true, .checkmate = FATE_LOSS, .stalemate = FATE_DRAW, \
        .repetition = FATE_DRAW, .move_limit = 50, .repetition_limit = 3, \
        .flag_bearers = BOTH(ONLY(ALL_TOGETHER)), .flag_count = 1, \
    }
/* clang-format on */

const fpl_variant *fpl_variant_standard(void) {
    static const fpl_variant standard = {.name = "standard", .description = "Chess by FIDE's Laws.", ORTHODOX};
    return &standard;
}

const fpl_variant *fpl_variant_chess960(void) {
    static const fpl_variant chess960 = {
        .name = "chess960", .description = "Chess from any of 960 shuffled back ranks.", .is_chess960 = true, ORTHODOX};
    return &chess960;
}
