#include "server/practice.h"

#include "server/engines.h"
#include "server/position_json.h"
#include "server/requested_line.h"
#include "server/result_stream.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/chess/turn_progress.h"
#include "support/review/exercise.h"
#include "support/review/review_text.h"

#include <stdlib.h>

enum { GOOD_ANSWER_PLIES = 6 };

typedef struct practice_job {
    analysis_job job;
    result_stream stream;
    fpl_position *position;
    chosen_turn mistake, answer;
    json_t *result;
} practice_job;

static whole_turn parts_of(const chosen_turn *turn) {
    return (whole_turn){turn->parts, turn->count};
}

/* A wrong answer's line has no purpose, which might give the solution away. `review` is NULL for the solution. */
static json_t *json_judgement(const exercise *question, answer_kind kind, const fpl_review *review) {
    static const char *const names[] = {
        [ANSWER_SOLUTION] = "best", [ANSWER_AS_GOOD] = "as_good", [ANSWER_WRONG] = "wrong"};
    fpl_search_line line = review ? review->played : line_in(&question->solution);
    size_t plies = GOOD_ANSWER_PLIES;
    buffer sentence = {0};
    if (review && kind == ANSWER_WRONG) {
        fpl_review told = refutation_of(question, review);
        add_verdict(&sentence, FPL_NOTATION_SAN, question->position, &told);
        plies = told.played_parts + told.refutation_plies;
    }
    json_t *shown = json_scored_line(question->position, &line, plies);
    if (kind == ANSWER_WRONG) json_object_set_new(shown, "purpose", json_null());
    json_t *fields = json_pack("{ss ss? so}", "judgement", names[kind], "sentence", sentence.data, "line", shown);
    buffer_free(&sentence);
    return fields;
}

/* The server keeps nothing between requests, so it reviews the mistake again, which finds the same solution. */
static fpl_status judge(analysis_job *job) {
    practice_job *self = (practice_job *)job;
    fpl_review_options options = review_options_for(job, self->position);
    fpl_review *review = NULL;
    fpl_error error;
    fpl_status status =
        fpl_coach_review(&review, self->position, self->mistake.parts, self->mistake.count, &options, &error);
    if (status != FPL_OK) return status;
    exercise question = {0};
    if (review->best.length > 0) question = exercise_of_mistake(self->position, review);
    fpl_review_free(review);
    if (!question.position) return FPL_ERROR_LIMIT;
    answer_kind kind = ANSWER_WRONG;
    status = judge_answer(&question, &options, parts_of(&self->answer), &kind, &review, &error);
    if (status == FPL_OK && review && review->best.length == 0) status = FPL_ERROR_LIMIT;
    if (status == FPL_OK) self->result = json_judgement(&question, kind, review);
    fpl_review_free(review);
    exercise_free(&question);
    return status;
}

static void free_job(practice_job *self) {
    fpl_position_free(self->position);
    free(self);
}

static void send_judgement(analysis_job *job) {
    practice_job *self = (practice_job *)job;
    if (self->result) send_result(&self->stream, self->result);
    close_result_stream(&self->stream, job->status);
    free_job(self);
}

static void start_judging(exchange *asked, line_request *request) {
    practice_job *self = request->made;
    self->job = (analysis_job){.owner = asked->owner, &self->stream.is_abandoned, judge, send_judgement};
    if (open_result_stream(&self->stream, asked))
        start_analysis_job(&self->job);
    else
        free_job(self);
}

static fpl_status check_whole(const fpl_position *before, const chosen_turn *turn, fpl_error *error) {
    fpl_position *after = copy_position(before);
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < turn->count && status == FPL_OK; i++)
        status = fpl_position_play(after, turn->parts[i], error);
    if (status == FPL_OK && is_turn_unfinished(after))
        status = set_error(error, FPL_ERROR_ILLEGAL, "The mistake and the answer must be whole turns");
    fpl_position_free(after);
    return status;
}

static fpl_status read_turns(line_request *request) {
    fpl_position *end = NULL;
    fpl_status status = play_requested_line(request, &end);
    if (status != FPL_OK) return status;
    practice_job *self = allocate_zeroed(sizeof *self);
    self->position = before_last_turn(end);
    self->mistake.count = next_turn_of(end, self->position, self->mistake.parts).count;
    fpl_position_free(end);
    const char *text = json_string_value(field_of(request->body, "answer"));
    status =
        fpl_turn_read(self->position, text, strlen(text), 0, self->answer.parts, &self->answer.count, &request->error);
    if (status == FPL_OK) status = check_whole(self->position, &self->mistake, &request->error);
    if (status == FPL_OK) status = check_whole(self->position, &self->answer, &request->error);
    if (status == FPL_OK)
        request->made = self;
    else
        free_job(self);
    return status;
}

static void answer_with_judgement(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {read_turns, start_judging, .is_quick = true};
    if (json_is_string(field_of(body, "answer")) && json_array_size(field_of(body, "moves")) > 0)
        start_line_request(asked, variant, body, &route);
    else
        answer_error(asked, STATUS_MALFORMED, "malformed",
                     "Give \"moves\" that end with the mistake, and an \"answer\"");
}

void post_practice(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "fen", "moves", "answer", NULL},
                      answer_with_judgement);
}
