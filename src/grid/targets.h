/* The cells that a piece's strides reach, whatever becomes of its king. */
#ifndef FPLI_GRID_TARGETS_H
#define FPLI_GRID_TARGETS_H

#include "grid/frame.h"

/* Strides that overlap name a cell more than once, and one more entry is written than is counted. */
enum { MOST_TARGETS = MOST_STEPS * ANY_RANGE + 1 };

typedef struct walk {
    const fpl_piece *cells;
    const uint8_t *access;
    uint16_t *out; /* NULL only to count, which is a constant wherever speed matters */
    size_t count;
} walk;

/* Without a branch: the cell is always written, and kept only if it is wanted. */
ALWAYS_INLINE void note_target(walk *self, int cell, unsigned is_wanted) {
    if (self->out) self->out[self->count] = (uint16_t)cell;
    self->count += is_wanted;
}

ALWAYS_INLINE unsigned admits(const walk *self, const stride *way, int cell) {
    return (self->access[self->cells[cell]] & way->flags) != 0;
}

ALWAYS_INLINE void walk_other(walk *self, const stride *way, int from) {
    int cell = from + way->lead;
    if (way->lead != 0 && self->cells[cell] != FPL_NO_PIECE) return;
    int left = way->range;
    if (way->flags & STEP_HOPS) {
        for (cell += way->delta, left--; self->cells[cell] == FPL_NO_PIECE; cell += way->delta) left--;
        if ((way->flags & STEP_STOPS_BEHIND) && left > 1) left = 1;
        if (self->cells[cell] == WALL) return;
    }
    for (; left > 0; left--) {
        for (int i = 0; i < way->gate_count; i++)
            if (self->cells[cell + way->gates[i]] != FPL_NO_PIECE) return;
        cell += way->delta;
        note_target(self, cell, admits(self, way, cell));
        if (self->cells[cell] != FPL_NO_PIECE) return;
    }
}

/* `zones` are those of `from`. */
ALWAYS_INLINE size_t find_targets(const side_tables *side, const fpl_piece *cells, const piece_gait *gait, int from,
                                  unsigned zones, uint16_t *out) {
    walk self = {cells, side->access, out, 0};
    unsigned denied = ~zones & (STEP_INITIAL | STEP_ADVANCED);
    const stride *way = gait->leaps;
    for (; way < gait->gated; way++) note_target(&self, from + way->delta, admits(&self, way, from + way->delta));
    for (; way < gait->rides; way++) {
        unsigned is_shut = (way->flags & denied) | (unsigned)(cells[from + way->gates[0]] * way->gate_count);
        note_target(&self, from + way->delta, admits(&self, way, from + way->delta) & (is_shut == 0));
    }
    for (; way < gait->others; way++) {
        int cell = from + way->delta;
        for (; cells[cell] == FPL_NO_PIECE; cell += way->delta) note_target(&self, cell, way->flags & STEP_MOVES);
        note_target(&self, cell, admits(&self, way, cell));
    }
    for (; way < gait->end; way++)
        if (!(way->flags & denied)) walk_other(&self, way, from);
    return self.count;
}

#endif
