/* Learning during the search: which moves tend to refute, and where the evaluation tends to err. */
#ifndef FPLI_SEARCH_HISTORY_H
#define FPLI_SEARCH_HISTORY_H

#include "base/keys.h"
#include "search/worker.h"

#include <stdlib.h>

enum { HISTORY_LIMIT = 8192, CORRECTION_GRAIN = 160 };

/* Moves the entry towards the limit on the side of `change`, the slower the nearer it is. */
static inline void nudge(int16_t *entry, int change) {
    *entry = (int16_t)(*entry + change - *entry * abs(change) / HISTORY_LIMIT);
}

static inline int reward_for(int depth) {
    return least(140 * depth - 70, 1300);
}

static inline int quiet_history(const worker *self, const rung *at, const candidate *move) {
    return self->history.routes[move->route] + at[-1].replies[move->arrival] + at[-2].replies[move->arrival] +
           at[-4].replies[move->arrival] / 2;
}

static inline int capture_history(const worker *self, const candidate *move) {
    return self->history.captures[move->arrival][move->victim];
}

static inline void learn_reply(rung *at, const candidate *move, int change) {
    if (at[-1].played.move != FPL_PASS) nudge(&at[-1].replies[move->arrival], change);
    if (at[-2].played.move != FPL_PASS) nudge(&at[-2].replies[move->arrival], change);
    if (at[-4].played.move != FPL_PASS) nudge(&at[-4].replies[move->arrival], change / 2);
}

static inline void learn_move(worker *self, rung *at, const candidate *move, int change) {
    if (move->gain) {
        nudge(&self->history.captures[move->arrival][move->victim], change);
    } else {
        nudge(&self->history.routes[move->route], change);
        learn_reply(at, move, change);
    }
}

/* The errors seen with the same pawns, with the same pieces of each side, and after the same move. */
typedef struct corrections {
    int16_t *entries[CORRECTION_KEYS + 1];
} corrections;

static inline corrections corrections_of(worker *self, const rung *at) {
    const board *now = &self->position->board;
    const piece_sets *sets = now->ops->sets(now);
    const bitboard keys[CORRECTION_KEYS] = {sets->pawns + 2 * (sets->pawns & sets->sides[FPL_WHITE]),
                                            sets->sides[FPL_WHITE] & ~sets->pawns,
                                            sets->sides[FPL_BLACK] & ~sets->pawns};
    corrections found;
    for (int i = 0; i < CORRECTION_KEYS; i++)
        found.entries[i] = &self->history.corrections[i][scramble(keys[i]) % CORRECTION_ENTRIES][now->top->turn];
    found.entries[CORRECTION_KEYS] = &self->history.move_corrections[at[-1].played.arrival];
    return found;
}

static inline int correction(worker *self, const rung *at) {
    if (!self->is_orthodox) return 0;
    corrections found = corrections_of(self, at);
    return (*found.entries[0] * 3 / 2 + *found.entries[1] + *found.entries[2] + *found.entries[3]) / CORRECTION_GRAIN;
}

static inline void learn_error(worker *self, const rung *at, int error, int depth) {
    if (!self->is_orthodox) return;
    corrections found = corrections_of(self, at);
    int change = clamp(error * depth, -HISTORY_LIMIT / 5, HISTORY_LIMIT / 5);
    for (size_t i = 0; i < COUNT_OF(found.entries); i++) nudge(found.entries[i], change);
}

#endif
