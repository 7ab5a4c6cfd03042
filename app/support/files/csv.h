/* The rows of a CSV file as spreadsheets save it, read as a stream. It does not use libcsv, which has no line
 * numbers and cannot go back to the next line after a quote that is left open. */
#ifndef APP_SUPPORT_FILES_CSV_H
#define APP_SUPPORT_FILES_CSV_H

#include <fairply/text.h>

enum { MOST_ROW_BYTES = 16 << 10, MOST_CELLS = 64 };

typedef struct csv_row {
    uint64_t line; /* where it starts, from 1 */
    size_t length; /* of its text, with the line end */
    uint64_t line_ends;
    const char *cells[MOST_CELLS]; /* without quotes or spaces around them; empty past the last. Any more are dropped */
    char text[MOST_ROW_BYTES + 1];
} csv_row;

/* Splits the first row of a text. FPL_ERROR_SYNTAX if a quote is left open, and FPL_ERROR_LIMIT if the row is too long:
 * its `length` is then that of its first line, as far as the text has it. */
fpl_status split_csv_row(csv_row *row, const char *text, size_t length, char separator, fpl_error *error);

typedef struct csv_reader csv_reader;

csv_reader *csv_reader_new(fpl_text_source *read, void *context, char separator);
void csv_reader_free(csv_reader *self);

/* The row holds until the next call. FPL_END after the last. Only FPL_ERROR_IO ends the input. */
fpl_status read_csv_row(csv_reader *self, const csv_row **out, fpl_error *error);

#endif
