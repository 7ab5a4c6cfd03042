#ifndef APP_SERVER_METRICS_H
#define APP_SERVER_METRICS_H

#include "server/store_thread.h"
#include "support/base/buffer.h"

enum { STATUS_LIMIT = 600, DURATION_BUCKETS = 10 };

typedef struct metrics {
    uint64_t answers[STATUS_LIMIT];
    uint64_t durations[DURATION_BUCKETS + 1]; /* each answer is in the first bucket that it fits */
    uint64_t microseconds;
    uint64_t moves, refused_connections, dropped_connections;
    uint64_t connections, watchers, rooms, searches, analyses;
} metrics;

void count_answer(metrics *self, int status, uint64_t microseconds);

/* In Prometheus's text format. */
void add_metrics(buffer *out, const metrics *self, store_status stored);

#endif
