/* Games on their way to many files. They wait in one temporary file, so that each is then written whole. */
#ifndef APP_SUPPORT_PGN_SPOOL_H
#define APP_SUPPORT_PGN_SPOOL_H

#include "support/pgn/name_table.h"
#include "support/pgn/sink.h"

#include <stdio.h>

/* All zero is empty. */
typedef struct spool {
    FILE *waiting;
    uint64_t bytes, games;
    name_table keys;
    buffer files, pieces; /* arrays */
    bool has_failed;
} spool;

/* Paths that differ only in letter case are one file, as they are on some systems. False after reporting a fault. */
bool spool_add(spool *self, const char *path, const char *text, size_t length);

/* Writes each file through a sink with the model's `inputs` and `heading`. False after reporting a fault. */
bool spool_write(spool *self, const sink *model);
void spool_free(spool *self);

#endif
