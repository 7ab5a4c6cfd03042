/* Lets the game be saved before SIGINT, SIGTERM, SIGHUP or SIGPIPE ends it. */
#ifndef APP_COMMANDS_PLAY_STOP_SIGNALS_H
#define APP_COMMANDS_PLAY_STOP_SIGNALS_H

#include <stdbool.h>

/* From now on such a signal is only noted. Standard input then ends and standard output is dropped, so that neither
 * can keep the program waiting. */
void defer_stop_signals(void);

bool is_told_to_stop(void);

/* Ends the program by the signal that was noted, if any. */
void raise_stop_signal(void);

#endif
