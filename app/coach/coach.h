/* Says in words what an engine's line does. Nothing is said that the board and the line do not show. */
#ifndef APP_COACH_COACH_H
#define APP_COACH_COACH_H

#include <fairply/search.h>

typedef enum motif {
    MOTIF_NONE,
    MOTIF_MATE,
    MOTIF_BACK_RANK_MATE,
    MOTIF_SMOTHERED_MATE,
    MOTIF_VARIANT_WIN,
    MOTIF_STALEMATE,
    MOTIF_PERPETUAL_CHECK,
    MOTIF_REPETITION,
    MOTIF_HANGING_PIECE,
    MOTIF_FORK,
    MOTIF_PIN,
    MOTIF_SKEWER,
    MOTIF_DISCOVERED_ATTACK,
    MOTIF_TRAPPED_PIECE,
    MOTIF_MATE_THREAT,
    MOTIF_PROMOTION,
    MOTIF_RECAPTURE,
    MOTIF_MATERIAL,
    MOTIF_COUNT
} motif;

/* "back_rank_mate" */
const char *motif_name(motif theme);

typedef enum coach_voice {
    VOICE_RECOMMENDED, /* of the line's first move: "forks the king and the rook on a8, and wins a rook" */
    VOICE_MISSED,      /* of a move played in its place: "misses mate in two" */
    VOICE_ALLOWED      /* of the position's last move, which the line answers: "allows a knight fork on c7 ..." */
} coach_voice;

typedef struct explanation {
    motif theme;
    coach_voice voice;
    bool names_pin; /* as the reason why a fork or mate works */
    size_t plies;   /* how much of the line proves it */
    char text[256]; /* what follows the move's name, with no full stop; empty for MOTIF_NONE */
} explanation;

/* Reads the line's moves, centipawns and mate, and stops at a move that is not legal. The position's history tells a
 * recapture from a gain, so pass it with its moves. */
explanation explain_line(const fpl_position *position, const fpl_search_line *line, coach_voice voice);

/* Why a move is worse than the best: what it allows, or else what it misses. Both lines start in `position` and are
 * scored for the side to move there; the first move of `played` is the one explained. */
explanation explain_mistake(const fpl_position *position, const fpl_search_line *played, const fpl_search_line *best);

typedef enum grade { GRADE_SOUND, GRADE_INACCURACY, GRADE_MISTAKE, GRADE_BLUNDER, GRADE_COUNT } grade;

/* From 0 to 100, for the side that the line is scored for. */
double winning_chances(const fpl_search_line *line);

/* By the winning chances lost. The lines are those of explain_mistake. */
grade grade_move(const fpl_search_line *played, const fpl_search_line *best);

#endif
