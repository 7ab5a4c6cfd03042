/* Chooses the plainest account of how a line wins material. */
#include "coach/board.h"
#include "coach/finding.h"

/* An engine's line is less sure the further it goes, and less use as a reason. */
enum { LAST_TACTIC_PLY = 4, LAST_PROMOTION_PLY = 10, LAST_PLY = 14 };

static int worth(const story *tale, const finding *found) {
    if (found->kind == PATTERN_NONE || found->end > LAST_PLY) return 0;
    spoils tally = story_spoils(tale, found->end);
    return spoils_value(&tally);
}

static bool takes_where_it_lands(const step *move) {
    return move->victim != FPL_NO_PIECE && move->victim_square == move->to;
}

static finding first_capture(const story *tale, pattern kind) {
    const step *move = &tale->steps[0];
    return (finding){.kind = kind, .end = story_settled(tale, 1), .first = {move->victim, move->victim_square}};
}

/* The first move takes a piece that nothing guards, and that is most of what the line wins. */
static finding find_hanging(story *tale) {
    const step *move = &tale->steps[0];
    if (!takes_where_it_lands(move) ||
        fpl_position_attackers(story_at(tale, 1), move->to, fpl_opponent(tale->hero), NULL, 0) > 0)
        return nothing;
    bool would_defence_help = value_of(move->piece) >= value_of(move->victim);
    pattern kind = would_defence_help ? PATTERN_UNDEFENDED : PATTERN_HANGING;
    finding found = first_capture(tale, move->to == story_last_square(tale) ? PATTERN_JUST_HUNG : kind);
    int later = story_gain(tale, 1, found.end);
    int net = value_of(move->victim) + spoils_value(&tale->debt);
    return later < net && 2 * later > -net ? found : nothing;
}

/* Without values for the pieces, only a capture that costs nothing at all is known to be a gain; and not even that
 * where captures can be forced on a player, or code makes the rules. */
static finding find_free_capture(story *tale) {
    enum { WATCHED_PLIES = 4 };
    const fpl_position *position = story_at(tale, 0);
    if (fpl_variant_traits_of(fpl_position_variant(position)) & (FPL_VARIANT_MUST_CAPTURE | FPL_VARIANT_HOOKS))
        return nothing;
    const step *move = &tale->steps[0];
    bool is_recapture = tale->start > 0 && fpl_position_captured_at(position, tale->start - 1) != FPL_NO_PIECE;
    if (tale->given < WATCHED_PLIES || !takes_where_it_lands(move) || is_recapture) return nothing;
    for (size_t ply = 0; ply < WATCHED_PLIES; ply++) {
        size_t pieces = fpl_position_occupied(story_at(tale, ply), tale->hero, NULL, 0);
        if (fpl_position_occupied(story_at(tale, ply + 1), tale->hero, NULL, 0) < pieces) return nothing;
    }
    if (fpl_position_attackers(story_at(tale, 1), move->to, fpl_opponent(tale->hero), NULL, 0) > 0) return nothing;
    pattern kind = move->to == story_last_square(tale) ? PATTERN_JUST_HUNG : PATTERN_UNDEFENDED;
    return (finding){.kind = kind, .end = 1, .first = {move->victim, move->to}};
}

/* The new piece must outlive the line's exchanges. */
static finding find_promotion(story *tale) {
    for (size_t ply = 0; ply < tale->given && ply <= LAST_PROMOTION_PLY; ply += 2) {
        const step *move = &tale->steps[ply];
        if (fpl_move_kind_of(move->move) != FPL_MOVE_PROMOTION) continue;
        size_t end = story_settled(tale, ply + 1);
        if (story_capture_of(tale, move->to, ply + 1) < end) continue;
        fpl_square origin = move->from;
        for (size_t earlier = ply; earlier >= 2; earlier -= 2)
            if (tale->steps[earlier - 2].to == origin) origin = tale->steps[earlier - 2].from;
        return (finding){.kind = PATTERN_PROMOTION, .end = end, .first = {move->piece, origin}};
    }
    return nothing;
}

/* After a second quiet move, or of a pawn that walks into it, a capture is the line's whim rather than its point. */
static finding find_material(story *tale, int least) {
    size_t quiet_moves = 0;
    for (size_t ply = 0; ply < tale->given && quiet_moves < 2; ply += 2) {
        const step *move = &tale->steps[ply];
        quiet_moves += !is_forcing(move);
        if (move->victim == FPL_NO_PIECE) continue;
        finding found = {.kind = PATTERN_MATERIAL, .end = story_settled(tale, ply + 1)};
        int gain = worth(tale, &found);
        bool is_prompt = ply == 0 || (ply == 2 && move[-1].to != move->to);
        if (gain >= least && (gain > 1 || is_prompt)) return found;
    }
    return nothing;
}

/* A later tactic counts if the moves before it leave little choice, and have not already won most of the prize. */
static finding find_first_tactic(story *tale, int least) {
    for (size_t ply = 0; ply < tale->given && ply <= LAST_TACTIC_PLY; ply += 2) {
        finding found = find_tactic(tale, ply);
        int gain = worth(tale, &found);
        if (gain >= least && 2 * story_gain(tale, ply, found.end) > gain) return found;
        if (!is_forcing(&tale->steps[ply])) break;
    }
    return nothing;
}

finding find_gain(story *tale, int least) {
    if (tale->given == 0) return nothing;
    if (!tale->is_orthodox) return find_free_capture(tale);
    finding found = find_hanging(tale);
    if (worth(tale, &found) >= least) return found;
    found = find_first_tactic(tale, least);
    if (found.kind != PATTERN_NONE) return found;
    found = find_promotion(tale);
    finding material = find_material(tale, least);
    bool comes_first = material.kind == PATTERN_NONE || material.end >= found.end || worth(tale, &material) < 3;
    return worth(tale, &found) >= least && comes_first ? found : material;
}
