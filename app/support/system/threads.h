/* The program's threads, and those that it lends to the library. */
#ifndef APP_SUPPORT_SYSTEM_THREADS_H
#define APP_SUPPORT_SYSTEM_THREADS_H

#include <fairply/base.h>

#include <pthread.h>

/* The cores that this process may run on, as taskset or a cpuset limits them. At most FPL_MAX_THREADS. */
size_t count_cores(void);

/* As pthread_create, with a stack that a search fits in. The thread takes no signal but its own SIGPIPE. */
int start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument);

/* The calling thread does job 0, and afterwards any job for which no thread could be started. */
fpl_executor thread_executor(void);

#endif
