#include "server/request_jobs.h"

#include <stdlib.h>

_Static_assert(sizeof((client_usage *)0)->request_jobs == JOB_KINDS * sizeof(uint32_t), "a count for each kind");

enum { MOST_JOBS_IN_QUEUE = 128, MOST_JOBS_OF_ADDRESS = 16 };

static void do_work(task *given, size_t worker) {
    (void)worker;
    request_job *self = (request_job *)given;
    self->work(self);
}

static void finish_job(task *done) {
    request_job *self = (request_job *)done;
    self->asked->owner->job_queues[self->kind].jobs--;
    self->asked->usage->request_jobs[self->kind]--;
    self->respond(self);
    self->release(self);
    free(self);
}

static bool has_room(exchange *asked, job_kind kind) {
    const char *place = kind == FOR_ANALYSES ? "analysis board" : "workshop";
    if (asked->usage->request_jobs[kind] >= MOST_JOBS_OF_ADDRESS)
        return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may have %d requests waiting in the %s",
                            MOST_JOBS_OF_ADDRESS, place);
    return asked->owner->job_queues[kind].jobs < MOST_JOBS_IN_QUEUE ||
           answer_error(asked, STATUS_UNAVAILABLE, "limit", "The %s is too busy. Try again shortly", place);
}

void start_request_job(request_job *job) {
    exchange *asked = job->asked;
    if (!has_room(asked, job->kind)) {
        job->release(job);
        free(job);
        return;
    }
    asked->owner->job_queues[job->kind].jobs++;
    asked->usage->request_jobs[job->kind]++;
    job->task = (task){.work = do_work, .finish = finish_job};
    pool_add(asked->owner->job_queues[job->kind].thread, 0, &job->task);
}

void do_request_job_now(request_job *job) {
    job->work(job);
    job->respond(job);
    job->release(job);
}
