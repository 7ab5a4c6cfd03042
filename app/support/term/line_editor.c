#include "support/term/line_editor.h"

#include "support/term/columns.h"
#include "support/term/events.h"
#include "support/term/line_input.h"

#include <string.h>
#include <strings.h>

void line_editor_free(line_editor *self) {
    buffer_free(&self->text);
    buffer_free(&self->past);
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t character_before(const char *text, size_t at) {
    while (at > 0 && continues_character(text[--at])) {
    }
    return at;
}

static size_t character_after(const char *text, size_t at) {
    while (text[at] && continues_character(text[++at])) {
    }
    return at;
}

static size_t word_before(const char *text, size_t at) {
    while (at > 0 && text[at - 1] == ' ') at--;
    while (at > 0 && text[at - 1] != ' ') at--;
    return at;
}

/* Leaves the caret after the new bytes. */
static void replace(line_editor *self, size_t start, size_t end, const char *bytes, size_t length) {
    buffer_reserve(&self->text, length);
    memmove(self->text.data + start + length, self->text.data + end, self->text.length - end);
    memcpy(self->text.data + start, bytes, length);
    self->text.length = self->text.length - (end - start) + length;
    self->text.data[self->text.length] = '\0';
    self->caret = start + length;
}

static void erase(line_editor *self, size_t start, size_t end) {
    replace(self, start, end, "", 0);
}

static void recall(line_editor *self, bool is_earlier) {
    const char *past = buffer_text(&self->past);
    size_t at = self->recalled;
    if (at == (is_earlier ? 0 : self->past.length)) return;
    if (is_earlier)
        for (at--; at > 0 && past[at - 1];) at--;
    else
        at += strlen(past + at) + 1;
    self->recalled = at;
    replace(self, 0, self->text.length, past + at, strlen(past + at));
}

void edit_line(line_editor *self, int key) {
    const char *text = buffer_text(&self->text);
    switch (key) {
    case KEY_LEFT:
    case CONTROL_KEY('B'): self->caret = character_before(text, self->caret); break;
    case KEY_RIGHT:
    case CONTROL_KEY('F'): self->caret = character_after(text, self->caret); break;
    case KEY_HOME:
    case CONTROL_KEY('A'): self->caret = 0; break;
    case KEY_END:
    case CONTROL_KEY('E'): self->caret = self->text.length; break;
    case KEY_UP:
    case CONTROL_KEY('P'): recall(self, true); break;
    case KEY_DOWN:
    case CONTROL_KEY('N'): recall(self, false); break;
    case KEY_BACKSPACE: erase(self, character_before(text, self->caret), self->caret); break;
    case KEY_DELETE:
    case CONTROL_KEY('D'): erase(self, self->caret, character_after(text, self->caret)); break;
    case CONTROL_KEY('W'): erase(self, word_before(text, self->caret), self->caret); break;
    case CONTROL_KEY('K'): erase(self, self->caret, self->text.length); break;
    case KEY_ESCAPE:
    case CONTROL_KEY('U'): erase(self, 0, self->text.length); break;
    default:
        if (key >= ' ' && key < KEY_UP && self->text.length < MAX_LINE_BYTES)
            replace(self, self->caret, self->caret, &(char){(char)key}, 1);
    }
}

void take_edited_line(line_editor *self, buffer *line) {
    buffer_clear(line);
    buffer_add(line, buffer_text(&self->text));
    trim_line(line);
    if (line->length > 0) buffer_add_bytes(&self->past, line->data, line->length + 1);
    self->recalled = self->past.length;
    erase(self, 0, self->text.length);
}

/* Returns the length that the words found have in common. */
static size_t find_completions(buffer *found, const char *words, const buffer *typed,
                               int (*compare)(const char *, const char *, size_t)) {
    size_t shared = SIZE_MAX;
    for (size_t length = 0; *words; words += length + 1) {
        length = strcspn(words, " ");
        if (length < typed->length || compare(words, buffer_text(typed), typed->length) != 0) continue;
        buffer_add_bytes(found, words, length + 1);
        if (shared > length) shared = length;
        while (shared > 0 && (strncmp(words, found->data, shared) != 0 || continues_character(words[shared]))) shared--;
    }
    return found->length > 0 ? shared : 0;
}

void complete_line(line_editor *self, const char *words, buffer *candidates) {
    size_t shared = find_completions(candidates, words, &self->text, strncmp);
    if (candidates->length == 0) shared = find_completions(candidates, words, &self->text, strncasecmp);
    if (shared <= self->text.length && shared + 1 != candidates->length) return;
    replace(self, 0, self->text.length, candidates->data, shared);
    buffer_clear(candidates);
}

void draw_line_editor(canvas *out, area where, const line_editor *self) {
    if (where.width <= 0 || where.height <= 0) return;
    const char *text = buffer_text(&self->text);
    size_t start = self->caret;
    int columns = 0;
    while (start > 0) {
        size_t earlier = character_before(text, start);
        int more = (int)first_character(text + earlier).columns;
        if (columns + more >= where.width) break;
        columns += more;
        start = earlier;
    }
    buffer shown = {0};
    buffer_add_printable(&shown, text + start);
    put_styled(out, where, buffer_text(&shown));
    buffer_free(&shown);
    out->has_caret = true;
    out->caret_x = where.x + columns;
    out->caret_y = where.y;
}
