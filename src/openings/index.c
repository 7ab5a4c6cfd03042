#include "openings/index.h"

#include "base/error.h"
#include "base/memory.h"

enum { FIRST_CAPACITY = 1024 };

/* The slot that holds the hash, or the free one where it belongs. */
static opening_slot *slot_for(const opening_index *index, uint64_t hash) {
    size_t at = (size_t)hash & (index->capacity - 1);
    while (index->slots[at].opening && index->slots[at].hash != hash) at = (at + 1) & (index->capacity - 1);
    return &index->slots[at];
}

static void insert(opening_index *index, const opening_entry *entry) {
    index->filter[entry->hash >> 54] |= UINT64_C(1) << (entry->hash >> 48 & 63);
    *slot_for(index, entry->hash) = (opening_slot){entry->hash, &entry->opening};
}

static void rehash(opening_index *index) {
    for (size_t i = 0; i < index->capacity; i++) index->slots[i] = (opening_slot){0};
    for (const opening_entry *entry = index->last; entry; entry = entry->previous) insert(index, entry);
}

static bool grow(opening_index *index) {
    size_t capacity = index->capacity > 0 ? 2 * index->capacity : FIRST_CAPACITY;
    opening_slot *slots = fpli_resize(&index->allocator, index->slots, capacity, sizeof *slots);
    if (!slots) return false;
    index->slots = slots;
    index->capacity = capacity;
    rehash(index);
    return true;
}

/* Returns where the next text goes. */
static char *store_text(char *out, slice text) {
    text_writer writer = writer_on(out, text.length + 1);
    fpli_write_printable(&writer, text);
    return out + finish_text(&writer) + 1;
}

fpl_status fpli_opening_index_add(opening_index *index, const fpl_position *position, slice eco, slice name,
                                  fpl_error *error) {
    index->names_seen++;
    if (fpli_opening_index_find(index, position)) return FPL_OK;
    /* Most lookups find nothing, which is quick only in a sparse table. */
    if (index->count >= index->capacity / 3 && !grow(index)) return FAIL_MEMORY(error);
    opening_entry *entry = fpli_resize(&index->allocator, NULL, sizeof *entry + eco.length + name.length + 2, 1);
    if (!entry) return FAIL_MEMORY(error);
    char *name_text = store_text(entry->texts, eco);
    store_text(name_text, name);
    entry->opening = (fpl_opening){entry->texts, name_text};
    entry->hash = fpl_position_hash(position);
    entry->previous = index->last;
    index->last = entry;
    index->count++;
    insert(index, entry);
    return FPL_OK;
}

const fpl_opening *fpli_opening_index_find(const opening_index *index, const fpl_position *position) {
    uint64_t hash = fpl_position_hash(position);
    return index->filter[hash >> 54] >> (hash >> 48 & 63) & 1 ? slot_for(index, hash)->opening : NULL;
}

static void free_entries_after(opening_index *index, size_t count) {
    for (; index->count > count; index->count--) {
        opening_entry *entry = index->last;
        index->last = entry->previous;
        fpli_free(&index->allocator, entry);
    }
}

void fpli_opening_index_truncate(opening_index *index, size_t count) {
    free_entries_after(index, count);
    rehash(index);
}

void fpli_opening_index_free(opening_index *index) {
    free_entries_after(index, 0);
    fpli_free(&index->allocator, index->slots);
}
