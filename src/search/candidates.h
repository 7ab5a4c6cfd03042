/* Moves as the search sees them: what they capture, whether they check, and where their histories are. */
#ifndef FPLI_SEARCH_CANDIDATES_H
#define FPLI_SEARCH_CANDIDATES_H

#include "eval/evaluator.h"

/* On a large board, squares share their histories. */
enum { MOST_PIECE_TO_INDICES = 2048, BUTTERFLY_SQUARES = 128, VICTIM_KINDS = 8 };
enum {
    BUTTERFLY_OF_DROPS = 2 * 4 * BUTTERFLY_SQUARES * BUTTERFLY_SQUARES,
    BUTTERFLY_INDICES = BUTTERFLY_OF_DROPS + 2 * MOST_PIECE_TO_INDICES
};

typedef struct candidate {
    fpl_move move;
    int32_t rank;             /* the higher, the sooner it is tried */
    uint32_t butterfly_index; /* the side, both squares, and whether each is attacked */
    uint16_t piece_to;        /* the piece and its target, which index continuation and capture history */
    int16_t gain;             /* what it captures or promotes to is worth; 0 for a quiet move */
    uint8_t victim;           /* below VICTIM_KINDS */
    uint8_t role;             /* of the piece that ends on the target; NO_ROLE if there is none */
    bool gives_check;         /* may miss some */
} candidate;

/* What a variant and its weights settle about moves. */
typedef struct move_facts {
    size_t words;
    const uint8_t *role_of;
    int values[MOST_ROLES];         /* positive */
    int exchanged[MOST_ROLES];      /* what capturing one swings */
    int promotions[FPL_TYPE_LIMIT]; /* the least gain at which a promotion to it is noisy */
    uint8_t victims[MOST_ROLES];
    uint8_t king; /* the role that is never captured, or NO_ROLE */
    bool has_noisy_captures;
    unsigned span, piece_to_count;        /* the targets that a piece's histories tell apart, and all such indices */
    uint16_t index_of[FPL_NO_SQUARE + 1]; /* a square's in a set; 0 for FPL_NO_SQUARE */
    uint16_t target_of[MOST_CELLS];       /* by index; below `span` */
} move_facts;

void fpli_find_move_facts(move_facts *out, const evaluator *tools, const fpl_variant *variant);

/* Each makes candidates of the noisy or the quiet ones among these moves, and returns how many. It may write one more.
 */
size_t fpli_noisy_candidates(const move_facts *facts, const board *at, const attack_map *map, const fpl_move *moves,
                             size_t count, candidate *out);
size_t fpli_quiet_candidates(const move_facts *facts, const board *at, const attack_map *map, const fpl_move *moves,
                             size_t count, candidate *out);

/* exchange.c */

/* Static exchange evaluation: whether the move, and the captures that follow on its square, win at least this much.
 * The board has room for one more ply. */
bool fpli_exchange_at_least(const move_facts *facts, const board *at, const attack_map *map, const candidate *move,
                            int threshold);

static inline const uint64_t *set_in(const move_facts *facts, const attack_map *map, size_t number) {
    return map->sets + number * facts->words;
}

static inline unsigned bit_in(const uint64_t *words, unsigned index) {
    return words[index / 64] >> index % 64 & 1;
}

#endif
