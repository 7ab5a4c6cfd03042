#include "server/position_check.h"

#include "server/position_json.h"

#include <string.h>

static void note_warning(void *warnings, const fpl_error *fault, bool is_warning) {
    if (is_warning) json_array_append_new(warnings, json_string(fault->message));
}

static void answer_with_position(exchange *asked, const char *name, const char *fen) {
    json_t *warnings = json_array();
    fpl_position_options options = {.size = sizeof options, .diagnostics = {note_warning, warnings}};
    const fpl_variant *variant = NULL;
    fpl_position *position = NULL;
    fpl_error error;
    fpl_status status = fpl_catalog_find(asked->owner->settings.catalog, name, strlen(name), &variant, &error);
    if (status == FPL_OK && !fen) fen = fpl_variant_start_fen(variant);
    if (status == FPL_OK) status = fpl_position_from_fen(&position, variant, fen, strlen(fen), &options, &error);
    if (status == FPL_OK) {
        json_t *fields = json_position(position, 0, fpl_position_outcome(position).termination != FPL_ONGOING);
        json_object_set(fields, "warnings", warnings);
        answer_json(asked, STATUS_OK, fields);
    } else {
        refuse_by_rules(asked, STATUS_REFUSED, &error);
    }
    fpl_position_free(position);
    json_decref(warnings);
}

void post_position(exchange *asked) {
    json_t *body = NULL;
    const char *variant = NULL;
    const char *fen = NULL;
    if (read_body(asked, (const char *const[]){"variant", "fen", NULL}, &body) &&
        read_text_field(asked, body, "variant", &variant) && read_text_field(asked, body, "fen", &fen))
        answer_with_position(asked, variant ? variant : "standard", fen);
    json_decref(body);
}
