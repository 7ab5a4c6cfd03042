/* The hash table. Threads share it without locks: an entry's two words vouch for each other, so a torn one is a miss.
 */
#ifndef FPLI_SEARCH_TABLE_H
#define FPLI_SEARCH_TABLE_H

#include "base/compiler.h"
#include "search/score.h"

#include <fairply/board.h>

#include <stdatomic.h>

typedef enum bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } bound;

/* What is known of a position. Decisive scores count from that position while in the table. */
typedef struct finding {
    fpl_move move;
    int score, evaluation, depth;
    bound bound;
    bool was_principal;
} finding;

/* `data` is, from the low end: move 30 bits, bound 2, score 16, depth 8, principal 1, age 7.
 * `check` is `data` exclusive-or the key's top 48 bits and the evaluation. */
typedef struct table_entry {
    _Atomic uint64_t check, data;
} table_entry;

enum { BUCKET_ENTRIES = 4, BUCKET_BYTES = BUCKET_ENTRIES * sizeof(table_entry), AGE_MASK = 127 };

typedef struct table {
    void *block;
    table_entry *entries;
    uint64_t buckets; /* at most 2^32 */
    unsigned age;
} table;

bool fpli_table_open(table *self, const fpl_allocator *allocator, size_t bytes);
void fpli_table_clear(table *self);
uint32_t fpli_table_permille(const table *self);
void fpli_table_store(const table *self, uint64_t key, int height, finding found);

ALWAYS_INLINE table_entry *bucket_of(const table *self, uint64_t key) {
    return self->entries + ((key & UINT32_MAX) * self->buckets >> 32) * BUCKET_ENTRIES;
}

ALWAYS_INLINE void table_prefetch(const table *self, uint64_t key) {
#ifdef __GNUC__
    __builtin_prefetch(bucket_of(self, key));
#else
    (void)self, (void)key;
#endif
}

ALWAYS_INLINE finding unpack_entry(uint64_t data, uint64_t check) {
    return (finding){.move = data & 0x3FFFFFFF,
                     .bound = (bound)(data >> 30 & 3),
                     .score = (int16_t)(data >> 32),
                     .depth = (uint8_t)(data >> 48),
                     .was_principal = data >> 56 & 1,
                     .evaluation = (int16_t)(check ^ data)};
}

/* The move may belong to another position with a like key. */
ALWAYS_INLINE finding table_find(const table *self, uint64_t key, int height) {
    table_entry *bucket = bucket_of(self, key);
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t data = atomic_load_explicit(&bucket[i].data, memory_order_relaxed);
        uint64_t check = atomic_load_explicit(&bucket[i].check, memory_order_relaxed);
        if ((check ^ data ^ key) >> 16) continue;
        finding found = unpack_entry(data, check);
        if (is_decisive(found.score)) found.score += found.score > 0 ? -height : height;
        return found;
    }
    return (finding){.evaluation = NO_SCORE};
}

ALWAYS_INLINE bool proves_at_least(const finding *found, int score) {
    return (found->bound & BOUND_LOWER) && found->score >= score;
}

ALWAYS_INLINE bool proves_at_most(const finding *found, int score) {
    return (found->bound & BOUND_UPPER) && found->score <= score;
}

#endif
