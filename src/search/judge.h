/* All that the search knows of a game beyond its rules. Orthodox chess has a judge for each instruction set; every
 * other variant shares one. */
#ifndef FPLI_SEARCH_JUDGE_H
#define FPLI_SEARCH_JUDGE_H

#include "position/position.h"
#include "search/score.h"

/* Other variants fold their pieces and squares into these. */
typedef enum kind { PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, KINDS } kind;

enum { ARRIVALS = 2 * KINDS * 64, ROUTES = 2 * 64 * 64 * 4 };

typedef struct candidate {
    fpl_move move;
    int32_t rank;     /* the higher, the sooner it is tried */
    uint16_t arrival; /* the piece and its target */
    uint16_t route;   /* the side, both squares, and whether each is attacked */
    int16_t gain;     /* what it captures or promotes to is worth; 0 for a quiet move */
    uint8_t victim;   /* a kind */
    bool gives_check; /* may miss some */
} candidate;

static inline uint16_t arrival_of(fpl_colour colour, unsigned mover, unsigned to) {
    return (uint16_t)((colour * KINDS + mover) * 64 + to);
}

static inline uint16_t route_of(fpl_colour colour, unsigned from, unsigned to, unsigned dangers) {
    return (uint16_t)(((colour * 4U + dangers) * 64 + from) * 64 + to);
}

/* What the pawns and kings alone are worth. */
typedef struct pawn_entry {
    uint64_t key;
    int64_t score;
    bitboard passed;
} pawn_entry;

enum { PAWN_ENTRIES = 1 << 14 };

typedef struct judge judge;
typedef struct appraisal appraisal;

typedef struct judge_operations {
    int (*evaluate)(judge *self, const fpl_position *position);

    /* Each describes the moves of its sort among these, and returns how many there are. Noisy moves have a gain. */
    size_t (*noisy)(const judge *self, const board *at, const fpl_move *moves, size_t count, candidate *out);
    size_t (*quiet)(const judge *self, const board *at, const fpl_move *moves, size_t count, candidate *out);

    /* Whether the move, and the captures that follow on its square, win at least this much. */
    bool (*wins_at_least)(const judge *self, const board *at, const candidate *move, int threshold);

    /* Whether having the move is surely no burden, so that a pass gives a lower bound. */
    bool (*can_spare_move)(const judge *self, const board *at);
} judge_operations;

struct judge {
    const judge_operations *ops;
    const appraisal *appraisal; /* for the general judge */
    pawn_entry pawns[PAWN_ENTRIES];
};

extern HIDDEN const judge_operations fpli_judge_portable, fpli_judge_popcnt, fpli_judge_bmi2, fpli_judge_general;

#endif
