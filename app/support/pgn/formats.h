/* One game as text, in each of the formats that can be exported. Any thread may call these. */
#ifndef APP_SUPPORT_PGN_FORMATS_H
#define APP_SUPPORT_PGN_FORMATS_H

#include "support/base/buffer.h"
#include "support/pgn/games.h"

#include <fairply/notation.h>

typedef enum export_format {
    FORMAT_PGN,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_KIF,
    FORMAT_MOVES,
    FORMAT_FEN,
    FORMAT_EPD,
    FORMAT_SFEN
} export_format;

typedef struct export_style {
    export_format format;
    fpl_pgn_write_flags flags;
    fpl_notation notation; /* which `flags` also have */
    bool is_final_only;
    const char *columns; /* names, each ending with a zero byte; an empty one ends them */
} export_style;

/* What stands above the first game. */
void add_heading(buffer *out, const export_style *style);

/* Adds nothing, and fails, if the format cannot hold the game. */
fpl_status add_game(buffer *out, const export_style *style, fpl_pgn_game *game, fpl_error *error);

/* The line that stands for a broken game in JSON Lines. */
void add_json_error(buffer *out, const fpl_error *error);

#endif
