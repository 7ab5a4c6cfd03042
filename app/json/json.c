#include "json/json.h"

#ifdef HAVE_JANSSON
#include "io/chess_text.h"

void print_json(json_t *value) {
    json_dumpf(value, stdout, 0);
    putchar('\n');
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
#endif
