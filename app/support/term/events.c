#include "support/term/events.h"

#include "support/term/full_screen.h"

#include <stdlib.h>

enum { SEQUENCE_MILLISECONDS = 100 };

static int next_byte(void) {
    int byte = BYTE_REDRAW;
    while (byte == BYTE_REDRAW) byte = read_terminal_byte(SEQUENCE_MILLISECONDS);
    return byte;
}

/* Columns and rows count from 1 here. */
static event mouse_event(long code, long column, long row, bool is_release) {
    enum { LEFT = 0, MODIFIERS = 4 | 8 | 16, DRAG = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    hotspot target = hotspot_on_screen((uint16_t)column - 1, (uint16_t)row - 1);
    switch (code & ~MODIFIERS) {
    case LEFT: return (event){is_release ? MOUSE_RELEASE : MOUSE_PRESS, target};
    case DRAG: return (event){MOUSE_DRAG, target};
    case WHEEL_UP: return (event){MOUSE_WHEEL_UP, target};
    case WHEEL_DOWN: return (event){MOUSE_WHEEL_DOWN, target};
    default: return (event){EVENT_REDRAW};
    }
}

/* A terminal that lacks the SGR form of mouse reports sends three bytes, and names no button in a release. */
static event read_x10_mouse(void) {
    enum { RELEASE = 3 };
    int code = next_byte() - ' ';
    int column = next_byte() - ' ';
    return mouse_event(code == RELEASE ? 0 : code, column, next_byte() - ' ', code == RELEASE);
}

/* ESC [ or ESC O, parameters, and a last byte. Terminals differ on Home and End. */
static event read_sequence(void) {
    static const int by_number[] = {[1] = KEY_HOME,      [3] = KEY_DELETE, [4] = KEY_END, [5] = KEY_PAGE_UP,
                                    [6] = KEY_PAGE_DOWN, [7] = KEY_HOME,   [8] = KEY_END};
    int byte = next_byte();
    if (byte != '[' && byte != 'O') {
        if (byte >= 0) unread_terminal_byte(byte);
        return (event){KEY_ESCAPE};
    }
    char parameters[32] = "";
    for (size_t count = 0; (byte = next_byte()) >= ' ' && byte < '@'; count++)
        if (count + 1 < sizeof parameters) parameters[count] = (char)byte;
    char *rest = parameters + (*parameters == '<');
    long numbers[3];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) numbers[i] = strtol(rest + (*rest == ';'), &rest, 10);
    if (*parameters == '<') return mouse_event(numbers[0], numbers[1], numbers[2], byte == 'm');
    if (byte == 'M' && !*parameters) return read_x10_mouse();
    if (byte >= 'A' && byte <= 'D') return (event){KEY_UP + byte - 'A'};
    if (byte == 'H' || byte == 'F') return (event){byte == 'H' ? KEY_HOME : KEY_END};
    bool is_known = byte == '~' && (size_t)numbers[0] < COUNT_OF(by_number) && by_number[numbers[0]];
    return (event){is_known ? by_number[numbers[0]] : EVENT_REDRAW};
}

event read_event(int milliseconds) {
    int byte = read_terminal_byte(milliseconds);
    switch (byte) {
    case BYTE_TIMEOUT: return (event){EVENT_TIMEOUT};
    case BYTE_HANGUP: return (event){EVENT_HANGUP};
    case CONTROL_KEY('L'): leave_full_screen(); return (event){EVENT_REDRAW};
    case BYTE_REDRAW: return (event){EVENT_REDRAW};
    case KEY_ESCAPE: return read_sequence();
    case '\r': return (event){KEY_ENTER};
    case '\b': return (event){KEY_BACKSPACE};
    default: return (event){byte};
    }
}
