#include "server/engine_lines.h"

#include "server/engines.h"
#include "server/position_json.h"
#include "server/requested_line.h"
#include "server/result_stream.h"
#include "support/base/error.h"

#include <stdlib.h>

enum { LINES = 3, MOST_SHOWN_PLIES = 12 };

/* Each is a job of its own, so that others get their turn between them. */
static const uint64_t search_ms[] = {100, 500, 2000};

typedef struct lines_job {
    analysis_job job;
    result_stream stream;
    fpl_position *position;
    size_t searches; /* that are done */
    json_t *result;
} lines_job;

static fpl_status find_lines(analysis_job *job) {
    lines_job *self = (lines_job *)job;
    fpl_search_limits limits = {.size = sizeof limits,
                                .move_ms = search_ms[self->searches],
                                .lines = LINES,
                                .weights = weights_of(job->owner, self->position)};
    const fpl_search_result *found = NULL;
    fpl_status status = search_for_analysis(job, self->position, &limits, &found, NULL);
    if (status != FPL_OK) return status;
    json_t *lines = json_array();
    for (size_t i = 0; i < found->line_count; i++)
        if (found->lines[i].depth > 0)
            json_array_append_new(lines, json_scored_line(self->position, &found->lines[i], MOST_SHOWN_PLIES));
    self->result = json_pack("{si so}", "depth", found->line_count > 0 ? found->lines->depth : 0, "lines", lines);
    return FPL_OK;
}

static void free_job(lines_job *self) {
    fpl_position_free(self->position);
    free(self);
}

static void send_lines(analysis_job *job) {
    lines_job *self = (lines_job *)job;
    if (job->status == FPL_OK) send_result(&self->stream, self->result);
    if (job->status == FPL_OK && ++self->searches < COUNT_OF(search_ms)) {
        start_analysis_job(job);
    } else {
        close_result_stream(&self->stream, job->status);
        free_job(self);
    }
}

static void start_searches(exchange *asked, line_request *request) {
    lines_job *self = allocate_zeroed(sizeof *self);
    *self = (lines_job){{.owner = asked->owner, &self->stream.is_abandoned, find_lines, send_lines},
                        .position = request->made};
    if (open_result_stream(&self->stream, asked))
        start_analysis_job(&self->job);
    else
        free_job(self);
}

static fpl_status find_position(line_request *request) {
    fpl_position *position = NULL;
    fpl_status status = play_requested_line(request, &position);
    if (status == FPL_OK && fpl_position_outcome(position).termination != FPL_ONGOING) {
        fpl_position_free(position);
        return set_error(&request->error, FPL_ERROR_ILLEGAL, "The game is over in this position");
    }
    request->made = position;
    return status;
}

static void answer_with_lines(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {find_position, start_searches, .is_quick = true};
    start_line_request(asked, variant, body, &route);
}

void post_lines(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "fen", "moves", NULL}, answer_with_lines);
}
