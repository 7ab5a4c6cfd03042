#include "server/metrics.h"

#include <inttypes.h>

static const uint64_t bucket_ms[DURATION_BUCKETS] = {1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000};

void count_answer(metrics *self, int status, uint64_t microseconds) {
    size_t bucket = 0;
    while (bucket < DURATION_BUCKETS && microseconds > bucket_ms[bucket] * 1000) bucket++;
    self->durations[bucket]++;
    self->microseconds += microseconds;
    self->answers[status]++;
}

static void add_heading(buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP fairply_%s %s\n# TYPE fairply_%s %s\n", name, help, name, type);
}

static void add_requests(buffer *out, const metrics *self) {
    add_heading(out, "requests_total", "counter", "Requests answered, by status.");
    for (int status = 0; status < STATUS_LIMIT; status++)
        if (self->answers[status] > 0)
            buffer_printf(out, "fairply_requests_total{status=\"%d\"} %" PRIu64 "\n", status, self->answers[status]);

    add_heading(out, "request_seconds", "histogram", "From a whole request to its answer.");
    uint64_t count = 0;
    for (size_t i = 0; i < DURATION_BUCKETS; i++) {
        count += self->durations[i];
        buffer_printf(out, "fairply_request_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", (double)bucket_ms[i] / 1e3,
                      count);
    }
    count += self->durations[DURATION_BUCKETS];
    buffer_printf(out, "fairply_request_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", count);
    buffer_printf(out, "fairply_request_seconds_sum %.6f\n", (double)self->microseconds / 1e6);
    buffer_printf(out, "fairply_request_seconds_count %" PRIu64 "\n", count);
}

void add_metrics(buffer *out, const metrics *self, store_status stored) {
    const struct {
        const char *name, *type, *help;
        uint64_t value;
    } plain[] = {
        {"moves_total", "counter", "Moves made durable by this server.", self->moves},
        {"store_commits_total", "counter", "Transactions, each of a group of changes.", stored.commits},
        {"store_failures_total", "counter", "Calls to the store that failed.", stored.failures},
        {"store_up", "gauge", "1 while the store answers.", stored.is_healthy},
        {"games_stored", "gauge", "Games in the store.", stored.stored_games},
        {"games_in_memory", "gauge", "Games that were used lately.", self->rooms},
        {"connections", "gauge", "Open connections, watchers included.", self->connections},
        {"connections_refused_total", "counter", "Connections past the limit.", self->refused_connections},
        {"connections_dropped_total", "counter", "Connections that were idle, did not read, or flooded.",
         self->dropped_connections},
        {"watchers", "gauge", "Open event streams.", self->watchers},
        {"searches", "gauge", "The engine's searches, running or waiting.", self->searches},
        {"analyses", "gauge", "Reviews, analyses and questions to the collection that are under way.", self->analyses},
    };
    add_requests(out, self);
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        add_heading(out, plain[i].name, plain[i].type, plain[i].help);
        buffer_printf(out, "fairply_%s %" PRIu64 "\n", plain[i].name, plain[i].value);
    }
}
