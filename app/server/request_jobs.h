/* The slow part of a request, done on another thread so that the event loop does not wait for it. */
#ifndef APP_SERVER_REQUEST_JOBS_H
#define APP_SERVER_REQUEST_JOBS_H

#include "server/exchange.h"

/* The first member of a larger struct, from the heap. */
typedef struct request_job {
    task task;
    exchange *asked;
    job_kind kind;
    void (*work)(struct request_job *self);    /* on the thread, where `asked` is out of bounds */
    void (*respond)(struct request_job *self); /* afterwards, on the loop */
    void (*release)(struct request_job *self); /* frees what the job holds */
} request_job;

/* Takes the job. If too many are waiting, it refuses the request, and only releases the job. */
void start_request_job(request_job *job);

/* For one that is known to be quick. It need not be from the heap, and is not freed. */
void do_request_job_now(request_job *job);

#endif
