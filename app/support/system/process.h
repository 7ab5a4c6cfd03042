/* Another program, started with no shell and spoken to in lines. However this one ends, the other ends too, with all
 * the processes of its group. */
#ifndef APP_SUPPORT_SYSTEM_PROCESS_H
#define APP_SUPPORT_SYSTEM_PROCESS_H

#include "support/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct process process;

typedef enum process_status {
    PROCESS_OK,
    PROCESS_LATE,   /* the deadline came first */
    PROCESS_ENDED,  /* it closed its output */
    PROCESS_FLOODED /* a line of over 1 MiB; or, since it was last written to, 32 MiB and 1 MiB a second */
} process_status;

/* A name with no slash is looked for in PATH, then in /usr/games. NULL, with errno set, on failure. */
process *process_start(char *const *words);

/* The same for a function of this program, which runs in a copy of it. It has only the calling thread. */
process *process_fork(void (*run)(const char *argument), const char *argument);

/* Deadlines are in steady_time. The line has no line end, and lasts until the next call. */
process_status process_write(process *self, const char *text, int64_t deadline);
process_status process_read(process *self, const char **line, int64_t deadline);

/* Closes its input, kills it if it does not soon leave, and frees it. Adds how it ended to `ending`, which may be NULL:
 * "exited with status 3". */
void process_end(process *self, buffer *ending);

#endif
