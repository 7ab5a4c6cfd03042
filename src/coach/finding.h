/* What was found in a line, before it is put into words. */
#ifndef FPLI_COACH_FINDING_H
#define FPLI_COACH_FINDING_H

#include "coach/pv.h"

#include <fairply/coach.h>

/* Each has its own phrases, and several may share a motif. The order counts: wins, then draws, then gains. */
typedef enum pattern_kind {
    PATTERN_NONE,
    PATTERN_MATE,
    PATTERN_BACK_RANK_MATE,
    PATTERN_SMOTHERED_MATE,
    PATTERN_VARIANT_WIN,
    PATTERN_LOST_AT_ONCE,
    PATTERN_STALEMATE,
    PATTERN_STALEMATE_GIVEN,
    PATTERN_PERPETUAL_CHECK,
    PATTERN_REPETITION,
    PATTERN_UNDEFENDED,
    PATTERN_HANGING,
    PATTERN_JUST_HUNG,
    PATTERN_FORK,
    PATTERN_PIN,
    PATTERN_PINNED_TARGET,
    PATTERN_PINNED_DEFENDER,
    PATTERN_SKEWER,
    PATTERN_DISCOVERED_ATTACK,
    PATTERN_DISCOVERED_CHECK,
    PATTERN_DOUBLE_CHECK,
    PATTERN_TRAP,
    PATTERN_MATE_THREAT,
    PATTERN_PROMOTION,
    PATTERN_RECAPTURE,
    PATTERN_MATERIAL,
    PATTERN_COUNT
} pattern_kind;

typedef struct placed {
    fpl_piece piece;
    fpl_square square;
} placed;

typedef struct finding {
    pattern_kind kind;
    size_t ply;           /* our move that does it */
    size_t end;           /* the plies that prove it */
    placed first, second; /* its targets */
} finding;

static const finding nothing = {.kind = PATTERN_NONE};

static inline placed placed_at(const fpl_position *position, fpl_square square) {
    return (placed){fpl_position_piece_at(position, square), square};
}

/* A win or a draw that the line plays out and its score confirms. */
finding fpli_coach_find_ending(played_pv *pv, const fpl_search_line *line);

/* How we win at least `least` pawns' worth. */
finding fpli_coach_find_gain(played_pv *pv, int least);

/* A fork, pin or the like by our move at that ply, which the line turns into a capture. */
finding fpli_coach_find_tactic(played_pv *pv, size_t ply);

/* For a fork or a mate: the piece that would take the forking or mating one, were it not pinned to its king. */
placed fpli_coach_find_pinned_guard(played_pv *pv, const finding *found);

/* What the caller knows beside the lines. Either may be NULL. */
typedef struct coach_knowledge {
    const fpl_weights *weights;
    const fpl_tablebase *tablebase;
} coach_knowledge;

/* As fpl_coach_explain_mistake, or as fpl_coach_explain_line if `best` is NULL. */
fpl_status fpli_coach_explain(const fpl_position *position, const fpl_search_line *played, const fpl_search_line *best,
                              coach_knowledge known, fpl_explanation *explanation, char *out, size_t capacity,
                              fpl_error *error);

/* Writes the text as from snprintf. */
fpl_explanation fpli_coach_put_into_words(played_pv *pv, const finding *found, fpl_explanation_kind kind, char *out,
                                          size_t capacity);

#endif
