/* The transposition table. Threads share it by lockless hashing: the key is stored exclusive-or the data, so an entry
 * that two threads have half written is a miss. */
#ifndef FPLI_SEARCH_TRANSPOSITION_TABLE_H
#define FPLI_SEARCH_TRANSPOSITION_TABLE_H

#include "base/compiler.h"
#include "search/score.h"

#include <fairply/board.h>

#include <stdatomic.h>

typedef enum bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } bound;

/* An entry, unpacked. In the table, a mate's distance counts from the entry's position and not from the root. */
typedef struct transposition_entry {
    fpl_move move;
    int score, evaluation, depth;
    bound bound;
    bool was_pv;
} transposition_entry;

/* `data` is, from the low end: move 30 bits, bound 2, score 16, depth 8, principal 1, age 7.
 * `check` is `data` exclusive-or the key's top 48 bits and the evaluation. */
typedef struct packed_entry {
    _Atomic uint64_t check, data;
} packed_entry;

enum { BUCKET_ENTRIES = 4, BUCKET_BYTES = BUCKET_ENTRIES * sizeof(packed_entry), AGE_MASK = 127 };

typedef struct transposition_table {
    void *block;
    packed_entry *entries;
    uint64_t buckets; /* at most 2^32 */
    unsigned age;
} transposition_table;

bool fpli_tt_open(transposition_table *self, const fpl_allocator *allocator, size_t bytes);
void fpli_tt_clear(transposition_table *self);
uint32_t fpli_tt_permille(const transposition_table *self);
void fpli_tt_store(const transposition_table *self, uint64_t key, int turns, transposition_entry found);

ALWAYS_INLINE packed_entry *bucket_of(const transposition_table *self, uint64_t key) {
    return self->entries + ((key & UINT32_MAX) * self->buckets >> 32) * BUCKET_ENTRIES;
}

ALWAYS_INLINE void tt_prefetch(const transposition_table *self, uint64_t key) {
    PREFETCH(bucket_of(self, key));
}

ALWAYS_INLINE transposition_entry unpack_entry(uint64_t data, uint64_t check) {
    return (transposition_entry){.move = data & 0x3FFFFFFF,
                                 .bound = (bound)(data >> 30 & 3),
                                 .score = (int16_t)(data >> 32),
                                 .depth = (uint8_t)(data >> 48),
                                 .was_pv = data >> 56 & 1,
                                 .evaluation = (int16_t)(check ^ data)};
}

/* After a key collision the move belongs to another position, so it may be illegal. */
ALWAYS_INLINE transposition_entry tt_probe(const transposition_table *self, uint64_t key, int turns) {
    packed_entry *bucket = bucket_of(self, key);
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t data = atomic_load_explicit(&bucket[i].data, memory_order_relaxed);
        uint64_t check = atomic_load_explicit(&bucket[i].check, memory_order_relaxed);
        if ((check ^ data ^ key) >> 16) continue;
        transposition_entry found = unpack_entry(data, check);
        if (is_decisive(found.score)) found.score += found.score > 0 ? -turns : turns;
        return found;
    }
    return (transposition_entry){.evaluation = NO_SCORE};
}

ALWAYS_INLINE bool proves_at_least(const transposition_entry *found, int score) {
    return (found->bound & BOUND_LOWER) && found->score >= score;
}

ALWAYS_INLINE bool proves_at_most(const transposition_entry *found, int score) {
    return (found->bound & BOUND_UPPER) && found->score <= score;
}

#endif
