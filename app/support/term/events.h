/* Keys and the mouse, on the full screen. */
#ifndef APP_SUPPORT_TERM_EVENTS_H
#define APP_SUPPORT_TERM_EVENTS_H

#include "support/term/canvas.h"

#define CONTROL_KEY(letter) ((letter) - '@')

/* Any other key is its byte. */
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\n',
    KEY_ESCAPE = 0x1B,
    KEY_BACKSPACE = 0x7F,
    KEY_UP = 256,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_DELETE,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    MOUSE_PRESS, /* these three are of the left button */
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN,
    EVENT_TIMEOUT,
    EVENT_REDRAW, /* after a resize, a stop, Ctrl-L or a key of no use */
    EVENT_HANGUP
};

typedef struct event {
    int key;
    hotspot target; /* what the mouse is on */
} event;

/* A negative time is no limit. */
event read_event(int milliseconds);

#endif
