#include "support/pgn/tally.h"

#include "support/pgn/games.h"

#include <stdlib.h>
#include <string.h>

unsigned tally_kind(unsigned result, fpl_colour side) {
    if (result >= RESULT_DRAW) return result == RESULT_DRAW ? TALLY_DRAWS : TALLY_UNFINISHED;
    return (result == RESULT_WHITE) == (side == FPL_WHITE) ? TALLY_WINS : TALLY_LOSSES;
}

double tally_score(const tally *sum) {
    uint64_t finished = sum->games - sum->counts[TALLY_UNFINISHED];
    return finished > 0 ? ((double)sum->counts[TALLY_WINS] + (double)sum->counts[TALLY_DRAWS] / 2) / (double)finished
                        : -1;
}

tally *tally_for(tally_table *table, const char *name) {
    size_t number = name_table_number(&table->names, name);
    if (number == table->capacity) {
        table->capacity = table->names.capacity;
        table->rows = resize_array(table->rows, table->capacity, sizeof *table->rows);
    }
    if (number == table->count) table->rows[table->count++] = (tally_row){0};
    return &table->rows[number].sum;
}

static int compare_rows(const void *first, const void *second) {
    const tally_row *one = first;
    const tally_row *other = second;
    if (one->sum.games != other->sum.games) return one->sum.games > other->sum.games ? -1 : 1;
    return strcmp(one->name, other->name);
}

static void sort_rows(tally_table *table) {
    if (table->count > 0) qsort(table->rows, table->count, sizeof *table->rows, compare_rows);
}

/* The rows are sorted, so the first with a key gives the name. */
static void join_rows(tally_table *table, void (*add_key)(buffer *out, const char *name)) {
    name_table keys = {0};
    buffer key = {0};
    for (size_t i = 0; i < table->count; i++) {
        tally_row row = table->rows[i];
        buffer_clear(&key);
        add_key(&key, row.name);
        size_t known = keys.count;
        tally_row *first = &table->rows[name_table_number(&keys, buffer_text(&key))];
        if (keys.count > known) *first = (tally_row){.name = row.name};
        for (unsigned kind = 0; kind < TALLY_KINDS; kind++) tally_add(&first->sum, kind, row.sum.counts[kind]);
    }
    table->count = keys.count;
    buffer_free(&key);
    name_table_free(&keys);
}

void tally_table_rank(tally_table *table, void (*add_key)(buffer *out, const char *name)) {
    for (size_t i = 0; i < table->count; i++) table->rows[i].name = name_table_text(&table->names, i);
    sort_rows(table);
    if (!add_key) return;
    join_rows(table, add_key);
    sort_rows(table);
}

void tally_table_free(tally_table *table) {
    name_table_free(&table->names);
    free(table->rows);
}
