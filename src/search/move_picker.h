/* A staged move picker: it gives the most promising move first, and scores each class of moves only when it is reached.
 */
#ifndef FPLI_SEARCH_MOVE_PICKER_H
#define FPLI_SEARCH_MOVE_PICKER_H

#include "search/history.h"

typedef enum stage { TT_MOVE, RANK_NOISY, GOOD_NOISY, QUIET, BAD_NOISY } stage;

typedef struct move_picker {
    stage stage;
    fpl_move tt_move;
    bool skips_quiet, keeps_checks; /* quiet checks are given even while other quiet moves are skipped */
    size_t next, end;
    size_t bad_next, bad_end; /* captures that lose material are set aside at the front */
    candidate tt_candidate;
} move_picker;

enum { KILLER_BONUS = 12000 };

static inline bool is_listed(const stack_entry *at, fpl_move move) {
    for (size_t i = 0; i < at->move_count; i++)
        if (at->moves[i] == move) return true;
    return false;
}

static inline candidate describe(const worker *self, stack_entry *at, fpl_move move) {
    const board *now = &self->position->board;
    candidate described;
    if (!fpli_noisy_candidates(&self->facts, now, attacks_at(self, at), &move, 1, &described))
        fpli_quiet_candidates(&self->facts, now, at->map, &move, 1, &described);
    return described;
}

/* For a candidate of this stack entry. */
static inline bool static_exchange_at_least(const worker *self, const stack_entry *at, const candidate *move,
                                            int threshold) {
    return fpli_exchange_at_least(&self->facts, &self->position->board, at->map, move, threshold);
}

static inline const candidate *take_best(move_picker *from, candidate *list) {
    size_t best = from->next;
    int32_t best_rank = list[best].rank;
    for (size_t i = best + 1; i < from->end; i++) {
        bool is_better = list[i].rank > best_rank;
        best = is_better ? i : best;
        best_rank = is_better ? list[i].rank : best_rank;
    }
    candidate taken = list[best];
    list[best] = list[from->next];
    list[from->next] = taken;
    return &list[from->next++];
}

static inline void rank_noisy(const worker *self, stack_entry *at, move_picker *from) {
    from->end = fpli_noisy_candidates(&self->facts, &self->position->board, attacks_at(self, at), at->moves,
                                      at->move_count, at->candidates);
    for (candidate *move = at->candidates; move < at->candidates + from->end; move++)
        move->rank += 12 * move->gain + capture_history(self, move);
}

static inline void rank_quiet(const worker *self, stack_entry *at, move_picker *from) {
    candidate *first = at->candidates + from->end;
    from->end += fpli_quiet_candidates(&self->facts, &self->position->board, at->map, at->moves, at->move_count, first);
    for (candidate *move = first; move < at->candidates + from->end; move++)
        move->rank += quiet_history(self, at, move) + (move->move == at->killer) * KILLER_BONUS;
}

/* NULL after the last. The move is valid until the next call. */
static inline const candidate *next_move(const worker *self, stack_entry *at, move_picker *from) {
    if (from->stage == TT_MOVE) {
        from->stage = RANK_NOISY;
        if (from->tt_move != FPL_NO_MOVE && is_listed(at, from->tt_move)) {
            from->tt_candidate = describe(self, at, from->tt_move);
            if (from->tt_candidate.gain || !from->skips_quiet || (from->keeps_checks && from->tt_candidate.gives_check))
                return &from->tt_candidate;
        }
    }
    if (from->stage == RANK_NOISY) {
        rank_noisy(self, at, from);
        from->stage = GOOD_NOISY;
    }
    while (from->stage == GOOD_NOISY && from->next < from->end) {
        const candidate *move = take_best(from, at->candidates);
        if (move->move == from->tt_move) continue;
        if (static_exchange_at_least(self, at, move, -30 - capture_history(self, move) / 64)) return move;
        at->candidates[from->bad_end++] = *move;
    }
    if (from->stage == GOOD_NOISY) {
        if (!from->skips_quiet || from->keeps_checks) rank_quiet(self, at, from);
        from->stage = QUIET;
    }
    while (from->stage == QUIET && !from->skips_quiet && from->next < from->end) {
        const candidate *move = take_best(from, at->candidates);
        if (move->move != from->tt_move) return move;
    }
    while (from->stage == QUIET && from->keeps_checks && from->next < from->end) {
        const candidate *move = &at->candidates[from->next++];
        if (move->gives_check && move->move != from->tt_move) return move;
    }
    from->stage = BAD_NOISY;
    return from->bad_next < from->bad_end ? &at->candidates[from->bad_next++] : NULL;
}

#endif
