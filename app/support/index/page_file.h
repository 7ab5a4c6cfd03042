/* A file whose every page has a checksum, so that a reader notices damage in what it reads without reading the rest.
 * Offsets count only what was written. */
#ifndef APP_SUPPORT_INDEX_PAGE_FILE_H
#define APP_SUPPORT_INDEX_PAGE_FILE_H

#include "support/files/files.h"

enum { PAGE_BYTES = 4096, PAGE_CONTENT_BYTES = PAGE_BYTES - sizeof(uint64_t) };

/* Catches any change within eight aligned bytes, and any other but by a chance of 1 in 2^64. It is no defence against
 * forgery. */
uint64_t checksum_of(uint64_t seed, const void *bytes, size_t length);

/* The seed goes into each checksum, so that no page of another file passes. */
typedef struct page_writer {
    output_file file;
    uint64_t seed, length;
    buffer waiting;
    fpl_error failure; /* the first, after which nothing is written */
} page_writer;

/* Returns where it went. */
uint64_t page_write(page_writer *self, const void *bytes, size_t length);

/* Commits the file, or abandons it after a failure. */
fpl_status page_writer_close(page_writer *self);

typedef struct page_reader {
    int descriptor;
    uint64_t seed, length;
    buffer pages; /* the last that were read, all of them sound */
    uint64_t first_page;
    bool is_damaged;
} page_reader;

page_reader page_reader_on(int descriptor, uint64_t file_bytes, uint64_t seed);
void page_reader_free(page_reader *self);

/* Sets `is_damaged` if the bytes are not there or not sound, and then gives zeros from there on. */
void page_read(page_reader *self, uint64_t offset, void *out, size_t length);

/* The same into memory of its own, which is to be freed. NULL if there is damage. */
void *page_read_array(page_reader *self, uint64_t offset, uint64_t count, size_t size);

#endif
