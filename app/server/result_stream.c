#include "server/result_stream.h"

#include "server/connections.h"
#include "server/engines.h"
#include "support/base/error.h"

#include <event2/buffer.h>

enum { MOST_STREAMS = 64, MOST_STREAMS_OF_ADDRESS = 8 };

/* libevent frees the request with its connection, unless the client was the one to leave. */
static void abandon(void *context) {
    result_stream *self = context;
    if (!evhttp_request_get_connection(self->request)) evhttp_send_reply_end(self->request);
    self->request = NULL;
    self->is_abandoned = true;
    interrupt_analyses(self->owner);
}

bool open_result_stream(result_stream *self, exchange *asked) {
    server *owner = asked->owner;
    connection *used = connection_of(owner->connections, asked->request);
    if (owner->is_stopping || !used)
        return answer_error(asked, STATUS_UNAVAILABLE, "unavailable", "The server is stopping");
    if (asked->usage->analyses >= MOST_STREAMS_OF_ADDRESS)
        return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may have %d reviews and analyses under way",
                            MOST_STREAMS_OF_ADDRESS);
    if (owner->metrics.analyses >= MOST_STREAMS)
        return answer_error(asked, STATUS_UNAVAILABLE, "limit", "The engine is too busy. Try again shortly");
    *self = (result_stream){owner, asked->usage};
    self->usage->analyses++;
    owner->metrics.analyses++;
    owner->unfinished++;
    self->request = answer_with_stream(asked, "application/x-ndjson");
    connection_await_server(used);
    connection_stream(used, abandon, self);
    return true;
}

void send_result(result_stream *self, json_t *value) {
    buffer text = {0};
    buffer_add_json(&text, value);
    if (self->request) {
        struct evbuffer *chunk = evhttp_request_get_output_buffer(self->request);
        evbuffer_add_printf(chunk, "%s\n", text.data);
        evhttp_send_reply_chunk(self->request, chunk);
    }
    buffer_free(&text);
}

void close_result_stream(result_stream *self, fpl_status status) {
    if (status != FPL_OK) {
        fpl_error error;
        set_error(&error, status, "%s",
                  self->owner->is_stopping ? "The server is stopping"
                  : status == FPL_ERROR_IO ? "The server cannot read its file of games"
                                           : "The engine cannot search this position");
        send_result(self, json_refusal("unavailable", &error));
    }
    if (self->request) {
        connection *used = connection_of(self->owner->connections, self->request);
        connection_stream(used, NULL, NULL);
        connection_await_client(used);
        evhttp_send_reply_end(self->request);
    }
    self->usage->analyses--;
    self->owner->metrics.analyses--;
    self->owner->unfinished--;
}
