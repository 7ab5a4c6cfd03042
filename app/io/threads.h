/* The threads that the program lends to the library. */
#ifndef APP_IO_THREADS_H
#define APP_IO_THREADS_H

#include <fairply/base.h>

size_t count_cores(void);

/* The calling thread does job 0, and afterwards any job for which no thread could be started. */
fpl_executor thread_executor(void);

#endif
