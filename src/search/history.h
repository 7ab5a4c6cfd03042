/* Butterfly, continuation and capture history, which order moves; and correction history, which adjusts the evaluation.
 */
#ifndef FPLI_SEARCH_HISTORY_H
#define FPLI_SEARCH_HISTORY_H

#include "base/keys.h"
#include "search/worker.h"

#include <stdlib.h>

enum { HISTORY_LIMIT = 8192, CORRECTION_GRAIN = 160 };

/* History gravity: the nearer an entry is to the limit, the less a bonus moves it that way. */
static inline void apply_bonus(int16_t *entry, int change) {
    *entry = (int16_t)(*entry + change - *entry * abs(change) / HISTORY_LIMIT);
}

static inline int history_bonus(int depth) {
    return least(140 * depth - 70, 1300);
}

static inline int quiet_history(const worker *self, const stack_entry *at, const candidate *move) {
    return self->history->butterfly[move->butterfly_index] + at[-1].continuation[move->piece_to] +
           at[-2].continuation[move->piece_to] + at[-4].continuation[move->piece_to] / 2;
}

static inline int capture_history(const worker *self, const candidate *move) {
    return self->history->captures[move->piece_to][move->victim];
}

static inline void update_continuation_history(stack_entry *at, const candidate *move, int change) {
    if (at[-1].played.move != FPL_PASS) apply_bonus(&at[-1].continuation[move->piece_to], change);
    if (at[-2].played.move != FPL_PASS) apply_bonus(&at[-2].continuation[move->piece_to], change);
    if (at[-4].played.move != FPL_PASS) apply_bonus(&at[-4].continuation[move->piece_to], change / 2);
}

static inline void update_history(worker *self, stack_entry *at, const candidate *move, int change) {
    if (move->gain) {
        apply_bonus(&self->history->captures[move->piece_to][move->victim], change);
    } else {
        apply_bonus(&self->history->butterfly[move->butterfly_index], change);
        update_continuation_history(at, move, change);
    }
}

/* A quiet move that raised the evaluation is tried sooner from now on. `loss` is by how much it fell for the mover. */
static inline void update_history_by_evaluation(worker *self, const candidate *move, int loss) {
    if (!move->gain && move->move != FPL_PASS)
        apply_bonus(&self->history->butterfly[move->butterfly_index], clamp(5 * (40 - loss), -700, 700));
}

/* The entries for the same cheapest pieces, the same others of each side, and the same last move. */
static inline void find_corrections(worker *self, stack_entry *at) {
    const board *now = &self->position->board;
    const attack_map *map = attacks_at(self, at);
    uint64_t keys[CORRECTION_KEYS] = {0};
    for (size_t word = 0; word < self->facts.words; word++) {
        for (fpl_colour side = FPL_WHITE; side <= FPL_BLACK; side++) {
            uint64_t cheapest = set_in(&self->facts, map, map_of_role(side, 0, ROLE_PIECES))[word];
            keys[side] = 5 * keys[side] + (set_in(&self->facts, map, map_of_side(side, SIDE_PIECES))[word] ^ cheapest);
            keys[2] = 3 * keys[2] + cheapest;
        }
    }
    for (int i = 0; i < CORRECTION_KEYS; i++) {
        at->corrections[i] = &self->history->corrections[i][scramble(keys[i]) % CORRECTION_ENTRIES][now->top->turn];
        PREFETCH(at->corrections[i]);
    }
    at->corrections[CORRECTION_KEYS] = &self->history->move_corrections[at[-1].played.piece_to];
}

static inline int correction(const stack_entry *at) {
    int16_t *const *entries = at->corrections;
    return (*entries[0] + *entries[1] + *entries[2] * 3 / 2 + *entries[3]) / CORRECTION_GRAIN;
}

static inline void update_correction_history(stack_entry *at, int error, int depth) {
    int change = clamp(error * depth, -HISTORY_LIMIT / 5, HISTORY_LIMIT / 5);
    for (size_t i = 0; i < COUNT_OF(at->corrections); i++) apply_bonus(at->corrections[i], change);
}

#endif
