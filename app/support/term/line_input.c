#include "support/term/line_input.h"

#include "support/base/words.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct line_input {
    idle_hook *idle;
    void *context;
    bool is_interactive;
    bool was_interrupted;
    bool follows_return; /* so that CR LF ends one line, not two */
    char pending[512];
    size_t next, end;
    buffer unread; /* has no data unless a line was put back */
    line_status unread_status;
};

static bool await_input(line_input *input) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    for (int wait = 0;;) {
        int ready = poll(&keyboard, 1, wait);
        if (ready > 0 || (ready < 0 && errno != EINTR)) return true;
        wait = input->idle(input->context);
        input->was_interrupted = wait == STOP_WAITING;
        if (input->was_interrupted) return false;
    }
}

bool is_input_waiting(const line_input *input) {
    struct pollfd keyboard = {.fd = STDIN_FILENO, .events = POLLIN};
    return input->unread.data || input->end - input->next > input->follows_return || poll(&keyboard, 1, 0) > 0;
}

static bool next_byte(line_input *input, char *byte) {
    while (input->next == input->end) {
        if (!await_input(input)) return false;
        ssize_t got = read(STDIN_FILENO, input->pending, sizeof input->pending);
        if (got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN)) return false;
        input->next = 0;
        input->end = got > 0 ? (size_t)got : 0;
    }
    *byte = input->pending[input->next++];
    return true;
}

static line_status read_untrimmed_line(line_input *input, const char *prompt, buffer *line) {
    if (input->is_interactive) fputs(prompt, stdout);
    fflush(stdout);
    for (char byte = 0; next_byte(input, &byte);) {
        bool is_second_half = input->follows_return && byte == '\n';
        input->follows_return = byte == '\r';
        if (is_second_half) continue;
        if (byte == '\n' || byte == '\r') return LINE_READ;
        if (line->length == MAX_LINE_BYTES) return LINE_TOO_LONG;
        buffer_add_bytes(line, byte == '\0' ? "\x7F" : &byte, 1); /* a NUL would hide the rest of the line */
    }
    return line->length > 0 ? LINE_READ : LINE_END;
}

line_input *line_input_new(bool is_interactive, idle_hook *idle, void *context) {
    line_input *input = resize_array(NULL, 1, sizeof *input);
    *input = (line_input){.idle = idle, .context = context, .is_interactive = is_interactive};
    return input;
}

void line_input_free(line_input *input) {
    if (input) buffer_free(&input->unread);
    free(input);
}

void unread_line(line_input *input, line_status status, buffer *line) {
    input->unread = *line;
    input->unread_status = status;
    *line = (buffer){0};
}

void trim_line(buffer *line) {
    static const char spaces[] = " \t\r\n";
    buffer_reserve(line, 0);
    size_t start = byte_order_mark_length(line->data);
    start += strspn(line->data + start, spaces);
    while (line->length > start && strchr(spaces, line->data[line->length - 1])) line->length--;
    line->length -= start;
    memmove(line->data, line->data + start, line->length);
    line->data[line->length] = '\0';
}

line_status read_line(line_input *input, const char *prompt, buffer *line) {
    if (input->unread.data) {
        buffer_free(line);
        *line = input->unread;
        input->unread = (buffer){0};
        return input->unread_status;
    }
    buffer_clear(line);
    input->was_interrupted = false;
    line_status status = read_untrimmed_line(input, prompt, line);
    trim_line(line);
    return input->was_interrupted ? LINE_INTERRUPTED : status;
}
