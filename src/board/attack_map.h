/* What every piece attacks, as a board works it out for the evaluation and the order of moves. */
#ifndef FPLI_BOARD_ATTACK_MAP_H
#define FPLI_BOARD_ATTACK_MAP_H

#include "variant/geometry.h"

enum { MOST_ROLES = 52, NO_ROLE = 255, NO_KING = 0xFFFF, MOST_MOBILITY = 63 };

/* The roles of a variant, numbered from the cheapest. Each mask has a bit for each number. */
typedef struct role_order {
    size_t count;
    fpl_piece_type types[MOST_ROLES];
    uint64_t tier_starts; /* it is clearly worth more than the role before */
    uint64_t grouped;     /* its pieces are many and slow, so their mobility is counted together */
    uint64_t divergent;   /* it does not capture as it moves */
    uint8_t king;         /* the role whose loss ends the game, or NO_ROLE */
} role_order;

typedef enum side_map { SIDE_PIECES, SIDE_ATTACKS, SIDE_DOUBLE_ATTACKS, SIDE_MAPS } side_map;

typedef enum role_map {
    ROLE_PIECES,
    ROLE_ATTACKS,
    ROLE_DANGERS, /* what the enemy's pieces of a lower tier attack */
    ROLE_CHECKS,  /* from where it would attack the enemy's king. Empty if the side has none, on the board or in hand */
    ROLE_MAPS
} role_map;

enum { MAP_OF_VACANT, MAP_OF_WALLS, MAP_OF_SIDES, MAP_OF_ROLES = MAP_OF_SIDES + 2 * SIDE_MAPS };

static inline size_t map_of_side(fpl_colour colour, side_map which) {
    return MAP_OF_SIDES + (size_t)colour * SIDE_MAPS + which;
}

static inline size_t map_of_role(fpl_colour colour, size_t role, role_map which) {
    return MAP_OF_ROLES + (2 * role + colour) * ROLE_MAPS + which;
}

/* Squares are given by their index in a set. Pins, en passant and hooks are ignored. The arrays are the caller's. */
typedef struct attack_map {
    uint64_t *sets;   /* by the numbers above, each of the variant's `set_words` */
    fpl_piece *cells; /* by square */

    /* By colour, for each piece or group: 64 times its role, plus its moves that are clear of ROLE_DANGERS. */
    uint16_t *mobility[2];
    size_t mobility_count[2];

    uint16_t kings[2];             /* or NO_KING */
    uint8_t castling[2];           /* a bit for each wing */
    uint16_t hands[2][MOST_ROLES]; /* left as they are if the variant has none */
} attack_map;

static inline uint16_t mobility_entry(size_t role, size_t moves) {
    return (uint16_t)(role * (MOST_MOBILITY + 1) + (moves < MOST_MOBILITY ? moves : MOST_MOBILITY));
}

#endif
