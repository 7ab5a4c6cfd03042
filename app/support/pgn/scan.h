/* Reads the games of many files on many threads, and hands on what is made of them in the order of the input. */
#ifndef APP_SUPPORT_PGN_SCAN_H
#define APP_SUPPORT_PGN_SCAN_H

#include "support/base/buffer.h"
#include "support/cli/position_options.h"
#include "support/pgn/excerpts.h"
#include "support/pgn/fault.h"

#include <fairply/pgn.h>

/* The options that say how files are read. They go with `catalog_options`. */
extern const option_spec scan_options[];

#define ICCS_OPTION                                                                                                    \
    { "iccs", 0, NULL, "In xiangqi with no Format tag, h2e2 is ICCS, which counts the ranks from 0." }

/* The codes that --language takes. */
const char *language_choice(size_t index);

typedef struct scan_settings {
    const arguments *given;
    char *const *paths;
    size_t path_count;
    size_t threads;
    position_choice choice;
    fpl_pgn_reader_options reading;
    bool is_silent; /* no fault and no progress is shown, as something else has the terminal */

    /* Asked on any thread, between games. True ends the scan. May be NULL. */
    bool (*is_given_up)(void *context);
    void *context;
} scan_settings;

/* Returns an exit status, having reported any fault. Free the settings in either case. */
int choose_scan(const arguments *given, scan_settings *settings);
void scan_settings_free(scan_settings *settings);

/* What one game gives. */
typedef struct game_notes {
    buffer *output;
    fpl_pgn_node found; /* in a selection: where the game has a wanted position */
    bool is_refused;
    struct scan_worker *worker;
} game_notes;

/* A warning at the start of the game. */
FORMAT_OF(2, 3) void warn_of_game(game_notes *notes, const char *format, ...);

/* An error at the start of the game, which could be read but is left out. */
void refuse_game(game_notes *notes, const fpl_error *why);

/* Where a game starts, or where a part of the text has been read to its end. */
typedef struct scan_place {
    file_extent before;
    uint64_t column;
    bool is_game, is_broken;
    bool starts_with_tag; /* at the start of a line */
} scan_place;

/* Any of the functions may be NULL. */
typedef struct scan_job {
    void *context;
    bool wants_comments;
    bool wants_warnings; /* all of them, and not only those of games that may be lost or invented */
    bool writes_to_terminal;

    /* Before a file is opened, it may give the excerpts to read instead. The other games are only counted. */
    void (*choose_excerpts)(void *context, const char *path, excerpts *out);

    /* These two run on any thread. `process_game` sees each wanted game that has no error, and adds its result to
     * `notes->output`. It returns false to skip the game. */
    bool (*wants_moves)(void *context, const fpl_pgn_game *game);
    bool (*process_game)(void *context, fpl_pgn_game *game, game_notes *notes);

    /* For a job that has no use for the tree, which is slower: it sees the game without moves, and its main line. */
    bool (*process_line)(void *context, fpl_pgn_game *header, const fpl_move *moves, size_t count, game_notes *notes);

    /* These three run one at a time, in the order of the input. False ends the scan. Without `accept_fault`, faults go
     * to standard error. `accept_broken` gets the text of each game in error. */
    bool (*accept)(void *context, const char *output, size_t length);
    bool (*accept_fault)(void *context, const scan_fault *fault);
    bool (*accept_broken)(void *context, const char *text, size_t length);

    /* In the same order, before all else of a game. It needs a `process_line` or a `process_game`. */
    void (*accept_place)(void *context, const scan_place *place);
} scan_job;

typedef struct scan_totals {
    uint64_t games, broken_games, errors, warnings;
    bool missed_a_file;
    int exit_status;
} scan_totals;

scan_totals scan_games(const scan_settings *settings, const scan_job *job);

#endif
