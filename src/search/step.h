/* What every node does: going to and from it, seeing whether play has ended there, and evaluating it. */
#ifndef FPLI_SEARCH_STEP_H
#define FPLI_SEARCH_STEP_H

#include "search/picker.h"

#include <string.h>

enum { FIFTY_MOVES_IN_PLIES = 100 };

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
    at[1].plies_since_pass = is_pass && move->rank < 0 ? 0 : at->plies_since_pass + 1;
    at[1].in_check = now->ops->in_check(now, now->top->turn);
    at[1].line.length = 0;
    if (UNLIKELY(++self->nodes >= self->next_poll)) fpli_poll(self);
    return true;
}

static inline void step_back(worker *self) {
    board *now = &self->position->board;
    if (self->is_orthodox)
        now->top = ply_after(now, now->top, -1);
    else
        fpl_position_undo(self->position);
}

static inline void extend_line(variation *line, fpl_move move, const variation *rest) {
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof *rest->moves);
    line->length = rest->length + 1;
}

/* One repetition inside the search is as good as two: whoever wanted it can have it again. */
static inline bool is_repeated(const worker *self, const rung *at) {
    const board *now = &self->position->board;
    int reach = least((int)now->top->halfmove_clock, at->plies_since_pass);
    bool is_seen = false;
    for (int back = 4; back <= reach; back += 2) {
        if (ply_after(now, now->top, -back)->key != now->top->key) continue;
        if (back < at->height || is_seen) return true;
        is_seen = true;
    }
    return false;
}

static inline int score_without_moves(const worker *self, const rung *at) {
    int lost = at->height - SCORE_WIN;
    if (self->is_orthodox) return at->in_check ? lost : 0;
    fpl_colour winner = fpl_position_outcome(self->position).winner;
    return winner == FPL_NO_COLOUR ? 0 : winner == self->position->board.top->turn ? -lost : lost;
}

/* The score if play ends here, else NO_SCORE. Mate and stalemate in orthodox chess are left to the move loop. */
static inline int score_of_ending(worker *self, rung *at) {
    const board *now = &self->position->board;
    if (is_repeated(self, at)) return 0;
    if (now->top->halfmove_clock >= FIFTY_MOVES_IN_PLIES)
        return now->ops->count(now) ? 0 : score_without_moves(self, at);
    if (now->top->captured && !now->ops->has_mating_material(now, FPL_WHITE) &&
        !now->ops->has_mating_material(now, FPL_BLACK))
        return 0;
    return NO_SCORE;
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
    int idle_plies = least((int)self->position->board.top->halfmove_clock, FIFTY_MOVES_IN_PLIES);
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
