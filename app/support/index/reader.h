/* An open index from within. Checksums catch damage, but every number is also tested before it is used. */
#ifndef APP_SUPPORT_INDEX_READER_H
#define APP_SUPPORT_INDEX_READER_H

#include "support/index/format.h"
#include "support/index/index.h"
#include "support/index/page_file.h"

/* Rows and lines are each read in order, so each has a reader with its own pages. */
enum { ROW_PAGES, LINE_PAGES, OTHER_PAGES, PAGE_READERS };

struct game_index {
    char *source_path;
    int source;
    const scan_settings *settings;
    page_reader pages[PAGE_READERS];
    index_trailer trailer;
    index_segment *segments;
};

bool is_damaged(const game_index *index);

/* Marks the index as damaged unless this holds, and returns it. */
bool require_sound(game_index *index, bool holds);

/* Replaces what is in `out`. */
void read_name(game_index *index, const stored_names *names, uint64_t number, buffer *out);

/* A search's place in one segment. */
typedef struct row_cursor {
    game_index *index;
    const index_segment *segment;
    index_row row;
    fpl_position *position; /* the one that was found, in this row's game; NULL if it has none */
    size_t found;           /* its place in the line */
    bool is_first;          /* of a run of rows that share their line up to there */
    fpl_move *moves;        /* the segment's, once one is needed */
} row_cursor;

/* The move that leads to that place of the row's line, if it is legal in the cursor's position. Else it is damage, and
 * FPL_NO_MOVE. */
fpl_move read_move(row_cursor *cursor, size_t place);

/* Visits the rows that have the position. With `visits_all` it visits every row, and looks only at their starts. A
 * visitor leaves the position as it found it. */
typedef void row_visitor(void *context, row_cursor *cursor);
void search_rows(game_index *index, const wanted_position *wanted, bool visits_all, row_visitor *visit, void *context);

#endif
