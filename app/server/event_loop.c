/* Starting the server's parts, running the event loop, and a graceful shutdown. */
#include "server/event_loop.h"

#include "server/computer.h"
#include "server/connections.h"
#include "server/engines.h"
#include "server/log.h"
#include "server/rooms.h"
#include "server/routes.h"
#include "support/base/error.h"
#include "support/cli/report.h"
#include "support/system/clocks.h"

#include <signal.h>
#include <sodium.h>
#include <stdlib.h>

enum { FLUSH_MS = 2000 };

static void *allocate(size_t size) {
    return resize_array(NULL, size, 1);
}

static void *reallocate(void *block, size_t size) {
    return resize_array(block, size, 1);
}

static void log_for_libevent(int severity, const char *message) {
    if (severity >= EVENT_LOG_WARN) log_line("libevent: %s", message);
}

/* As elsewhere in the program, no allocation returns NULL. */
static fpl_status prepare_libraries(fpl_error *error) {
    json_set_alloc_funcs(allocate, free);
    event_set_mem_functions(allocate, reallocate, free);
    event_set_log_callback(log_for_libevent);
    signal(SIGPIPE, SIG_IGN);
    return sodium_init() < 0 ? set_error(error, FPL_ERROR_IO, "The system gives no random numbers") : FPL_OK;
}

static fpl_status open_http(server *self, struct evhttp_bound_socket **bound, fpl_error *error) {
    struct evconnlistener *listener = NULL;
    fpl_status status = open_listener(&listener, &self->site, self->base, &self->settings, error);
    if (listener) *bound = evhttp_bind_listener(self->http, listener);
    evhttp_set_max_body_size(self->http, (ev_ssize_t)libevent_body_limit(&self->settings));
    evhttp_set_max_headers_size(self->http, (ev_ssize_t)self->settings.header_bytes * LIBEVENT_LIMIT_FACTOR);
    evhttp_set_allowed_methods(self->http, UINT16_MAX);
    evhttp_set_gencb(self->http, route_request, self);
    return status;
}

static fpl_status open_parts(server *self, struct evhttp_bound_socket **bound, fpl_error *error) {
    self->base = event_base_new();
    if (!self->base) return set_error(error, FPL_ERROR_IO, "Cannot start the event loop");
    self->http = evhttp_new(self->base);
    self->clients = client_table_new();
    self->rooms = rooms_open(wake_computer);
    self->backlog = backlog_open(self->base);
    self->variant_answers = json_object();
    self->connections = connections_open(self);
    fpl_status status = open_http(self, bound, error);
    if (status == FPL_OK) status = store_open(&self->store, self->settings.database, STORE_TO_SERVE, error);
    if (status == FPL_OK) store_use_catalog(self->store, self->settings.catalog);
    if (status == FPL_OK) status = completion_queue_open(&self->completions, self->base, error);
    if (status == FPL_OK) status = engines_open(&self->engines, self, error);
    if (status == FPL_OK) status = pool_open(&self->pgn_writer, 1, self->completions, error);
    if (status == FPL_OK && self->settings.collection)
        status = pool_open(&self->collection_reader, 1, self->completions, error);
    for (size_t i = 0; i < JOB_KINDS && status == FPL_OK; i++)
        status = pool_open(&self->job_queues[i].thread, 1, self->completions, error);
    if (status == FPL_OK)
        status = store_thread_open(&self->store_thread, self->store, self->completions, rooms_listener(self),
                                   self->settings.expiry_seconds, error);
    return status;
}

static void close_parts(server *self) {
    self->is_stopping = true;
    engines_close(self->engines);
    pool_close(self->pgn_writer);
    pool_close(self->collection_reader);
    for (size_t i = 0; i < JOB_KINDS; i++) pool_close(self->job_queues[i].thread);
    store_thread_stop(self->store_thread);
    completion_queue_close(self->completions);
    store_thread_free(self->store_thread);
    store_close(self->store);
    if (self->http) evhttp_free(self->http);
    connections_close(self->connections);
    rooms_close(self->rooms);
    backlog_close(self->backlog);
    json_decref(self->variant_answers);
    free(self->clients);
    site_free(&self->site);
    if (self->base) event_base_free(self->base);
}

static void sweep(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what;
    server *self = context;
    connections_sweep(self->connections);
    rooms_sweep(self->rooms);
}

static void end_loop(evutil_socket_t signal, short what, void *base) {
    (void)signal, (void)what;
    event_base_loopexit(base, NULL);
}

/* Afterwards a second signal ends the process at once, which loses nothing either. */
static void serve_until_signalled(server *self) {
    struct event *events[] = {
        event_new(self->base, -1, EV_PERSIST, sweep, self),
        evsignal_new(self->base, SIGINT, end_loop, self->base),
        evsignal_new(self->base, SIGTERM, end_loop, self->base),
    };
    for (size_t i = 0; i < COUNT_OF(events); i++) event_add(events[i], i == 0 ? &(struct timeval){1, 0} : NULL);
    printf("%s\n", buffer_text(&self->site.url));
    fflush(stdout);
    log_line("serving the games of %s%s", store_name(self->store),
             self->site.is_local_only && !self->settings.public_url
                 ? " to this machine only; --listen 0.0.0.0 lets others in"
                 : "");
    event_base_dispatch(self->base);
    for (size_t i = 0; i < COUNT_OF(events); i++) event_free(events[i]);
}

static void run_briefly(server *self) {
    event_base_loopexit(self->base, &(struct timeval){0, 10000});
    event_base_dispatch(self->base);
}

static void shut_down(server *self, struct evhttp_bound_socket *bound) {
    self->is_stopping = true;
    evconnlistener_disable(evhttp_bound_socket_get_listener(bound));
    interrupt_analyses(self);
    rooms_end_streams(self->rooms);
    while (self->unfinished > 0 || !backlog_is_empty(self->backlog)) run_briefly(self);
    store_thread_stop(self->store_thread); /* this stops the clocks, since nobody can move now */
    int64_t deadline = steady_time() + FLUSH_MS;
    while (!connections_are_flushed(self->connections) && steady_time() < deadline) run_briefly(self);
    log_line("stopped");
}

int run_server(const server_settings *settings) {
    server self = {.settings = *settings};
    struct evhttp_bound_socket *bound = NULL;
    fpl_error error;
    fpl_status status = prepare_libraries(&error);
    if (status == FPL_OK) status = open_parts(&self, &bound, &error);
    if (status == FPL_OK) {
        serve_until_signalled(&self);
        shut_down(&self, bound);
    }
    close_parts(&self);
    return status == FPL_OK ? EXIT_DONE : report("%s", store_error_text(&error));
}
