/* The features that follow from the pieces' places, found as changes since a view last saw the board. */
#ifndef FPLI_EVAL_FIND_PLACED_H
#define FPLI_EVAL_FIND_PLACED_H

#include "board/set.h"
#include "eval/evaluator.h"

#ifdef FPLI_USE_AVX2
#include <immintrin.h>
#endif

/* One side's sight of a position. */
typedef struct viewer {
    const evaluator *tools;
    const shape *inputs;
    const group_layout *groups;
    const attack_map *map;
    fpl_colour us, them;
    bool is_to_move, is_mirrored;
} viewer;

typedef struct changes {
    feature *added, *removed;
} changes;

/* A bit for each of 32 cells that differs. */
ALWAYS_INLINE uint64_t differing_cells(const fpl_piece *one, const fpl_piece *other) {
#ifdef FPLI_USE_AVX2
    __m256i same = _mm256_cmpeq_epi8(_mm256_loadu_si256((const __m256i *)(const void *)one),
                                     _mm256_loadu_si256((const __m256i *)(const void *)other));
    return ~(uint32_t)_mm256_movemask_epi8(same);
#else
    uint64_t found = 0;
    for (unsigned start = 0; start < 32; start += 8)
        if (memcmp(one + start, other + start, 8) != 0)
            for (unsigned i = start; i < start + 8; i++) found |= (uint64_t)(one[i] != other[i]) << i;
    return found;
#endif
}

/* It writes past the end of the list, to spare a branch. */
ALWAYS_INLINE feature *add_piece(const viewer *self, feature *out, fpl_piece piece, unsigned square) {
    *out = self->tools->placements[self->us][piece] + square;
    out += piece != FPL_NO_PIECE;
    if (UNLIKELY(piece & (FPL_UPGRADED | FPL_WAS_PAWN)) && (self->inputs->flags & SHAPE_PROMOTED))
        *out++ = self->tools->promotions[self->us][piece];
    return out;
}

ALWAYS_INLINE changes compare_cells(const viewer *self, side_view *view, changes out) {
    const uint16_t *squares = self->tools->squares[self->us][self->is_mirrored];
    const fpl_piece *cells = self->map->cells;
    size_t count = self->tools->cell_count;
    for (size_t start = 0; start < count; start += 64) {
        uint64_t differing = differing_cells(view->cells + start, cells + start);
        if (start + 32 < count) differing |= differing_cells(view->cells + start + 32, cells + start + 32) << 32;
        while (differing) {
            size_t index = start + take_first(&differing);
            out.removed = add_piece(self, out.removed, view->cells[index], squares[index]);
            out.added = add_piece(self, out.added, cells[index], squares[index]);
        }
    }
    for (size_t start = 0; start < count; start += 32) memcpy(view->cells + start, cells + start, 32);
    return out;
}

static inline changes compare_hand(const viewer *self, side_view *view, fpl_colour owner, changes out) {
    size_t roles = self->inputs->order.count;
    for (size_t role = 0; role < roles; role++) {
        int held = least(self->map->hands[owner][role], MOST_COUNTED_IN_HAND);
        int seen = view->hands[owner][role];
        if (seen == held) continue;
        feature first = feature_at(&self->groups[GROUP_HAND], 2 * role + (owner != self->us), 0, 0);
        for (; seen < held; seen++) *out.added++ = first + (feature)least(seen, MOST_HELD - 1);
        while (seen > held) *out.removed++ = first + (feature)least(--seen, MOST_HELD - 1);
        view->hands[owner][role] = (uint16_t)held;
    }
    return out;
}

static inline changes compare_walls(const viewer *self, side_view *view, changes out) {
    const uint16_t *squares = self->tools->squares[self->us][self->is_mirrored];
    feature first = self->groups[GROUP_WALL].first;
    set now = set_at(self->map->sets, MAP_OF_WALLS);
    set seen = set_at(view->walls, 0);
    for (set built = without(now, seen); any(built);) *out.added++ = first + squares[take(&built)];
    for (set gone = without(seen, now); any(gone);) *out.removed++ = first + squares[take(&gone)];
    store_set(view->walls, now);
    return out;
}

ALWAYS_INLINE changes find_placed(const viewer *self, side_view *view, changes out) {
    out = compare_cells(self, view, out);
    for (fpl_colour owner = FPL_WHITE; owner <= FPL_BLACK && (self->inputs->flags & SHAPE_HANDS); owner++)
        if (self->inputs->order.count > 16 || memcmp(view->hands[owner], self->map->hands[owner], 32) != 0)
            out = compare_hand(self, view, owner, out);
    return UNLIKELY(self->inputs->flags & SHAPE_WALLS) ? compare_walls(self, view, out) : out;
}

#endif
