/* Where exported games go: standard output, a file, or a series of files. */
#ifndef APP_SUPPORT_PGN_SINK_H
#define APP_SUPPORT_PGN_SINK_H

#include "support/files/files.h"
#include "support/pgn/scan.h"

typedef struct sink {
    const scan_settings *inputs; /* never written over */
    const char *path;
    uint64_t games_per_file; /* 0 for one file */
    const char *heading;     /* of each file */

    bool is_open, is_terminal, has_failed;
    output_file file;
    buffer name, waiting;
    uint64_t games, parts; /* the parts that are complete */
} sink;

/* games.pgn and 0001 give games-0001.pgn. */
void add_part_path(buffer *out, const char *path, const char *part);

/* These return false after reporting a fault, which leaves the file being written as it was. */
bool sink_open(sink *out);
bool sink_add(sink *out, const char *text, size_t length);
bool sink_flush(sink *out);

/* `shortfall` says why the output is incomplete, and the old file is then kept. With NULL the output replaces it, and
 * the higher parts of an earlier --split are removed. */
bool sink_close(sink *out, const char *shortfall);

#endif
