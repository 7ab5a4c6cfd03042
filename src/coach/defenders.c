/* Tactics against a defender, and the in-between move. The line must win material by each. */
#include "coach/board.h"
#include "coach/finding.h"

/* Whether our move two plies on takes something that the piece on `defender` guards before `ply`, and does not guard
 * then. It must have been safe while that lasted. */
static bool takes_what_it_guarded(played_pv *pv, size_t ply, fpl_square defender) {
    if (ply + 2 >= pv->given) return false;
    const pv_step *taking = &pv->steps[ply + 2];
    if (taking->victim_square != taking->to || taking->to == pv->steps[ply].to || taking[-1].to == taking->to)
        return false;
    fpl_position *before = fpli_pv_at(pv, ply);
    return colour_at(before, defender) == fpl_opponent(pv->us) && attacks(before, defender, taking->to) &&
           fpli_coach_static_exchange(before, taking->to, NULL) == 0 &&
           fpli_coach_static_exchange(fpli_pv_at(pv, ply + 2), taking->to, NULL) > 0;
}

static finding won_two_plies_on(played_pv *pv, pattern_kind kind, size_t ply, fpl_square defender) {
    const fpl_position *before = fpli_pv_at(pv, ply);
    return (finding){
        kind, ply, fpli_pv_settled(pv, ply + 3), placed_at(before, defender), placed_at(before, pv->steps[ply + 2].to),
        0};
}

/* It takes back on one square, and so leaves another. */
static finding find_overloaded(played_pv *pv, size_t ply) {
    const pv_step *move = &pv->steps[ply];
    if (move[1].victim_square != move->to || !takes_what_it_guarded(pv, ply, move[1].from) ||
        attacks(fpli_pv_at(pv, ply + 2), move[1].to, move[2].to) ||
        !attacks(fpli_pv_at(pv, ply), move[1].from, move->to))
        return nothing;
    return won_two_plies_on(pv, PATTERN_OVERLOADED_DEFENDER, ply, move[1].from);
}

/* It is taken, or attacked and driven away. */
static finding find_removed(played_pv *pv, size_t ply) {
    const pv_step *move = &pv->steps[ply];
    if (move->victim != FPL_NO_PIECE && takes_what_it_guarded(pv, ply, move->victim_square))
        return won_two_plies_on(pv, PATTERN_REMOVED_DEFENDER, ply, move->victim_square);
    if (move[1].victim != FPL_NO_PIECE || !threatens(fpli_pv_at(pv, ply + 1), move->to, move[1].from) ||
        !takes_what_it_guarded(pv, ply, move[1].from) || attacks(fpli_pv_at(pv, ply + 2), move[1].to, move[2].to))
        return nothing;
    return won_two_plies_on(pv, PATTERN_CHASED_DEFENDER, ply, move[1].from);
}

/* We could take back at once, but first play a check or another capture. */
static finding find_in_between(played_pv *pv, size_t ply) {
    const pv_step *move = &pv->steps[ply];
    fpl_position *before = fpli_pv_at(pv, ply);
    size_t plies = fpl_position_plies(before);
    if (plies == 0 || fpl_position_captured_at(before, plies - 1) == FPL_NO_PIECE || !is_forcing(move)) return nothing;
    fpl_square taker = fpl_move_to(fpl_position_move_at(before, plies - 1));
    if (move->to == taker || move[2].victim_square != taker || move[1].to == taker ||
        fpli_coach_static_exchange(before, taker, NULL) == 0)
        return nothing;
    return (finding){PATTERN_IN_BETWEEN, ply, fpli_pv_settled(pv, ply + 3), placed_at(before, taker), {0}, 0};
}

finding fpli_coach_find_against_defender(played_pv *pv, size_t ply) {
    if (ply + 2 >= pv->given) return nothing;
    finding found = find_in_between(pv, ply);
    if (found.kind == PATTERN_NONE) found = find_overloaded(pv, ply);
    return found.kind == PATTERN_NONE ? find_removed(pv, ply) : found;
}
