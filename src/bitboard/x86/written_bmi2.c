/* In a collection of games no CPU can predict which piece moves next, so nothing here branches on it: the type becomes
 * a set of masks. Nor does it use the PEXT tables, which would crowd the text out of the cache. */
#define FPLI_USE_PEXT
#include "bitboard/x86/written.h"

#include "bitboard/play.h"

#define ALL (~(bitboard)0)

/* Each mask is ALL or 0. The first four lie as the sets of types do. */
typedef struct type_masks {
    _Alignas(64) bitboard pawns;
    bitboard knights, diagonal, straight, king;
    size_t code;
} type_masks;

static const type_masks masks_of_type[FPL_ROOK + 1] = {
    [FPL_PAWN] = {ALL, 0, 0, 0, 0, CODE_PAWN},     [FPL_KNIGHT] = {0, ALL, 0, 0, 0, CODE_KNIGHT},
    [FPL_BISHOP] = {0, 0, ALL, 0, 0, CODE_BISHOP}, [FPL_ROOK] = {0, 0, 0, ALL, 0, CODE_ROOK},
    [FPL_QUEEN] = {0, 0, ALL, ALL, 0, CODE_QUEEN}, [FPL_KING] = {0, 0, 0, 0, ALL, CODE_KING},
};

#define RAISED(set, ranks) ((ranks) >= 0 ? (set) << (8 * (ranks)&63) : (set) >> (-8 * (ranks)&63))
#define LINES(file, rank)                                                                                              \
    {                                                                                                                  \
        RAISED(UINT64_C(0x8040201008040201), (rank) - (file)),                                                         \
            RAISED(UINT64_C(0x0102040810204080), (rank) + (file)-7), FILE_A << (file), RANK_1 << 8 * (rank)            \
    }
#define LINES_OF_RANK(r)                                                                                               \
    LINES(0, r), LINES(1, r), LINES(2, r), LINES(3, r), LINES(4, r), LINES(5, r), LINES(6, r), LINES(7, r)

/* The two diagonals, the file and the rank. */
static _Alignas(32) const bitboard lines_through[64][4] = {LINES_OF_RANK(0), LINES_OF_RANK(1), LINES_OF_RANK(2),
                                                           LINES_OF_RANK(3), LINES_OF_RANK(4), LINES_OF_RANK(5),
                                                           LINES_OF_RANK(6), LINES_OF_RANK(7)};

ALWAYS_INLINE __m256i spread(bitboard set) {
    return _mm256_set1_epi64x((int64_t)set);
}

/* Looks along all eight rays at once. Upwards the nearest piece is the lowest bit. Downwards it is the highest, which
 * is a slider exactly when the ray's sliders, as a number, exceed its other pieces. */
ALWAYS_INLINE bool slider_attacks(__m256i types, bitboard enemies, bitboard occupied, size_t king) {
    __m256i sliders = _mm256_and_si256(_mm256_permute4x64_epi64(types, _MM_SHUFFLE(3, 3, 2, 2)), spread(enemies));
    __m256i lines = _mm256_load_si256((const void *)lines_through[king]);
    __m256i above = _mm256_and_si256(lines, spread(occupied & ~(bitboard)1 << king));
    __m256i below = _mm256_and_si256(lines, spread(_bzhi_u64(occupied, (unsigned)king)));
    __m256i nearest_above = _mm256_and_si256(above, _mm256_sub_epi64(_mm256_setzero_si256(), above));
    __m256i from_below = _mm256_cmpgt_epi64(_mm256_and_si256(below, sliders), _mm256_andnot_si256(sliders, below));
    __m256i attacks = _mm256_or_si256(_mm256_and_si256(nearest_above, sliders), from_below);
    return !_mm256_testz_si256(attacks, attacks);
}

ALWAYS_INLINE bool is_king_attacked(const frame *at, __m256i types, fpl_colour us) {
    size_t king = at->kings[us];
    bitboard enemies = at->pieces.sides[fpl_opponent(us)];
    bitboard leapers = (fpli_tables.pawn_attacks[us][king] & at->pieces.pawns) |
                       (fpli_tables.reach[GAIT_KNIGHT][king] & at->pieces.knights);
    return (leapers & enemies) || (fpli_tables.reach[GAIT_KING][king] >> at->kings[fpl_opponent(us)] & 1) ||
           slider_attacks(types, enemies, occupancy(at), king);
}

ALWAYS_INLINE bitboard of_type(const piece_sets *pieces, const type_masks *type) {
    return ~((pieces->pawns ^ type->pawns) | (pieces->knights ^ type->knights) | (pieces->diagonal ^ type->diagonal) |
             (pieces->straight ^ type->straight));
}

/* The one piece that could go there if its king were safe, or none. */
ALWAYS_INLINE bitboard find_origin(const frame *now, bitboard candidates, size_t to) {
    bitboard occupied = occupancy(now);
    if (LIKELY(count_bits(candidates) == 1))
        return UNLIKELY(fpli_tables.between[to][first_square(candidates)] & occupied) ? 0 : candidates;
    for (bitboard rest = candidates; rest; rest = without_first(rest))
        candidates ^= rest & -rest & -(bitboard)((fpli_tables.between[to][first_square(rest)] & occupied) != 0);
    return count_bits(candidates) == 1 ? candidates : 0;
}

ALWAYS_INLINE void write_header(frame *now, fpl_colour us, const type_masks *type, size_t from, size_t to,
                                size_t victim) {
    fpl_colour them = fpl_opponent(us);
    const uint64_t *keys = fpli_tables.piece_keys[us][type->code];
    now[1].header = (ply){
        .key = now->header.key ^ black_to_move_key() ^ keys[from] ^ keys[to] ^ fpli_tables.piece_keys[them][victim][to],
        .move = (fpl_move)(from << 10 | to),
        .halfmove_clock = (now->header.halfmove_clock + 1) & -(uint32_t)((victim | type->pawns) == 0),
        .en_passant = FPL_NO_SQUARE,
        .captured = fpli_tables.pieces[them][victim],
        .turn = them,
    };
}

/* Fills in the next frame, as `carry_piece` would. */
ALWAYS_INLINE bool play_written(frame *now, const written_move *move, fpl_colour us) {
    fpl_colour them = fpl_opponent(us);
    const type_masks *type = &masks_of_type[move->pattern.type];
    size_t to = move->pattern.to;
    bitboard target = (bitboard)1 << to;
    bitboard origin = find_origin(now, move->origins[us] & now->pieces.sides[us] & of_type(&now->pieces, type), to);
    if (UNLIKELY(!origin || (now->pieces.sides[us] & target))) return false;
    size_t from = _tzcnt_u64(origin);
    /* A pawn captures exactly when it changes file. */
    if (UNLIKELY(type->pawns & ((((from ^ to) & 7) != 0) ^ (now->pieces.sides[them] >> to & 1)))) return false;

    frame *next = now + 1;
    __m256i types = _mm256_loadu_si256((const void *)&now->pieces);
    __m256i victims = _mm256_and_si256(types, spread(target));
    __m256i movers = _mm256_and_si256(_mm256_load_si256((const void *)type), spread(origin | target));
    size_t victim = (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(victims, spread(target))));
    types = _mm256_xor_si256(_mm256_xor_si256(types, victims), movers);
    _mm256_storeu_si256((void *)&next->pieces, types);
    write_header(now, us, type, from, to, victim);
    next->pieces.sides[us] = now->pieces.sides[us] ^ (origin | target);
    next->pieces.sides[them] = now->pieces.sides[them] & ~target;
    next->castling = now->castling;
    next->kings[us] = (uint8_t)(now->kings[us] ^ ((from ^ to) & type->king));
    next->kings[them] = now->kings[them];

    bitboard double_stepper = (us == FPL_WHITE ? origin << 16 : origin >> 16) & target & type->pawns;
    bitboard passed_by = (double_stepper << 1 | double_stepper >> 1) & next->pieces.pawns & next->pieces.sides[them];
    bitboard at_stake = now->castling & (origin | target | (now->pieces.sides[us] & type->king));
    if (UNLIKELY(is_king_attacked(next, types, us))) return false;
    if (UNLIKELY((passed_by | at_stake) || now->header.en_passant != FPL_NO_SQUARE))
        settle_rights(next, now, next->header.move);
    return true;
}

const written_move *fpli_play_written_bmi2(board *self, const written_move *move, const written_move *end) {
    frame *now = (frame *)(void *)self->top;
    for (bool skips_white = now->header.turn == FPL_BLACK;; skips_white = false) {
        if (!skips_white) {
            if (move == end || !play_written(now, move, FPL_WHITE)) break;
            now++, move++;
        }
        if (move == end || !play_written(now, move, FPL_BLACK)) break;
        now++, move++;
    }
    self->top = &now->header;
    return move;
}
