#include "server/queries.h"

#include "server/game_json.h"
#include "server/guard.h"
#include "server/position_json.h"
#include "server/position_question.h"
#include "server/rooms.h"
#include "server/seats.h"
#include "server/variant_json.h"
#include "support/chess/chess_text.h"

#include <inttypes.h>

#define LATEST UINT64_MAX

typedef struct query {
    room_request request;
    uint64_t number; /* of a ply or an event */
} query;

static void ask(exchange *asked, game_id id, void (*run)(room *at, room_request *request), uint64_t number) {
    query *self = new_room_request(sizeof *self, asked, run);
    self->number = number;
    submit_to_room(asked->owner, id, &self->request);
}

/* A player is told more, and is counted as present by asking. */
static void show_game(room *at, room_request *request) {
    json_t *more = NULL;
    if (request_header(request->asked, "Authorization")) {
        fpl_colour side = seat_of_client(at, request->asked);
        bool is_seated = side != FPL_NO_COLOUR;
        if (is_seated) note_sighting(at, side);
        more = json_pack("{so sb}", "seat", json_colour(side), "opponent_present",
                         is_seated && is_present(at, fpl_opponent(side)));
    }
    answer_with_game(request->asked, STATUS_OK, at, more);
}

void get_game(exchange *asked, game_id id) {
    ask(asked, id, show_game, 0);
}

static void show_variant(room *at, room_request *request) {
    answer_with_variant(request->asked, fpl_position_variant(fpl_game_position(at->game)));
}

void get_game_variant(exchange *asked, game_id id) {
    ask(asked, id, show_variant, 0);
}

static json_t *json_revision(const room *at) {
    return json_pack("{sI}", "revision", (json_int_t)at->stored_revision);
}

static json_t *describe_position(const position_question *asked) {
    json_t *fields = json_position(asked->position, asked->ply, asked->is_over);
    if (asked->waiting != FPL_NO_COLOUR)
        json_object_set_new(fields, "premoves", json_premoves(asked->position, asked->waiting));
    return fields;
}

static void show_position(room *at, room_request *request) {
    score_sheet_update(&at->sheet, fpl_game_position(at->game));
    size_t plies = score_sheet_turns(&at->sheet);
    uint64_t ply = ((query *)request)->number;
    if (ply == LATEST) ply = plies;
    if (ply > plies) {
        answer_error(request->asked, STATUS_NOT_FOUND, "not_found", "The game ends at ply %zu", plies);
        return;
    }
    fpl_position *position = position_after(fpl_game_position(at->game), score_sheet_moves_in(&at->sheet, (size_t)ply));
    fpl_colour waiting = fpl_opponent(fpl_position_turn(position));
    bool may_premove = !is_play_over(at) && seat_of_client(at, request->asked) == waiting;
    answer_about_position(request->asked,
                          (position_question){position, describe_position, json_revision(at), (size_t)ply,
                                              ply == plies && is_play_over(at), may_premove ? waiting : FPL_NO_COLOUR});
}

void get_position(exchange *asked, game_id id) {
    uint64_t ply = LATEST;
    if (read_query_number(asked, "ply", &ply)) ask(asked, id, show_position, ply);
}

static json_t *describe_moves(const position_question *asked) {
    return json_pack("{so}", "moves", asked->is_over ? json_array() : json_moves(asked->position, json_board_move));
}

static void show_moves(room *at, room_request *request) {
    const fpl_position *position = fpl_game_position(at->game);
    answer_about_position(request->asked, (position_question){copy_position(position), describe_moves,
                                                              json_revision(at), .is_over = is_play_over(at)});
}

void get_moves(exchange *asked, game_id id) {
    ask(asked, id, show_moves, 0);
}

static void stream_events(room *at, room_request *request) {
    exchange *asked = request->asked;
    uint64_t after = ((query *)request)->number;
    if (after > at->progress.last_event)
        answer_error(asked, STATUS_MALFORMED, "malformed", "The game's last event is %" PRIu64,
                     at->progress.last_event);
    else if (at->owner->is_stopping || !evhttp_request_get_connection(asked->request))
        answer_error(asked, STATUS_UNAVAILABLE, "unavailable", "The server is stopping");
    else if (evhttp_request_get_command(asked->request) == EVHTTP_REQ_HEAD)
        answer(asked, STATUS_OK, "text/event-stream", "", 0);
    else if (may_watch(asked))
        add_watcher(&at->watchers, asked, after);
}

void get_events(exchange *asked, game_id id) {
    uint64_t after = 0;
    if (read_query_number(asked, "after", &after) && read_header_number(asked, "Last-Event-ID", &after))
        ask(asked, id, stream_events, after);
}
