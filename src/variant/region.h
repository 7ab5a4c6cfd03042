/* The sets that a variant file names: regions of the board, and sets of piece types. */
#ifndef FPLI_VARIANT_REGION_H
#define FPLI_VARIANT_REGION_H

#include <fairply/board.h>

/* A region does not depend on the board's size, which a child variant may change. */
typedef struct region {
    uint32_t ranks[FPL_MAX_RANKS]; /* a bit for each file */
} region;

enum { WHOLE_RANK = (1 << FPL_MAX_FILES) - 1 };

static inline bool region_has(const region *area, fpl_square square) {
    return area->ranks[fpl_square_rank(square)] >> fpl_square_file(square) & 1;
}

static inline void region_add(region *area, fpl_square square) {
    area->ranks[fpl_square_rank(square)] |= 1U << fpl_square_file(square);
}

static inline void region_remove(region *area, fpl_square square) {
    area->ranks[fpl_square_rank(square)] &= ~(1U << fpl_square_file(square));
}

static inline void region_include(region *area, const region *other) {
    for (int rank = 0; rank < FPL_MAX_RANKS; rank++) area->ranks[rank] |= other->ranks[rank];
}

static inline void region_exclude(region *area, const region *other) {
    for (int rank = 0; rank < FPL_MAX_RANKS; rank++) area->ranks[rank] &= ~other->ranks[rank];
}

static inline region region_outside(const region *area) {
    region rest;
    for (int rank = 0; rank < FPL_MAX_RANKS; rank++) rest.ranks[rank] = area->ranks[rank] ^ WHOLE_RANK;
    return rest;
}

/* A bit for each type of piece. Bit 0 is a file's `*`: all pieces, taken together. */
typedef uint64_t type_set;
enum { ALL_TOGETHER = 0 };

#define ONLY_TYPE(type) ((type_set)1 << (type))

static inline type_set only_type(unsigned type) {
    return ONLY_TYPE(type);
}

static inline bool set_has(type_set types, unsigned type) {
    return types >> type & 1;
}

/* Whether White's and Black's regions are the same, each counted from its own side of a board of that many ranks. */
static inline bool are_mirror_images(const region zones[2], int ranks) {
    for (int rank = 0; rank < ranks; rank++)
        if (zones[FPL_WHITE].ranks[rank] != zones[FPL_BLACK].ranks[ranks - 1 - rank]) return false;
    return true;
}

#endif
