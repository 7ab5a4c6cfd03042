#include "winnable/store.h"

#include "base/memory.h"

#include <string.h>

/* The first three planes spell a piece: pawn 100, knight 110, bishop 010, rook 001, queen 011, king 101, and 111 for a
 * rook that may castle. The fourth is Black. */
ALWAYS_INLINE stored_state pack(const state *at, uint32_t tag, uint32_t parent) {
    const piece_sets *pieces = &at->pieces;
    bitboard kings = kings_in(at);
    return (stored_state){
        .planes = {pieces->pawns | pieces->knights | kings | at->castling,
                   pieces->diagonal | pieces->knights | at->castling, pieces->straight | kings,
                   pieces->sides[FPL_BLACK]},
        .rest = tag << 8 | (uint32_t)at->passed << 1 | at->turn,
        .parent = parent,
    };
}

state fpli_store_get(const store *self, uint32_t number) {
    const stored_state *packed = &self->states[number];
    bitboard a = packed->planes[0], b = packed->planes[1], c = packed->planes[2], black = packed->planes[3];
    bitboard kings = a & ~b & c;
    return (state){
        .pieces = {a & ~b & ~c, a & b & ~c, ~a & b, c & ~kings, {(a | b | c) & ~black, black}},
        .castling = a & b & c,
        .kings = {(uint8_t)first_square(kings & ~black), (uint8_t)first_square(kings & black)},
        .passed = packed->rest >> 1 & 63,
        .turn = packed->rest & 1,
    };
}

ALWAYS_INLINE uint32_t hash_of(const stored_state *packed) {
    uint64_t hash = packed->rest;
    for (size_t i = 0; i < COUNT_OF(packed->planes); i++) {
        hash = (hash ^ packed->planes[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * 0xBF58476D1CE4E5B9U >> 32);
}

bool fpli_store_add(store *self, const state *at, uint32_t tag, uint32_t parent) {
    stored_state packed = pack(at, tag, parent);
    uint32_t hash = hash_of(&packed);
    uint32_t mask = (uint32_t)(self->slot_count - 1);
    uint32_t slot = hash & mask;
    for (; self->slots[slot]; slot = (slot + 1) & mask) {
        if ((self->slots[slot] ^ hash) & ~mask) continue;
        const stored_state *other = &self->states[(self->slots[slot] & mask) - 1];
        if (other->rest == packed.rest && memcmp(other->planes, packed.planes, sizeof packed.planes) == 0) return false;
    }
    self->states[self->count++] = packed;
    self->slots[slot] = (hash & ~mask) | (uint32_t)self->count;
    return true;
}

static bool rebuild_slots(store *self, size_t slot_count) {
    fpli_free(self->allocator, self->slots);
    self->slots = fpli_allocate_zeroed(self->allocator, slot_count, sizeof *self->slots);
    self->slot_count = self->slots ? slot_count : 0;
    uint32_t mask = (uint32_t)(slot_count - 1);
    for (uint32_t number = 0; self->slots && number < self->count; number++) {
        uint32_t hash = hash_of(&self->states[number]);
        uint32_t slot = hash & mask;
        while (self->slots[slot]) slot = (slot + 1) & mask;
        self->slots[slot] = (hash & ~mask) | (number + 1);
    }
    return self->slots;
}

bool fpli_store_reserve(store *self, size_t more) {
    enum { FEWEST_SLOTS = 2048 };
    size_t needed = self->count + more;
    if (needed > MOST_STATES) return false;
    if (needed > self->capacity) {
        size_t asked = needed < FEWEST_SLOTS / 2 ? FEWEST_SLOTS / 2 : needed;
        stored_state *states = fpli_grow(self->allocator, self->states, &self->capacity, asked, sizeof *states);
        if (!states) return false;
        self->states = states;
    }
    size_t slot_count = self->slot_count ? self->slot_count : FEWEST_SLOTS;
    while (needed > slot_count / 2) slot_count *= 2;
    return slot_count == self->slot_count || rebuild_slots(self, slot_count);
}

void fpli_store_free(store *self) {
    fpli_free(self->allocator, self->states);
    fpli_free(self->allocator, self->slots);
    *self = (store){.allocator = self->allocator};
}
