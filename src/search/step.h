/* What every node does: make and unmake a move, test for the end of the game, and evaluate. */
#ifndef FPLI_SEARCH_STEP_H
#define FPLI_SEARCH_STEP_H

#include "search/move_picker.h"

#include <limits.h>
#include <string.h>

enum { MOST_SCALED_HALFMOVES = 100, VARIANT_REPETITION_REACH = 48 };

/* State that a repetition ignores, such as makruk's count, still changes the score. */
static inline uint64_t key_now(const worker *self) {
    const board *now = &self->position->board;
    uint64_t key = now->top->key;
    for (uint64_t words = self->unhashed_words; UNLIKELY(words);) {
        size_t word = take_first(&words);
        key ^= state_key(word, rule_state(now)[word]);
    }
    return key;
}

static inline bool is_mid_turn(const worker *self) {
    return UNLIKELY(self->has_long_turns) && parts_played(&self->position->board) > 0;
}

/* False, with the search stopped, for lack of memory. */
static inline bool make_move(worker *self, stack_entry *at, const candidate *move) {
    board *now = &self->position->board;
    fpl_colour mover = now->top->turn;
    if (UNLIKELY(now->ops->play(now, move->move) != FPL_OK)) {
        self->search->lacks_memory = self->search->must_stop = self->is_stopped = true;
        return false;
    }
    tt_prefetch(&self->search->table, now->top->key);
    at->played = *move;
    at->keeps_turn = now->top->turn == mover;
    at->continuation = continuation_after(self, move->piece_to);
    at[1].turns = at->turns + !at->keeps_turn;
    at[1].plies_since_null = at->plies_since_null + 1;
    at[1].in_check = now->ops->in_check(now, now->top->turn);
    at[1].has_list = at[1].has_map = false;
    at[1].line.length = 0;
    if (LIKELY(!self->is_stopped) && UNLIKELY(++self->nodes >= self->next_poll)) fpli_poll(self);
    return true;
}

/* Hands the turn over, whether or not the rules allow it. */
static inline bool make_null_move(worker *self, stack_entry *at) {
    if (!make_move(self, at, &(candidate){.move = FPL_PASS})) return false;
    at->continuation = continuation_after(self, self->facts.piece_to_count);
    at[1].plies_since_null = 0;
    return true;
}

static inline void unmake_move(worker *self) {
    board *now = &self->position->board;
    now->top = ply_after(now, now->top, -1);
}

/* A window as the side to move after `at`'s move sees it. `sign` turns that side's score into the mover's. */
typedef struct window {
    int alpha, beta, sign;
} window;

static inline window child_window(const stack_entry *at, int alpha, int beta) {
    return UNLIKELY(at->keeps_turn) ? (window){alpha, beta, 1} : (window){-beta, -alpha, -1};
}

static inline void update_pv(variation *line, fpl_move move, const variation *rest) {
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof *rest->moves);
    line->length = rest->length + 1;
}

/* The plies back to the occurrence that makes this position a repetition; else 0. One that recurs within the search
 * counts at once, since the same moves could repeat it again. */
static inline int repetition_distance(const worker *self, const stack_entry *at) {
    const board *now = &self->position->board;
    int reach =
        least(self->is_orthodox ? (int)now->top->halfmove_clock : VARIANT_REPETITION_REACH, at->plies_since_null);
    bool is_seen = false;
    for (int back = 4; back <= reach; back += self->is_orthodox ? 2 : 1) {
        if (ply_after(now, now->top, -back)->key != now->top->key) continue;
        if (back < at->height || is_seen) return back;
        is_seen = true;
    }
    return 0;
}

static inline bool is_insufficient_material(const board *now) {
    return now->top->captured && !now->ops->has_mating_material(now, FPL_WHITE) &&
           !now->ops->has_mating_material(now, FPL_BLACK);
}

static inline int score_without_moves(const worker *self, const stack_entry *at) {
    if (!self->is_orthodox) return fpli_score_without_variant_moves(self, at);
    return at->in_check ? at->turns - SCORE_WIN : 0;
}

/* The score if play ends here, else NO_SCORE. Mates and stalemates are found later, as a node that is cut off early
 * needs no list of moves. */
static inline int score_of_ending(worker *self, stack_entry *at) {
    const board *now = &self->position->board;
    if (!self->is_orthodox) return fpli_score_of_variant_ending(self, at);
    if ((int)now->top->halfmove_clock >= self->halfmove_limit) {
        fpli_list_moves(self, at);
        return at->move_count == 0 ? score_without_moves(self, at) : 0;
    }
    return repetition_distance(self, at) > 0 || is_insufficient_material(now) ? 0 : NO_SCORE;
}

/* In check or bound to capture, a side cannot stand pat, so the evaluation says nothing. Where captures are compulsory,
 * score_of_ending has listed the moves already. */
static inline bool is_forced(const worker *self, stack_entry *at) {
    return at->in_check || (UNLIKELY(self->position->board.variant->flags & RULES_COMPEL_CAPTURES) &&
                            describe(self, at, at->moves[0]).gain);
}

/* The table's bucket is still on its way from memory, so the work that nearly every node needs is done first. */
static inline transposition_entry probe_table(worker *self, stack_entry *at) {
    find_corrections(self, at);
    return tt_probe(&self->search->table, key_now(self), at->turns);
}

/* A weaker level misjudges each position, but always in the same way. */
static inline int raw_evaluation(worker *self, stack_entry *at) {
    int value = fpli_evaluate(self->evaluator, &self->position->board, attacks_at(self, at));
    int spread = self->search->handicap.misjudging;
    if (LIKELY(spread == 0)) return value;
    uint64_t dice = scramble(key_now(self) ^ self->search->limits.seed);
    return value + ((int)(dice & 255) - (int)(dice >> 8 & 255)) * spread / 256;
}

/* Scales the evaluation down as the halfmove clock runs towards a draw, and adds the correction history. */
static inline int corrected(const worker *self, const stack_entry *at, int raw) {
    int halfmoves = self->halfmove_limit < INT_MAX
                        ? least((int)self->position->board.top->halfmove_clock, MOST_SCALED_HALFMOVES)
                        : 0;
    return raw * (256 - halfmoves) / 256 + correction(at);
}

/* A shallow search overrates the move that ended it, so a score above beta is drawn towards beta. */
static inline int softened(int score, int beta, int depth) {
    return score <= beta || is_proved(score) || is_proved(beta) ? score : (score * depth + beta) / (depth + 1);
}

/* A weaker level fails to see some moves of the other side, and some of its own later ones. */
static inline bool overlooks(const worker *self, const stack_entry *at, fpl_move move) {
    unsigned share = self->search->handicap.overlooking;
    if (LIKELY(share == 0) || at->evaluation == NO_SCORE) return false;
    bool is_recapture = at[-1].played.gain && fpl_move_to(move) == fpl_move_to(at[-1].played.move);
    return !is_recapture && (scramble(self->search->limits.seed + self->search->root_key + move) & 255) < share;
}

/* Searches captures until the position is quiet. With `tries_checks`, the first move may also be a quiet check. */
int fpli_quiescence(worker *self, stack_entry *at, int alpha, int beta, bool tries_checks);

#endif
