/* What was found in a line, before it is put into words. */
#ifndef FPLI_COACH_FINDING_H
#define FPLI_COACH_FINDING_H

#include "coach/pv.h"

#include <fairply/coach.h>

/* Each has its own phrases, and several may share a motif. The order counts: wins, then draws, then the rest. */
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
    PATTERN_REMOVED_DEFENDER,
    PATTERN_CHASED_DEFENDER,
    PATTERN_OVERLOADED_DEFENDER,
    PATTERN_IN_BETWEEN,
    PATTERN_PROMOTION,
    PATTERN_RECAPTURE,
    PATTERN_MATERIAL,
    PATTERN_BAD_TRADE,
    PATTERN_LOST_PAWN_ENDING,
    PATTERN_LEVEL_PAWN_ENDING,
    PATTERN_WIN_TO_DRAW,
    PATTERN_WIN_TO_LOSS,
    PATTERN_DRAW_TO_LOSS,
    PATTERN_PASSER,
    PATTERN_PASSER_RUNS,
    PATTERN_DOUBLED_PAWNS,
    PATTERN_ISOLATED_PAWN,
    PATTERN_OUTPOST,
    PATTERN_ROOK_ENTERS,
    PATTERN_OPEN_FILE,
    PATTERN_TEMPO,
    PATTERN_LASTING_PIN,
    PATTERN_CHECKS,
    PATTERN_SHELTER,
    PATTERN_CASTLING_LOST,
    PATTERN_MATE_THREATENED,
    PATTERN_WIN_THREATENED,
    PATTERN_COUNTED_CHECKS,
    PATTERN_FORCED_CAPTURES,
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
    size_t count;         /* of checks or captures, where the phrase has a number */
} finding;

static const finding nothing = {.kind = PATTERN_NONE};

static inline placed placed_at(const fpl_position *position, fpl_square square) {
    return (placed){fpl_position_piece_at(position, square), square};
}

enum { MINOR_GAIN = 1, MAJOR_GAIN = 2 };

/* An ending, or else a gain of at least `least` pawns. */
finding fpli_coach_find(played_pv *pv, const fpl_search_line *line, fpl_explanation_kind kind, int least);

/* A win or a draw that the line plays out and its score confirms. */
finding fpli_coach_find_ending(played_pv *pv, const fpl_search_line *line);

/* How we win at least `least` pawns' worth. */
finding fpli_coach_find_gain(played_pv *pv, int least);

/* The greatest gain of at most `most` pawns by a capture before that ply, however many quiet moves come first. */
finding fpli_coach_find_slow_gain(played_pv *pv, size_t plies, int most);

/* A fork, pin or the like by our move at that ply, which the line turns into a capture. */
finding fpli_coach_find_tactic(played_pv *pv, size_t ply);

/* The same for a removed or overloaded defender, and an in-between move. */
finding fpli_coach_find_against_defender(played_pv *pv, size_t ply);

/* The weightiest thing but material that `side` gets in the line, and not in the other from the same position. */
finding fpli_coach_find_advantage(played_pv *pv, played_pv *other, fpl_colour side, int *weight);

/* For a fork or a mate: the piece that would take the forking or mating one, were it not pinned to its king. */
placed fpli_coach_find_pinned_guard(played_pv *pv, const finding *found);

/* What the caller knows beside the lines. Either may be NULL. */
typedef struct coach_knowledge {
    const fpl_weights *weights;
    const fpl_tablebase *tablebase;
} coach_knowledge;

/* As the public functions of these names. */
fpl_status fpli_coach_explain_line(const fpl_position *position, const fpl_search_line *line, coach_knowledge known,
                                   fpl_explanation *explanation, char *out, size_t capacity, fpl_error *error);
fpl_status fpli_coach_explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                      const fpl_search_line *best, coach_knowledge known, fpl_explanation *explanation,
                                      char *out, size_t capacity, fpl_error *error);

/* Writes the text as from snprintf. `further` is something else that the move allows, or nothing. */
fpl_explanation fpli_coach_put_into_words(played_pv *pv, const finding *found, const finding *further,
                                          fpl_explanation_kind kind, char *out, size_t capacity);

#endif
