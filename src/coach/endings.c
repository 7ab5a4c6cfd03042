/* Mates, other wins, and draws. */
#include "coach/finding.h"

#include <stdlib.h>

/* How many squares next to the king, on its own rank or off it, do not hold its own pieces. */
static int count_unblocked(const fpl_position *position, fpl_square king, bool on_its_rank) {
    fpl_colour owner = fpl_position_turn(position);
    int count = 0;
    for (int up = -1; up <= 1; up++)
        for (int right = -1; right <= 1; right++) {
            fpl_square square = fpl_square_at(fpl_square_file(king) + right, fpl_square_rank(king) + up);
            count += (up == 0) == on_its_rank && fpl_variant_has_square(fpl_position_variant(position), square) &&
                     fpl_piece_colour(fpl_position_piece_at(position, square)) != owner;
        }
    return count;
}

static pattern_kind kind_of_mate(played_pv *pv) {
    fpl_square home = fpl_position_king(fpli_pv_at(pv, 0), fpl_opponent(pv->us));
    const fpl_position *position = fpli_pv_at(pv, pv->given);
    fpl_colour loser = fpl_position_turn(position);
    fpl_square king = fpl_position_king(position, loser);
    fpl_square checker = FPL_NO_SQUARE;
    if (fpl_position_checkers(position, &checker, 1) != 1 || count_unblocked(position, king, false) > 0)
        return PATTERN_MATE;
    if (fpl_piece_type_of(fpl_position_piece_at(position, checker)) == FPL_KNIGHT)
        return count_unblocked(position, king, true) == 0 ? PATTERN_SMOTHERED_MATE : PATTERN_MATE;
    int back_rank = loser == FPL_WHITE ? 0 : 7;
    bool is_along_it = fpl_square_rank(king) == back_rank && fpl_square_rank(checker) == back_rank;
    bool was_chased = fpl_square_rank(home) != back_rank;
    return is_along_it && !was_chased ? PATTERN_BACK_RANK_MATE : PATTERN_MATE;
}

static finding find_win(played_pv *pv, int32_t moves) {
    fpl_outcome outcome = fpl_position_outcome(fpli_pv_at(pv, pv->given));
    finding found = {.end = pv->given};
    size_t turns = fpli_pv_turns(pv, pv->given);
    if (outcome.winner != pv->us) return found;
    if (pv->given == 0)
        found.kind = PATTERN_LOST_AT_ONCE;
    else if (turns == 0 || moves > PV_PLIES || abs((int)turns - 2 * moves) > 1)
        found.kind = PATTERN_NONE;
    else if (outcome.termination != FPL_CHECKMATE || turns % 2 == 0)
        found.kind = PATTERN_VARIANT_WIN;
    else
        found.kind = pv->is_orthodox ? kind_of_mate(pv) : PATTERN_MATE;
    return found;
}

static bool repeats_within_line(played_pv *pv, size_t ply) {
    uint64_t hash = fpl_position_hash(fpli_pv_at(pv, ply));
    for (size_t earlier = 0; earlier < ply; earlier++)
        if (fpl_position_hash(fpli_pv_at(pv, earlier)) == hash) return true;
    return false;
}

static finding find_draw(played_pv *pv) {
    enum { HORIZON = 12 };
    bool always_checks = true;
    for (size_t ply = 0; ply <= pv->given && ply <= HORIZON; ply++) {
        const fpl_position *position = fpli_pv_at(pv, ply);
        fpl_outcome outcome = fpl_position_outcome(position);
        if (outcome.termination == FPL_STALEMATE && outcome.winner == FPL_NO_COLOUR)
            return (finding){.kind = ply == 0 ? PATTERN_STALEMATE_GIVEN : PATTERN_STALEMATE, .end = ply};
        if (fpli_pv_turns(pv, ply) <= 1 && fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION))
            return (finding){.kind = PATTERN_REPETITION, .end = ply};
        if (pv->is_orthodox && always_checks && repeats_within_line(pv, ply))
            return (finding){.kind = PATTERN_PERPETUAL_CHECK, .end = ply};
        if (ply % 2 == 0 && ply < pv->given) always_checks = always_checks && pv->steps[ply].gives_check;
    }
    return nothing;
}

finding fpli_coach_find_ending(played_pv *pv, const fpl_search_line *line) {
    enum { DRAWN_CENTIPAWNS = 5 };
    if (line->mate > 0) return find_win(pv, line->mate);
    bool is_level = line->mate == 0 && line->centipawns >= -DRAWN_CENTIPAWNS && line->centipawns <= DRAWN_CENTIPAWNS;
    return is_level ? find_draw(pv) : nothing;
}
