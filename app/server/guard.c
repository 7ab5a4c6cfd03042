#include "server/guard.h"

#include "server/http_syntax.h"
#include "support/base/words.h"

#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum { BURST_SECONDS = 10, HOUR_SECONDS = 3600 };

bool is_well_formed(exchange *asked) {
    const char *fault = http_syntax_fault(asked->request);
    if (!fault) return true;
    close_after_answer(asked);
    return answer_error(asked, STATUS_MALFORMED, "malformed", "%s", fault);
}

static size_t header_bytes(struct evhttp_request *request) {
    size_t total = strlen(evhttp_request_get_uri(request));
    for (const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first; header;
         header = header->next.tqe_next)
        total += strlen(header->key) + strlen(header->value) + strlen(": \r\n");
    return total;
}

bool is_within_limits(exchange *asked, bool is_action, bool takes_game) {
    const server_settings *limits = &asked->owner->settings;
    rate_limiter *rate = is_action ? &asked->usage->actions : &asked->usage->requests;
    if (rate_limiter_take(rate, limits->requests_per_second * BURST_SECONDS, BURST_SECONDS) > 0) {
        close_after_answer(asked);
        return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may make %" PRIu64 " requests a second",
                            limits->requests_per_second);
    }
    if (header_bytes(asked->request) > limits->header_bytes)
        return answer_error(asked, STATUS_HEADERS_TOO_LARGE, "limit", "The headers may have %" PRIu64 " bytes",
                            limits->header_bytes);
    uint64_t body_bytes = takes_game ? limits->pgn_bytes : limits->body_bytes;
    if (evbuffer_get_length(evhttp_request_get_input_buffer(asked->request)) > body_bytes)
        return answer_error(asked, STATUS_BODY_TOO_LARGE, "limit", "A body may have %" PRIu64 " bytes", body_bytes);
    return true;
}

/* Against cross-site requests. A browser sends Origin with every POST, and other clients need not. */
static bool has_own_origin(const exchange *asked) {
    const char *origin = request_header(asked, "Origin");
    const char *host = request_header(asked, "Host");
    return !origin || strcasecmp(origin, buffer_text(&asked->owner->site.origin)) == 0 ||
           (host && starts_with(origin, "http://") && strcasecmp(origin + 7, host) == 0);
}

bool is_from_this_site(exchange *asked) {
    const char *host = evhttp_request_get_host(asked->request);
    if (host && !site_has_name(&asked->owner->site, host))
        return answer_error(asked, STATUS_FORBIDDEN, "forbidden",
                            "This server is not known as %.100s. To use that name, start it with --public-url", host);
    return has_own_origin(asked) ||
           answer_error(asked, STATUS_FORBIDDEN, "forbidden",
                        "Only this server's own page may use it. Behind a proxy, start it with --public-url");
}

bool has_room_for_game(exchange *asked) {
    uint64_t most = asked->owner->settings.games;
    store_status held = store_thread_status(asked->owner->store_thread);
    return held.stored_games + held.coming_games < most ||
           answer_error(asked, STATUS_UNAVAILABLE, "limit", "The server holds its limit of %" PRIu64 " games", most);
}

bool may_make_game(exchange *asked) {
    address_limit limit = asked->owner->settings.new_games_per_hour;
    if (limit.spares_loopback && is_loopback_address(asked->client)) return true;
    uint64_t wait = rate_limiter_take(&asked->usage->new_games, limit.most, HOUR_SECONDS);
    if (wait == 0) return true;
    char seconds[24];
    snprintf(seconds, sizeof seconds, "%" PRIu64, wait);
    add_answer_header(asked, "Retry-After", seconds);
    return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may make %" PRIu64 " games an hour", limit.most);
}

static uint64_t watchers_among(uint64_t connections) {
    return connections * 3 / 4;
}

/* A refused watcher loses its connection, or it would still hold one of those that are kept for players. */
bool may_watch(exchange *asked) {
    const server *owner = asked->owner;
    address_limit share = owner->settings.share;
    bool is_over_share = !(share.spares_loopback && is_loopback_address(asked->client)) &&
                         asked->usage->watchers >= watchers_among(share.most);
    if (!is_over_share && owner->metrics.watchers < watchers_among(owner->settings.connections)) return true;
    close_after_answer(asked);
    if (!is_over_share) return answer_error(asked, STATUS_UNAVAILABLE, "limit", "The server has too many watchers");
    return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may have %" PRIu64 " event streams",
                        watchers_among(share.most));
}
