/* A line being typed on the full screen, with Emacs's keys, earlier lines and completion. */
#ifndef APP_SUPPORT_TERM_LINE_EDITOR_H
#define APP_SUPPORT_TERM_LINE_EDITOR_H

#include "support/term/canvas.h"

/* All zero is empty. */
typedef struct line_editor {
    buffer text;
    size_t caret;    /* in bytes */
    buffer past;     /* the lines taken, each with its NUL */
    size_t recalled; /* where in `past` the line came from, or its length */
} line_editor;

void line_editor_free(line_editor *self);

/* Keys that edit nothing are ignored, and so is text past MAX_LINE_BYTES. */
void edit_line(line_editor *self, int key);

/* Replaces `line` by the text without white space around it, and starts another. */
void take_edited_line(line_editor *self, buffer *line);

/* Extends the text as far as the words that start with it agree. Each word is followed by a space. If that adds
 * nothing, `candidates` receives those words. */
void complete_line(line_editor *self, const char *words, buffer *candidates);

/* On the area's first row, scrolled to show the caret. */
void draw_line_editor(canvas *out, area where, const line_editor *self);

#endif
