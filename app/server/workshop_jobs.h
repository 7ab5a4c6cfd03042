/* Threads do all that may be slow in a variant that a client defined, so that the event loop does not wait for it.
 */
#ifndef APP_SERVER_WORKSHOP_JOBS_H
#define APP_SERVER_WORKSHOP_JOBS_H

#include "server/exchange.h"

/* The first member of a larger struct, from the heap. */
typedef struct workshop_job {
    task task;
    exchange *asked;
    workshop_role role;
    void (*work)(struct workshop_job *self);    /* on the thread, where `asked` is out of bounds */
    void (*respond)(struct workshop_job *self); /* afterwards, on the loop */
    void (*release)(struct workshop_job *self); /* frees what the job holds */
} workshop_job;

/* Takes the job. If too many are waiting, it refuses the request, and only releases the job. */
void start_workshop_job(workshop_job *job);

/* For one that is known to be quick. It need not be from the heap, and is not freed. */
void do_workshop_job_now(workshop_job *job);

/* Whether it is the server's own, rather than one that a client or an old game defines. */
bool is_listed(const server *owner, const fpl_variant *variant);

typedef struct position_question {
    fpl_position *position;
    json_t *(*describe)(const struct position_question *self);
    json_t *more; /* further fields of the answer; may be NULL */

    /* For `describe`. */
    size_t ply;
    bool is_over;
    fpl_colour waiting;
} position_question;

/* Takes the position and the fields. It answers at once if the variant is listed, and else from the thread. */
void answer_about_position(exchange *asked, position_question question);

#endif
