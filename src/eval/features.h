/* The inputs of the evaluation. Each side sees the position as a list of features, and each feature has a row of
 * weights. Files of weights rely on all that is numbered here, so a change needs a new version of their format. */
#ifndef FPLI_EVAL_FEATURES_H
#define FPLI_EVAL_FEATURES_H

#include "board/attack_map.h"

typedef uint32_t feature;

/* "We" are the side that sees. The comments give each group's three indices. */
typedef enum feature_group {
    /* These follow from the pieces' places alone, so their sum is updated as pieces move. */
    GROUP_PLACEMENT, /* role and owner; rank; file */
    GROUP_PROMOTED,  /* the role that it was, and owner */
    GROUP_HAND,      /* role and owner; -; one for each piece held */
    GROUP_WALL,      /* -; rank; file */

    /* These are found anew in each position. */
    GROUP_TURN,        /* whether we are to move; colour and mirroring; parts played */
    GROUP_CASTLING,    /* -; -; our wings */
    GROUP_CHECKS_LEFT, /* whose; -; how many */
    GROUP_MOBILITY,    /* our role; its moves, as a bucket in two halves */
    GROUP_THREAT,      /* our role; whether we are to move; how it is attacked and defended */
    GROUP_RING,        /* -; a square beside our king; what stands there, attacks it and defends it */
    GROUP_NEIGHBOUR,   /* role and owner of a piece within two steps of our king; rank; file */
    GROUP_ATTACKER,    /* their role; -; the squares by our king that it attacks */
    GROUP_PRESSURE,    /* -; all such attacks and their roles in hand, in two halves */
    GROUP_CHECK,       /* their role; whether we are to move; whether its check is safe, and whether it is a drop */
    GROUP_BARE_KING,   /* our king's steps from the edges, from their king or from their pieces; -; how many */
    GROUP_WEAK_PAWN,   /* -; whether its file is open; whether it is isolated, and whether it is doubled */
    GROUP_OUTPOST, /* our role; whose pawns are on its file; whether pawns could attack it, and whether one guards it */
    GROUP_PASSER,  /* -; rank; what hinders it */
    GROUP_PASSER_KING, /* whose king; the passed pawn's rank; the king's steps to the square before it */
    GROUP_STOCK,       /* our role that must not die out; -; how many are left */
    GROUP_ROW,         /* the pieces that a row of ours lacks; how many such rows, as a bucket in two halves */
    GROUP_COUNT
} feature_group;

enum { HALF = 4, BUCKETS = HALF * HALF };
enum { MOST_HELD = 6, MOST_PARTS = 4, MOST_CHECKS = 6, MOST_HITS = 3, MOST_STEPS_APART = 8, MOST_STOCK = 8 };
enum { MOST_LACKING = 4, NEIGHBOURHOOD = 5 };

enum { THREAT_HELD, THREAT_OUTNUMBERED, THREAT_HANGING, THREAT_BY_CHEAPER = 3, THREAT_STATES = 6 };
enum { RING_PER_ATTACK = 2, RING_HAS_OURS = 6, RING_HAS_THEIRS = 12, RING_STATES = 18 };
enum { CHECK_IS_SAFE = 1, CHECK_IS_DROP = 2 };
enum { BARE_FROM_EDGES, BARE_FROM_KING, BARE_FROM_PIECES, BARE_MEASURES };
enum { PAWN_IS_ISOLATED = 1, PAWN_IS_DOUBLED = 2 };
enum { OUTPOST_IS_GUARDED = 1, OUTPOST_IS_EXPOSED = 2, FILE_HAS_THEIRS = 4, FILE_HAS_OURS = 8, OUTPOST_STATES = 16 };
enum { PASSER_IS_BLOCKED, PASSER_IS_STOPPED, PASSER_CAN_STEP, PASSER_CAN_RUN, PASSER_STATES };

/* How Black's view of the board is made to match White's, and which groups a variant has. */
enum {
    SHAPE_FLIPS_RANKS = 1,
    SHAPE_FLIPS_FILES = 2,
    SHAPE_SEPARATES_COLOURS = 4, /* no view matches, so each colour has placements of its own */
    SHAPE_MIRRORS = 8,           /* a side whose king is on the right sees the board's mirror image */
    SHAPE_HANDS = 16,
    SHAPE_PROMOTED = 32,
    SHAPE_WALLS = 64,
    SHAPE_PARTS = 128,
    SHAPE_CHECKS_LEFT = 256,
    SHAPE_STOCK = 512,
    SHAPE_ROWS = 1024,
    SHAPE_NEIGHBOURS = 2048,
    SHAPE_HIDES_COLOUR = 4096, /* the rules treat both sides alike */
    SHAPE_FLAGS = 8191,
    SHAPE_VIEW = SHAPE_FLIPS_RANKS | SHAPE_FLIPS_FILES | SHAPE_SEPARATES_COLOURS | SHAPE_MIRRORS
};

/* All that the features depend on. */
typedef struct shape {
    int files, ranks;
    unsigned flags;
    role_order order;
    uint8_t pawn;               /* the role that can be a passed pawn, or NO_ROLE */
    uint8_t phases[MOST_ROLES]; /* what a piece on the board adds to the phase */
    int full_phase;             /* from which on it is the middlegame. 0 is the endgame */
} shape;

typedef struct group_layout {
    feature first;
    unsigned sizes[3]; /* the first is 0 if the variant has no such group */
    unsigned per_role; /* how many values of the first index each role has; 0 if that is not about a role */
} group_layout;

typedef struct layout {
    group_layout groups[GROUP_COUNT];
    size_t count;
} layout;

layout fpli_layout_of(const shape *inputs);

static inline feature feature_at(const group_layout *group, size_t first, size_t second, size_t third) {
    return (feature)(group->first + (first * group->sizes[1] + second) * group->sizes[2] + third);
}

static inline size_t size_of_group(const group_layout *group) {
    return (size_t)group->sizes[0] * group->sizes[1] * group->sizes[2];
}

/* The least count in each bucket. */
static inline int bucket_start(size_t bucket) {
    static const uint8_t starts[BUCKETS] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 21, 27, 36};
    return starts[bucket];
}

static inline size_t bucket_for(int count) {
    size_t bucket = BUCKETS - 1;
    while (bucket_start(bucket) > count) bucket--;
    return bucket;
}

/* A place as that side sees it. The same call turns it back. */
static inline offset seen_by(const shape *inputs, fpl_colour viewer, bool is_mirrored, offset place) {
    bool is_black = viewer == FPL_BLACK;
    if (is_black && (inputs->flags & SHAPE_FLIPS_RANKS)) place.rank = inputs->ranks - 1 - place.rank;
    if ((is_black && (inputs->flags & SHAPE_FLIPS_FILES)) != is_mirrored) place.file = inputs->files - 1 - place.file;
    return place;
}

/* The first index of a placement. */
static inline size_t placement_index(const shape *inputs, fpl_colour viewer, fpl_colour owner, size_t role) {
    return inputs->flags & SHAPE_SEPARATES_COLOURS ? 4 * role + 2 * (size_t)viewer + (owner != viewer)
                                                   : 2 * role + (owner != viewer);
}

#endif
