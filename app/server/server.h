/* What the parts of the server share. All of it belongs to the event loop's thread. */
#ifndef APP_SERVER_SERVER_H
#define APP_SERVER_SERVER_H

#include "server/address.h"
#include "server/clients.h"
#include "server/metrics.h"
#include "server/settings.h"
#include "server/store_thread.h"

#include <stdatomic.h>

/* Each has a thread, so that drafts and analyses do not hold up games. */
typedef enum job_kind { FOR_DEFINITIONS, FOR_GAMES, FOR_ANALYSES, JOB_KINDS } job_kind;

typedef struct job_queue {
    pool *thread;
    size_t jobs;
} job_queue;

typedef struct server {
    server_settings settings;
    site site;
    struct event_base *base;
    struct evhttp *http;
    struct connections *connections;
    client_table *clients;

    backlog *backlog;
    completion_queue *completions;
    pool *pgn_writer, *collection_reader;
    job_queue job_queues[JOB_KINDS];
    store *store;
    store_thread *store_thread;
    struct engines *engines;
    struct rooms *rooms;
    struct json_t *variant_answers; /* texts, by name */

    metrics metrics;
    size_t unfinished;       /* requests and tasks that a shutdown waits for */
    atomic_bool is_stopping; /* any thread may read it */
} server;

#endif
