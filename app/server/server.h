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
typedef enum workshop_role { FOR_DEFINITIONS, FOR_GAMES, FOR_ANALYSES, WORKSHOP_THREADS } workshop_role;

typedef struct workshop_thread {
    pool *thread;
    size_t jobs;
} workshop_thread;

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
    workshop_thread workshop[WORKSHOP_THREADS];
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
