/* Lichess's table of openings, with the columns eco, name and pgn, also as a spreadsheet saves it again. */
#include "io/files.h"
#include "io/move_line.h"
#include "io/words.h"
#include "openings/index.h"

#include <fairply/notation.h>
#include <fairply/pgn.h>

#include <string.h>
#include <strings.h>

enum { ECO, NAME, MOVES, ROLES };
enum { MOST_COLUMNS = 64, MOST_TITLE_ROWS = 10, NO_COLUMN = MOST_COLUMNS };

static const char *const headings[ROLES] = {"eco", "name", "pgn"};

typedef struct cell {
    const char *start; /* in the file */
    size_t text;       /* in `texts` */
} cell;

typedef struct table {
    const char *start, *next;
    char separator;
    size_t columns[ROLES], width;
    /* The present row, without empty cells at its end. */
    const char *row;
    cell cells[MOST_COLUMNS];
    size_t count;
    buffer texts;
    buffer played; /* the moves of the row before */
} table;

static fpl_status locate(const table *self, const char *place, fpl_error *error) {
    error->offset = (uint64_t)(place - self->start);
    error->line = error->column = 1;
    for (const char *at = self->start; at < place; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        error->line += ends_line;
        error->column = ends_line ? 1 : error->column + ((*at & 0xC0) != 0x80);
    }
    return error->status;
}

FORMAT_OF(4, 5)
static fpl_status fail(const table *self, const char *place, fpl_error *error, const char *format, ...) {
    buffer message = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&message, format, values);
    va_end(values);
    set_error(error, FPL_ERROR_SYNTAX, "%s", buffer_text(&message));
    buffer_free(&message);
    return locate(self, place, error);
}

/* Rows and cells */

static const char *past_spaces(const char *text) {
    while (*text == ' ' || starts_with(text, "\xC2\xA0")) text += *text == ' ' ? 1 : 2;
    return text;
}

/* Where a cell in quotes closes, or NULL if quotes do not enclose it: in plain TSV they are part of the name. */
static const char *closing_quote(const char *text, const char *ends) {
    if (*text != '"') return NULL;
    do text += 1 + strcspn(text + 1, "\"");
    while (text[0] == '"' && text[1] == '"' && text++);
    return *text == '"' && strchr(ends, *past_spaces(text + 1)) ? text : NULL;
}

/* Adds the text with each run of white space as one space, and none around it. */
static void add_cell_text(buffer *texts, const char *at, const char *end, bool is_quoted) {
    char *first = buffer_reserve(texts, (size_t)(end - at) + 1);
    char *out = first;
    for (; at < end; at++) {
        bool is_no_break = at[0] == '\xC2' && at[1] == '\xA0';
        at += is_no_break || (is_quoted && *at == '"');
        if (!is_no_break && *at != ' ' && (*at < '\t' || *at > '\r'))
            *out++ = *at;
        else if (out > first && out[-1] != ' ')
            *out++ = ' ';
    }
    out -= out > first && out[-1] == ' ';
    *out++ = '\0';
    texts->length += (size_t)(out - first);
}

static cell take_cell(table *self) {
    const char ends[] = {self->separator, '\r', '\n', '\0'};
    const char *start = past_spaces(self->next);
    const char *quote = closing_quote(start, ends);
    cell taken = {start + (quote != NULL), self->texts.length};
    self->next = quote ? past_spaces(quote + 1) : start + strcspn(start, ends);
    add_cell_text(&self->texts, taken.start, quote ? quote : self->next, quote != NULL);
    return taken;
}

static const char *text_at(const table *self, size_t column) {
    return column < self->count ? self->texts.data + self->cells[column].text : "";
}

/* Passes over empty rows and comments. False at the end. */
static bool take_row(table *self) {
    for (self->count = 0; self->count == 0 && *self->next; self->next += *self->next != '\0') {
        self->row = self->next;
        buffer_clear(&self->texts);
        if (*self->next == '#') self->next += strcspn(self->next, "\r\n");
        for (size_t column = 0;; column++, self->next++) {
            cell taken = take_cell(self);
            if (column < MOST_COLUMNS) self->cells[column] = taken;
            if (column < MOST_COLUMNS && self->texts.data[taken.text]) self->count = column + 1;
            if (*self->next != self->separator) break;
        }
    }
    return self->count > 0;
}

/* The heading */

static bool is_heading(table *self) {
    self->width = self->count;
    for (size_t role = 0; role < ROLES; role++) {
        self->columns[role] = NO_COLUMN;
        for (size_t column = self->count; column-- > 0;)
            if (strcasecmp(text_at(self, column), headings[role]) == 0) self->columns[role] = column;
    }
    return self->columns[NAME] != NO_COLUMN && self->columns[MOVES] != NO_COLUMN;
}

static bool is_code(const char *text) {
    return text[0] >= 'A' && text[0] <= 'E' && strspn(text + 1, "0123456789") == 2;
}

/* Leaves the table before its first opening. If that comes before any heading, the columns are in Lichess's order. */
static bool find_heading(table *self, char separator) {
    self->separator = separator;
    self->next = self->start;
    for (int row = 0; row < MOST_TITLE_ROWS && take_row(self); row++) {
        if (is_heading(self)) return true;
        if (self->count < ROLES || !is_code(text_at(self, ECO))) continue;
        for (size_t role = 0; role < ROLES; role++) self->columns[role] = role;
        self->next = self->start;
        return true;
    }
    return false;
}

/* Openings */

static fpl_status check_cell(const table *self, size_t role, fpl_error *error) {
    size_t column = self->columns[role];
    const char *text = text_at(self, column);
    if (*text == '\0')
        return role == ECO ? FPL_OK
                           : fail(self, self->row, error, "This row has nothing in the column %s", headings[role]);
    if (role == MOVES) return FPL_OK;
    buffer shown = {0};
    buffer_add_printable(&shown, text);
    bool is_printable = strcmp(buffer_text(&shown), text) == 0;
    buffer_free(&shown);
    if (is_printable) return FPL_OK;
    return fail(self, self->cells[column].start, error,
                "'%.60s' has a control character or is not UTF-8: save the file as UTF-8", text);
}

/* Most rows start as the row before does, so those moves stay on the board. */
static fpl_status play_row(table *self, const char *moves, fpl_position *position, fpl_error *error) {
    const char *played = buffer_text(&self->played);
    size_t shared = 0;
    for (size_t i = 0; moves[i] && moves[i] == played[i]; i++)
        if (moves[i] == ' ') shared = i;
    for (size_t kept = count_plies(moves, shared); fpl_position_plies(position) > kept;) fpl_position_undo(position);
    buffer_clear(&self->played);
    buffer_add(&self->played, moves);
    fpl_status status = play_line(position, moves + shared, self->played.length - shared, error);
    if (status != FPL_OK) error->offset += shared;
    return status;
}

static fpl_status read_row(table *self, opening_index *index, fpl_position *position, fpl_error *error) {
    if (self->count > self->width && self->separator != '\t')
        return fail(self, self->row, error, "This row has %zu cells, not %zu: put a name with '%c' in quotes",
                    self->count, self->width, self->separator);
    for (size_t role = 0; role < ROLES; role++)
        if (check_cell(self, role, error) != FPL_OK) return error->status;
    const char *moves = text_at(self, self->columns[MOVES]);
    const char *place = self->cells[self->columns[MOVES]].start;
    size_t length = strlen(moves);
    if (length > FPL_PGN_MAX_PLIES && count_plies(moves, length) > FPL_PGN_MAX_PLIES)
        return fail(self, place, error, "A row has at most %d plies", FPL_PGN_MAX_PLIES);
    if (play_row(self, moves, position, error) != FPL_OK)
        return locate(self, place + (strncmp(place, moves, (size_t)error->offset) == 0 ? error->offset : 0), error);
    index_opening(index, position, text_at(self, self->columns[ECO]), text_at(self, self->columns[NAME]));
    return FPL_OK;
}

/* Files joined end to end repeat their heading, and perhaps their byte order mark. */
static bool repeats_heading(const table *self) {
    return strcasecmp(text_at(self, self->columns[MOVES]), headings[MOVES]) == 0;
}

fpl_status read_opening_table(opening_index *index, const buffer *text, fpl_error *error) {
    table self = {.start = buffer_text(text)};
    if (strlen(self.start) < text->length)
        return fail(&self, strchr(self.start, '\0'), error, "A zero byte: this is not a text file in UTF-8");
    fpl_position *position = NULL;
    fpl_status status = fpl_position_new(&position, fpl_variant_standard(), NULL, error);
    if (status == FPL_OK && !find_heading(&self, '\t') && !find_heading(&self, ';') && !find_heading(&self, ','))
        status = fail(&self, self.start, error,
                      "Expected PGN, or a table with the columns eco, name and pgn, apart by tabs and named within its "
                      "first %d rows and %d columns",
                      MOST_TITLE_ROWS, MOST_COLUMNS);
    while (status == FPL_OK && take_row(&self))
        if (!repeats_heading(&self)) status = read_row(&self, index, position, error);
    fpl_position_free(position);
    buffer_free(&self.texts);
    buffer_free(&self.played);
    return status;
}
