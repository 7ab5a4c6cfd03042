#include "support/term/page.h"

#include "support/base/words.h"
#include "support/term/columns.h"
#include "support/term/style.h"

#include <stdlib.h>
#include <string.h>

static const char *const face_codes[] = {[FACE_PLAIN] = "",
                                         [FACE_STRONG] = STYLE_BOLD,
                                         [FACE_FAINT] = STYLE_FAINT,
                                         [FACE_COMMENT] = "\x1b[32m",
                                         [FACE_ALERT] = STYLE_ALERT};

void page_free(page *self) {
    buffer_free(&self->text);
    free(self->spans);
    *self = (page){0};
}

static void add_span(page *self, span next) {
    if (self->span_count == self->span_capacity) {
        self->span_capacity = 2 * self->span_capacity + 16;
        self->spans = resize_array(self->spans, self->span_capacity, sizeof *self->spans);
    }
    self->line_count += self->column == 0;
    next.line = self->line_count - 1;
    self->spans[self->span_count++] = next;
    self->column += next.gap + next.columns;
}

void add_word(page *self, const char *word, typeface face, uint32_t link) {
    span next = {.start = self->text.length, .gap = !self->is_glued, .face = (uint8_t)face, .link = link};
    self->is_glued = false;
    buffer_add_printable(&self->text, word);
    while (next.start < self->text.length) {
        const char *rest = self->text.data + next.start;
        extent part = fitting_start(rest, self->width - self->indent);
        self->has_split_text |= rest[part.bytes] != '\0';
        if (part.bytes == 0) part = first_character(rest);
        if (rest[part.bytes] || self->column + next.gap + part.columns > self->width) self->column = 0;
        if (self->column == 0 || self->column < self->indent) next.gap = (uint16_t)(self->indent - self->column);
        next.length = part.bytes;
        next.columns = (uint16_t)part.columns;
        add_span(self, next);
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
        add_word(self, word.data, face, NO_LINK);
        text += length;
        if (*text == '\n') self->column = 0;
        text += *text != '\0';
    }
    buffer_free(&word);
}

void add_styled_lines(page *self, const char *text) {
    buffer line = {0};
    for (; *text; text = strchr(text, '\n') + 1) {
        typeface face = FACE_ALERT;
        while (!starts_with(text, face_codes[face])) face--;
        text += strlen(face_codes[face]);
        buffer_clear(&line);
        buffer_add_bytes(&line, text, strcspn(text, "\x1b\n"));
        while (line.length > 0 && line.data[line.length - 1] == ' ') line.data[--line.length] = '\0';
        start_paragraph(self, 0);
        if (fitting_start(line.data, self->width).bytes == line.length) {
            add_word(self, line.data, face, NO_LINK);
        } else {
            self->has_split_text |= strstr(line.data, "  ") != NULL;
            add_prose(self, line.data, face);
        }
    }
    buffer_free(&line);
}

void start_paragraph(page *self, size_t indent) {
    self->column = 0;
    hang_indent(self, indent);
}

void hang_indent(page *self, size_t indent) {
    self->indent = indent < self->width / 2 ? indent : self->width / 2;
}

size_t line_of_link(const page *self, uint32_t link) {
    for (size_t i = 0; i < self->span_count; i++)
        if (self->spans[i].link == link) return self->spans[i].line;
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

void draw_page_line(buffer *out, const page *self, size_t line, uint32_t current, bool has_colour) {
    for (size_t i = first_span_of(self, line); i < self->span_count && self->spans[i].line == line; i++) {
        const span *each = &self->spans[i];
        const char *code = current != NO_LINK && each->link == current ? "\x1b[7m"
                           : has_colour                                ? face_codes[each->face]
                                                                       : "";
        buffer_printf(out, "%*s%s", each->gap, "", code);
        buffer_add_bytes(out, self->text.data + each->start, each->length);
        buffer_add(out, *code ? STYLE_RESET : "");
    }
}

void put_page(canvas *out, area where, const page *self, size_t first, uint32_t current, bool has_colour) {
    buffer text = {0};
    for (size_t line = first; where.height > 0; line++) {
        area row = take_top(&where, 1);
        buffer_clear(&text);
        draw_page_line(&text, self, line, current, has_colour);
        put_styled(out, row, buffer_text(&text));
        for (size_t i = first_span_of(self, line); i < self->span_count && self->spans[i].line == line; i++) {
            const span *each = &self->spans[i];
            row.x += each->gap;
            row.width = each->columns;
            if (each->link != NO_LINK) set_hotspot(out, row, (hotspot){HOTSPOT_TEXT, (int32_t)each->link});
            row.x += row.width;
        }
    }
    buffer_free(&text);
}
