#include "server/position_check.h"

#include "server/position_json.h"
#include "server/requested_variant.h"
#include "server/workshop_jobs.h"

#include <string.h>

static void note_warning(void *warnings, const fpl_error *fault, bool is_warning) {
    if (is_warning) json_array_append_new(warnings, json_string(fault->message));
}

static json_t *describe_start(const position_question *asked) {
    return json_position(asked->position, 0, fpl_position_outcome(asked->position).termination != FPL_ONGOING);
}

static void answer_with_position(exchange *asked, const fpl_variant *variant, json_t *body) {
    const char *fen = json_string_value(field_of(body, "fen"));
    if (!fen) fen = fpl_variant_start_fen(variant);
    json_t *warnings = json_array();
    fpl_position_options options = {.size = sizeof options, .diagnostics = {note_warning, warnings}};
    fpl_position *position = NULL;
    fpl_error error;
    if (fpl_position_from_fen(&position, variant, fen, strlen(fen), &options, &error) == FPL_OK) {
        answer_about_position(asked,
                              (position_question){position, describe_start, json_pack("{so}", "warnings", warnings)});
    } else {
        json_decref(warnings);
        refuse_by_rules(asked, STATUS_REFUSED, &error);
    }
}

void post_position(exchange *asked) {
    json_t *body = NULL;
    const char *fen = NULL;
    if (read_body(asked, (const char *const[]){"variant", "definition", "fen", NULL}, &body) &&
        read_text_field(asked, body, "fen", &fen))
        with_requested_variant(asked, body, answer_with_position);
    json_decref(body);
}
