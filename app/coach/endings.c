/* Mates, other wins, and draws. */
#include "coach/finding.h"

#include <stdlib.h>

/* How many squares next to the king, on its own rank or off it, do not hold its own pieces. */
static int count_openings(const fpl_position *position, fpl_square king, bool on_its_rank) {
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

static pattern kind_of_mate(story *tale) {
    fpl_square home = fpl_position_king(story_at(tale, 0), fpl_opponent(tale->hero));
    const fpl_position *position = story_at(tale, tale->given);
    fpl_colour loser = fpl_position_turn(position);
    fpl_square king = fpl_position_king(position, loser);
    fpl_square checker = FPL_NO_SQUARE;
    if (fpl_position_checkers(position, &checker, 1) != 1 || count_openings(position, king, false) > 0)
        return PATTERN_MATE;
    if (fpl_piece_type_of(fpl_position_piece_at(position, checker)) == FPL_KNIGHT)
        return count_openings(position, king, true) == 0 ? PATTERN_SMOTHERED_MATE : PATTERN_MATE;
    int back_rank = loser == FPL_WHITE ? 0 : 7;
    bool is_along_it = fpl_square_rank(king) == back_rank && fpl_square_rank(checker) == back_rank;
    bool was_chased = fpl_square_rank(home) != back_rank;
    return is_along_it && !was_chased ? PATTERN_BACK_RANK_MATE : PATTERN_MATE;
}

static finding find_win(story *tale, int32_t moves) {
    fpl_outcome outcome = fpl_position_outcome(story_at(tale, tale->given));
    finding found = {.end = tale->given};
    if (outcome.winner != tale->hero) return found;
    if (tale->given == 0)
        found.kind = PATTERN_LOST_AT_ONCE;
    else if (labs((long)tale->given - 2 * (long)moves) > 1)
        found.kind = PATTERN_NONE;
    else if (outcome.termination != FPL_CHECKMATE || tale->given % 2 == 0)
        found.kind = PATTERN_VARIANT_WIN;
    else
        found.kind = tale->is_orthodox ? kind_of_mate(tale) : PATTERN_MATE;
    return found;
}

static bool repeats_within_line(story *tale, size_t ply) {
    uint64_t hash = fpl_position_hash(story_at(tale, ply));
    for (size_t earlier = 0; earlier < ply; earlier++)
        if (fpl_position_hash(story_at(tale, earlier)) == hash) return true;
    return false;
}

static finding find_draw(story *tale) {
    enum { HORIZON = 12 };
    bool always_checks = true;
    for (size_t ply = 0; ply <= tale->given && ply <= HORIZON; ply++) {
        const fpl_position *position = story_at(tale, ply);
        fpl_outcome outcome = fpl_position_outcome(position);
        if (outcome.termination == FPL_STALEMATE && outcome.winner == FPL_NO_COLOUR)
            return (finding){.kind = ply == 0 ? PATTERN_STALEMATE_GIVEN : PATTERN_STALEMATE, .end = ply};
        if (ply <= 1 && fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION))
            return (finding){.kind = PATTERN_REPETITION, .end = ply};
        if (tale->is_orthodox && always_checks && repeats_within_line(tale, ply))
            return (finding){.kind = PATTERN_PERPETUAL_CHECK, .end = ply};
        if (ply % 2 == 0 && ply < tale->given) always_checks = always_checks && tale->steps[ply].gives_check;
    }
    return nothing;
}

finding find_ending(story *tale, const fpl_search_line *line) {
    enum { DRAWN_CENTIPAWNS = 5 };
    if (line->mate > 0) return find_win(tale, line->mate);
    bool is_level = line->mate == 0 && labs(line->centipawns) <= DRAWN_CENTIPAWNS;
    return is_level ? find_draw(tale) : nothing;
}
