#include "support/files/csv.h"

#include "support/base/error.h"

#include <stdlib.h>
#include <string.h>

static bool ends_line(char byte) {
    return byte == '\n' || byte == '\r';
}

static const char *past_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ') at++;
    return at;
}

static const char *past_line(const char *at, const char *end, uint64_t *line_ends) {
    while (at < end && !ends_line(*at)) at++;
    if (at == end) return at;
    ++*line_ends;
    return at + (at[0] == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1);
}

/* NULL unless a quote closes the cell, with nothing but spaces after it. */
static const char *closing_quote(const char *at, const char *end, char separator) {
    for (; (at = memchr(at, '"', (size_t)(end - at))); at += 2) {
        if (at + 1 < end && at[1] == '"') continue;
        const char *next = past_spaces(at + 1, end);
        return next == end || *next == separator || ends_line(*next) ? at : NULL;
    }
    return NULL;
}

/* A no-break space becomes a space, and a NUL a question mark. Returns the room that is left. */
static char *copy_cell(char *out, const char *at, const char *end, bool is_quoted) {
    const char *first = out;
    for (; at < end; at++) {
        bool is_no_break = at[0] == '\xC2' && at + 1 < end && at[1] == '\xA0';
        at += is_no_break || (is_quoted && *at == '"');
        *out = (char)(is_no_break ? ' ' : *at == '\0' ? '?' : *at);
        out += out > first || *out != ' ';
    }
    while (out > first && out[-1] == ' ') out--;
    *out = '\0';
    return out + 1;
}

static fpl_status refuse_row(csv_row *row, const char *text, size_t length, bool has_open_quote, fpl_error *error) {
    row->line_ends = 0;
    row->length = (size_t)(past_line(text, text + length, &row->line_ends) - text);
    if (has_open_quote) return set_error(error, FPL_ERROR_SYNTAX, "A quote does not close at the end of its cell");
    return set_error(error, FPL_ERROR_LIMIT, "A row has at most %d bytes", MOST_ROW_BYTES);
}

fpl_status split_csv_row(csv_row *row, const char *text, size_t length, char separator, fpl_error *error) {
    const char *end = text + (length < MOST_ROW_BYTES ? length : MOST_ROW_BYTES);
    const char *at = text;
    char *room = row->text;
    size_t count = 0;
    for (;; at++) {
        const char *start = at = past_spaces(at, end);
        const char *quote = NULL;
        if (at < end && *at == '"' && !(quote = closing_quote(++start, end, separator)))
            return refuse_row(row, text, length, true, error);
        if (quote) at = quote;
        while (at < end && *at != separator && !ends_line(*at)) at++;
        if (count < MOST_CELLS) row->cells[count++] = room;
        room = copy_cell(room, start, quote ? quote : at, quote != NULL);
        if (at == end || *at != separator) break;
    }
    if (at == end && length > MOST_ROW_BYTES) return refuse_row(row, text, length, false, error);
    while (count < MOST_CELLS) row->cells[count++] = "";
    row->line_ends = 0;
    const char *next = text;
    while (next <= at && next < text + length) next = past_line(next, text + length, &row->line_ends);
    row->length = (size_t)(next - text);
    return FPL_OK;
}

struct csv_reader {
    fpl_text_source *read;
    void *context;
    char separator;
    bool is_at_bad_line;
    fpl_error ending; /* its status is FPL_OK while there is more to read */
    size_t start, end;
    char pending[4 * MOST_ROW_BYTES];
    csv_row row;
};

csv_reader *csv_reader_new(fpl_text_source *read, void *context, char separator) {
    csv_reader *self = allocate_zeroed(sizeof *self);
    self->read = read;
    self->context = context;
    self->separator = separator;
    self->row.line = 1;
    return self;
}

void csv_reader_free(csv_reader *self) {
    free(self);
}

/* Keeps more than the longest row in hand, with both bytes of its line end. */
static void read_ahead(csv_reader *self) {
    while (self->ending.status == FPL_OK && self->end - self->start < MOST_ROW_BYTES + 2) {
        size_t length = 0;
        self->end -= self->start;
        memmove(self->pending, self->pending + self->start, self->end);
        self->start = 0;
        fpl_status status = self->read(self->context, self->pending + self->end, sizeof self->pending - self->end,
                                       &length, &self->ending);
        self->ending.status = status != FPL_OK ? FPL_ERROR_IO : length > 0 ? FPL_OK : FPL_END;
        self->end += length;
    }
}

/* A byte at a time, since the line may go on past all that is in hand. */
static void skip_line(csv_reader *self) {
    for (read_ahead(self); self->start < self->end && !ends_line(self->pending[self->start]); read_ahead(self))
        self->start++;
    const char *at = self->pending + self->start;
    self->start += (size_t)(past_line(at, self->pending + self->end, &self->row.line) - at);
}

fpl_status read_csv_row(csv_reader *self, const csv_row **out, fpl_error *error) {
    csv_row *row = &self->row;
    *out = row;
    if (self->is_at_bad_line)
        skip_line(self);
    else
        row->line += row->line_ends;
    read_ahead(self);
    const char *text = self->pending + self->start;
    size_t length = self->end - self->start;
    fpl_status status = length > 0 ? split_csv_row(row, text, length, self->separator, error) : FPL_END;
    /* What damage cut short is no row. */
    if (length == 0 || (self->ending.status == FPL_ERROR_IO && row->line_ends == 0)) {
        *error = self->ending;
        status = self->ending.status;
    }
    self->is_at_bad_line = status != FPL_OK;
    if (status == FPL_OK) self->start += row->length;
    error->line = row->line;
    error->column = 1;
    return status;
}
