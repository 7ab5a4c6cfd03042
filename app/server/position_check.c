#include "server/position_check.h"

#include "server/position_json.h"
#include "server/requested_line.h"
#include "support/chess/turn_progress.h"

static json_t *json_last_turn_names(const fpl_position *position) {
    if (fpl_position_plies(position) == 0) return json_null();
    fpl_position *before = before_last_turn(position);
    fpl_move room[FPL_MAX_TURN_PARTS];
    json_t *names = json_turn_names(before, next_turn_of(position, before, room));
    fpl_position_free(before);
    return names;
}

static size_t count_turns(const fpl_pgn_game *game) {
    size_t count = 0;
    for (fpl_pgn_node node = FPL_PGN_ROOT; (node = fpl_pgn_turn_child(game, node)) != FPL_PGN_NO_NODE;) count++;
    return count;
}

static fpl_status describe_position(line_request *self) {
    fpl_position *position = NULL;
    fpl_status status = play_requested_line(self, &position);
    if (status != FPL_OK) return status;
    fpl_outcome outcome = fpl_position_outcome(position);
    bool is_over = outcome.termination != FPL_ONGOING;
    self->made = json_position(position, count_turns(self->game), is_over);
    json_object_update_new(self->made,
                           json_pack("{sO so ss ss?}", "warnings", self->warnings, "played",
                                     json_last_turn_names(position), "result", fpl_outcome_result(outcome),
                                     "termination", is_over ? fpl_termination_name(outcome.termination) : NULL));
    fpl_position_free(position);
    return FPL_OK;
}

static void answer_with_position(exchange *asked, const fpl_variant *variant, json_t *body) {
    static const line_route route = {describe_position, .is_quick = true};
    start_line_request(asked, variant, body, &route);
}

void post_position(exchange *asked) {
    read_line_request(asked, (const char *const[]){"variant", "definition", "fen", "moves", NULL},
                      answer_with_position);
}
