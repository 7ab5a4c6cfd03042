/* What every node does: going to and from it, seeing whether play has ended there, and evaluating it. */
#ifndef FPLI_SEARCH_STEP_H
#define FPLI_SEARCH_STEP_H

#include "search/picker.h"

#include <string.h>

enum { MOST_FADING = 100, VARIANT_REPETITION_REACH = 48, LOOMING_LOSS = 2000 };

static inline uint64_t key_now(const worker *self) {
    return self->position->board.top->key;
}

/* False, with the search stopped, for lack of memory. */
static inline bool step_into(worker *self, rung *at, const candidate *move) {
    board *now = &self->position->board;
    if (UNLIKELY(now->ops->play(now, move->move) != FPL_OK)) {
        self->search->lacks_memory = self->search->must_stop = self->is_stopped = true;
        return false;
    }
    table_prefetch(&self->search->table, now->top->key);
    bool is_pass = move->move == FPL_PASS;
    at->played = *move;
    at->replies = self->history.replies[is_pass ? ARRIVALS : move->arrival];
    at[1].plies_since_pass = is_pass ? 0 : at->plies_since_pass + 1;
    at[1].in_check = now->ops->in_check(now, now->top->turn);
    at[1].has_list = false;
    at[1].line.length = 0;
    if (UNLIKELY(++self->nodes >= self->next_poll)) fpli_poll(self);
    return true;
}

static inline void step_back(worker *self) {
    board *now = &self->position->board;
    now->top = ply_after(now, now->top, -1);
}

static inline void extend_line(variation *line, fpl_move move, const variation *rest) {
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof *rest->moves);
    line->length = rest->length + 1;
}

/* One repetition inside the search is as good as two: whoever wanted it can have it again. */
static inline bool is_repeated(const worker *self, const rung *at) {
    const board *now = &self->position->board;
    int reach =
        least(self->is_orthodox ? (int)now->top->halfmove_clock : VARIANT_REPETITION_REACH, at->plies_since_pass);
    bool is_seen = false;
    for (int back = 4; back <= reach; back += 2) {
        if (ply_after(now, now->top, -back)->key != now->top->key) continue;
        if (back < at->height || is_seen) return true;
        is_seen = true;
    }
    return false;
}

static inline int for_winner(const worker *self, fpl_colour winner, int score) {
    return winner == FPL_NO_COLOUR ? 0 : winner == self->position->board.top->turn ? score : -score;
}

static inline int score_without_moves(const worker *self, const rung *at) {
    if (self->is_orthodox) return at->in_check ? at->height - SCORE_WIN : 0;
    return for_winner(self, fpl_position_outcome(self->position).winner, SCORE_WIN - at->height);
}

/* Where repeating loses, a first repetition is no loss yet, but leads nowhere else. */
static inline int score_of_repetition(const worker *self, const rung *at) {
    if (self->is_orthodox) return 0;
    const board *now = &self->position->board;
    const rule_set *rules = &now->variant->rules;
    int checks = (at->in_check && at[-2].in_check) - (at[-1].in_check && at[-3].in_check);
    if (rules->forbids_perpetual_check && checks != 0) return checks * LOOMING_LOSS;
    if (rules->repetition_limit < 2) return 0;
    fpl_colour repeater = rules->repetition_befalls_white ? (fpl_colour)FPL_WHITE : now->top->turn;
    return for_winner(self, winner_by(rules->repetition, repeater), LOOMING_LOSS);
}

/* The score if play ends here, else NO_SCORE. Orthodox chess finds its mates and stalemates later, as a node that is
 * cut off early needs no list of moves. */
static inline int score_of_ending(worker *self, rung *at) {
    const board *now = &self->position->board;
    bool is_too_idle = (int)now->top->halfmove_clock >= self->idle_limit;
    if (is_too_idle || !self->is_orthodox) {
        fpli_list_moves(self, at);
        if (at->move_count == 0) return score_without_moves(self, at);
    }
    if (is_repeated(self, at)) return score_of_repetition(self, at);
    bool is_bare = now->top->captured && !now->ops->has_mating_material(now, FPL_WHITE) &&
                   !now->ops->has_mating_material(now, FPL_BLACK);
    return is_too_idle || is_bare ? 0 : NO_SCORE;
}

/* A weaker level misjudges each position, but always in the same way. */
static inline int raw_evaluation(worker *self) {
    int value = self->judge.ops->evaluate(&self->judge, self->position);
    int spread = self->search->handicap.misjudging;
    if (LIKELY(spread == 0)) return value;
    uint64_t dice = scramble(key_now(self) ^ self->search->limits.seed);
    return value + ((int)(dice & 255) - (int)(dice >> 8 & 255)) * spread / 256;
}

/* An advantage fades as the move counter runs towards a draw. */
static inline int corrected(worker *self, const rung *at, int raw) {
    int idle_plies = least((int)self->position->board.top->halfmove_clock, MOST_FADING);
    return raw * (256 - idle_plies) / 256 + correction(self, at);
}

/* A weaker level fails to see some moves of the other side, and some of its own later ones. */
static inline bool overlooks(const worker *self, const rung *at, fpl_move move) {
    unsigned share = self->search->handicap.overlooking;
    if (LIKELY(share == 0) || at->in_check) return false;
    bool is_recapture = at[-1].played.gain && fpl_move_to(move) == fpl_move_to(at[-1].played.move);
    return !is_recapture && (scramble(self->search->limits.seed + self->search->root_key + move) & 255) < share;
}

/* Searches captures until the position is calm. Quiet checks can be tried too, for the first move. */
int fpli_quiesce(worker *self, rung *at, int alpha, int beta, bool tries_checks);

#endif
