/* Sets of SET_WORDS words, passed by value. The including file defines that number. */
#ifndef FPLI_BOARD_SET_H
#define FPLI_BOARD_SET_H

#include "variant/geometry.h"

#include <string.h>

_Static_assert(SET_WORDS <= 2 || SET_WORDS == 4 || SET_WORDS == MAX_SET_WORDS,
               "a size that fpli_number_squares chooses");

/* Inlining pays only while a set fits in registers. */
#if SET_WORDS <= 2
#define SET_INLINE ALWAYS_INLINE
#else
#define SET_INLINE static inline
#endif

#if SET_WORDS > 1 && SET_WORDS <= 4 && defined(__GNUC__)
#define EACH_WORD(word) _Pragma("GCC unroll 4") for (size_t word = 0; (word) < SET_WORDS; (word)++)
#else
#define EACH_WORD(word) for (size_t word = 0; (word) < SET_WORDS; (word)++)
#endif

typedef struct set {
    uint64_t words[SET_WORDS];
} set;

#define NO_SQUARES ((set){{0}})

/* The set of that number in an array of them. */
ALWAYS_INLINE set set_at(const uint64_t *sets, size_t number) {
    set result;
    EACH_WORD (i) result.words[i] = sets[number * SET_WORDS + i];
    return result;
}

ALWAYS_INLINE void store_set(uint64_t *out, set value) {
    EACH_WORD (i) out[i] = value.words[i];
}

ALWAYS_INLINE set both(set a, set b) {
    EACH_WORD (i) a.words[i] &= b.words[i];
    return a;
}

ALWAYS_INLINE set either(set a, set b) {
    EACH_WORD (i) a.words[i] |= b.words[i];
    return a;
}

ALWAYS_INLINE set without(set a, set b) {
    EACH_WORD (i) a.words[i] &= ~b.words[i];
    return a;
}

/* It holds indices that are no squares, too. */
ALWAYS_INLINE set everything(void) {
    set all;
    EACH_WORD (i) all.words[i] = ~(uint64_t)0;
    return all;
}

ALWAYS_INLINE bool any(set a) {
    uint64_t bits = 0;
    EACH_WORD (i) bits |= a.words[i];
    return bits != 0;
}

ALWAYS_INLINE bool meet(set a, set b) {
    return any(both(a, b));
}

ALWAYS_INLINE size_t size_of(set a) {
    size_t size = 0;
    EACH_WORD (i) size += count_bits(a.words[i]);
    return size;
}

ALWAYS_INLINE set only(unsigned index) {
    set result;
    EACH_WORD (i) result.words[i] = (uint64_t)(SET_WORDS == 1 || index / 64 == i) << index % 64;
    return result;
}

/* All lower indices. */
ALWAYS_INLINE set below(unsigned index) {
    set result;
    EACH_WORD (i) result.words[i] = index / 64 > i ? ~(uint64_t)0 : index / 64 == i ? bit_of(index % 64) - 1 : 0;
    return result;
}

ALWAYS_INLINE bool has(set a, unsigned index) {
    uint64_t word = SET_WORDS <= 2 ? (index < 64 ? a.words[0] : a.words[SET_WORDS - 1]) : a.words[index / 64];
    return word >> index % 64 & 1;
}

/* The same for a set in an array. */
ALWAYS_INLINE bool has_at(const uint64_t *sets, size_t number, unsigned index) {
    return sets[number * SET_WORDS + (SET_WORDS == 1 ? 0 : index / 64)] >> index % 64 & 1;
}

ALWAYS_INLINE void toggle_at(uint64_t *sets, size_t number, unsigned index) {
    sets[number * SET_WORDS + (SET_WORDS == 1 ? 0 : index / 64)] ^= bit_of(index % 64);
}

/* Takes the lowest index out of a set that is not empty. */
ALWAYS_INLINE unsigned take(set *a) {
#if SET_WORDS == 2
    uint64_t low = a->words[0];
    unsigned index = first_square(low ? low : a->words[1]) + (low ? 0 : 64);
    a->words[0] &= low - 1;
    a->words[1] &= a->words[1] - (low == 0);
    return index;
#else
    unsigned word = 0;
    while (word + 1 < SET_WORDS && !a->words[word]) word++;
    return 64 * word + take_first(&a->words[word]);
#endif
}

ALWAYS_INLINE bool is_single(set a) {
    if (!any(a)) return false;
    take(&a);
    return !any(a);
}

#if SET_WORDS <= 2

/* Adds `distance`, which is not 0 and less than 64 either way, to each index. None may leave the set. */
ALWAYS_INLINE set shifted_by(set a, int distance) {
    unsigned up = (unsigned)distance % 64;
#if SET_WORDS == 1
    return (set){{a.words[0] << up | a.words[0] >> (-up % 64)}};
#else
    uint64_t low = a.words[0] << up | a.words[1] >> (-up % 64);
    uint64_t high = a.words[1] << up | a.words[0] >> (-up % 64);
    return distance > 0 ? (set){{low, high}} : (set){{high, low}};
#endif
}

/* A rider's targets along two opposite rays, by Michael Hoffmann's obstruction difference: subtracting the nearest
 * blocker below from the blockers above flips every bit from one to the other. */
ALWAYS_INLINE set slide(set down, set up, set occupied) {
    set lower = both(down, occupied);
    set upper = both(up, occupied);
#if SET_WORDS == 1
    set flipped = {{upper.words[0] ^ (upper.words[0] - only_last(lower.words[0] | 1))}};
#else
    uint64_t is_high = -(uint64_t)(lower.words[1] != 0);
    uint64_t nearest = only_last(lower.words[1] ? lower.words[1] : lower.words[0] | 1);
    uint64_t low = nearest & ~is_high;
    set flipped = {{upper.words[0] ^ (upper.words[0] - low),
                    upper.words[1] ^ (upper.words[1] - (nearest & is_high) - (upper.words[0] < low))}};
#endif
    return both(either(down, up), flipped);
}

#endif

#endif
