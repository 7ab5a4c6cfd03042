#include "position/written.h"

#include "base/attacks.h"
#include "bitboard/x86/written.h"

static bitboard pawn_origins(fpl_colour colour, unsigned to) {
    fpl_colour other = fpl_opponent(colour);
    bitboard behind = forward(other, bit_of(to));
    if (bit_of(to) & (RANK_1 | RANK_8)) return 0;
    return pawn_attacks(other, to) | behind | (forward(other, behind) & relative_rank(colour, 1));
}

static bitboard piece_origins(unsigned code, unsigned to) {
    if (code == CODE_KING || code == CODE_KNIGHT) return code == CODE_KING ? king_attacks(to) : knight_attacks(to);
    return (code & CODE_BISHOP ? fpli_tables.reach[GAIT_DIAGONAL][to] : 0) |
           (code & CODE_ROOK ? fpli_tables.reach[GAIT_STRAIGHT][to] : 0);
}

void fpli_find_origins(written_move *move) {
    move_pattern pattern = move->pattern;
    bitboard allowed = pattern.promotion == FPL_NO_TYPE ? ~(bitboard)0 : 0;
    if (pattern.from_file != ANY_LINE) allowed &= FILE_A << pattern.from_file;
    if (pattern.from_rank != ANY_LINE) allowed &= RANK_1 << 8 * pattern.from_rank;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        move->origins[colour] =
            allowed & (pattern.type == FPL_PAWN ? pawn_origins(colour, pattern.to)
                                                : piece_origins(code_of_type(pattern.type), pattern.to));
}

static bool play_one(board *self, move_pattern pattern) {
    fpl_move move = FPL_NO_MOVE;
    if (pattern.type == FPL_NO_TYPE)
        move = self->ops->castling_move(self, (fpl_wing)pattern.to);
    else if (self->ops->match(self, pattern, &move, 1) != 1)
        return false;
    return move != FPL_NO_MOVE && self->ops->play(self, move) == FPL_OK;
}

size_t fpli_play_written(board *self, const written_move *moves, size_t count) {
    const written_move *next = moves;
    for (const written_move *end = moves + count;; next++) {
#ifdef FPLI_X86_BACKENDS
        if (self->ops->id == FPL_BACKEND_BMI2 || self->ops->id == FPL_BACKEND_AVX512)
            next = fpli_play_written_bmi2(self, next, end);
#endif
        if (next == end || !play_one(self, next->pattern)) return (size_t)(next - moves);
    }
}
