#ifndef APP_IO_STEADY_CLOCK_H
#define APP_IO_STEADY_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Milliseconds from some origin. Never runs backwards. */
static inline int64_t steady_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

#endif
