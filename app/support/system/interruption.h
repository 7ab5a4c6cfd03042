/* Lets a long job end in good order on SIGINT, SIGTERM or SIGHUP. */
#ifndef APP_SUPPORT_SYSTEM_INTERRUPTION_H
#define APP_SUPPORT_SYSTEM_INTERRUPTION_H

#include <stdatomic.h>

/* Such a signal then sets the flag, which must be static. A second of the kind kills at once. */
void catch_interruptions(atomic_bool *flag);

/* The exit status by which a shell reports the signal that came, or else `status`. */
int status_after_interruption(int status);

#endif
