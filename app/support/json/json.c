#include "support/json/json.h"

#ifdef HAVE_JANSSON
#include "support/chess/chess_text.h"

#include <stdlib.h>

void print_json(json_t *value) {
    json_dumpf(value, stdout, 0);
    putchar('\n');
    json_decref(value);
}

static int add_piece_of_json(const char *bytes, size_t length, void *out) {
    buffer_add_bytes(out, bytes, length);
    return 0;
}

void buffer_add_json(buffer *out, json_t *value) {
    json_dump_callback(value, add_piece_of_json, out, JSON_COMPACT);
    json_decref(value);
}

json_t *json_colour(fpl_colour colour) {
    return colour == FPL_NO_COLOUR ? json_null() : json_string(colour == FPL_WHITE ? "white" : "black");
}

json_t *json_squares(const fpl_square *squares, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_string(fpl_square_name(squares[i]).text));
    return list;
}

json_t *json_fen(const fpl_position *position, fpl_fen_flags flags) {
    buffer fen = {0};
    add_fen(&fen, position, flags);
    json_t *text = json_string(buffer_text(&fen));
    buffer_free(&fen);
    return text;
}

json_t *json_move(const fpl_position *position, fpl_move move) {
    return json_pack("{ss ss}", "uci", uci_of(position, move).text, "san", san_of(position, move).text);
}

json_t *json_turn(fpl_notation notation, const fpl_position *position, whole_turn played) {
    json_t *object = json_pack("{ss ss}", "uci", turn_as_uci(position, played).text, "san",
                               turn_in(FPL_NOTATION_SAN, position, played).text);
    if (notation != FPL_NOTATION_SAN)
        json_object_set_new(object, notation_name(notation), json_string(turn_in(notation, position, played).text));
    return object;
}

json_t *json_moves(const fpl_position *position, json_t *(*describe)(const fpl_position *position, fpl_move move)) {
    size_t count = 0;
    fpl_move *moves = sorted_moves(position, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, describe(position, moves[i]));
    free(moves);
    return list;
}

json_t *json_claims(const fpl_position *position, bool is_over) {
    static const fpl_termination draws[] = {FPL_THREEFOLD_REPETITION, FPL_FIFTY_MOVES};
    json_t *list = json_array();
    for (size_t i = 0; i < COUNT_OF(draws) && !is_over && fpl_position_parts_played(position) == 0; i++)
        if (fpl_position_can_claim(position, draws[i]))
            json_array_append_new(list, json_string(fpl_termination_name(draws[i])));
    return list;
}

json_t *json_refusal(const char *kind, const fpl_error *error) {
    json_t *fields = json_pack("{ss ss? so ss}", "kind", kind ? kind : fpl_status_name(error->status), "reason",
                               error->reason == FPL_REASON_NONE ? NULL : fpl_reason_name(error->reason), "squares",
                               json_squares(error->squares, error->square_count), "message", error->message);
    if (error->line > 0) {
        json_object_set_new(fields, "line", json_integer((json_int_t)error->line));
        json_object_set_new(fields, "column", json_integer((json_int_t)error->column));
    }
    return json_pack("{so}", "error", fields);
}

static json_t *json_place(uint64_t number) {
    return number > 0 ? json_integer((json_int_t)number) : json_null();
}

json_t *json_fault(const fpl_error *fault, bool is_warning) {
    return json_pack("{so so ss ss}", "line", json_place(fault->line), "column", json_place(fault->column), "message",
                     fault->message, "severity", is_warning ? "warning" : "error");
}

static void add_ending(json_t *fields, const fpl_game *game) {
    fpl_outcome outcome = fpl_game_outcome(game);
    if (outcome.termination == FPL_ONGOING) return;
    json_object_set_new(fields, "termination", json_string(fpl_termination_name(outcome.termination)));
    json_object_set_new(fields, "result", json_string(fpl_outcome_result(outcome)));
}

json_t *json_event(const fpl_game *game, const fpl_event *event) {
    const fpl_position *position = fpl_game_position(game);
    fpl_time time = event->command->time;
    json_t *fields = json_pack("{ss sI sI so ss}", "event", fpl_event_name(event->kind), "revision",
                               (json_int_t)fpl_game_revision(game), "time", (json_int_t)time, "side",
                               json_colour(event->side), "command", fpl_command_name(event->command->kind));
    if (event->refusal) {
        if (event->command->move_text)
            json_object_set_new(fields, "text",
                                json_stringn(event->command->move_text, event->command->move_text_length));
        json_object_update_new(fields, json_refusal(NULL, event->refusal));
        return fields;
    }
    char line[FPL_LOG_LINE_SIZE];
    fpl_game_write_log_line(game, fpl_game_revision(game), line, sizeof line);
    json_object_set_new(fields, "log", json_string(line));
    if (event->move != FPL_NO_MOVE)
        json_object_set_new(fields, "move",
                            json_pack("{ss ss}", "uci", uci_of(position, event->move).text, "san", event->san));
    json_object_set_new(fields, "fen", json_fen(position, 0));
    if (fpl_position_parts_played(position) > 0)
        json_object_set_new(fields, "parts_played", json_integer((json_int_t)fpl_position_parts_played(position)));
    if (fpl_game_clock_state(game) != FPL_CLOCK_NONE)
        json_object_set_new(fields, "clocks",
                            json_pack("{sI sI}", "white", (json_int_t)fpl_game_time_left(game, FPL_WHITE, time),
                                      "black", (json_int_t)fpl_game_time_left(game, FPL_BLACK, time)));
    add_ending(fields, game);
    return fields;
}
#endif
