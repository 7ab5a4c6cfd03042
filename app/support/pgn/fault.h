/* How a command tells of a fault in a file of games. */
#ifndef APP_SUPPORT_PGN_FAULT_H
#define APP_SUPPORT_PGN_FAULT_H

#include "support/base/buffer.h"

#include <fairply/pgn.h>

enum { SHOWN_NAME_BYTES = 40 };

typedef struct players_text {
    char text[2 * SHOWN_NAME_BYTES + 4];
} players_text;

/* "White - Black", with long names cut short; empty if the game names neither. */
players_text name_players(const fpl_pgn_game *game);

typedef struct scan_fault {
    const char *path;
    uint64_t game;       /* from 1 in each file; 0 for a fault outside any game */
    const char *players; /* from name_players */
    bool is_warning;
    const fpl_error *error;
} scan_fault;

/* "file:line:column: game 3 (White - Black): message" as a line, and the same on standard error. */
void describe_fault(buffer *out, const scan_fault *fault);
void print_fault(const scan_fault *fault);

/* For a whole file, where the place is not known. */
void warn_of_assumed_encoding(const char *path);

#endif
