/* Lines from standard input, for scripts and for terminals that cannot move their cursor. */
#ifndef APP_SUPPORT_TERM_LINE_INPUT_H
#define APP_SUPPORT_TERM_LINE_INPUT_H

#include "support/base/buffer.h"

#include <stdbool.h>

enum { MAX_LINE_BYTES = 4096, WAIT_FOREVER = -1, STOP_WAITING = -2 };

/* Called while no input is there. Returns the milliseconds until its next call, WAIT_FOREVER or STOP_WAITING. */
typedef int idle_hook(void *context);

typedef enum line_status {
    LINE_READ,
    LINE_INTERRUPTED, /* by the idle hook */
    LINE_END,
    LINE_TOO_LONG /* ends the input too */
} line_status;

typedef struct line_input line_input;

/* Prompts are shown only if it is interactive. */
line_input *line_input_new(bool is_interactive, idle_hook *idle, void *context);
void line_input_free(line_input *input);

/* Replaces `line` by the next one, without white space around it. */
line_status read_line(line_input *input, const char *prompt, buffer *line);

/* The next read_line gives the same again. The line is taken over. */
void unread_line(line_input *input, line_status status, buffer *line);

/* Whether more than the end of the last line can be read at once. */
bool is_input_waiting(const line_input *input);

/* Removes white space around the text, and a byte order mark. */
void trim_line(buffer *line);

#endif
