#include "server/requested_variant.h"

#include "server/definition.h"
#include "server/request_jobs.h"
#include "server/variant_json.h"
#include "server/variant_keys.h"

#include <string.h>

typedef struct definition_job {
    request_job job;
    json_t *body;
    const fpl_catalog *catalog;
    variant_handler *handler;
    const fpl_variant *variant;
    fpl_error fault; /* the first */
    buffer report;
} definition_job;

static const char *text_in(const json_t *body, const char *field) {
    return json_string_value(json_object_get(body, field));
}

static void release_job(request_job *job) {
    definition_job *self = (definition_job *)job;
    json_decref(self->body);
    fpl_variant_release(self->variant);
    buffer_free(&self->report);
}

static void start_job(exchange *asked, json_t *body, definition_job job) {
    if (!asked->owner->settings.has_workshop) {
        answer_error(asked, STATUS_FORBIDDEN, "forbidden", "This server's workshop is switched off");
        return;
    }
    job.job.asked = asked;
    job.job.kind = FOR_DEFINITIONS;
    job.job.release = release_job;
    job.body = json_incref(body);
    job.catalog = asked->owner->settings.catalog;
    start_request_job(memcpy(allocate_zeroed(sizeof job), &job, sizeof job));
}

/* For a handler */

static void keep_first_fault(void *context, const fpl_error *fault, bool is_warning) {
    fpl_error *first = context;
    if (!is_warning && first->status == FPL_OK) *first = *fault;
}

/* A FEN that cannot be read is left to the handler. */
static void make_variant(request_job *job) {
    definition_job *self = (definition_job *)job;
    self->variant = read_definition(self->catalog, text_in(self->body, "definition"),
                                    &(fpl_diagnostics){keep_first_fault, &self->fault});
    const char *fen = text_in(self->body, "fen");
    fpl_position *start = NULL;
    if (self->variant && fen && fpl_position_from_fen(&start, self->variant, fen, strlen(fen), NULL, NULL) == FPL_OK)
        test_cost(start, &self->fault);
    fpl_position_free(start);
}

static void call_handler(request_job *job) {
    const definition_job *self = (definition_job *)job;
    if (self->fault.status == FPL_OK)
        self->handler(job->asked, self->variant, self->body);
    else
        refuse_by_rules(job->asked, STATUS_REFUSED, &self->fault);
}

static void find_variant(exchange *asked, const char *name, json_t *body, variant_handler *handler) {
    const fpl_variant *variant = NULL;
    fpl_error error;
    if (fpl_catalog_find(asked->owner->settings.catalog, name, strlen(name), &variant, &error) == FPL_OK)
        handler(asked, variant, body);
    else
        refuse_by_rules(asked, STATUS_REFUSED, &error);
}

void with_requested_variant(exchange *asked, json_t *body, variant_handler *handler) {
    const char *name = NULL;
    const char *definition = NULL;
    if (!read_text_field(asked, body, "variant", &name) || !read_text_field(asked, body, "definition", &definition))
        return;
    if (name && definition)
        answer_error(asked, STATUS_MALFORMED, "malformed", "Give a \"variant\" or a \"definition\", not both");
    else if (definition)
        start_job(asked, body, (definition_job){{.work = make_variant, call_handler}, .handler = handler});
    else
        find_variant(asked, name ? name : "standard", body, handler);
}

/* For the page's workshop */

static void list_fault(void *faults, const fpl_error *fault, bool is_warning) {
    json_array_append_new(faults, json_fault(fault, is_warning));
}

static void write_report(request_job *job) {
    definition_job *self = (definition_job *)job;
    json_t *faults = json_array();
    const fpl_variant *variant = self->variant =
        read_definition(self->catalog, text_in(self->body, "definition"), &(fpl_diagnostics){list_fault, faults});
    buffer_add_json(&self->report, json_pack("{so so so}", "faults", faults, "variant",
                                             variant ? json_unlisted_variant(variant) : json_null(), "keys",
                                             variant ? json_keys(variant) : json_array()));
    buffer_add(&self->report, "\n");
}

static void send_report(request_job *job) {
    const definition_job *self = (definition_job *)job;
    answer(job->asked, STATUS_OK, "application/json", self->report.data, self->report.length);
}

void post_workshop(exchange *asked) {
    json_t *body = NULL;
    if (!read_body(asked, (const char *const[]){"definition", NULL}, &body)) return;
    if (text_in(body, "definition"))
        start_job(asked, body, (definition_job){{.work = write_report, send_report}});
    else
        answer_error(asked, STATUS_MALFORMED, "malformed", "\"definition\" must be a text");
    json_decref(body);
}
