/* One request and its answer. Each call that answers also logs and frees the exchange. */
#ifndef APP_SERVER_EXCHANGE_H
#define APP_SERVER_EXCHANGE_H

#include "server/server.h"
#include "support/json/json.h"

#include <event2/http.h>

enum {
    STATUS_OK = 200,
    STATUS_CREATED = 201,
    STATUS_MALFORMED = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_STALE = 409,
    STATUS_BODY_TOO_LARGE = 413,
    STATUS_REFUSED = 422,
    STATUS_TOO_MANY = 429,
    STATUS_HEADERS_TOO_LARGE = 431,
    STATUS_DAMAGED = 500,
    STATUS_UNAVAILABLE = 503
};

typedef struct exchange {
    task task; /* while it is deferred */
    void (*handler)(struct exchange *self);
    server *owner;
    struct evhttp_request *request;
    int64_t began;   /* in microseconds */
    char client[64]; /* its address */
    client_usage *usage;
    /* For the log. A path that is no route is left out, as it might hold a token. */
    const char *method;
    char known_path[96];
} exchange;

exchange *exchange_begin(server *owner, struct evhttp_request *request);

/* Calls the handler from the backlog. */
void exchange_defer(exchange *self, void (*handler)(exchange *self));

/* The milliseconds since the request reached this machine. */
int64_t request_age(const exchange *self);

/* NULL if it is absent. */
const char *request_header(const exchange *self, const char *name);
void add_answer_header(const exchange *self, const char *name, const char *value);
void close_after_answer(const exchange *self);

/* These return false, and have answered, if the request is malformed. An empty body is an empty object; `fields` ends
 * with NULL. An absent number is left alone. */
bool read_body(exchange *self, const char *const *fields, json_t **out);
bool read_query_number(exchange *self, const char *name, uint64_t *number);
bool read_header_number(exchange *self, const char *name, uint64_t *number);

/* A null counts as an absent field, which gives NULL or leaves the flag alone. */
json_t *field_of(const json_t *object, const char *name);
bool read_text_field(exchange *self, const json_t *object, const char *name, const char **out);
bool read_flag_field(exchange *self, const json_t *object, const char *name, bool *flag);

/* The first of an object's fields that is not in the list, or NULL. */
const char *unknown_field(json_t *object, const char *const *fields);

void answer(exchange *self, int status, const char *type, const char *body, size_t length);

/* Releases the value. */
void answer_json(exchange *self, int status, json_t *value);

/* Both return false. */
FORMAT_OF(4, 5) bool answer_error(exchange *self, int status, const char *kind, const char *format, ...);
bool refuse_by_rules(exchange *self, int status, const fpl_error *error);

void refuse_for_store(exchange *self);
void refuse_unknown_game(exchange *self);

/* Sends the headers of a streamed answer. The caller then owns the request. */
struct evhttp_request *answer_with_stream(exchange *self, const char *type);

#endif
