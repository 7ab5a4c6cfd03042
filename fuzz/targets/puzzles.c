/* Input: a CSV file of puzzles. Each that is read must be read the same from a clean file, and be played or refused. */
#include "support/base/words.h"
#include "support/chess/puzzle_file.h"
#include "support/fuzz.h"

#include <inttypes.h>

/* A byte order mark or a space at the start of a cell is left out, as it would be on the next reading. */
static void add_cell(buffer *out, const char *text) {
    while (*text == ' ' || byte_order_mark_length(text) > 0) text += *text == ' ' ? 1 : byte_order_mark_length(text);
    buffer_add(out, "\"");
    for (; *text; text++) buffer_printf(out, *text == '"' ? "%c\"" : "%c", *text);
    buffer_add(out, "\",");
}

static void check_solution(const puzzle *given) {
    fpl_position *position = NULL;
    size_t start = 0;
    fpl_error error;
    if (play_puzzle(given, fpl_variant_standard(), &position, &start, &error) == FPL_OK) {
        REQUIRE(start == 1 && fpl_position_plies(position) % 2 == 0);
    } else {
        check_printable(error.message);
        REQUIRE(!position && error.line == given->line);
    }
    fpl_position_free(position);
}

/* The puzzles of the text under a heading, with every cell in quotes. */
static buffer cleaned(span text) {
    static FILE *file;
    file = refill(file, text);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    buffer out = {0};
    buffer_add(&out, "Themes,Moves,FEN,PuzzleId,Rating\n");
    input *stream = NULL;
    fpl_error error;
    puzzle_file *puzzles = input_open(&stream, path, NULL, &error) == FPL_OK ? puzzle_file_open(stream) : NULL;
    uint64_t last_line = 0;
    for (puzzle row; puzzles;) {
        fpl_status status = read_puzzle(puzzles, &row, &error);
        if (status == FPL_END || status == FPL_ERROR_IO) break;
        REQUIRE(row.line > last_line && (status == FPL_OK || error.line == row.line));
        last_line = row.line;
        if (status != FPL_OK) continue;
        check_solution(&row);
        const char *cells[] = {row.themes, row.moves, row.fen, row.id};
        for (size_t i = 0; i < COUNT_OF(cells); i++) add_cell(&out, cells[i]);
        buffer_printf(&out, "%" PRIu32 "\n", row.rating);
    }
    puzzle_file_close(puzzles);
    if (stream) input_close(stream);
    return out;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    buffer once = cleaned((span){(const char *)data, size});
    buffer twice = cleaned((span){once.data, once.length});
    REQUIRE_SAME(once.data, twice.data);
    buffer_free(&once);
    buffer_free(&twice);
    return 0;
}
