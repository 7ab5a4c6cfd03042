/* The coach's verdict on each turn of a game. */
#ifndef APP_SUPPORT_REVIEW_GAME_REVIEW_H
#define APP_SUPPORT_REVIEW_GAME_REVIEW_H

#include "support/chess/turns.h"

#include <fairply/coach.h>

typedef struct reviewed_turn {
    size_t ply, parts; /* the moves of the game before it, and its own */
    fpl_colour mover;
    bool is_wanted;     /* false for what cannot be judged, such as a null move. The caller may clear it too */
    fpl_review *review; /* NULL until it is judged, and if the engine gave no score */
} reviewed_turn;

typedef struct game_review {
    fpl_position *game; /* a copy, after the last move */
    reviewed_turn *turns;
    size_t count;
} game_review;

/* Lists the turns of the position's history, and judges none. */
game_review game_review_new(const fpl_position *game);
void game_review_free(game_review *self);

/* Whoever calls fpl_coach_review. `worker` tells the threads apart. */
typedef struct turn_judge {
    fpl_status (*review)(void *context, size_t worker, const fpl_position *position, whole_turn played,
                         fpl_review **out, fpl_error *error);
    void (*note_judged)(void *context, size_t worker, size_t index); /* on that worker's thread, for game_review_run */
    void *context;
    size_t workers;
} turn_judge;

/* Judges one turn, if it is wanted. Threads may judge different turns at once, in any order, with the same results. */
fpl_status game_review_judge(game_review *self, size_t index, const turn_judge *judge, size_t worker, fpl_error *error);

/* Judges the turns from `first` on. Worker 0 is the calling thread. After a failure, those that were judged remain. */
fpl_status game_review_run(game_review *self, size_t first, const turn_judge *judge, fpl_error *error);

/* Whether the turn is an inaccuracy or worse, and does not just repeat its mover's last one. That must have been judged
 * first. */
bool is_noteworthy(const game_review *self, size_t index);

enum { GRADES = FPL_GRADE_BLUNDER + 1 };

typedef struct report_card {
    size_t moves;          /* that were judged */
    size_t grades[GRADES]; /* of the noteworthy ones */
    double accuracy;       /* from 0 to 100 */
    size_t worst;          /* the turn of the costliest mistake or blunder, or SIZE_MAX */
} report_card;

report_card report_card_of(const game_review *self, fpl_colour side);

#endif
