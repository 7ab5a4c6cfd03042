#include "search/transposition_table.h"

#include "base/memory.h"

#include <limits.h>
#include <string.h>

enum { SAMPLED_ENTRIES = 1000, LEAST_BUCKETS = SAMPLED_ENTRIES / BUCKET_ENTRIES };

bool fpli_tt_open(transposition_table *self, const fpl_allocator *allocator, size_t bytes) {
    uint64_t buckets = bytes / BUCKET_BYTES;
    if (buckets < LEAST_BUCKETS) buckets = LEAST_BUCKETS;
    if (buckets > UINT32_MAX) buckets = UINT32_MAX;
    char *block = fpli_allocate_zeroed(allocator, (size_t)buckets + 1, BUCKET_BYTES);
    if (!block) return false;
    *self = (transposition_table){.block = block, .entries = line_from(block), .buckets = buckets};
    return true;
}

void fpli_tt_clear(transposition_table *self) {
    memset(self->entries, 0, (size_t)self->buckets * BUCKET_BYTES);
    self->age = 0;
}

static int searches_since(const transposition_table *self, uint64_t data) {
    return (int)((self->age - (data >> 57)) & AGE_MASK);
}

uint32_t fpli_tt_permille(const transposition_table *self) {
    uint32_t used = 0;
    for (size_t i = 0; i < SAMPLED_ENTRIES; i++) {
        uint64_t data = atomic_load_explicit(&self->entries[i].data, memory_order_relaxed);
        used += data != 0 && searches_since(self, data) == 0;
    }
    return used;
}

/* Replaces the position's own entry unless that is much deeper, or else the shallowest and oldest. */
void fpli_tt_store(const transposition_table *self, uint64_t key, int turns, transposition_entry found) {
    packed_entry *bucket = bucket_of(self, key);
    packed_entry *chosen = bucket;
    int lowest_worth = INT_MAX;
    for (int i = 0; i < BUCKET_ENTRIES; i++) {
        uint64_t data = atomic_load_explicit(&bucket[i].data, memory_order_relaxed);
        uint64_t check = atomic_load_explicit(&bucket[i].check, memory_order_relaxed);
        transposition_entry old = unpack_entry(data, check);
        int worth = old.depth - 4 * searches_since(self, data);
        if ((check ^ data ^ key) >> 16 == 0) {
            if (found.bound != BOUND_EXACT && worth > found.depth + 3 + 2 * found.was_pv) return;
            if (found.move == FPL_NO_MOVE) found.move = old.move;
            chosen = &bucket[i];
            break;
        }
        if (worth < lowest_worth) lowest_worth = worth, chosen = &bucket[i];
    }
    if (is_decisive(found.score)) found.score += found.score > 0 ? turns : -turns;
    uint64_t data = found.move | (uint64_t)found.bound << 30 | (uint64_t)(uint16_t)found.score << 32 |
                    (uint64_t)found.depth << 48 | (uint64_t)found.was_pv << 56 | (uint64_t)self->age << 57;
    atomic_store_explicit(&chosen->data, data, memory_order_relaxed);
    atomic_store_explicit(&chosen->check, data ^ (key >> 16 << 16 | (uint16_t)found.evaluation), memory_order_relaxed);
}
