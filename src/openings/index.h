/* A hash table from positions to their openings. */
#ifndef FPLI_OPENINGS_INDEX_H
#define FPLI_OPENINGS_INDEX_H

#include "base/text.h"

#include <fairply/openings.h>

/* One block holds an opening and its texts. */
typedef struct opening_entry {
    fpl_opening opening;
    uint64_t hash;
    struct opening_entry *previous; /* in the order of adding */
    char texts[];
} opening_entry;

typedef struct opening_slot {
    uint64_t hash;
    const fpl_opening *opening; /* NULL in a free slot */
} opening_slot;

/* All zero but for the allocator is empty. */
typedef struct opening_index {
    fpl_allocator allocator;
    opening_entry *last;
    opening_slot *slots;    /* with linear probing */
    size_t count, capacity; /* the capacity is 0 or a power of two */
    uint64_t filter[1024];  /* a bit for the top of each hash, which spares most lookups a miss in the cache */
    size_t names_seen;      /* counts the second names of positions too */
} opening_index;

/* Copies the texts, unless the position has a name already. */
fpl_status fpli_opening_index_add(opening_index *index, const fpl_position *position, slice eco, slice name,
                                  fpl_error *error);
const fpl_opening *fpli_opening_index_find(const opening_index *index, const fpl_position *position);

/* Removes all but the first `count` openings. */
void fpli_opening_index_truncate(opening_index *index, size_t count);
void fpli_opening_index_free(opening_index *index);

#endif
