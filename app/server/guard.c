#include "server/guard.h"

#include "io/clocks.h"
#include "io/words.h"

#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/keyvalq_struct.h>
#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <strings.h>

enum { BUCKETS = 1 << 16, BURST_SECONDS = 10 };

/* Clients share a bucket only by chance, since the hash has a secret key. A bucket holds the time, in microseconds, by
 * which its requests will have been paid for. */
struct guard {
    unsigned char key[crypto_shorthash_KEYBYTES];
    int64_t paid_at[BUCKETS];
};

guard *guard_new(void) {
    guard *self = allocate_zeroed(sizeof *self);
    crypto_shorthash_keygen(self->key);
    return self;
}

/* An IPv6 client has a whole /64 to choose from. */
static int64_t *bucket_of(guard *self, const char *client) {
    struct in6_addr address;
    bool is_network = inet_pton(AF_INET6, client, &address) == 1 && !IN6_IS_ADDR_V4MAPPED(&address);
    unsigned char hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, is_network ? address.s6_addr : (const unsigned char *)client,
                     is_network ? 8 : strlen(client), self->key);
    return &self->paid_at[hash[0] | hash[1] << 8];
}

static bool take_turn(guard *self, const char *client, uint64_t per_second) {
    int64_t now = steady_time() * 1000;
    int64_t *paid_at = bucket_of(self, client);
    int64_t later = (*paid_at > now ? *paid_at : now) + (int64_t)(1000000 / per_second);
    if (later > now + BURST_SECONDS * 1000000) return false;
    *paid_at = later;
    return true;
}

static size_t header_bytes(struct evhttp_request *request) {
    size_t total = strlen(evhttp_request_get_uri(request));
    for (const struct evkeyval *header = evhttp_request_get_input_headers(request)->tqh_first; header;
         header = header->next.tqe_next)
        total += strlen(header->key) + strlen(header->value) + strlen(": \r\n");
    return total;
}

bool is_within_limits(guard *self, exchange *asked) {
    const server_settings *limits = &asked->owner->settings;
    if (!take_turn(self, asked->client, limits->requests_per_second))
        return answer_error(asked, STATUS_TOO_MANY, "limit", "An address may make %" PRIu64 " requests a second",
                            limits->requests_per_second);
    if (header_bytes(asked->request) > limits->header_bytes)
        return answer_error(asked, STATUS_HEADERS_TOO_LARGE, "limit", "The headers may have %" PRIu64 " bytes",
                            limits->header_bytes);
    if (evbuffer_get_length(evhttp_request_get_input_buffer(asked->request)) > limits->body_bytes)
        return answer_error(asked, STATUS_BODY_TOO_LARGE, "limit", "A body may have %" PRIu64 " bytes",
                            limits->body_bytes);
    return true;
}

/* A browser names the page's origin in every POST. Other clients name none, and hold no visitor's powers. */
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
