/* A variant's board and pieces in the form that the grid reads fastest.
 *
 * The squares are cells of one array, framed by walls as thick as the longest leap, so that a step is an addition and
 * needs no test for the edge. */
#ifndef FPLI_GRID_TABLES_H
#define FPLI_GRID_TABLES_H

#include "grid/grid.h"

enum {
    MOST_CELLS = (FPL_MAX_FILES + LONGEST_LEAP) * (FPL_MAX_RANKS + 2 * LONGEST_LEAP) + 2 * LONGEST_LEAP,
    MOST_WORDS = MOST_CELLS / 64 + 1, /* of a set of cells */
    NO_CELL = 0,                      /* always a wall */
    WALL = 63,                        /* a piece code that no variant has */
    PIECE_CODES = 128                 /* without FPL_WAS_PAWN */
};

/* The flying general's stare, which only a king fears. It takes the place of a flag that the grid has no use for. */
enum { STRIDE_GLARES = STEP_EN_PASSANT };

/* A step for one colour, in cells. */
typedef struct stride {
    int16_t delta, lead;
    uint8_t range, flags;
    uint8_t gate_count;
    int16_t gates[LONGEST_LEAP - 1]; /* from where a leap starts */
} stride;

enum {
    GAIT_PROMOTES = 1,
    GAIT_OVERLAPS = 2, /* two strides may reach one square */
    GAIT_PASSES = 4,   /* some first move can be answered en passant */
    GAIT_RESETS_CLOCK = 8
};

/* How one piece of one colour moves. Its strides are sorted so that each kind has a loop without branches: plain leaps,
 * leaps with one gate or a privilege, unlimited rides, and the rest. */
typedef struct piece_gait {
    const stride *leaps, *gated, *rides, *others, *end;
    uint32_t passing[9]; /* by direction, a bit for each length that only a first move has */
    fpl_piece_type role;
    uint8_t traits;
} piece_gait;

/* One way of capturing, shared by all pieces that have it, and followed backwards from the victim. */
typedef struct threat {
    stride way;                 /* with the longest range of any */
    uint8_t reach[PIECE_CODES]; /* each piece's own range; 0 if it does not capture so */
} threat;

/* Sorted into plain leaps, plain rides and the rest. */
typedef struct threat_list {
    const threat *leaps, *rides, *others, *end;
} threat_list;

/* STEP_INITIAL and STEP_ADVANCED are zones too. */
enum { ZONE_PROMOTION = 1, ZONE_FLAG = 2, ZONE_EN_PASSANT = 8, ZONE_CASTLING = 32 };

/* What holds on a cell for one colour. */
typedef struct cell_rules {
    type_set barred, stranded;
    type_set intricate; /* not every target from here is exactly one move */
    uint8_t zones;
} cell_rules;

typedef struct side_tables {
    uint8_t access[256]; /* by what a cell holds: STEP_MOVES if it is empty, STEP_CAPTURES if it is the enemy's */
    threat_list threats, en_passant_threats;
    const cell_rules *cells;
    const uint64_t *drop_cells; /* a set of cells for each type */
    uint64_t flag_cells[MOST_WORDS];
    fpl_piece_type promotions[LETTER_LIMIT]; /* ends with FPL_NO_TYPE */
    fpl_piece_type pawn;                     /* what a promoted piece is again in the hand */
} side_tables;

struct grid {
    const fpl_variant *variant;
    int width; /* from a cell to the one above */
    size_t cell_count, words, frame_size;
    bool can_end; /* by a rule of its own */
    bool has_flags, has_hooked_pieces, has_confined_pieces;
    bool tries_every_move;
    side_tables sides[2];
    piece_gait gaits[PIECE_CODES];
    uint16_t cell_of[FPL_NO_SQUARE + 1];
    fpl_square square_of[MOST_CELLS];
};

static inline const piece_gait *gait_of(const grid *tables, fpl_piece piece) {
    return &tables->gaits[piece % PIECE_CODES];
}

/* An index into `passing`. */
static inline int direction_of(int files, int ranks) {
    return 4 + (files > 0) - (files < 0) + 3 * ((ranks > 0) - (ranks < 0));
}

static inline void add_cell(uint64_t *set, int cell) {
    set[cell >> 6] |= (uint64_t)1 << (cell & 63);
}

static inline void remove_cell(uint64_t *set, int cell) {
    set[cell >> 6] &= ~((uint64_t)1 << (cell & 63));
}

static inline bool has_cell(const uint64_t *set, int cell) {
    return set[cell >> 6] >> (cell & 63) & 1;
}

/* Takes the lowest cell out of one word of a set. */
ALWAYS_INLINE int take_cell(uint64_t *bits, size_t word) {
    return (int)(word * 64 + take_first(bits));
}

#endif
