#include "support/term/full_screen.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

/* The alternate screen, the cursor, wrapping at the right edge, and reports of the mouse's buttons in the SGR form. */
#define TAKE_SCREEN "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h"
#define GIVE_SCREEN "\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"

enum { MOST_COLUMNS = 1000, MOST_ROWS = 500 };

static const int handled_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};

/* Signal handlers need these. */
static int keyboard = -1;
static struct termios settings_before;
static void (*earlier_handlers[COUNT_OF(handled_signals)])(int);
static volatile sig_atomic_t is_taken, needs_redraw, is_shown_lost;

static canvas shown, next;
static int unread_byte = BYTE_TIMEOUT;

static void put(const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return;
        bytes += written;
        length -= (size_t)written;
    }
}

static void take_terminal(void) {
    if (!is_taken) {
        /* In the background this stops the program, so that the settings read next are not the shell's own. */
        tcdrain(keyboard);
        if (tcgetattr(keyboard, &settings_before) != 0) return;
    }
    struct termios raw = settings_before;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(keyboard, TCSANOW, &raw);
    if (!is_taken) put(TAKE_SCREEN, sizeof TAKE_SCREEN - 1);
    is_taken = true;
}

static void give_terminal(void) {
    if (!is_taken) return;
    is_taken = false;
    is_shown_lost = true;
    put(GIVE_SCREEN, sizeof GIVE_SCREEN - 1);
    tcsetattr(keyboard, TCSANOW, &settings_before);
}

static void block_signals(sigset_t *before) {
    sigset_t handled;
    sigemptyset(&handled);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) sigaddset(&handled, handled_signals[i]);
    pthread_sigmask(SIG_BLOCK, &handled, before);
}

/* Takes the signal's default action. It returns only if that stops the program, once it is continued. */
static void raise_by_default(int number) {
    struct sigaction ours;
    sigset_t alone;
    sigemptyset(&alone);
    sigaddset(&alone, number);
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &alone, NULL);
    sigaction(number, &ours, NULL);
}

/* The handler restores the terminal itself, so that Ctrl-C also ends a long search or a wait for a pipe. */
static void on_signal(int number) {
    int saved = errno;
    size_t index = 0;
    while (handled_signals[index] != number) index++;
    if (number != SIGWINCH && number != SIGCONT) {
        give_terminal();
        (earlier_handlers[index] == SIG_DFL ? raise_by_default : earlier_handlers[index])(number);
    }
    needs_redraw = is_shown_lost = true;
    errno = saved;
}

static void handle_signals(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(handled_signals); i++) {
        struct sigaction old;
        if (sigaction(handled_signals[i], NULL, &old) != 0 || old.sa_handler == SIG_IGN) continue;
        earlier_handlers[i] = old.sa_handler;
        action.sa_flags = old.sa_handler == SIG_DFL ? SA_RESTART : old.sa_flags;
        sigaction(handled_signals[i], &action, NULL);
    }
}

bool enter_full_screen(void) {
    keyboard = isatty(STDIN_FILENO) ? STDIN_FILENO : open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (keyboard < 0) return false;
    handle_signals();
    atexit(leave_full_screen);
    return true;
}

void leave_full_screen(void) {
    sigset_t before;
    block_signals(&before);
    give_terminal();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* Frames */

canvas *begin_frame(void) {
    struct winsize window;
    needs_redraw = false;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
        window = (struct winsize){.ws_col = 80, .ws_row = 24};
    canvas_reset(&next, smaller(window.ws_col, MOST_COLUMNS), smaller(window.ws_row, MOST_ROWS));
    return &next;
}

static void add_pen(buffer *out, pen with) {
    buffer_printf(out, "\x1b[0%s%s%s", with.effects & EFFECT_BOLD ? ";1" : "", with.effects & EFFECT_FAINT ? ";2" : "",
                  with.effects & EFFECT_REVERSE ? ";7" : "");
    if (with.ink) buffer_printf(out, with.ink < 8 ? ";3%d" : ";38;5;%d", with.ink);
    if (with.paper) buffer_printf(out, ";48;5;%d", with.paper);
    buffer_add(out, "m");
}

/* In many fonts a block stops short of the cell's top. Its complement in reverse video leaves no such seam. */
static cell without_seam(cell given) {
    static const char *const complements[][2] = {{"█", " "}, {"▀", "▄"}, {"▜", "▖"}, {"▛", "▗"}};
    for (size_t i = 0; i < COUNT_OF(complements); i++) {
        if (strcmp(given.text, complements[i][0]) != 0) continue;
        strncpy(given.text, complements[i][1], sizeof given.text - 1);
        given.drawn_with.effects ^= EFFECT_REVERSE;
    }
    return given;
}

/* Terminals disagree on the width of some characters, so the cursor is placed again after any but ASCII and the box
 * and block elements. One that does not expect UTF-8 could take its bytes for controls. */
static void add_changes(buffer *out) {
    bool is_utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    pen present = {0};
    for (int y = 0; y < next.height; y++) {
        bool is_placed = false;
        for (int x = 0; x < next.width; x++) {
            const cell *wanted = cell_at(&next, x, y);
            if (!*wanted->text || memcmp(wanted, cell_at(&shown, x, y), sizeof *wanted) == 0) {
                is_placed = false;
                continue;
            }
            cell sent = without_seam(*wanted);
            if (!is_placed) buffer_printf(out, "\x1b[%d;%dH", y + 1, x + 1);
            if (memcmp(&present, &sent.drawn_with, sizeof present) != 0) add_pen(out, present = sent.drawn_with);
            bool is_ascii = sent.text[1] == '\0';
            buffer_add(out, is_ascii || is_utf8 ? sent.text : "?");
            is_placed = is_ascii || (strcmp(sent.text, "─") >= 0 && strcmp(sent.text, "▟") <= 0);
        }
    }
    buffer_add(out, "\x1b[0m");
}

void end_frame(void) {
    tcdrain(keyboard); /* waits in the background, where signals can still end it */
    sigset_t before;
    block_signals(&before);
    take_terminal();
    buffer out = {0};
    buffer_add(&out, "\x1b[?25l");
    if (is_shown_lost || shown.width != next.width || shown.height != next.height) {
        is_shown_lost = false;
        canvas_reset(&shown, next.width, next.height);
        buffer_add(&out, "\x1b[H\x1b[J");
    }
    add_changes(&out);
    if (next.has_caret) buffer_printf(&out, "\x1b[%d;%dH\x1b[?25h", next.caret_y + 1, next.caret_x + 1);
    put(out.data, out.length);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    buffer_free(&out);
    canvas old = shown;
    shown = next;
    next = old;
}

hotspot hotspot_on_screen(int x, int y) {
    return hotspot_at(&shown, x, y);
}

/* Input */

/* False after the time, and when the screen needs drawing. */
static bool await_byte(int milliseconds) {
    fd_set keys;
    FD_ZERO(&keys);
    FD_SET(keyboard, &keys);
    struct timespec wait = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    sigset_t before;
    block_signals(&before);
    int ready = needs_redraw ? 0 : pselect(keyboard + 1, &keys, NULL, NULL, milliseconds < 0 ? NULL : &wait, &before);
    bool has_byte = ready > 0 || (ready < 0 && errno != EINTR);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_byte;
}

bool is_event_waiting(void) {
    return is_taken && !is_shown_lost && (unread_byte >= 0 || await_byte(0));
}

int read_terminal_byte(int milliseconds) {
    int unread = unread_byte;
    unread_byte = BYTE_TIMEOUT;
    if (unread >= 0) return unread;
    if (!await_byte(milliseconds)) {
        if (!needs_redraw) return BYTE_TIMEOUT;
        needs_redraw = false;
        return BYTE_REDRAW;
    }
    unsigned char byte = 0;
    ssize_t got = read(keyboard, &byte, 1);
    return got == 1 ? byte : got < 0 && (errno == EINTR || errno == EAGAIN) ? BYTE_TIMEOUT : BYTE_HANGUP;
}

void unread_terminal_byte(int byte) {
    unread_byte = byte;
}
