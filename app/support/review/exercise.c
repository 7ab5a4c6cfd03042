#include "support/review/exercise.h"

#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/engine/engine.h"

/* As deep as the coach's second look at a reply, which found the game's mistakes. */
enum { ANSWER_NODES = 4 * FIRST_LOOK_NODES };

/* In winning chances. An inaccuracy starts at 7, and what only just escapes that name is not yet a good move. */
static const double MOST_LOSS = 5;

void exercise_free(exercise *self) {
    fpl_position_free(self->position);
    buffer_free(&self->title);
    buffer_free(&self->names[FPL_WHITE]);
    buffer_free(&self->names[FPL_BLACK]);
    buffer_free(&self->themes);
    *self = (exercise){0};
}

exercise exercise_of_mistake(const fpl_position *position, const fpl_review *review) {
    exercise made = {copy_position(position), keep_line(&review->best), review->best_parts, keep_line(&review->played),
                     review->grade};
    made.mistake.score.length = review->played_parts;
    return made;
}

static fpl_status look_at(const fpl_review_options *engine, const fpl_position *position, const fpl_search_result **out,
                          fpl_error *error) {
    fpl_search_limits limits = {.size = sizeof limits,
                                .nodes = ANSWER_NODES,
                                .move_ms = engine->move_ms * (ANSWER_NODES / FIRST_LOOK_NODES),
                                .weights = engine->weights};
    fpl_search_clear(engine->search);
    return engine->analyse ? engine->analyse(engine->context, position, &limits, out, error)
                           : think(engine->search, position, &limits, out, error);
}

/* `reply` is the opponent's line after the solution, in which the solver has had that many turns. */
static void follow_solution(kept_line *solution, const fpl_search_line *reply, int32_t turns) {
    fpl_search_line *score = &solution->score;
    score->centipawns = -reply->centipawns;
    score->mate = reply->mate < 0 ? turns - reply->mate : reply->mate > 0 ? 1 - turns - reply->mate : 0;
    for (size_t i = 0; i < reply->length && score->length < MOST_KEPT_PLIES; i++)
        solution->moves[score->length++] = reply->moves[i];
}

fpl_status score_solution(exercise *self, const fpl_review_options *engine, fpl_error *error) {
    kept_line *solution = &self->solution;
    if (solution->score.depth > 0) return FPL_OK;
    fpl_colour solver = fpl_position_turn(self->position);
    fpl_position *end = copy_position(self->position);
    int32_t turns = 0;
    for (size_t done = 0; done < self->asked_plies;) {
        turns += fpl_position_turn(end) == solver;
        done += play_parts(end, first_turn_of(end, solution->moves + done, self->asked_plies - done));
    }
    fpl_outcome outcome = fpl_position_outcome(end);
    const fpl_search_result *result = NULL;
    fpl_status status = outcome.termination == FPL_ONGOING ? look_at(engine, end, &result, error) : FPL_OK;
    fpl_position_free(end);
    if (status != FPL_OK) return status;
    if (result && result->line_count > 0) {
        follow_solution(solution, result->lines, turns);
    } else if (outcome.winner == solver) {
        solution->score.centipawns = FPL_MATE_CENTIPAWNS;
        solution->score.mate = turns;
    }
    solution->score.depth = 1;
    return FPL_OK;
}

typedef struct answer_search {
    const exercise *task;
    const fpl_review_options *engine;
    fpl_search_line best;
    fpl_search_result known;
    const fpl_search_result *reply;
} answer_search;

/* The answer is held against the solution, which a short search might not find. Its reply is searched only once. */
static fpl_status analyse_for_coach(void *context, const fpl_position *position, const fpl_search_limits *limits,
                                    const fpl_search_result **out, fpl_error *error) {
    (void)limits;
    answer_search *self = context;
    bool is_before = fpl_position_plies(position) == fpl_position_plies(self->task->position);
    fpl_status status = is_before || self->reply ? FPL_OK : look_at(self->engine, position, &self->reply, error);
    *out = is_before ? &self->known : self->reply;
    return status;
}

bool starts_with_turn(const kept_line *line, whole_turn played) {
    return played.count <= line->score.length &&
           memcmp(line->moves, played.parts, played.count * sizeof(fpl_move)) == 0;
}

/* In a puzzle the mate is the point. In a game, a long one is no better than a clear win. */
static bool is_as_good(const exercise *self, const fpl_review *review) {
    bool gives_up_mate = self->mistake.score.length == 0 && review->best.mate > 0 && review->played.mate <= 0;
    return review->grade == FPL_GRADE_SOUND && review->loss <= MOST_LOSS && !gives_up_mate;
}

fpl_status judge_answer(exercise *self, const fpl_review_options *engine, whole_turn played, answer_kind *kind,
                        fpl_review **review, fpl_error *error) {
    *review = NULL;
    *kind = ANSWER_SOLUTION;
    if (starts_with_turn(&self->solution, played)) return FPL_OK;
    if (score_solution(self, engine, error) != FPL_OK) return error->status;
    answer_search context = {self, engine, line_in(&self->solution)};
    context.known = (fpl_search_result){.move = *context.best.moves, .lines = &context.best, .line_count = 1};
    fpl_review_options options = {
        .size = sizeof options, .analyse = analyse_for_coach, .context = &context, .weights = engine->weights};
    fpl_status status = fpl_coach_review(review, self->position, played.parts, played.count, &options, error);
    if (status == FPL_OK)
        *kind = is_as_good(self, *review) && !starts_with_turn(&self->mistake, played) ? ANSWER_AS_GOOD : ANSWER_WRONG;
    return status;
}

fpl_review refutation_of(const exercise *self, const fpl_review *review) {
    fpl_review told = *review;
    if (told.explanation.kind != FPL_EXPLANATION_ALLOWS) told.text = "";
    if (told.refutation_plies > 0) return told;
    fpl_position *after = copy_position(self->position);
    size_t parts = play_parts(after, (whole_turn){told.played.moves, told.played_parts});
    told.refutation_plies = first_turn_of(after, told.played.moves + parts, told.played.length - parts).count;
    fpl_position_free(after);
    return told;
}

bool advance_exercise(exercise *self) {
    kept_line *solution = &self->solution;
    if (first_turn_of(self->position, solution->moves, self->asked_plies).count == self->asked_plies) return false;
    size_t done = 0;
    for (int turn = 0; turn < 2; turn++)
        done +=
            play_parts(self->position, first_turn_of(self->position, solution->moves + done, self->asked_plies - done));
    self->asked_plies -= done;
    *solution = keep_line(&(fpl_search_line){.moves = solution->moves + done, .length = self->asked_plies});
    return true;
}
