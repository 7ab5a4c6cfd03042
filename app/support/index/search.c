/* Finds the rows that have a position. A posting only says where to look: the row's moves are played to see. */
#include "support/index/position_key.h"
#include "support/index/reader.h"

#include <stdlib.h>
#include <string.h>

enum { ROWS_AT_ONCE = 2048, FIRST_ROWS = 16 };

typedef struct row_search {
    row_cursor cursor;
    const wanted_position *wanted;
    uint64_t key;
    bool visits_all;
    row_visitor *visit;
    void *context;
    fpl_position *start; /* of the last row that was played; NULL if it is of another variant */
    int32_t start_number;
    buffer start_text;
} row_search;

static uint16_t read_line_number(row_cursor *cursor, size_t place) {
    uint16_t number = 0;
    page_read(&cursor->index->pages[LINE_PAGES],
              cursor->segment->lines + ((uint64_t)cursor->row.line + place) * sizeof number, &number, sizeof number);
    return number;
}

fpl_move read_move(row_cursor *cursor, size_t place) {
    stored_array stored = cursor->segment->moves;
    if (!cursor->moves)
        cursor->moves =
            page_read_array(&cursor->index->pages[OTHER_PAGES], stored.offset, stored.count, sizeof(fpl_move));
    uint16_t number = read_line_number(cursor, place);
    fpl_move move = cursor->moves && number < stored.count ? cursor->moves[number] : FPL_NO_MOVE;
    const fpl_position *position = cursor->position;
    bool is_legal = fpl_position_test_move(position, move, NULL) == FPL_OK ||
                    (move == FPL_PASS && !fpl_position_in_check(position, fpl_position_turn(position)));
    return require_sound(cursor->index, is_legal) ? move : FPL_NO_MOVE;
}

/* The text was written from a position that the reader took, which may be a problem of shogi with one king. */
static fpl_position *make_start(row_search *self, const char *text) {
    const fpl_variant *variant = fpl_position_variant(self->wanted->position);
    size_t length = strlen(fpl_variant_name(variant));
    if (strncmp(text, fpl_variant_name(variant), length) != 0 || text[length] != '\t') return NULL;
    const char *fen = text[length + 1] ? text + length + 1 : fpl_variant_start_fen(variant);
    fpl_position_options options = {.size = sizeof options, .waivers = FPL_WAIVE_KING_COUNT};
    fpl_position *start = NULL;
    require_sound(self->cursor.index,
                  fpl_position_from_fen(&start, variant, fen, strlen(fen), &options, NULL) == FPL_OK);
    return start;
}

static void go_to_start(row_search *self) {
    uint16_t number = read_line_number(&self->cursor, 0);
    if (number != self->start_number) {
        read_name(self->cursor.index, &self->cursor.segment->starts, number, &self->start_text);
        fpl_position_free(self->start);
        self->start = make_start(self, self->start_text.data);
        self->start_number = number;
    }
    while (self->start && fpl_position_undo(self->start)) continue;
    self->cursor.position = self->start;
}

/* Leaves the cursor at the first position of the row that is the wanted one, if there is any. */
static void play_row(row_search *self) {
    row_cursor *cursor = &self->cursor;
    go_to_start(self);
    cursor->found = 0;
    if (!cursor->position) return;
    uint64_t hash = fpl_position_hash(self->wanted->position);
    key_tracker tracker = track_key(cursor->position);
    while (tracker.key != self->key || (!self->wanted->is_pieces_only && fpl_position_hash(cursor->position) != hash)) {
        bool goes_on = !self->visits_all && cursor->found + 1 < cursor->row.length;
        fpl_move move = goes_on ? read_move(cursor, ++cursor->found) : FPL_NO_MOVE;
        if (move == FPL_NO_MOVE) {
            cursor->position = NULL;
            return;
        }
        require_memory(fpl_position_play_unchecked(cursor->position, move));
        track_move(&tracker, cursor->position, move);
    }
}

/* Plays one row, and visits it and those after it that share what was played. Returns the first row that does not. */
static size_t visit_run(row_search *self, size_t first) {
    row_cursor *cursor = &self->cursor;
    const stored_array *stored = &cursor->segment->rows;
    index_row rows[ROWS_AT_ONCE];
    size_t number = first;
    for (size_t count = FIRST_ROWS; number < stored->count; count = count < ROWS_AT_ONCE ? 2 * count : count) {
        if (count > stored->count - number) count = (size_t)stored->count - number;
        page_read(&cursor->index->pages[ROW_PAGES], stored->offset + number * sizeof *rows, rows, count * sizeof *rows);
        for (size_t i = 0; i < count; i++, number++) {
            cursor->row = rows[i];
            cursor->is_first = number == first;
            if (cursor->is_first) play_row(self);
            if (!cursor->position && !self->visits_all) return number + 1;
            if (!cursor->is_first && rows[i].shared <= cursor->found) return number;
            self->visit(self->context, cursor);
        }
    }
    return number;
}

static void visit_postings(row_search *self) {
    const index_segment *segment = self->cursor.segment;
    page_reader *pages = &self->cursor.index->pages[OTHER_PAGES];
    uint32_t ends[2];
    page_read(pages, segment->buckets + bucket_of((uint32_t)self->key, segment->bucket_bits) * sizeof *ends, ends,
              sizeof ends);
    uint32_t count = ends[1] - ends[0];
    index_posting *postings =
        page_read_array(pages, segment->postings + ends[0] * sizeof *postings, count, sizeof *postings);
    for (size_t i = 0, next_row = 0; postings && i < count; i++)
        if (postings[i].check == (uint16_t)self->key && postings[i].row >= next_row)
            next_row = visit_run(self, postings[i].row);
    free(postings);
}

void search_rows(game_index *index, const wanted_position *wanted, bool visits_all, row_visitor *visit, void *context) {
    row_search self = {.wanted = wanted,
                       .key = position_key(wanted->position),
                       .visits_all = visits_all,
                       .visit = visit,
                       .context = context};
    for (size_t i = 0; i < index->trailer.segments.count && !is_damaged(index); i++) {
        const index_segment *segment = &index->segments[i];
        if (!require_sound(index,
                           segment->rows.count <= MOST_SEGMENT_GAMES && segment->bucket_bits <= MOST_BUCKET_BITS))
            break;
        self.cursor = (row_cursor){.index = index, .segment = segment};
        self.start_number = -1;
        if (!visits_all) visit_postings(&self);
        for (size_t row = 0; visits_all && row < segment->rows.count;) row = visit_run(&self, row);
        free(self.cursor.moves);
    }
    fpl_position_free(self.start);
    buffer_free(&self.start_text);
}
