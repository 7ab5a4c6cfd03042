#include "server/connections.h"

#include "server/log.h"
#include "support/system/clocks.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_CLOSING_SOCKETS = 128,
    LINGER_MS = 2000,
    SPARE_DESCRIPTORS = MOST_CLOSING_SOCKETS + 64,
    STREAM_SOCKET_BYTES = 32 << 10,
    PIPELINED_BYTES = 64 << 10,
    LEAST_DEFAULT_SHARE = 4
};

#define NOT_WAITING INT64_MAX

struct connection {
    connections *all;
    struct bufferevent *stream;
    struct evhttp_connection *http;
    client_usage *usage; /* NULL unless it counts towards an address's share */
    int64_t waiting_since;
    bool is_dropped;
    void (*closed)(void *context);
    void *context;
};

/* A lingering close: input is read and discarded for a while. Closing a socket with unread input resets it, and the
 * client would lose the answer. */
typedef struct closing_socket {
    struct event *readable; /* NULL for a free place */
    int64_t since;
} closing_socket;

struct connections {
    server *owner;
    connection **by_socket;
    size_t socket_limit;
    closing_socket closing[MOST_CLOSING_SOCKETS];
};

static void finish_closing(closing_socket *self) {
    evutil_socket_t socket = event_get_fd(self->readable);
    event_free(self->readable);
    self->readable = NULL;
    close(socket);
}

static void discard_input(evutil_socket_t socket, short what, void *context) {
    (void)what;
    char unwanted[16384];
    ssize_t count = read(socket, unwanted, sizeof unwanted);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) finish_closing(context);
}

static void close_gracefully(connections *all, evutil_socket_t socket) {
    closing_socket *self = all->closing;
    while (self < all->closing + MOST_CLOSING_SOCKETS && self->readable) self++;
    if (self == all->closing + MOST_CLOSING_SOCKETS || (socket = dup(socket)) < 0) return;
    *self =
        (closing_socket){event_new(all->owner->base, socket, EV_READ | EV_PERSIST, discard_input, self), steady_time()};
    event_add(self->readable, NULL);
}

/* Closes the connection as if the client had left, once the present callback has returned. */
static void drop(connection *self) {
    if (self->is_dropped) return;
    self->is_dropped = true;
    self->all->owner->metrics.dropped_connections++;
    bufferevent_trigger_event(self->stream, BEV_EVENT_READING | BEV_EVENT_ERROR, BEV_TRIG_DEFER_CALLBACKS);
}

/* libevent limits neither a chunk's size line, nor what arrives while it streams. */
static void limit_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context) {
    connection *self = context;
    const server_settings *limits = &self->all->owner->settings;
    uint64_t most = libevent_body_limit(limits) + limits->header_bytes * LIBEVENT_LIMIT_FACTOR + PIPELINED_BYTES;
    if (change->n_added > 0 && evbuffer_get_length(input) > most) drop(self);
}

static void on_close(struct evhttp_connection *http, void *context) {
    (void)http;
    connection *self = context;
    evutil_socket_t socket = bufferevent_getfd(self->stream);
    if (self->closed) self->closed(self->context);
    if (!self->is_dropped) close_gracefully(self->all, socket);
    evbuffer_remove_cb(bufferevent_get_input(self->stream), limit_input, self);
    self->all->by_socket[socket] = NULL;
    self->all->owner->metrics.connections--;
    if (self->usage) self->usage->connections--;
    free(self);
}

static void refuse_connection(connection *self, evutil_socket_t socket, const char *status, const char *message) {
    self->all->owner->metrics.refused_connections++;
    self->is_dropped = dprintf(socket,
                               "HTTP/1.1 %s\r\nContent-Type: application/json\r\nRetry-After: 5\r\n"
                               "Connection: close\r\n\r\n"
                               "{\"error\":{\"kind\":\"limit\",\"reason\":null,\"squares\":[],\"message\":\"%s\"}}\n",
                               status, message) < 0;
    evhttp_connection_free(self->http);
}

static void index_by_socket(connections *all, evutil_socket_t socket, connection *added) {
    size_t limit = all->socket_limit;
    if ((size_t)socket >= limit) {
        all->socket_limit = 2 * (size_t)socket + 1;
        all->by_socket = resize_array(all->by_socket, all->socket_limit, sizeof(connection *));
        memset(all->by_socket + limit, 0, (all->socket_limit - limit) * sizeof(connection *));
    }
    all->by_socket[socket] = added;
}

/* Counts the connection, and tells whether its address now has too many. A proxy's carry the requests of all. */
static bool exceeds_share(connection *self) {
    server *owner = self->all->owner;
    char *peer = NULL;
    ev_uint16_t port = 0;
    evhttp_connection_get_peer(self->http, (void *)&peer, &port);
    if (owner->settings.is_behind_proxy || (owner->settings.share.spares_loopback && is_loopback_address(peer)))
        return false;
    self->usage = usage_of(owner->clients, peer);
    return ++self->usage->connections > owner->settings.share.most;
}

/* libevent 2.1 names a connection only at its first request, which may never come. But by now, before anything is read,
 * it has made that connection the argument of the stream's callbacks. */
static void register_connection(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    connection *self = context;
    void *http = NULL;
    bufferevent_getcb(self->stream, NULL, NULL, NULL, &http);
    evutil_socket_t socket = bufferevent_getfd(self->stream);
    bufferevent_decref(self->stream);
    if (!http) {
        free(self);
        return;
    }
    server *owner = self->all->owner;
    self->http = http;
    index_by_socket(self->all, socket, self);
    evhttp_connection_set_closecb(http, on_close, self);
    evbuffer_add_cb(bufferevent_get_input(self->stream), limit_input, self);
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (++owner->metrics.connections > owner->settings.connections)
        refuse_connection(self, socket, "503 Service Unavailable", "The server has too many connections");
    else if (exceeds_share(self))
        refuse_connection(self, socket, "429 Too Many Requests", "This address has too many connections");
}

static struct bufferevent *make_stream(struct event_base *base, void *context) {
    connection *self = allocate_zeroed(sizeof *self);
    self->all = context;
    self->waiting_since = steady_time();
    self->stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    /* In libevent's small writes, long answers would pile up, and every round of the loop would serve them all. */
    bufferevent_set_max_single_write(self->stream, EV_SSIZE_MAX);
    bufferevent_incref(self->stream);
    event_base_once(base, -1, EV_TIMEOUT, register_connection, self, NULL);
    return self->stream;
}

static void claim_descriptors(server_settings *limits) {
    struct rlimit files;
    rlim_t wanted = limits->connections + SPARE_DESCRIPTORS;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
    /* A burst is accepted whole before any of it is refused, so take more if there are. */
    struct rlimit raised = {files.rlim_max < 2 * wanted ? files.rlim_max : 2 * wanted, files.rlim_max};
    if (raised.rlim_cur > files.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
    if (files.rlim_cur >= wanted) return;
    limits->connections =
        files.rlim_cur > 2 * SPARE_DESCRIPTORS ? files.rlim_cur - SPARE_DESCRIPTORS : files.rlim_cur / 2;
    log_line("the system's limit on open files leaves room for %" PRIu64 " connections", limits->connections);
}

connections *connections_open(server *owner) {
    connections *self = allocate_zeroed(sizeof *self);
    self->owner = owner;
    server_settings *limits = &owner->settings;
    claim_descriptors(limits);
    if (limits->share.most == 0)
        limits->share.most =
            limits->connections / 10 > LEAST_DEFAULT_SHARE ? limits->connections / 10 : LEAST_DEFAULT_SHARE;
    evhttp_set_bevcb(owner->http, make_stream, self);
    return self;
}

void connections_close(connections *self) {
    if (!self) return;
    for (size_t i = 0; i < MOST_CLOSING_SOCKETS; i++)
        if (self->closing[i].readable) finish_closing(&self->closing[i]);
    free(self->by_socket);
    free(self);
}

void connections_sweep(connections *self) {
    int64_t now = steady_time();
    int64_t too_early = now - (int64_t)self->owner->settings.idle_seconds * 1000;
    for (size_t i = 0; i < self->socket_limit; i++) {
        connection *each = self->by_socket[i];
        if (!each || each->waiting_since >= too_early) continue;
        each->is_dropped = true;
        self->owner->metrics.dropped_connections++;
        evhttp_connection_free(each->http);
    }
    for (size_t i = 0; i < MOST_CLOSING_SOCKETS; i++)
        if (self->closing[i].readable && now - self->closing[i].since > LINGER_MS) finish_closing(&self->closing[i]);
}

bool connections_are_flushed(const connections *self) {
    for (size_t i = 0; i < self->socket_limit; i++)
        if (self->by_socket[i] && evbuffer_get_length(bufferevent_get_output(self->by_socket[i]->stream)) > 0)
            return false;
    return true;
}

connection *connection_of(const connections *self, struct evhttp_request *request) {
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    return http ? self->by_socket[bufferevent_getfd(evhttp_connection_get_bufferevent(http))] : NULL;
}

int64_t connection_input_age(const connection *self) {
#ifdef __linux__
    struct tcp_info facts = {0};
    socklen_t size = sizeof facts;
    if (getsockopt(bufferevent_getfd(self->stream), IPPROTO_TCP, TCP_INFO, &facts, &size) == 0)
        return facts.tcpi_last_data_recv;
#endif
    (void)self;
    return 0;
}

void connection_await_client(connection *self) {
    if (self->waiting_since == NOT_WAITING) self->waiting_since = steady_time();
}

void connection_await_server(connection *self) {
    self->waiting_since = NOT_WAITING;
}

void connection_stream(connection *self, void (*closed)(void *context), void *context) {
    self->closed = closed;
    self->context = context;
    /* The system would otherwise hold megabytes for a client that does not read. */
    setsockopt(bufferevent_getfd(self->stream), SOL_SOCKET, SO_SNDBUF, &(int){STREAM_SOCKET_BYTES}, sizeof(int));
}
