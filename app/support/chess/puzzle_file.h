/* Puzzles in the CSV of the Lichess puzzle database, with or without its heading. */
#ifndef APP_SUPPORT_CHESS_PUZZLE_FILE_H
#define APP_SUPPORT_CHESS_PUZZLE_FILE_H

#include "support/files/input.h"

#include <fairply/position.h>

/* The texts hold until the file is next read. Only the moves and the FEN are never empty. */
typedef struct puzzle {
    uint64_t line;
    const char *id, *fen;
    const char *moves;  /* the opponent's first, and then the solution */
    const char *themes; /* separated by spaces */
    uint32_t rating;    /* 0 if it has none */
} puzzle;

typedef struct puzzle_file puzzle_file;

/* Looks at the start of the stream, which must outlive the file. NULL if neither a heading nor a puzzle is there: all
 * of the stream is then still to be read. */
puzzle_file *puzzle_file_open(input *stream);
void puzzle_file_close(puzzle_file *self);

/* FPL_END after the last. An error has its line, and only FPL_ERROR_IO ends the input. */
fpl_status read_puzzle(puzzle_file *self, puzzle *out, fpl_error *error);

/* The position with all the moves as its history. `start` receives the number of those before the solution. */
fpl_status play_puzzle(const puzzle *given, const fpl_variant *variant, fpl_position **out, size_t *start,
                       fpl_error *error);

/* Whether the words, which spaces or commas separate, include that one in any letter case. */
bool has_theme(const char *themes, const char *theme, size_t length);

#endif
