/* The exercises of a file, which is read only as far as they are asked for. */
#ifndef APP_COMMANDS_TRAIN_SOURCE_H
#define APP_COMMANDS_TRAIN_SOURCE_H

#include "support/chess/puzzle_file.h"
#include "support/pgn/scan.h"
#include "support/review/background_review.h"
#include "support/review/exercise.h"

typedef struct rating_range {
    uint64_t least, most;
} rating_range;

typedef struct exercise_source {
    const char *path;
    scan_settings settings;
    input *stream;
    uint64_t first; /* the game or line to start at */
    uint64_t place; /* the last one read */
    fpl_diagnostics faults;

    /* A file of puzzles */
    puzzle_file *puzzles;
    rating_range *ratings;
    size_t rating_count;
    bool has_seen_rating;
    buffer themes_seen; /* each followed by a space */

    /* A file of games */
    const char *player; /* NULL for both sides */
    fpl_grade least_grade;
    bool has_found_player, assumed_encoding;
    fpl_pgn_reader *reader;
    fpl_pgn_game *game;
    game_review reviewed;
    background_review *running;
    size_t turn; /* the next to look at */
} exercise_source;

/* Both do a moment's work at most, so that the caller can read keys between calls. `found` stays empty if that gave no
 * exercise. A bad line or game goes to `faults`. FPL_END or any failure ends the exercises. */
fpl_status seek_puzzle(exercise_source *self, exercise *found, fpl_error *error);
fpl_status seek_mistake(exercise_source *self, exercise *found, fpl_error *error);

/* Returns an exit status, having reported any fault. */
int choose_ratings(exercise_source *self);
fpl_status open_games(exercise_source *self, fpl_error *error);

/* Says why a file of puzzles gave none. Returns an exit status. */
int report_no_puzzle(const exercise_source *self);

#endif
