/* Standard chess and Chess960, as constants: what compiling the rules' defaults would give. */
#include "rules/promotion.h"

/* clang-format off */
#define RIDE(file, rank, range) {file, rank, range, STEP_MOVES | STEP_CAPTURES, 0, 0}
#define FOUR_WAYS(file, rank, range) \
    RIDE(file, rank, range), RIDE(rank, -(file), range), RIDE(-(file), -(rank), range), RIDE(-(rank), file, range)
#define PIECE(type, word, ways, text, of_kind) \
    [type] = {.name = (word), .steps = (ways), .step_count = COUNT_OF(ways), .betza = (text), .kind = (of_kind), .role = (type)}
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
    PIECE(FPL_PAWN, "pawn", pawn, "fmWfceFifmnD", KIND_PAWN), PIECE(FPL_KNIGHT, "knight", knight, "N", KIND_KNIGHT),
    PIECE(FPL_BISHOP, "bishop", bishop, "B", KIND_BISHOP),    PIECE(FPL_ROOK, "rook", rook, "R", KIND_ROOK),
    PIECE(FPL_QUEEN, "queen", queen, "Q", KIND_QUEEN),        PIECE(FPL_KING, "king", king, "K", KIND_KING),
};

static const rule *const all[] = {
    &fpli_rule_check,     &fpli_rule_promotion, &fpli_rule_double_step, &fpli_rule_en_passant, &fpli_rule_castling,
    &fpli_rule_checkmate, &fpli_rule_material,  &fpli_rule_move_limit,  &fpli_rule_repetition, NULL};
static const rule *const adding_moves[] = {&fpli_rule_en_passant, &fpli_rule_castling, NULL};
static const rule *const recording[] = {&fpli_rule_en_passant, &fpli_rule_move_limit, NULL};
static const rule *const testing[] = {&fpli_rule_check, NULL};
static const rule *const none[] = {NULL};

/* clang-format off */
#define ORTHODOX \
    .start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", \
    .files = 8, .ranks = 8, .stride = 8, .set_words = 1, .likeness = IS_CHESS, .pieces = pieces, .king = FPL_KING, \
    .start = {{.kings = 1, .castler = 4, .partners = {7, 0}}, {.kings = 1, .castler = 60, .partners = {63, 56}}}, \
    .rules = {.all = all, .add_moves = adding_moves, .restrict_moves = none, .restrict_drops = none, \
              .continues = none, .captured = none, .effect = none, \
              .update = none, .record = recording, .test = testing, .ending = none, .judge_material = none}, \
    .promotions = fpli_promotion_of_chess.order, .first_move_zone = {{{[1] = WHOLE_RANK}}, {{[6] = WHOLE_RANK}}}
/* clang-format on */

const fpl_variant *fpl_variant_standard(void) {
    static const fpl_variant standard = {
        .name = "standard", .description = "Chess by FIDE's Laws.", .fingerprint = 0xF33DABCAC0B6BFF1U, ORTHODOX};
    return &standard;
}

const fpl_variant *fpl_variant_chess960(void) {
    static const fpl_variant chess960 = {.name = "chess960",
                                         .description = "Chess from any of 960 shuffled back ranks.",
                                         .fingerprint = 0x74B3B0FB43154EADU,
                                         .is_chess960 = true,
                                         ORTHODOX};
    return &chess960;
}
