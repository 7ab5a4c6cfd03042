/* What each client address is using, for the limits by address. An IPv6 client is its whole /64. */
#ifndef APP_SERVER_CLIENTS_H
#define APP_SERVER_CLIENTS_H

#include <stdbool.h>
#include <stdint.h>

/* A leaky bucket: the time, in nanoseconds, at which it will be empty. */
typedef int64_t rate_limiter;

typedef struct client_usage {
    rate_limiter requests, actions, new_games;
    uint32_t connections, watchers, analyses;
    uint32_t request_jobs[3]; /* by job_kind */
} client_usage;

/* A table of fixed size. Two clients share an entry only by chance, since its hash has a secret key. */
typedef struct client_table client_table;

/* Free it with free. */
client_table *client_table_new(void);
client_usage *usage_of(client_table *table, const char *address);

bool is_loopback_address(const char *address);

/* Counts one more use, unless that would be over `count` in `seconds`. Returns 0, or the seconds until it would not. */
uint64_t rate_limiter_take(rate_limiter *self, uint64_t count, uint64_t seconds);

#endif
