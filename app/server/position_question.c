#include "server/position_question.h"

#include "server/definition.h"
#include "server/request_jobs.h"

#include <string.h>

typedef struct position_job {
    request_job job;
    position_question question;
    buffer text;
} position_job;

static void write_answer(request_job *job) {
    position_job *self = (position_job *)job;
    json_t *fields = self->question.describe(&self->question);
    if (self->question.more) json_object_update(fields, self->question.more);
    buffer_add_json(&self->text, fields);
    buffer_add(&self->text, "\n");
}

static void send_answer(request_job *job) {
    const position_job *self = (position_job *)job;
    answer(job->asked, STATUS_OK, "application/json", self->text.data, self->text.length);
}

static void release_question(request_job *job) {
    position_job *self = (position_job *)job;
    fpl_position_free(self->question.position);
    json_decref(self->question.more);
    buffer_free(&self->text);
}

void answer_about_position(exchange *asked, position_question question) {
    position_job self = {{.asked = asked, FOR_GAMES, write_answer, send_answer, release_question}, question};
    if (is_listed(asked->owner->settings.catalog, fpl_position_variant(question.position)))
        do_request_job_now(&self.job);
    else
        start_request_job(memcpy(allocate_zeroed(sizeof self), &self, sizeof self));
}
