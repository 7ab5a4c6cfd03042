/* The states that a search has met, each with the one that led to it. They are compared in full, never by hash alone.
 */
#ifndef FPLI_WINNABLE_STORE_H
#define FPLI_WINNABLE_STORE_H

#include "winnable/state.h"

typedef struct stored_state {
    bitboard planes[4];
    uint32_t rest; /* turn, passed square and tag */
    uint32_t parent;
} stored_state;

/* States are numbered from 0 as they come. Zero but for the allocator is empty. */
typedef struct store {
    const fpl_allocator *allocator;
    stored_state *states;
    size_t count, capacity;
    uint32_t *slots; /* a state's number plus one under bits of its hash, or 0 */
    size_t slot_count;
} store;

enum { MOST_STATES = 1 << 30, MOST_TAGS = 1 << 24 };

/* Makes room for `more` states; false for lack of memory. */
bool fpli_store_reserve(store *self, size_t more);

/* False if it was there. States with different tags are different. There must be room. */
bool fpli_store_add(store *self, const state *at, uint32_t tag, uint32_t parent);
state fpli_store_get(const store *self, uint32_t number);
void fpli_store_free(store *self);

static inline uint32_t tag_of(const store *self, uint32_t number) {
    return self->states[number].rest >> 8;
}

#endif
