/* Chooses the simplest account of how a line wins material. */
#include "coach/board.h"
#include "coach/finding.h"

/* An engine's line is less sure the further it goes, and less use as a reason. */
enum { LAST_TACTIC_PLY = 4, LAST_PROMOTION_PLY = 10, LAST_PLY = 14 };

/* In pawns; 0 if it takes too long to show. */
static int material_won(const played_pv *pv, const finding *found) {
    if (found->kind == PATTERN_NONE || found->end > LAST_PLY) return 0;
    /* Only in chess is an exchange finished where the line breaks off. */
    return pv->is_orthodox || found->end < pv->given ? fpli_pv_worth(pv, found->end) : 0;
}

static bool takes_where_it_lands(const pv_step *move) {
    return move->victim != FPL_NO_PIECE && move->victim_square == move->to;
}

static finding first_capture(const played_pv *pv, pattern_kind kind) {
    const pv_step *move = &pv->steps[0];
    return (finding){.kind = kind, .end = fpli_pv_settled(pv, 1), .first = {move->victim, move->victim_square}};
}

/* The first move takes a piece that nothing guards, and that is most of what the line wins. */
static finding find_hanging(played_pv *pv) {
    const pv_step *move = &pv->steps[0];
    if (!takes_where_it_lands(move) || fpli_pv_gain(pv, 0, 1) < worth_of(pv, move->victim) ||
        colour_at(fpli_pv_at(pv, 1), move->to) != pv->us ||
        fpl_position_attackers(fpli_pv_at(pv, 1), move->to, fpl_opponent(pv->us), NULL, 0) > 0)
        return nothing;
    bool would_defence_help = worth_of(pv, move->piece) >= worth_of(pv, move->victim);
    pattern_kind kind = would_defence_help ? PATTERN_UNDEFENDED : PATTERN_HANGING;
    finding found = first_capture(pv, move->to == fpli_pv_last_square(pv) ? PATTERN_JUST_HUNG : kind);
    int later = fpli_pv_gain(pv, 1, found.end);
    int net = worth_of(pv, move->victim) + fpli_pv_worth(pv, 0);
    return later < net && 2 * later > -net ? found : nothing;
}

/* The new piece must survive the exchanges that follow. */
static finding find_promotion(played_pv *pv) {
    for (size_t ply = 0; ply < pv->given && ply <= LAST_PROMOTION_PLY; ply += 2) {
        const pv_step *move = &pv->steps[ply];
        if (fpl_move_kind_of(move->move) != FPL_MOVE_PROMOTION || fpl_move_new_type(move->move) >= FPL_UPGRADED)
            continue;
        size_t end = fpli_pv_settled(pv, ply + 1);
        if (fpli_pv_capture_of(pv, move->to, ply + 1) < end) continue;
        fpl_square origin = move->from;
        for (size_t earlier = ply; earlier >= 2; earlier -= 2)
            if (pv->steps[earlier - 2].to == origin) origin = pv->steps[earlier - 2].from;
        if (origin == FPL_NO_SQUARE) continue; /* it was dropped */
        return (finding){.kind = PATTERN_PROMOTION, .end = end, .first = {move->piece, origin}};
    }
    return nothing;
}

/* A capture says little about the first move if two quiet moves come before it, or if it takes a pawn that has only
 * just gone there. */
static finding find_material(played_pv *pv, int least) {
    size_t quiet_moves = 0;
    for (size_t ply = 0; ply < pv->given && quiet_moves < 2; ply += 2) {
        const pv_step *move = &pv->steps[ply];
        quiet_moves += !is_forcing(move);
        if (move->victim == FPL_NO_PIECE) continue;
        finding found = {.kind = PATTERN_MATERIAL, .end = fpli_pv_settled(pv, ply + 1)};
        int gain = material_won(pv, &found);
        bool is_prompt = ply == 0 || (ply == 2 && move[-1].to != move->to);
        if (gain >= least && (gain > 1 || is_prompt)) return found;
    }
    return nothing;
}

/* A later tactic counts if the moves before it are forcing, and have not already won most of the material. */
static finding find_first_tactic(played_pv *pv, int least) {
    for (size_t ply = 0; ply < pv->given && ply <= LAST_TACTIC_PLY; ply += 2) {
        finding found = fpli_coach_find_tactic(pv, ply);
        int gain = material_won(pv, &found);
        if (gain >= least && 2 * fpli_pv_gain(pv, ply, found.end) > gain) return found;
        if (!is_forcing(&pv->steps[ply])) break;
    }
    return nothing;
}

finding fpli_coach_find_gain(played_pv *pv, int least) {
    if (pv->given == 0 || !pv->values->are_known) return nothing;
    finding found = find_hanging(pv);
    if (material_won(pv, &found) >= least) return found;
    found = find_first_tactic(pv, least);
    if (found.kind != PATTERN_NONE) return found;
    found = find_promotion(pv);
    finding material = find_material(pv, least);
    bool comes_first = material.kind == PATTERN_NONE || material.end >= found.end || material_won(pv, &material) < 3;
    return material_won(pv, &found) >= least && comes_first ? found : material;
}

finding fpli_coach_find_slow_gain(played_pv *pv, size_t plies, int most) {
    finding best = nothing;
    for (size_t ply = 0; ply < pv->given && ply < plies; ply += 2) {
        finding found = {.kind = PATTERN_MATERIAL, .end = fpli_pv_settled(pv, ply + 1)};
        int gain = pv->steps[ply].victim == FPL_NO_PIECE ? 0 : material_won(pv, &found);
        if (gain > material_won(pv, &best) && gain <= most) best = found;
    }
    return best;
}
