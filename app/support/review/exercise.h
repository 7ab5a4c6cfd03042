/* A position in which to find a good move: one before a mistake of a game, or a puzzle. */
#ifndef APP_SUPPORT_REVIEW_EXERCISE_H
#define APP_SUPPORT_REVIEW_EXERCISE_H

#include "support/base/buffer.h"
#include "support/chess/turns.h"
#include "support/engine/kept_line.h"

#include <fairply/coach.h>

/* All zero is none. */
typedef struct exercise {
    fpl_position *position;         /* where the solver is to move. In a puzzle, it moves on with each right turn */
    kept_line solution;             /* from there. Its depth is 0 until a puzzle's has been scored */
    size_t asked_plies;             /* of the solution; the rest only shows why it is good */
    kept_line mistake;              /* the game's turn alone; empty in a puzzle */
    fpl_grade grade;                /* of the mistake */
    uint64_t place;                 /* the game's number, or the puzzle's line */
    buffer title, names[2], themes; /* users' text */
} exercise;

/* The position is the one before the reviewed turn. */
exercise exercise_of_mistake(const fpl_position *position, const fpl_review *review);
void exercise_free(exercise *self);

/* An `engine` has a `search`, and otherwise what the game's review had. */
enum { FIRST_LOOK_NODES = 30000 };

/* Gives a puzzle's solution the score of its last position, where the engine sees what was won. */
fpl_status score_solution(exercise *self, const fpl_review_options *engine, fpl_error *error);

typedef enum answer_kind { ANSWER_SOLUTION, ANSWER_AS_GOOD, ANSWER_WRONG } answer_kind;

/* `review` is NULL for the solution, and otherwise the caller's to free. */
fpl_status judge_answer(exercise *self, const fpl_review_options *engine, whole_turn played, answer_kind *kind,
                        fpl_review **review, fpl_error *error);

/* A wrong answer's review as the solver may see it: with a reply, and without what it misses, which would be a hint. */
fpl_review refutation_of(const exercise *self, const fpl_review *review);

/* Plays the next turn of a puzzle's solution, and the opponent's reply. False, with no change, at its last turn. */
bool advance_exercise(exercise *self);

bool starts_with_turn(const kept_line *line, whole_turn played);

#endif
