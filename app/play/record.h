/* A game's PGN record: where the game came from, and the file that it is kept in. */
#ifndef APP_PLAY_RECORD_H
#define APP_PLAY_RECORD_H

#include "cli/position_options.h"
#include "io/buffer.h"

enum { MAX_GAME_FILE_BYTES = 64 << 20 };

typedef struct record {
    fpl_pgn_game *pgn;
    bool keeps_its_file; /* saving over the file that it was read from would lose nothing */
} record;

/* A record of a new game, dated today. */
fpl_status record_start(record *made, const fpl_position *start, fpl_error *error);

/* Reads a FEN to start from, or a PGN game to resume. */
fpl_status record_load(record *made, const char *path, const position_choice *choice, fpl_error *error);
void record_free(record *kept);

/* The game as the record leaves it. A NULL name keeps the record's own. */
fpl_status record_resume(record *kept, const char *const names[2], fpl_game **game, fpl_error *error);

/* Brings the record up to date, and adds its text to `out`. */
fpl_status record_write(record *kept, const fpl_game *game, fpl_pgn_write_flags flags, buffer *out, fpl_error *error);

#endif
