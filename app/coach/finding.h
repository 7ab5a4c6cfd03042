/* What was found in a story, before it is put into words. */
#ifndef APP_COACH_FINDING_H
#define APP_COACH_FINDING_H

#include "coach/coach.h"
#include "coach/story.h"

/* The ways of saying it; several may share a motif. */
typedef enum pattern {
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
} pattern;

typedef struct placed {
    fpl_piece piece;
    fpl_square square;
} placed;

typedef struct finding {
    pattern kind;
    size_t ply;           /* the hero's move that does it */
    size_t end;           /* the plies that prove it */
    placed first, second; /* the pieces that it is done to */
} finding;

static const finding nothing = {.kind = PATTERN_NONE};

static inline placed placed_at(const fpl_position *position, fpl_square square) {
    return (placed){fpl_position_piece_at(position, square), square};
}

/* A win or a draw that the line plays out and its score confirms. */
finding find_ending(story *tale, const fpl_search_line *line);

/* How the hero wins at least `least` pawns' worth. */
finding find_gain(story *tale, int least);

/* A fork, pin or the like by the hero's move at that ply, which the line turns into a capture. */
finding find_tactic(story *tale, size_t ply);

/* For a fork or a mate: the piece that would take the forking or mating one, were it not pinned to its king. */
placed find_pinned_guard(story *tale, const finding *found);

explanation put_into_words(story *tale, const finding *found, coach_voice voice);

#endif
