/* The whole terminal. It is handed back when the program exits, is stopped or is told to end.
 *
 * It speaks xterm's control sequences itself, as playing must need nothing but a C compiler. */
#ifndef APP_SUPPORT_TERM_FULL_SCREEN_H
#define APP_SUPPORT_TERM_FULL_SCREEN_H

#include "support/term/canvas.h"

/* Keys come from the controlling terminal if standard input is something else. False if there is none. A signal
 * handler that was set before is still called, once the terminal is restored. */
bool enter_full_screen(void);

/* Until the next frame. */
void leave_full_screen(void);

/* A frame is drawn on the blank canvas that the first gives. The second sends the cells that differ from the last. */
canvas *begin_frame(void);
void end_frame(void);

/* As the last frame has it. */
hotspot hotspot_on_screen(int x, int y);

enum { BYTE_TIMEOUT = -1, BYTE_REDRAW = -2, BYTE_HANGUP = -3 };

/* For events.c. A negative time is no limit. BYTE_REDRAW follows a resize or a stop. */
int read_terminal_byte(int milliseconds);
void unread_terminal_byte(int byte);

/* If so, a frame can be skipped. */
bool is_event_waiting(void);

#endif
