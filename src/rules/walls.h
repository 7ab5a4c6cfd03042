/* Walls: squares that nothing can enter or slide through. A player places one after each move, or instead of a move. */
#ifndef FPLI_RULES_WALLS_H
#define FPLI_RULES_WALLS_H

#include "rules/rule.h"

enum { WALLS_NONE, WALLS_ARROW, WALLS_DUCK, WALLS_EDGE, WALLS_PAST, WALLS_STATIC };

typedef struct walls_settings {
    int way;
    region closed[2];
    bool replaces_move;

    /* Worked out. */
    square_set open[2], edges;
    bool has_room_behind; /* the square that a piece has left will always do */
    bool needs_trial;     /* a wall could make a move illegal */
    size_t from, to,
        blasted; /* words of state, about the move before the wall; the last has a bit for each neighbour */
} walls_settings;

static inline bool places_walls(const fpl_variant *variant) {
    return SETTINGS(variant, walls)->way != WALLS_NONE;
}

static inline bool wall_replaces_move(const fpl_variant *variant) {
    return places_walls(variant) && SETTINGS(variant, walls)->replaces_move;
}

/* Whether the move places a wall in place of moving a piece. */
static inline bool is_lone_wall(fpl_move move) {
    return fpl_move_kind_of(move) == FPL_MOVE_WALL && fpl_move_from(move) == FPL_NO_SQUARE;
}

static inline bool is_wall_due(const board *at) {
    return places_walls(at->variant) && is_within_move(at);
}

/* The move, legal or not, that would now put a wall on that square. */
static inline fpl_move wall_move(const board *at, fpl_square square) {
    fpl_square from = is_wall_due(at) ? rule_state(at)[SETTINGS(at->variant, walls)->to] : (fpl_square)FPL_NO_SQUARE;
    return fpl_move_of(FPL_MOVE_WALL, from, square, FPL_NO_TYPE);
}

/* Why such a move is refused, in a game that is not over. */
fpl_status fpli_explain_wall(const board *at, fpl_move move, fpl_error *error);

#endif
