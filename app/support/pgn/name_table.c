#include "support/pgn/name_table.h"

#include <stdlib.h>
#include <string.h>

const char *name_table_text(const name_table *table, size_t number) {
    return table->texts.data + table->starts[number];
}

static uint32_t *slot_for(const name_table *table, const char *name) {
    uint64_t hash = 0;
    for (const char *at = name; *at; at++) hash = (hash + (unsigned char)*at) * UINT64_C(0x9E3779B97F4A7C15);
    size_t index = (size_t)(hash >> 32) & (table->capacity - 1);
    while (table->slots[index] && strcmp(name_table_text(table, table->slots[index] - 1), name) != 0)
        index = (index + 1) & (table->capacity - 1);
    return &table->slots[index];
}

static void grow(name_table *table) {
    if (table->capacity > UINT32_MAX / 2) run_out_of_memory();
    table->capacity = table->capacity > 0 ? 2 * table->capacity : 64;
    table->starts = resize_array(table->starts, table->capacity / 2, sizeof *table->starts);
    free(table->slots);
    table->slots = allocate_zeroed(table->capacity * sizeof *table->slots);
    for (uint32_t number = 0; number < table->count; number++)
        *slot_for(table, name_table_text(table, number)) = number + 1;
}

uint32_t name_table_number(name_table *table, const char *name) {
    if (table->count == table->capacity / 2) grow(table);
    uint32_t *slot = slot_for(table, name);
    if (*slot == 0) {
        table->starts[table->count] = table->texts.length;
        buffer_add_bytes(&table->texts, name, strlen(name) + 1);
        *slot = (uint32_t)++table->count;
    }
    return *slot - 1;
}

void name_table_free(name_table *table) {
    buffer_free(&table->texts);
    free(table->starts);
    free(table->slots);
    *table = (name_table){0};
}
