/* What the pieces and squares of a variant are worth, worked out from its rules alone. */
#ifndef FPLI_SEARCH_APPRAISAL_H
#define FPLI_SEARCH_APPRAISAL_H

#include "search/judge.h"

typedef struct spot {
    int file, rank;
} spot;

typedef int16_t spot_values[FPL_MAX_RANKS][FPL_MAX_FILES];

struct appraisal {
    bool rewards_losing; /* the side that loses its pieces or its king wins */
    int16_t values[FPL_TYPE_LIMIT];
    uint8_t kinds[FPL_TYPE_LIMIT]; /* the orthodox piece that is nearest in worth */
    spot_values placement[2][FPL_TYPE_LIMIT], goal[2][FPL_TYPE_LIMIT];
};

void fpli_appraise(appraisal *out, const fpl_variant *variant);

typedef enum general_term {
    GENERAL_MATERIAL,
    GENERAL_PLACEMENT,
    GENERAL_MOBILITY,
    GENERAL_KING,
    GENERAL_GOAL,
    GENERAL_TERMS
} general_term;

/* For White. */
void fpli_general_terms(const appraisal *worth, const fpl_position *position, int terms[GENERAL_TERMS]);

static inline bool is_on_board(const fpl_variant *variant, spot at) {
    return at.file >= 0 && at.file < variant->files && at.rank >= 0 && at.rank < variant->ranks;
}

static inline spot shifted(spot from, fpl_colour colour, int files, int ranks) {
    return colour == FPL_WHITE ? (spot){from.file + files, from.rank + ranks}
                               : (spot){from.file - files, from.rank - ranks};
}

/* First moves are too rare to count. */
static inline bool step_counts(const fpl_variant *variant, const step *way, fpl_colour colour, spot from) {
    return !(way->flags & STEP_INITIAL) &&
           (!(way->flags & STEP_ADVANCED) || rank_for(variant, colour, from.rank) >= variant->rules.soldier_rank);
}

#endif
