/* Quiescence search: captures are played out, so that only quiet positions are evaluated. */
#include "search/step.h"

/* Where captures abound, there are too many orders to play them in. So one quiescence search that has used this many
 * nodes goes on with recaptures alone, and at the second limit evaluates whatever it reaches. */
enum { RECAPTURES_ONLY_NODES = 1000, MOST_NODES = 2 * RECAPTURES_ONLY_NODES };

static int quiescence(worker *self, stack_entry *at, int alpha, int beta, bool tries_checks);

static bool has_used(const worker *self, uint64_t nodes) {
    return self->nodes - self->quiescence_start >= nodes;
}

static bool is_worth_trying(const worker *self, const stack_entry *at, const candidate *move, int alpha, int tried) {
    bool is_recapture = move->gain && fpl_move_to(move->move) == fpl_move_to(at[-1].played.move);
    if (UNLIKELY(has_used(self, RECAPTURES_ONLY_NODES))) return is_recapture && tried == 0;
    if (at->in_check) return move->gain && static_exchange_at_least(self, at, move, 0);
    /* Forced captures can go on until the board is empty, so from three plies past the nominal depth only one is tried.
     */
    if (at->evaluation == NO_SCORE) return at->height < self->root_depth + 3;
    if (!move->gain) return static_exchange_at_least(self, at, move, 0);

    if (is_recapture || fpl_move_new_type(move->move) != FPL_NO_TYPE) return true;
    if (move->gives_check) return true;
    return tried < 3 && (at->evaluation + self->margins[DELTA_MARGIN] > alpha ||
                         static_exchange_at_least(self, at, move,
                                                  most(1, alpha - at->evaluation - 2 * self->margins[DELTA_MARGIN])));
}

/* `found->score` comes in as the stand-pat score. */
static void try_captures(worker *self, stack_entry *at, int alpha, int beta, bool tries_checks,
                         transposition_entry *found) {
    move_picker moves = {
        .tt_move = found->move, .skips_quiet = at->evaluation != NO_SCORE, .keeps_checks = tries_checks};
    found->move = FPL_NO_MOVE;
    int tried = 0;
    for (const candidate *move; (move = next_move(self, at, &moves));) {
        if (found->score > -SCORE_DECISIVE) {
            if (moves.stage == BAD_NOISY) break;
            moves.skips_quiet = true;
            if (!is_worth_trying(self, at, move, alpha, tried) || overlooks(self, at, move->move)) continue;
        }
        if (!make_move(self, at, move)) return;
        tried++;
        window child = child_window(at, alpha, beta);
        int score = child.sign * quiescence(self, at + 1, child.alpha, child.beta, false);
        unmake_move(self);
        if (self->is_stopped) return;
        found->score = most(found->score, score);
        if (score <= alpha) continue;
        alpha = score;
        found->move = move->move;
        update_pv(&at->line, move->move, &at[1].line);
        if (score >= beta) return;
    }
}

/* Within a turn, to stand pat is to forgo the rest of it, and the other side then gets its captures. NO_SCORE if that
 * decides the game, which the real moves need not. */
static int forgo_rest_of_turn(worker *self, stack_entry *at, int alpha, int beta) {
    if (!make_null_move(self, at)) return 0;
    int score = -quiescence(self, at + 1, -beta, -alpha, false);
    unmake_move(self);
    return is_decisive(score) ? NO_SCORE : score;
}

static int quiescence(worker *self, stack_entry *at, int alpha, int beta, bool tries_checks) {
    if (self->is_stopped) return 0;
    int final_score = score_of_ending(self, at);
    if (final_score != NO_SCORE) return final_score;
    if (at->height >= MAX_HEIGHT || has_used(self, MOST_NODES)) return raw_evaluation(self, at);
    self->selective_depth = most(self->selective_depth, at->height);

    const transposition_table *shared = &self->search->table;
    transposition_entry tt_entry = probe_table(self, at);
    if (beta - alpha == 1 &&
        (proves_at_least(&tt_entry, beta) || (proves_at_most(&tt_entry, alpha) && tt_entry.depth >= tries_checks)))
        return tt_entry.score;

    int evaluation = is_forced(self, at)               ? NO_SCORE
                     : tt_entry.evaluation != NO_SCORE ? tt_entry.evaluation
                                                       : raw_evaluation(self, at);
    transposition_entry found = {
        .move = tt_entry.move, .score = -SCORE_INFINITE, .evaluation = evaluation, .was_pv = tt_entry.was_pv};
    at->evaluation = NO_SCORE;
    if (evaluation != NO_SCORE)
        at->evaluation =
            is_mid_turn(self) ? forgo_rest_of_turn(self, at, alpha, beta) : corrected(self, at, evaluation);
    if (at->evaluation != NO_SCORE) {
        found.score = at->evaluation;
        if (!is_decisive(tt_entry.score) &&
            (proves_at_least(&tt_entry, found.score) || proves_at_most(&tt_entry, found.score)))
            found.score = tt_entry.score;
        if (found.score >= beta) {
            if (tt_entry.evaluation == NO_SCORE)
                fpli_tt_store(shared, key_now(self), at->turns, (transposition_entry){.evaluation = found.evaluation});
            return softened(found.score, beta, 1);
        }
    }
    fpli_list_moves(self, at);
    if (at->move_count == 0) return score_without_moves(self, at);
    try_captures(self, at, most(alpha, found.score), beta, tries_checks && !at->in_check, &found);
    if (self->is_stopped) return 0;
    found.score = softened(found.score, beta, 1);
    found.bound = found.score >= beta ? BOUND_LOWER : BOUND_UPPER;
    fpli_tt_store(shared, key_now(self), at->turns, found);
    return found.score;
}

int fpli_quiescence(worker *self, stack_entry *at, int alpha, int beta, bool tries_checks) {
    self->quiescence_start = self->nodes;
    return quiescence(self, at, alpha, beta, tries_checks);
}
