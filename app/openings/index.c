#include "openings/index.h"

#include <stdlib.h>
#include <string.h>

/* The slot that holds the hash, or the free one where it belongs. */
static opening_slot *slot_for(const opening_index *index, uint64_t hash) {
    size_t at = (size_t)hash & (index->capacity - 1);
    while (index->slots[at].named && index->slots[at].hash != hash) at = (at + 1) & (index->capacity - 1);
    return &index->slots[at];
}

static void grow(opening_index *index) {
    opening_index old = *index;
    index->capacity = old.capacity > 0 ? 2 * old.capacity : 1024;
    index->slots = resize_array(NULL, index->capacity, sizeof *index->slots);
    memset(index->slots, 0, index->capacity * sizeof *index->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].named) *slot_for(index, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

/* One block holds the opening and its texts. */
static opening *new_opening(const char *eco, const char *name) {
    buffer texts = {0};
    buffer_add_printable(&texts, eco);
    buffer_add_bytes(&texts, "", 1);
    size_t name_start = texts.length;
    buffer_add_printable(&texts, name);
    opening *named = resize_array(NULL, sizeof *named + texts.length + 1, 1);
    const char *copy = memcpy(named + 1, texts.data, texts.length + 1);
    *named = (opening){copy, copy + name_start};
    buffer_free(&texts);
    return named;
}

void index_opening(opening_index *index, const fpl_position *position, const char *eco, const char *name) {
    index->offered++;
    /* Most lookups find nothing, which is quick only in a sparse table. */
    if (index->count >= index->capacity / 3) grow(index);
    uint64_t hash = fpl_position_hash(position);
    opening_slot *slot = slot_for(index, hash);
    if (slot->named) return;
    *slot = (opening_slot){hash, new_opening(eco, name)};
    index->count++;
}

const opening *find_opening(const opening_index *index, const fpl_position *position) {
    return index->count > 0 ? slot_for(index, fpl_position_hash(position))->named : NULL;
}

void opening_index_free(opening_index *index) {
    for (size_t i = 0; i < index->capacity; i++) free(index->slots[i].named);
    free(index->slots);
    *index = (opening_index){0};
}
