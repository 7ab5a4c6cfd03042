#include "server/review.h"

#include "server/engines.h"
#include "server/position_json.h"
#include "server/requested_line.h"
#include "server/result_stream.h"
#include "support/review/review_text.h"

#include <stdlib.h>

typedef struct turn_job {
    analysis_job job;
    struct review *whole;
    reviewed_turn turn; /* a copy, since the loop reads the others meanwhile */
    json_t *result;     /* NULL for a turn that cannot be judged */
    bool is_done;
} turn_job;

/* Turns are judged side by side, and sent in order. */
typedef struct review {
    result_stream stream;
    game_review reviewed;
    turn_job *jobs;
    size_t started, sent, running;
    fpl_status status;
} review;

static json_t *json_best_line(const fpl_position *before, const fpl_review *found) {
    json_t *line = json_scored_line(before, &found->best, found->better_plies);
    json_object_set_new(line, "idea", json_string(idea_of(before, &found->best).text));
    return line;
}

static json_t *json_verdict(const fpl_position *before, const fpl_review *found) {
    fpl_colour mover = fpl_position_turn(before);
    buffer sentence = {0};
    if (found->grade != FPL_GRADE_SOUND) add_verdict_and_better(&sentence, FPL_NOTATION_SAN, before, found);
    json_t *fields = json_review(before, found);
    json_object_update_new(
        fields, json_pack("{so ss? so so}", "side", json_colour(mover), "sentence", sentence.data, "played_line",
                          json_scored_line(before, &found->played, found->played_parts + found->refutation_plies),
                          "best_line", json_best_line(before, found)));
    buffer_free(&sentence);
    return fields;
}

static fpl_status ask_coach(void *context, size_t worker, const fpl_position *position, whole_turn played,
                            fpl_review **out, fpl_error *error) {
    (void)worker;
    turn_job *self = context;
    fpl_review_options options = review_options_for(&self->job, position);
    fpl_status status = fpl_coach_review(out, position, played.parts, played.count, &options, error);
    if (status == FPL_OK && (*out)->best.length > 0) self->result = json_verdict(position, *out);
    return status;
}

static fpl_status judge_turn(analysis_job *job) {
    turn_job *self = (turn_job *)job;
    game_review one = {self->whole->reviewed.game, &self->turn, 1};
    fpl_error error;
    return game_review_judge(&one, 0, &(turn_judge){ask_coach, .context = self}, 0, &error);
}

static void free_review(review *self) {
    for (size_t i = self->sent; i < self->started; i++) {
        fpl_review_free(self->jobs[i].turn.review);
        json_decref(self->jobs[i].result);
    }
    game_review_free(&self->reviewed);
    free(self->jobs);
    free(self);
}

static void send_turn(review *self, size_t index) {
    const turn_job *job = &self->jobs[index];
    game_review *reviewed = &self->reviewed;
    reviewed->turns[index] = job->turn;
    if (job->result) json_object_set_new(job->result, "noteworthy", json_boolean(is_noteworthy(reviewed, index)));
    send_result(&self->stream, json_pack("{sI so? so}", "ply", (json_int_t)index + 1, "verdict", job->result, "sides",
                                         json_by_colour(json_report_card(reviewed, FPL_WHITE),
                                                        json_report_card(reviewed, FPL_BLACK))));
}

static void finish_turn(analysis_job *job);

/* It keeps a job for each thread and no more, so that several reviews take turns. */
static void go_on(review *self) {
    server *owner = self->stream.owner;
    while (self->status == FPL_OK && self->started < self->reviewed.count &&
           self->running < owner->settings.analysis_engines) {
        turn_job *next = &self->jobs[self->started];
        *next = (turn_job){{.owner = owner, &self->stream.is_abandoned, judge_turn, finish_turn},
                           self,
                           .turn = self->reviewed.turns[self->started]};
        self->started++;
        self->running++;
        start_analysis_job(&next->job);
    }
    if (self->running > 0) return;
    close_result_stream(&self->stream, self->status);
    free_review(self);
}

static void finish_turn(analysis_job *job) {
    review *self = ((turn_job *)job)->whole;
    ((turn_job *)job)->is_done = job->status == FPL_OK;
    if (job->status != FPL_OK) self->status = job->status;
    self->running--;
    while (self->sent < self->started && self->jobs[self->sent].is_done) send_turn(self, self->sent++);
    go_on(self);
}

static void start_review(exchange *asked, line_request *request) {
    review *self = request->made;
    if (open_result_stream(&self->stream, asked))
        go_on(self);
    else
        free_review(self);
}

static fpl_status list_turns(line_request *request) {
    fpl_position *game = NULL;
    fpl_status status = play_requested_line(request, &game);
    if (status != FPL_OK) return status;
    review *self = request->made = allocate_zeroed(sizeof *self);
    self->reviewed = game_review_new(game);
    self->jobs = resize_array(NULL, self->reviewed.count + 1, sizeof *self->jobs);
    fpl_position_free(game);
    return FPL_OK;
}

static void answer_with_review(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {list_turns, start_review, .is_quick = true};
    start_line_request(asked, variant, body, &route);
}

void post_review(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "fen", "moves", NULL}, answer_with_review);
}
