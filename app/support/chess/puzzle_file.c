#include "support/chess/puzzle_file.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/chess/chess_text.h"
#include "support/chess/given_moves.h"
#include "support/chess/turn_progress.h"
#include "support/files/csv.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

/* The heading, or the first puzzle, must be among the first rows. */
enum { SEARCHED_ROWS = 10, NO_COLUMN = MOST_CELLS };

enum { COLUMN_ID, COLUMN_FEN, COLUMN_MOVES, COLUMN_RATING, COLUMN_THEMES, COLUMNS };

typedef struct table_form {
    char separator;
    size_t columns[COLUMNS];
    uint64_t heading_line; /* 0 if there is none */
} table_form;

struct puzzle_file {
    csv_reader *rows;
    table_form form;
};

static const char *cell_of(const table_form *form, const csv_row *row, size_t column) {
    if (form->columns[column] == NO_COLUMN) return "";
    const char *text = row->cells[form->columns[column]];
    return text + byte_order_mark_length(text);
}

/* Only letters count, so that "Puzzle ID" and "puzzle_id" are one name. */
static bool is_named(const char *cell, const char *name) {
    for (; *cell; cell++)
        if (isalnum((unsigned char)*cell) && tolower((unsigned char)*cell) != *name++) return false;
    return *name == '\0';
}

static bool read_heading(const csv_row *row, size_t columns[COLUMNS]) {
    static const char *const names[COLUMNS] = {"puzzleid", "fen", "moves", "rating", "themes"};
    for (size_t column = 0; column < COLUMNS; column++)
        for (columns[column] = 0; columns[column] < NO_COLUMN && !is_named(row->cells[columns[column]], names[column]);)
            columns[column]++;
    return columns[COLUMN_FEN] != NO_COLUMN && columns[COLUMN_MOVES] != NO_COLUMN;
}

static bool is_puzzle_row(const csv_row *row) {
    const char *fen = row->cells[1];
    const char *side = strchr(fen, ' ');
    return !strpbrk(row->cells[0], "[{") && side && memchr(fen, '/', (size_t)(side - fen)) &&
           (starts_with(side, " w ") || starts_with(side, " b ")) && *row->cells[2];
}

static bool find_form(table_form *form, csv_row *row, const char *text, size_t length) {
    uint64_t line = 1;
    for (size_t i = 0; i < SEARCHED_ROWS && length > 0; i++) {
        fpl_error error;
        if (split_csv_row(row, text, length, form->separator, &error) == FPL_OK) {
            form->heading_line = line;
            if (read_heading(row, form->columns)) return true;
            *form = (table_form){form->separator, {0, 1, 2, 3, 7}};
            if (is_puzzle_row(row)) return true;
        }
        line += row->line_ends;
        text += row->length;
        length -= row->length;
    }
    return false;
}

puzzle_file *puzzle_file_open(input *stream) {
    size_t length = 0;
    const char *text = input_peek(stream, MOST_ROW_BYTES, &length);
    size_t mark = byte_order_mark_length(text);
    csv_row *row = allocate_zeroed(sizeof *row);
    table_form form = {0};
    bool is_found = false;
    for (const char *separator = ",;\t"; *separator && !is_found; separator++) {
        form.separator = *separator;
        is_found = find_form(&form, row, text + mark, length - mark);
    }
    free(row);
    if (!is_found) return NULL;
    char skipped[4];
    if (mark > 0) input_read(stream, skipped, mark, &length, NULL);
    puzzle_file *self = allocate_zeroed(sizeof *self);
    *self = (puzzle_file){csv_reader_new(input_read, stream, form.separator), form};
    return self;
}

void puzzle_file_close(puzzle_file *self) {
    if (self) csv_reader_free(self->rows);
    free(self);
}

/* A whole number as a spreadsheet may show it: 1500, 1,500, 1.500, 1 500 or 1500.00. */
static bool read_rating(const char *text, uint32_t *rating) {
    static const char digits[] = "0123456789";
    char *rest = NULL;
    size_t count = strspn(text, digits);
    *rating = 0;
    if (count == 0 || count > 4) return *text == '\0';
    *rating = (uint32_t)strtoul(text, &rest, 10);
    size_t gap = strcspn(rest, digits);
    if (count == 1 && gap <= 3 && !isalpha((unsigned char)*rest) && strspn(rest + gap, digits) == 3)
        *rating = 1000 * *rating + (uint32_t)strtoul(rest + gap, &rest, 10);
    if (*rest == '.' || *rest == ',') rest += 1 + strspn(rest + 1, "0");
    return *rest == '\0';
}

/* Files that were joined repeat their heading. */
static bool holds_no_puzzle(const table_form *form, const csv_row *row) {
    size_t filled = 0;
    while (filled < MOST_CELLS && !*row->cells[filled]) filled++;
    return filled == MOST_CELLS || row->line <= form->heading_line || is_named(cell_of(form, row, COLUMN_FEN), "fen");
}

fpl_status read_puzzle(puzzle_file *self, puzzle *out, fpl_error *error) {
    const table_form *form = &self->form;
    const csv_row *row = NULL;
    fpl_status status = FPL_OK;
    do {
        status = read_csv_row(self->rows, &row, error);
    } while (status == FPL_OK && holds_no_puzzle(form, row));
    *out = (puzzle){.line = row->line};
    if (status != FPL_OK) return status;
    *out = (puzzle){row->line, cell_of(form, row, COLUMN_ID), cell_of(form, row, COLUMN_FEN),
                    cell_of(form, row, COLUMN_MOVES), cell_of(form, row, COLUMN_THEMES)};
    const char *rating = cell_of(form, row, COLUMN_RATING);
    if (!*out->fen || !*out->moves)
        status = set_error(error, FPL_ERROR_SYNTAX, "This row has no %s", *out->fen ? "moves" : "FEN");
    else if (!read_rating(rating, &out->rating))
        status = set_error(error, FPL_ERROR_SYNTAX, "The rating '%.20s' is no whole number", rating);
    error->line = row->line;
    error->column = 1;
    return status;
}

static fpl_status find_solution(const fpl_position *position, size_t *start, fpl_error *error) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    fpl_position *replay = position_after(position, 0);
    fpl_colour opponent = fpl_position_turn(replay);
    *start = next_turn_of(position, replay, parts).count;
    fpl_position_free(replay);
    if (*start < fpl_position_plies(position) && fpl_position_turn(position) == opponent) return FPL_OK;
    return set_error(error, FPL_ERROR_SYNTAX, "The moves must start with the opponent's, and end with the solver's");
}

fpl_status play_puzzle(const puzzle *given, const fpl_variant *variant, fpl_position **out, size_t *start,
                       fpl_error *error) {
    *out = NULL;
    fpl_status status = fpl_position_from_fen(out, variant, given->fen, strlen(given->fen), NULL, error);
    if (status == FPL_OK) status = play_line(*out, given->moves, strlen(given->moves), error);
    if (status == FPL_OK) status = find_solution(*out, start, error);
    if (status == FPL_OK) return status;
    fpl_position_free(*out);
    *out = NULL;
    error->line = given->line;
    error->column = 1;
    return status;
}

bool has_theme(const char *themes, const char *theme, size_t length) {
    for (size_t own = 0; *(themes += strspn(themes, " ,")); themes += own) {
        own = strcspn(themes, " ,");
        if (own == length && strncasecmp(themes, theme, length) == 0) return true;
    }
    return false;
}
