/* Text set in lines of a given width, as a terminal counts columns. */
#ifndef APP_SUPPORT_TERM_PAGE_H
#define APP_SUPPORT_TERM_PAGE_H

#include "support/term/canvas.h"

/* A link is a number that the caller gives a word, such as the node of a move. */
enum { NO_LINK = 0 };

typedef enum typeface { FACE_PLAIN, FACE_STRONG, FACE_FAINT, FACE_COMMENT, FACE_ALERT } typeface;

/* A run of text on one line, in one typeface. */
typedef struct span {
    size_t start, length; /* in the page's text */
    size_t line;
    uint16_t gap; /* the spaces before it */
    uint16_t columns;
    uint8_t face;
    uint32_t link;
} span;

/* Set `width`, and leave the rest zero. */
typedef struct page {
    size_t width;
    buffer text;
    span *spans;
    size_t span_count, span_capacity;
    size_t line_count;
    size_t indent;
    size_t column; /* 0 when the next span starts a line */
    bool is_glued;
    bool has_split_text; /* a word or a row of a table was too long for a line */
} page;

void page_free(page *self);

/* Both take users' text. A word is broken only if it is longer than a line; prose is broken at spaces and line ends. */
void add_word(page *self, const char *word, typeface face, uint32_t link);
void add_prose(page *self, const char *text, typeface face);

/* Whole lines of printable text, each perhaps between a code of style.h and STYLE_RESET. One that fits keeps its
 * spacing. */
void add_styled_lines(page *self, const char *text);

/* The next word touches the last, if it fits on the line. */
void glue_next(page *self);

/* Ends the present line, if it has anything. */
void start_paragraph(page *self, size_t indent);

/* The rest of the paragraph stands this far in, from the present line on. */
void hang_indent(page *self, size_t indent);

/* The first line if no span has the link. */
size_t line_of_link(const page *self, uint32_t link);

/* Nothing past the last line. The word with the link `current` is in reverse video, which needs no colour. */
void draw_page_line(buffer *out, const page *self, size_t line, uint32_t current, bool has_colour);

/* The lines from `first` on. A word with a link is a hotspot. */
void put_page(canvas *out, area where, const page *self, size_t first, uint32_t current, bool has_colour);

#endif
