/* The JSON forms that several commands share. Empty in a build without jansson. */
#ifndef APP_SUPPORT_JSON_JSON_H
#define APP_SUPPORT_JSON_JSON_H

#include "support/chess/turns.h"

#include "support/base/buffer.h"

#include <fairply/fairply.h>

#ifdef HAVE_JANSSON
#include <jansson.h>

/* Prints one line and releases the value. */
void print_json(json_t *value);

/* Adds it without spaces or a line end, and releases it. */
void buffer_add_json(buffer *out, json_t *value);

json_t *json_colour(fpl_colour colour);
json_t *json_squares(const fpl_square *squares, size_t count);
json_t *json_fen(const fpl_position *position, fpl_fen_flags flags);

/* {"uci": ..., "san": ...} */
json_t *json_move(const fpl_position *position, fpl_move move);

/* The same, with one more field that is named after the notation. */
json_t *json_turn(fpl_notation notation, const fpl_position *position, whole_turn played);

/* The legal moves in the order of their UCI text, each as `describe` gives it. */
json_t *json_moves(const fpl_position *position, json_t *(*describe)(const fpl_position *position, fpl_move move));

/* The draws that the side to move may claim; none once play is over. */
json_t *json_claims(const fpl_position *position, bool is_over);

/* {"event": ..., "revision": ..., "time": ..., "side": ...}, and what else the event has. */
json_t *json_event(const fpl_game *game, const fpl_event *event);

/* {"error": {"kind": ..., "reason": ..., "squares": [...], "message": ...}}, with "line" and "column" if it has them. A
 * NULL `kind` is the name of the error's status. */
json_t *json_refusal(const char *kind, const fpl_error *error);

/* {"line": ..., "column": ..., "message": ..., "severity": ...} */
json_t *json_fault(const fpl_error *fault, bool is_warning);
#endif

#endif
