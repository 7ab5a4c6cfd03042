#ifndef APP_SERVER_SETTINGS_H
#define APP_SERVER_SETTINGS_H

#include <fairply/catalog.h>
#include <fairply/weights.h>

/* libevent refuses in HTML, so its limits on a body and on headers are this many times ours. */
enum { LIBEVENT_LIMIT_FACTOR = 4 };

/* A limit on each client address. */
typedef struct address_limit {
    uint64_t most;
    bool spares_loopback;
} address_limit;

typedef struct server_settings {
    const char *listen;
    const char *public_url; /* may be NULL, as may the next */
    const char *database;
    const fpl_catalog *catalog;
    fpl_weights **weights;                  /* the operator's, each for one variant; ends with NULL */
    const struct scan_settings *collection; /* of one file of games; may be NULL */
    bool is_behind_proxy, is_quiet, has_workshop;
    uint64_t port, engines;
    uint64_t analysis_engines; /* at least `engines`, whose threads are among them */
    uint64_t pgn_bytes;        /* in place of `body_bytes`, for the routes that take a game */
    uint64_t body_bytes, header_bytes, idle_seconds, connections, games, requests_per_second;
    address_limit share; /* of the connections; 0 until the default is worked out from their number */
    address_limit new_games_per_hour;
    uint64_t expiry_seconds; /* of unplayed games; 0 for never */
} server_settings;

static inline uint64_t libevent_body_limit(const server_settings *settings) {
    uint64_t usual = settings->body_bytes * LIBEVENT_LIMIT_FACTOR;
    return usual > settings->pgn_bytes ? usual : settings->pgn_bytes;
}

#endif
