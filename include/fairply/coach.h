/* The coach grades moves, and says in words what an engine's line does. The lines may come from any engine.
 * Of a line it reads only `moves`, `length`, `centipawns` and `mate`. */
#ifndef FAIRPLY_COACH_H
#define FAIRPLY_COACH_H

#include <fairply/search.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Grades */

/* From 0 to 100, for the side that the line is scored for. The curve may change between releases. */
FPL_API double fpl_coach_winning_chances(const fpl_search_line *line);

typedef int32_t fpl_grade;
enum { FPL_GRADE_SOUND = 0, FPL_GRADE_INACCURACY = 1, FPL_GRADE_MISTAKE = 2, FPL_GRADE_BLUNDER = 3 };

/* Grades the first move of `played` by the winning chances that it loses. Both lines start in one position, and are
 * scored for the side to move there. FPL_GRADE_SOUND if either is empty, or if they start with the same move.
 * So where a turn has several parts, leave out those that the two first turns share. */
FPL_API fpl_grade fpl_coach_grade(const fpl_search_line *played, const fpl_search_line *best);

/* Explanations
 *
 * Nothing is said that the board and the line do not show. A line is read as far as its moves are legal. Give the
 * position with its history, which tells a recapture from a gain. Memory comes from the position's allocator. */

/* Later releases may add more. */
typedef int32_t fpl_motif;
enum {
    FPL_MOTIF_NONE = 0,
    FPL_MOTIF_MATE = 1,
    FPL_MOTIF_BACK_RANK_MATE = 2,
    FPL_MOTIF_SMOTHERED_MATE = 3,
    FPL_MOTIF_VARIANT_WIN = 4,
    FPL_MOTIF_STALEMATE = 5,
    FPL_MOTIF_PERPETUAL_CHECK = 6,
    FPL_MOTIF_REPETITION = 7,
    FPL_MOTIF_HANGING_PIECE = 8,
    FPL_MOTIF_FORK = 9,
    FPL_MOTIF_PIN = 10,
    FPL_MOTIF_SKEWER = 11,
    FPL_MOTIF_DISCOVERED_ATTACK = 12,
    FPL_MOTIF_TRAPPED_PIECE = 13,
    FPL_MOTIF_MATE_THREAT = 14,
    FPL_MOTIF_PROMOTION = 15,
    FPL_MOTIF_RECAPTURE = 16,
    FPL_MOTIF_MATERIAL = 17,
    FPL_MOTIF_REMOVED_DEFENDER = 18,
    FPL_MOTIF_OVERLOADED_DEFENDER = 19,
    FPL_MOTIF_IN_BETWEEN_MOVE = 20,
    FPL_MOTIF_BAD_TRADE = 21,
    FPL_MOTIF_EXPOSED_KING = 22,
    FPL_MOTIF_PASSED_PAWN = 23,
    FPL_MOTIF_OUTPOST = 24,
    FPL_MOTIF_OPEN_FILE = 25,
    FPL_MOTIF_WEAK_PAWNS = 26,
    FPL_MOTIF_ENDGAME_TABLES = 27,
    FPL_MOTIF_VARIANT_GOAL = 28,
    FPL_MOTIF_TEMPO = 29
};

/* What the move has to do with the motif, and so which moves show it. */
typedef int32_t fpl_explanation_kind;
enum {
    FPL_EXPLANATION_NONE = 0,
    FPL_EXPLANATION_ACHIEVES = 1, /* "mates in two": the line, from its first move */
    FPL_EXPLANATION_MISSES = 2,   /* "misses mate in two": `best`, from its first move */
    FPL_EXPLANATION_ALLOWS = 3    /* "allows mate in two": `played`, from its second turn */
};

/* All zero where the coach has nothing to say. */
typedef struct fpl_explanation {
    fpl_explanation_kind kind;
    fpl_motif motif;
    fpl_motif supporting_motif; /* also named in the text, as is a pin that makes a fork work */
    uint32_t plies;             /* how many of those moves show it */
    size_t text_length;         /* of the whole text */
    uint8_t reserved[40];
} fpl_explanation;

/* What the line's first turn achieves. The text follows the move's name and has no full stop: "forks the king and the
 * rook on a8, and wins a rook". It is empty where no motif is certain, and its words may change between releases. */
FPL_API fpl_status fpl_coach_explain_line(const fpl_position *position, const fpl_search_line *line,
                                          fpl_explanation *explanation, char *out, size_t capacity, fpl_error *error);

/* Why the first turn of `played` is worse than the best: what it allows or what it misses. The lines are those of
 * fpl_coach_grade, and the text is as above. FPL_ERROR_ARGUMENT if `played` is empty, and FPL_ERROR_ILLEGAL if that
 * turn is not legal. */
FPL_API fpl_status fpl_coach_explain_mistake(const fpl_position *position, const fpl_search_line *played,
                                             const fpl_search_line *best, fpl_explanation *explanation, char *out,
                                             size_t capacity, fpl_error *error);

/* What to look for, in a sentence that names neither the piece to move nor its square: "Look for a fork." `length`
 * receives that of the whole text, which is empty only for an empty line. */
FPL_API fpl_status fpl_coach_hint(const fpl_position *position, const fpl_search_line *line, char *out, size_t capacity,
                                  size_t *length, fpl_error *error);

/* Reviews
 *
 * A review does the searching too. It takes a first look at the best turn and the played one. If that loses anything, a
 * second look follows, with eight times the nodes and time and four more plies. If that finds a mistake, a third look
 * decides, with four times as much again and three more plies. */

typedef struct fpl_review_options {
    size_t size;
    fpl_search *search; /* is cleared first, so that a review does not depend on earlier ones */

    /* The limits of the first look. With none, it has 30,000 nodes. */
    uint32_t depth;
    uint64_t nodes, move_ms;

    /* For the search, and for the reasons. Either may be NULL. */
    const fpl_weights *weights;
    const fpl_tablebase *tablebase;

    /* If set, it searches in place of `search`. The result need last only until the next call. A failure ends the
     * review. */
    fpl_status (*analyse)(void *context, const fpl_position *position, const fpl_search_limits *limits,
                          const fpl_search_result **out, fpl_error *error);
    void *context;
} fpl_review_options;

/* Only the library makes one, so it may grow at the end. */
typedef struct fpl_review {
    fpl_grade grade;
    double loss;                     /* of winning chances, from 0 to 100 */
    fpl_search_line played, best;    /* from the position. `best` is empty if `analyse` gave no score */
    size_t played_parts, best_parts; /* of their first turns */
    size_t refutation_plies;         /* the moves after the played turn that punish it; 0 if it is sound or ends play */
    size_t better_plies;             /* as much of `best` as is worth showing */
    fpl_explanation explanation;     /* what a sound turn achieves, or what is wrong with another */
    const char *text;                /* the explanation's */
} fpl_review;

/* Judges one whole turn. FPL_ERROR_ILLEGAL if it is not legal. Memory comes from the position's allocator. */
FPL_API fpl_status fpl_coach_review(fpl_review **out, const fpl_position *position, const fpl_move *turn, size_t parts,
                                    const fpl_review_options *options, fpl_error *error);
FPL_API void fpl_review_free(fpl_review *review);

#ifdef __cplusplus
}
#endif
#endif
