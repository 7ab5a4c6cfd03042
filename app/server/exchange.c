#include "server/exchange.h"

#include "server/connections.h"
#include "server/log.h"
#include "support/base/error.h"
#include "support/system/clocks.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/keyvalq_struct.h>
#include <stdlib.h>
#include <string.h>

/* The proxy adds the last address. A client can forge the earlier ones. */
static const char *forwarded_address(const exchange *self) {
    const char *last = NULL;
    for (const struct evkeyval *header = evhttp_request_get_input_headers(self->request)->tqh_first; header;
         header = header->next.tqe_next)
        if (evutil_ascii_strcasecmp(header->key, "X-Forwarded-For") == 0) last = header->value;
    if (!last) return NULL;
    if (strrchr(last, ',')) last = strrchr(last, ',') + 1;
    last += strspn(last, " \t");
    struct in6_addr address;
    return inet_pton(AF_INET, last, &address) == 1 || inet_pton(AF_INET6, last, &address) == 1 ? last : NULL;
}

exchange *exchange_begin(server *owner, struct evhttp_request *request) {
    exchange *self = allocate_zeroed(sizeof *self);
    *self = (exchange){.owner = owner, request, steady_microseconds(), .method = "-", .known_path = "-"};
    const char *forwarded = owner->settings.is_behind_proxy ? forwarded_address(self) : NULL;
    char *peer = NULL;
    ev_uint16_t port = 0;
    evhttp_connection_get_peer(evhttp_request_get_connection(request), (void *)&peer, &port);
    snprintf(self->client, sizeof self->client, "%s", forwarded ? forwarded : peer);
    self->usage = usage_of(owner->clients, self->client);
    connection_await_server(connection_of(owner->connections, request));
    owner->unfinished++;
    return self;
}

static void resume(task *deferred) {
    exchange *self = (exchange *)deferred;
    self->handler(self);
}

void exchange_defer(exchange *self, void (*handler)(exchange *self)) {
    self->handler = handler;
    self->task.finish = resume;
    backlog_add(self->owner->backlog, &self->task);
}

int64_t request_age(const exchange *self) {
    const connection *used = connection_of(self->owner->connections, self->request);
    return used ? connection_input_age(used) : 0;
}

const char *request_header(const exchange *self, const char *name) {
    return evhttp_find_header(evhttp_request_get_input_headers(self->request), name);
}

void add_answer_header(const exchange *self, const char *name, const char *value) {
    evhttp_add_header(evhttp_request_get_output_headers(self->request), name, value);
}

/* libevent would add its own "keep-alive" if the client had asked for that. */
void close_after_answer(const exchange *self) {
    evhttp_remove_header(evhttp_request_get_input_headers(self->request), "Connection");
    evhttp_remove_header(evhttp_request_get_output_headers(self->request), "Connection");
    add_answer_header(self, "Connection", "close");
}

const char *unknown_field(json_t *object, const char *const *fields) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const *known = fields;
        while (*known && strcmp(*known, json_object_iter_key(at)) != 0) known++;
        if (!*known) return json_object_iter_key(at);
    }
    return NULL;
}

json_t *field_of(const json_t *object, const char *name) {
    json_t *value = json_object_get(object, name);
    return json_is_null(value) ? NULL : value;
}

bool read_text_field(exchange *self, const json_t *object, const char *name, const char **out) {
    const json_t *value = field_of(object, name);
    *out = json_string_value(value);
    return !value || *out || answer_error(self, STATUS_MALFORMED, "malformed", "\"%s\" must be a text", name);
}

bool read_flag_field(exchange *self, const json_t *object, const char *name, bool *flag) {
    const json_t *value = field_of(object, name);
    if (value) *flag = json_is_true(value);
    return !value || json_is_boolean(value) ||
           answer_error(self, STATUS_MALFORMED, "malformed", "\"%s\" must be true or false", name);
}

bool read_body(exchange *self, const char *const *fields, json_t **out) {
    struct evbuffer *body = evhttp_request_get_input_buffer(self->request);
    size_t length = evbuffer_get_length(body);
    const char *text = length > 0 ? (const char *)evbuffer_pullup(body, -1) : "{}";
    if (length == 0) length = strlen(text);
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t fault;
    json_t *value = json_loadb(text + mark, length - mark, JSON_REJECT_DUPLICATES, &fault);
    if (!value)
        return answer_error(self, STATUS_MALFORMED, "malformed",
                            "The body is not JSON in UTF-8, at line %d, column %d: %s", fault.line, fault.column,
                            fault.text);
    const char *unknown = unknown_field(value, fields);
    if (json_is_object(value) && !unknown) {
        *out = value;
        return true;
    }
    if (unknown)
        answer_error(self, STATUS_MALFORMED, "malformed", "There is no field \"%.60s\" in this request", unknown);
    else
        answer_error(self, STATUS_MALFORMED, "malformed", "The body must be a JSON object");
    json_decref(value);
    return false;
}

static bool read_number(exchange *self, const char *name, const char *text, uint64_t *number) {
    if (!text) return true;
    size_t digits = strspn(text, "0123456789");
    if (digits == 0 || digits > 15 || text[digits] != '\0')
        return answer_error(self, STATUS_MALFORMED, "malformed", "%s must be a whole number of at most 15 digits",
                            name);
    *number = strtoull(text, NULL, 10);
    return true;
}

bool read_query_number(exchange *self, const char *name, uint64_t *number) {
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(self->request));
    if (!query) return true;
    struct evkeyvalq parameters;
    if (evhttp_parse_query_str(query, &parameters) != 0)
        return answer_error(self, STATUS_MALFORMED, "malformed", "The query must be of the form %s=NUMBER", name);
    bool is_sound = read_number(self, name, evhttp_find_header(&parameters, name), number);
    evhttp_remove_header(&parameters, name);
    if (is_sound && evhttp_find_header(&parameters, name))
        is_sound = answer_error(self, STATUS_MALFORMED, "malformed", "The query may have %s only once", name);
    evhttp_clear_headers(&parameters);
    return is_sound;
}

bool read_header_number(exchange *self, const char *name, uint64_t *number) {
    return read_number(self, name, request_header(self, name), number);
}

static void add_common_headers(const exchange *self, const char *type) {
    add_answer_header(self, "Content-Type", type);
    add_answer_header(self, "Cache-Control", "no-store");
    add_answer_header(self, "X-Content-Type-Options", "nosniff");
    add_answer_header(self, "Cross-Origin-Resource-Policy", "same-origin");
    if (self->owner->is_stopping) close_after_answer(self);
}

static struct evhttp_request *finish(exchange *self, int status) {
    server *owner = self->owner;
    struct evhttp_request *request = self->request;
    connection *used = connection_of(owner->connections, request);
    if (used) connection_await_client(used);
    uint64_t spent = (uint64_t)(steady_microseconds() - self->began);
    count_answer(&owner->metrics, status, spent);
    if (!owner->settings.is_quiet)
        log_line("%s %s %s %d %.1fms", self->client, self->method, self->known_path, status, (double)spent / 1e3);
    owner->unfinished--;
    free(self);
    return request;
}

/* NULL for those that libevent knows. */
static const char *phrase_of(int status) {
    if (status == STATUS_REFUSED) return "Unprocessable Content";
    if (status == STATUS_TOO_MANY) return "Too Many Requests";
    return status == STATUS_HEADERS_TOO_LARGE ? "Request Header Fields Too Large" : NULL;
}

void answer(exchange *self, int status, const char *type, const char *body, size_t length) {
    add_common_headers(self, type);
    if (evhttp_request_get_command(self->request) != EVHTTP_REQ_HEAD)
        evbuffer_add(evhttp_request_get_output_buffer(self->request), body, length);
    struct evhttp_connection *http = evhttp_request_get_connection(self->request);
    evhttp_send_reply(finish(self, status), status, phrase_of(status), NULL);
    /* While it writes, libevent would take the end of the client's input for the client's leaving. */
    if (http) bufferevent_disable(evhttp_connection_get_bufferevent(http), EV_READ);
}

void answer_json(exchange *self, int status, json_t *value) {
    buffer text = {0};
    buffer_add_json(&text, value);
    buffer_add(&text, "\n");
    answer(self, status, "application/json", text.data, text.length);
    buffer_free(&text);
}

bool answer_error(exchange *self, int status, const char *kind, const char *format, ...) {
    char words[FPL_ERROR_MESSAGE];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    fpl_error error;
    set_error(&error, FPL_ERROR_ARGUMENT, "%s", words);
    if (status == STATUS_UNAUTHORIZED) add_answer_header(self, "WWW-Authenticate", "Bearer");
    bool names_wait = evhttp_find_header(evhttp_request_get_output_headers(self->request), "Retry-After") != NULL;
    if (!names_wait && (status == STATUS_TOO_MANY || status == STATUS_UNAVAILABLE))
        add_answer_header(self, "Retry-After", "1");
    answer_json(self, status, json_refusal(kind, &error));
    return false;
}

bool refuse_by_rules(exchange *self, int status, const fpl_error *error) {
    answer_json(self, status, json_refusal(NULL, error));
    return false;
}

void refuse_for_store(exchange *self) {
    answer_error(self, STATUS_UNAVAILABLE, "unavailable",
                 "The server cannot use its store just now. Try again shortly");
}

void refuse_unknown_game(exchange *self) {
    answer_error(self, STATUS_NOT_FOUND, "not_found", "There is no such game");
}

struct evhttp_request *answer_with_stream(exchange *self, const char *type) {
    add_common_headers(self, type);
    add_answer_header(self, "X-Accel-Buffering", "no"); /* for nginx */
    /* To keep an HTTP/1.0 connection alive, libevent would announce a length of 0. */
    const char *wish = request_header(self, "Connection");
    if (wish && evutil_ascii_strcasecmp(wish, "close") != 0)
        evhttp_remove_header(evhttp_request_get_input_headers(self->request), "Connection");
    struct evhttp_request *request = finish(self, STATUS_OK);
    evhttp_send_reply_start(request, STATUS_OK, NULL);
    return request;
}
