/* Names by the hash of their position, and the readers that fill them in. */
#ifndef APP_OPENINGS_INDEX_H
#define APP_OPENINGS_INDEX_H

#include "io/buffer.h"
#include "openings/openings.h"

typedef struct opening_slot {
    uint64_t hash;
    opening *named; /* NULL in a free slot */
} opening_slot;

/* All zero is empty. */
typedef struct opening_index {
    opening_slot *slots;
    size_t count, capacity; /* the capacity is a power of two */
    size_t offered;         /* counts the second names of positions too */
} opening_index;

/* Copies the texts. A position keeps its first name. */
void index_opening(opening_index *index, const fpl_position *position, const char *eco, const char *name);
const opening *find_opening(const opening_index *index, const fpl_position *position);
void opening_index_free(opening_index *index);

/* Both stop at the first fault. */
fpl_status read_opening_table(opening_index *index, const buffer *text, fpl_error *error);
fpl_status read_opening_games(opening_index *index, const buffer *text, fpl_error *error);

#endif
