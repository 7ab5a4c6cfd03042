#include "view/page.h"

#include "term/style.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

typedef struct extent {
    size_t bytes, columns;
} extent;

/* The text is valid UTF-8. */
static extent first_character(const char *text) {
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80) return (extent){1, 1};
    size_t bytes = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    uint32_t character = first & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) character = character << 6 | ((unsigned char)text[i] & 0x3FU);
    int columns = wcwidth((wchar_t)character);
    return (extent){bytes, columns < 0 ? 1 : (size_t)columns};
}

/* The longest start of the text that fits. */
static extent measure(const char *text, size_t width) {
    extent sum = {0, 0};
    while (text[sum.bytes]) {
        extent next = first_character(text + sum.bytes);
        if (sum.columns + next.columns > width) break;
        sum = (extent){sum.bytes + next.bytes, sum.columns + next.columns};
    }
    return sum;
}

size_t add_clipped(buffer *out, const char *text, size_t width) {
    size_t start = out->length;
    buffer_reserve(out, 0);
    buffer_add_printable(out, text);
    extent kept = measure(out->data + start, width);
    bool gets_dots = start + kept.bytes < out->length && width > 2;
    if (gets_dots) kept = measure(out->data + start, width - 2);
    out->length = start + kept.bytes;
    buffer_add(out, gets_dots ? ".." : "");
    return kept.columns + (gets_dots ? 2 : 0);
}

void page_free(page *self) {
    buffer_free(&self->text);
    free(self->spans);
    *self = (page){0};
}

static void add_span(page *self, span next, size_t columns) {
    if (self->span_count == self->span_capacity) {
        self->span_capacity = 2 * self->span_capacity + 16;
        self->spans = resize_array(self->spans, self->span_capacity, sizeof *self->spans);
    }
    self->line_count += self->column == 0;
    next.line = self->line_count - 1;
    self->spans[self->span_count++] = next;
    self->column += next.gap + columns;
}

void add_word(page *self, const char *word, typeface face, fpl_pgn_node node) {
    span next = {.start = self->text.length, .gap = !self->is_glued, .face = (uint8_t)face, .node = node};
    self->is_glued = false;
    buffer_add_printable(&self->text, word);
    while (next.start < self->text.length) {
        const char *rest = self->text.data + next.start;
        extent part = measure(rest, self->width - self->indent);
        if (part.bytes == 0) part = first_character(rest);
        if (rest[part.bytes] || self->column + next.gap + part.columns > self->width) self->column = 0;
        if (self->column == 0 || self->column < self->indent) next.gap = (uint16_t)(self->indent - self->column);
        next.length = part.bytes;
        add_span(self, next, part.columns);
        next.start += part.bytes;
    }
}

void glue_next(page *self) {
    self->is_glued = true;
}

void add_prose(page *self, const char *text, typeface face) {
    buffer word = {0};
    while (*text) {
        size_t length = strcspn(text, " \n");
        buffer_clear(&word);
        buffer_add_bytes(&word, text, length);
        add_word(self, word.data, face, FPL_PGN_NO_NODE);
        text += length;
        if (*text == '\n') self->column = 0;
        text += *text != '\0';
    }
    buffer_free(&word);
}

void start_paragraph(page *self, size_t indent) {
    self->column = 0;
    hang_indent(self, indent);
}

void hang_indent(page *self, size_t indent) {
    self->indent = indent < self->width / 2 ? indent : self->width / 2;
}

size_t line_of_node(const page *self, fpl_pgn_node node) {
    for (size_t i = 0; i < self->span_count; i++)
        if (self->spans[i].node == node) return self->spans[i].line;
    return 0;
}

static size_t first_span_of(const page *self, size_t line) {
    size_t low = 0;
    for (size_t high = self->span_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (self->spans[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void draw_page_line(buffer *out, const page *self, size_t line, fpl_pgn_node current, bool has_colour) {
    static const char *const codes[] = {[FACE_PLAIN] = "",
                                        [FACE_STRONG] = STYLE_BOLD,
                                        [FACE_FAINT] = STYLE_FAINT,
                                        [FACE_COMMENT] = "\x1b[32m",
                                        [FACE_ALERT] = STYLE_ALERT};
    for (size_t i = first_span_of(self, line); i < self->span_count && self->spans[i].line == line; i++) {
        const span *each = &self->spans[i];
        const char *code = current != FPL_PGN_NO_NODE && each->node == current ? "\x1b[7m"
                           : has_colour                                        ? codes[each->face]
                                                                               : "";
        buffer_printf(out, "%*s%s", each->gap, "", code);
        buffer_add_bytes(out, self->text.data + each->start, each->length);
        buffer_add(out, *code ? STYLE_RESET : "");
    }
}
