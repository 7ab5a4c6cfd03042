#include "server/collection.h"

#include "server/position_json.h"
#include "server/requested_line.h"
#include "server/result_stream.h"
#include "support/files/input.h"
#include "support/selection/summarise.h"

#include <stdlib.h>
#include <string.h>

typedef struct collection_job {
    task task;
    result_stream stream;
    fpl_position *position;
    fpl_status status;
    json_t *result;
} collection_job;

static json_t *json_tally(const tally *sum, fpl_colour side) {
    json_int_t wins = (json_int_t)sum->counts[TALLY_WINS];
    json_int_t losses = (json_int_t)sum->counts[TALLY_LOSSES];
    return json_pack("{sI sI sI sI}", "games", (json_int_t)sum->games, "white_wins", side == FPL_WHITE ? wins : losses,
                     "draws", (json_int_t)sum->counts[TALLY_DRAWS], "black_wins", side == FPL_WHITE ? losses : wins);
}

static json_t *json_summary(const fpl_position *position, const summary *found) {
    json_t *moves = json_array();
    const move_branch *branches = found->tree.branches;
    for (uint32_t each = branches[TREE_ROOT].child; each != TREE_ROOT; each = branches[each].sibling) {
        const char *text = branch_move(&found->tree, each);
        fpl_move parts[FPL_MAX_TURN_PARTS];
        size_t count = 0;
        if (fpl_turn_read(position, text, strlen(text), 0, parts, &count, NULL) != FPL_OK) continue;
        unsigned rating = branch_mean_rating(&branches[each]);
        json_array_append_new(moves,
                              json_pack("{so so so}", "turn", json_turn_names(position, (whole_turn){parts, count}),
                                        "results", json_tally(&branches[each].results, branches[each].mover), "rating",
                                        rating > 0 ? json_integer(rating) : json_null()));
    }
    return json_pack("{so so}", "results", json_tally(&found->all, FPL_WHITE), "moves", moves);
}

static bool is_given_up(void *context) {
    const result_stream *stream = context;
    return stream->is_abandoned || stream->owner->is_stopping;
}

static void count_games(task *given, size_t worker) {
    (void)worker;
    collection_job *self = (collection_job *)given;
    selection all = {*self->stream.owner->settings.collection, .limit = UINT64_MAX};
    all.settings.is_given_up = is_given_up;
    all.settings.context = &self->stream;
    self->status = input_size(all.settings.paths[0], &(uint64_t){0}) ? FPL_END : FPL_ERROR_IO;
    if (self->status == FPL_ERROR_IO || is_given_up(&self->stream)) return;
    summary found;
    explore_position(&all, self->position, &found);
    if (!is_given_up(&self->stream)) {
        self->status = FPL_OK;
        self->result = json_summary(self->position, &found);
    }
    summary_free(&found);
    criteria_free(&all.wanted);
}

static void free_job(collection_job *self) {
    fpl_position_free(self->position);
    free(self);
}

static void send_counts(task *done) {
    collection_job *self = (collection_job *)done;
    if (self->result) send_result(&self->stream, self->result);
    close_result_stream(&self->stream, self->status);
    free_job(self);
}

static void start_count(exchange *asked, line_request *request) {
    collection_job *self = allocate_zeroed(sizeof *self);
    *self = (collection_job){{.work = count_games, .finish = send_counts}, .position = request->made};
    if (open_result_stream(&self->stream, asked))
        pool_add(self->stream.owner->collection_reader, 0, &self->task);
    else
        free_job(self);
}

static fpl_status find_position(line_request *request) {
    fpl_position *position = NULL;
    fpl_status status = play_requested_line(request, &position);
    request->made = position;
    return status;
}

static void answer_with_counts(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {find_position, start_count, .is_quick = true};
    start_line_request(asked, variant, body, &route);
}

void post_collection(exchange *asked) {
    if (asked->owner->settings.collection)
        read_line_request(asked, (const char *const[]){"variant", "fen", "moves", NULL}, answer_with_counts);
    else
        answer_error(asked, STATUS_NOT_FOUND, "not_found", "This server was started without --games");
}
