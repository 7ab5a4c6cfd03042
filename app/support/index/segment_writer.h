/* Gathers the games of one segment of an index, and writes them sorted. */
#ifndef APP_SUPPORT_INDEX_SEGMENT_WRITER_H
#define APP_SUPPORT_INDEX_SEGMENT_WRITER_H

#include "support/index/format.h"
#include "support/index/page_file.h"

typedef struct segment_writer segment_writer;

segment_writer *segment_writer_new(void);
void segment_writer_free(segment_writer *self);

/* The row has all but `line` and `shared`. `steps` is a line_step for each position, and need not be aligned. */
typedef struct line_step {
    fpl_move move; /* that led here */
    uint32_t key;  /* the low half of the position's */
} line_step;

void segment_add(segment_writer *self, index_row row, const char *start, const void *steps);

bool segment_is_empty(const segment_writer *self);

/* Whether another game might not fit. */
bool segment_is_full(const segment_writer *self);

/* Leaves it empty. */
index_segment segment_write(segment_writer *self, page_writer *out);

stored_array write_array(page_writer *out, const void *items, size_t count, size_t size);
stored_names write_names(page_writer *out, const name_table *names);

#endif
