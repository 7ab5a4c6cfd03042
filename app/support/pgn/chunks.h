/* Cuts the input files into chunks of whole games, which threads can read apart. */
#ifndef APP_SUPPORT_PGN_CHUNKS_H
#define APP_SUPPORT_PGN_CHUNKS_H

#include "support/base/buffer.h"
#include "support/files/input.h"
#include "support/pgn/excerpts.h"

typedef struct chunk_source {
    char *const *paths;
    size_t path_count, next_path;
    const char *encoding;
    bool cuts; /* false makes each file one chunk */
    /* If it is not NULL, it may fill in the excerpts that are read in place of a file. */
    void (*choose_excerpts)(void *context, const char *path, excerpts *out);
    void *context;
    excerpts *all_parts; /* by path */
    /* One of these is the open file. */
    input *stream;
    excerpts *parts;
    buffer rest; /* read, but past the last cut */
    uint64_t bytes_of_closed_files;
} chunk_source;

typedef struct chunk {
    const char *path;
    bool starts_file, ends_file;
    buffer text;
    size_t taken;
    const excerpts *parts; /* NULL unless the text is theirs */
    chunk_source *stream;  /* if no cut was found: the rest of the file follows the text, and is read from here */
    fpl_error failure;     /* that follows the text; or that kept the file from opening */
    bool is_unopened;
} chunk;

/* False if nothing is left. A chunk with a stream must be read to its end before the next is taken. */
bool take_chunk(chunk_source *source, chunk *next);

/* An fpl_pgn_source, whose context is the chunk. */
fpl_status read_chunk(void *context, char *out, size_t capacity, size_t *length, fpl_error *error);

/* Of all files, before unpacking. */
uint64_t chunk_source_bytes_read(const chunk_source *source);
void chunk_source_free(chunk_source *source);

#endif
