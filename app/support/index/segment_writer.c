#include "support/index/segment_writer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_POSITIONS = 5 << 20,
    MOST_MOVES = 1 << 16,
    MOVE_SLOT_BITS = 17,
    POSTINGS_PER_BUCKET = 2048 /* few buckets are quick to fill, and one is still read in a few pages */
};

/* The arrays have room for the most. Only the part in use ever takes memory. */
struct segment_writer {
    index_row rows[MOST_SEGMENT_GAMES];
    uint16_t lines[MOST_POSITIONS];
    uint32_t keys[MOST_POSITIONS];
    index_posting postings[MOST_POSITIONS];
    fpl_move moves[MOST_MOVES];
    uint16_t move_slots[1 << MOVE_SLOT_BITS]; /* a hash table of numbers of moves, where 0 is none */
    size_t row_count, position_count, move_count;
    name_table starts;
};

static void clear(segment_writer *self) {
    memset(self->move_slots, 0, sizeof self->move_slots);
    self->row_count = self->position_count = 0;
    self->moves[0] = FPL_NO_MOVE;
    self->move_count = 1;
    self->starts = (name_table){0};
}

segment_writer *segment_writer_new(void) {
    segment_writer *self = resize_array(NULL, 1, sizeof *self);
    clear(self);
    return self;
}

void segment_writer_free(segment_writer *self) {
    name_table_free(&self->starts);
    free(self);
}

static uint16_t move_number(segment_writer *self, fpl_move move) {
    uint32_t slot = move * UINT32_C(0x9E3779B1) >> (32 - MOVE_SLOT_BITS);
    while (self->move_slots[slot] && self->moves[self->move_slots[slot]] != move)
        slot = (slot + 1) % COUNT_OF(self->move_slots);
    if (!self->move_slots[slot]) {
        self->moves[self->move_count] = move;
        self->move_slots[slot] = (uint16_t)self->move_count++;
    }
    return self->move_slots[slot];
}

void segment_add(segment_writer *self, index_row row, const char *start, const void *steps) {
    row.line = (uint32_t)self->position_count;
    for (size_t i = 0; i < row.length; i++) {
        line_step step;
        memcpy(&step, (const char *)steps + i * sizeof step, sizeof step);
        self->lines[row.line + i] =
            i > 0 ? move_number(self, step.move) : (uint16_t)name_table_number(&self->starts, start);
        self->keys[row.line + i] = step.key;
    }
    self->position_count += row.length;
    self->rows[self->row_count++] = row;
}

bool segment_is_empty(const segment_writer *self) {
    return self->row_count == 0;
}

bool segment_is_full(const segment_writer *self) {
    return self->row_count == MOST_SEGMENT_GAMES || self->position_count + MOST_LINE_LENGTH > MOST_POSITIONS ||
           self->move_count + MOST_LINE_LENGTH > MOST_MOVES;
}

/* Sorting */

typedef struct sorted_row {
    uint64_t head; /* the first four numbers of the line, which settle most comparisons */
    const uint16_t *line;
    index_row *row;
} sorted_row;

static size_t shared_length(const sorted_row *one, const sorted_row *other) {
    size_t most = one->row->length < other->row->length ? one->row->length : other->row->length;
    size_t shared = 0;
    while (shared < most && one->line[shared] == other->line[shared]) shared++;
    return shared;
}

static int compare_lines(const void *first, const void *second) {
    const sorted_row *one = first;
    const sorted_row *other = second;
    if (one->head != other->head) return one->head < other->head ? -1 : 1;
    size_t shared = shared_length(one, other);
    if (shared == one->row->length || shared == other->row->length) return one->row->length - other->row->length;
    return one->line[shared] - other->line[shared];
}

/* Also fills in what each row shares with the one before. Free the result. */
static sorted_row *sort_rows(segment_writer *self) {
    sorted_row *sorted = resize_array(NULL, self->row_count, sizeof *sorted);
    for (size_t i = 0; i < self->row_count; i++) {
        sorted[i] = (sorted_row){0, self->lines + self->rows[i].line, &self->rows[i]};
        for (size_t j = 0; j < 4; j++)
            sorted[i].head = sorted[i].head << 16 | (j < self->rows[i].length ? sorted[i].line[j] : 0);
    }
    qsort(sorted, self->row_count, sizeof *sorted, compare_lines);
    for (size_t i = 0; i < self->row_count; i++)
        sorted[i].row->shared = (uint16_t)(i > 0 ? shared_length(&sorted[i - 1], &sorted[i]) : 0);
    return sorted;
}

/* Writing */

stored_array write_array(page_writer *out, const void *items, size_t count, size_t size) {
    return (stored_array){page_write(out, items, count * size), count};
}

stored_names write_names(page_writer *out, const name_table *names) {
    stored_names stored = {.starts = {out->length, names->count + 1}};
    for (size_t i = 0; i <= names->count; i++) {
        uint64_t start = i < names->count ? names->starts[i] : names->texts.length;
        page_write(out, &start, sizeof start);
    }
    stored.texts = page_write(out, names->texts.data, names->texts.length);
    return stored;
}

/* By a counting sort, which leaves each bucket in the order of the rows. */
static void write_postings(segment_writer *self, const sorted_row *sorted, index_segment *segment, page_writer *out) {
    uint64_t bits = 0;
    while (bits < MOST_BUCKET_BITS && self->position_count >> bits > (size_t)2 * POSTINGS_PER_BUCKET) bits++;
    size_t bucket_count = (size_t)1 << bits;
    uint32_t *starts = allocate_zeroed((bucket_count + 2) * sizeof *starts);
    for (const index_row *row = self->rows; row < self->rows + self->row_count; row++)
        for (size_t i = row->shared; i < row->length; i++) starts[bucket_of(self->keys[row->line + i], bits) + 2]++;
    for (size_t i = 2; i < bucket_count + 2; i++) starts[i] += starts[i - 1];
    for (size_t number = 0; number < self->row_count; number++) {
        const index_row *row = sorted[number].row;
        for (const uint32_t *key = self->keys + row->line + row->shared; key < self->keys + row->line + row->length;
             key++)
            self->postings[starts[bucket_of(*key, bits) + 1]++] = (index_posting){(uint16_t)*key, (uint16_t)number};
    }
    segment->bucket_bits = bits;
    segment->buckets = page_write(out, starts, (bucket_count + 1) * sizeof *starts);
    segment->postings = page_write(out, self->postings, starts[bucket_count] * sizeof *self->postings);
    free(starts);
}

index_segment segment_write(segment_writer *self, page_writer *out) {
    sorted_row *sorted = sort_rows(self);
    index_segment segment = {.moves = write_array(out, self->moves, self->move_count, sizeof *self->moves)};
    segment.starts = write_names(out, &self->starts);
    write_postings(self, sorted, &segment, out);
    segment.lines = out->length;
    for (size_t i = 0; i < self->row_count; i++) {
        uint64_t offset = page_write(out, sorted[i].line, sorted[i].row->length * sizeof *self->lines);
        sorted[i].row->line = (uint32_t)((offset - segment.lines) / sizeof *self->lines);
    }
    segment.rows = (stored_array){out->length, self->row_count};
    for (size_t i = 0; i < self->row_count; i++) page_write(out, sorted[i].row, sizeof(index_row));
    free(sorted);
    name_table_free(&self->starts);
    clear(self);
    return segment;
}
