#include "server/workshop_jobs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_JOBS_IN_QUEUE = 128, MOST_JOBS_OF_ADDRESS = 16 };

static void do_work(task *given, size_t worker) {
    (void)worker;
    workshop_job *self = (workshop_job *)given;
    self->work(self);
}

static void finish_job(task *done) {
    workshop_job *self = (workshop_job *)done;
    self->asked->owner->workshop[self->role].jobs--;
    self->asked->usage->workshop_jobs[self->role]--;
    self->respond(self);
    self->release(self);
    free(self);
}

static bool has_room(exchange *asked, workshop_role role) {
    const char *place = role == FOR_ANALYSES ? "analysis board" : "workshop";
    if (asked->usage->workshop_jobs[role] >= MOST_JOBS_OF_ADDRESS)
        return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may have %d requests waiting in the %s",
                            MOST_JOBS_OF_ADDRESS, place);
    return asked->owner->workshop[role].jobs < MOST_JOBS_IN_QUEUE ||
           answer_error(asked, STATUS_UNAVAILABLE, "limit", "The %s is too busy. Try again shortly", place);
}

void start_workshop_job(workshop_job *job) {
    exchange *asked = job->asked;
    if (!has_room(asked, job->role)) {
        job->release(job);
        free(job);
        return;
    }
    asked->owner->workshop[job->role].jobs++;
    asked->usage->workshop_jobs[job->role]++;
    job->task = (task){.work = do_work, .finish = finish_job};
    pool_add(asked->owner->workshop[job->role].thread, 0, &job->task);
}

void do_workshop_job_now(workshop_job *job) {
    job->work(job);
    job->respond(job);
    job->release(job);
}

bool is_listed(const server *owner, const fpl_variant *variant) {
    const char *name = fpl_variant_name(variant);
    const fpl_variant *listed = NULL;
    return fpl_catalog_find(owner->settings.catalog, name, strlen(name), &listed, NULL) == FPL_OK && listed == variant;
}

typedef struct position_job {
    workshop_job job;
    position_question question;
    buffer text;
} position_job;

static void write_answer(workshop_job *job) {
    position_job *self = (position_job *)job;
    json_t *fields = self->question.describe(&self->question);
    if (self->question.more) json_object_update(fields, self->question.more);
    buffer_add_json(&self->text, fields);
    buffer_add(&self->text, "\n");
}

static void send_answer(workshop_job *job) {
    const position_job *self = (position_job *)job;
    answer(job->asked, STATUS_OK, "application/json", self->text.data, self->text.length);
}

static void release_question(workshop_job *job) {
    position_job *self = (position_job *)job;
    fpl_position_free(self->question.position);
    json_decref(self->question.more);
    buffer_free(&self->text);
}

void answer_about_position(exchange *asked, position_question question) {
    position_job self = {{.asked = asked, FOR_GAMES, write_answer, send_answer, release_question}, question};
    if (is_listed(asked->owner, fpl_position_variant(question.position)))
        do_workshop_job_now(&self.job);
    else
        start_workshop_job(memcpy(allocate_zeroed(sizeof self), &self, sizeof self));
}
