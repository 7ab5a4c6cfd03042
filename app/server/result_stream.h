/* An answer that comes bit by bit, as lines of JSON, from work that ends when its client leaves. */
#ifndef APP_SERVER_RESULT_STREAM_H
#define APP_SERVER_RESULT_STREAM_H

#include "server/exchange.h"

typedef struct result_stream {
    server *owner;
    client_usage *usage;
    struct evhttp_request *request; /* NULL once the client has left */
    atomic_bool is_abandoned;       /* the same, for any thread */
} result_stream;

/* Ends the exchange in any case. False if too many are open. Otherwise the stream must not move until it is closed. */
bool open_result_stream(result_stream *self, exchange *asked);

/* Releases the value. */
void send_result(result_stream *self, json_t *value);

/* Unless the status is FPL_OK, the last line is an error. */
void close_result_stream(result_stream *self, fpl_status status);

#endif
