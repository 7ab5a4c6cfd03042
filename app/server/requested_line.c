#include "server/requested_line.h"

#include "server/definition.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/pgn/games.h"
#include "support/system/clocks.h"

#include <string.h>

/* That many turns take the loop a millisecond in chess, and a few on the largest boards. */
enum { MOST_SECONDS = 10, MOST_QUICK_TURNS = 256 };

static bool check_moves(exchange *asked, const json_t *moves) {
    bool is_sound = !moves || json_is_array(moves);
    for (size_t i = 0; i < json_array_size(moves); i++) is_sound &= json_is_string(json_array_get(moves, i));
    if (!is_sound) return answer_error(asked, STATUS_MALFORMED, "malformed", "\"moves\" must be a list of texts");
    return json_array_size(moves) <= MOST_LINE_TURNS ||
           answer_error(asked, STATUS_REFUSED, "limit", "A line may have %d turns", MOST_LINE_TURNS);
}

void read_line_request(exchange *asked, const char *const *fields, variant_handler *handler) {
    json_t *body = NULL;
    const char *fen = NULL;
    if (read_body(asked, fields, &body) && read_text_field(asked, body, "fen", &fen) &&
        check_moves(asked, field_of(body, "moves")))
        with_requested_variant(asked, body, handler);
    json_decref(body);
}

static void do_work(request_job *job) {
    line_request *self = (line_request *)job;
    self->deadline = steady_time() + (int64_t)MOST_SECONDS * 1000;
    self->error.status = self->route->work(self);
}

static void respond(request_job *job) {
    line_request *self = (line_request *)job;
    if (self->error.status != FPL_OK)
        refuse_by_rules(job->asked, STATUS_REFUSED, &self->error);
    else if (self->route->respond)
        self->route->respond(job->asked, self);
    else
        answer_json(job->asked, STATUS_OK, self->made);
}

static void release_request(request_job *job) {
    line_request *self = (line_request *)job;
    fpl_pgn_game_free(self->game);
    fpl_variant_release(self->variant);
    json_decref(self->body);
    json_decref(self->warnings);
}

void start_line_request(exchange *asked, const fpl_variant *variant, json_t *body, const line_route *route) {
    line_request self = {{.asked = asked, FOR_ANALYSES, do_work, respond, release_request},
                         route,
                         asked->owner->settings.catalog,
                         fpl_variant_retain(variant),
                         is_listed(asked->owner->settings.catalog, variant),
                         json_incref(body),
                         .warnings = json_array()};
    if (route->is_quick && self.is_listed && json_array_size(field_of(body, "moves")) <= MOST_QUICK_TURNS)
        do_request_job_now(&self.job);
    else
        start_request_job(memcpy(allocate_zeroed(sizeof self), &self, sizeof self));
}

fpl_status check_deadline(line_request *self) {
    return steady_time() < self->deadline
               ? FPL_OK
               : set_error(&self->error, FPL_ERROR_LIMIT, "These moves take the server more than %d seconds to play",
                           MOST_SECONDS);
}

static void note_warning(void *warnings, const fpl_error *fault, bool is_warning) {
    if (is_warning) json_array_append_new(warnings, json_string(fault->message));
}

fpl_status make_requested_game(line_request *self) {
    const char *fen = json_string_value(field_of(self->body, "fen"));
    if (!fen) fen = fpl_variant_start_fen(self->variant);
    fpl_position_options options = {.size = sizeof options, .diagnostics = {note_warning, self->warnings}};
    fpl_position *start = NULL;
    fpl_status status = fpl_position_from_fen(&start, self->variant, fen, strlen(fen), &options, &self->error);
    if (status == FPL_OK) status = fpl_pgn_game_new(&self->game, start, &self->error);
    fpl_position_free(start);
    return status;
}

/* Only a game's tree takes a null move. */
fpl_status add_turn_text(line_request *self, const char *text, fpl_pgn_node *node) {
    const fpl_position *position = position_at(self->game, *node);
    fpl_move parts[FPL_MAX_TURN_PARTS] = {FPL_PASS};
    size_t count = 1;
    fpl_status status = check_deadline(self);
    if (status == FPL_OK && strcmp(text, uci_of(position, FPL_PASS).text) != 0)
        status = fpl_turn_read(position, text, strlen(text), 0, parts, &count, &self->error);
    for (size_t i = 0; i < count && status == FPL_OK; i++)
        status = fpl_pgn_node_add_move(self->game, *node, parts[i], node, &self->error);
    return status;
}

fpl_status play_requested_line(line_request *self, fpl_position **out) {
    const json_t *moves = field_of(self->body, "moves");
    fpl_pgn_node node = FPL_PGN_ROOT;
    fpl_status status = make_requested_game(self);
    for (size_t i = 0; i < json_array_size(moves) && status == FPL_OK; i++)
        status = add_turn_text(self, json_string_value(json_array_get(moves, i)), &node);
    return status == FPL_OK ? fpl_position_clone(out, position_at(self->game, node), &self->error) : status;
}
