/* The shape of a variant's board: which square lies where, and how squares are numbered in a bit set. */
#ifndef FPLI_VARIANT_GEOMETRY_H
#define FPLI_VARIANT_GEOMETRY_H

#include "base/bits.h"
#include "variant/variant.h"

/* Walks the board rank by rank from a1, which is 0; FPL_NO_SQUARE follows the last square. */
static inline fpl_square next_square(const fpl_variant *variant, fpl_square square) {
    int file = fpl_square_file(square) + 1;
    int rank = fpl_square_rank(square);
    if (file < variant->files) return fpl_square_at(file, rank);
    return rank + 1 < variant->ranks ? fpl_square_at(0, rank + 1) : FPL_NO_SQUARE;
}

#define FOR_EACH_SQUARE(square, variant)                                                                               \
    for (fpl_square square = 0; (square) != FPL_NO_SQUARE; (square) = next_square(variant, square))

typedef struct offset {
    int file, rank;
} offset;

/* Moves a place by an offset. False if that leaves the board. */
static inline bool displace(const fpl_variant *variant, offset *place, offset by) {
    place->file += by.file;
    place->rank += by.rank;
    if (UNLIKELY(variant->wraps)) place->file = (place->file % variant->files + variant->files) % variant->files;
    return (unsigned)place->file < (unsigned)variant->files && (unsigned)place->rank < (unsigned)variant->ranks &&
           (LIKELY(!variant->holes) || !(variant->holes->ranks[place->rank] >> place->file & 1));
}

static inline offset place_of(fpl_square square) {
    return (offset){fpl_square_file(square), fpl_square_rank(square)};
}

/* FPL_NO_SQUARE if that leaves the board. */
static inline fpl_square shifted(const fpl_variant *variant, fpl_square square, int files, int ranks) {
    offset place = place_of(square);
    if (square == FPL_NO_SQUARE || !displace(variant, &place, (offset){files, ranks})) return FPL_NO_SQUARE;
    return fpl_square_at(place.file, place.rank);
}

/* The next square on the line between two different squares. */
static inline fpl_square square_towards(fpl_square from, fpl_square to) {
    int files = fpl_square_file(to) - fpl_square_file(from);
    int ranks = fpl_square_rank(to) - fpl_square_rank(from);
    return fpl_square_at(fpl_square_file(from) + (files > 0) - (files < 0),
                         fpl_square_rank(from) + (ranks > 0) - (ranks < 0));
}

/* Whether two squares share a rank, a file or a diagonal. */
static inline bool are_aligned(fpl_square one, fpl_square other) {
    int files = fpl_square_file(one) - fpl_square_file(other);
    int ranks = fpl_square_rank(one) - fpl_square_rank(other);
    return files == 0 || ranks == 0 || files == ranks || files == -ranks;
}

/* Bit sets. A square's bit is its rank times the stride, plus its file. A board that fits in 8x8 has the stride 8, so
 * that its sets are bitboards of chess. Only the first `set_words` words of a set have a meaning. */

typedef struct square_set {
    uint64_t words[MAX_SET_WORDS];
} square_set;

/* Chooses by the size of a variant's sets, which is one of these four. */
#define BY_WORDS(words, of_64, of_128, of_256, of_any)                                                                 \
    ((words) == 1 ? (of_64) : (words) == 2 ? (of_128) : (words) == 4 ? (of_256) : (of_any))

/* Sets the variant's stride, number of words and `may_shift` from its size. */
void fpli_number_squares(fpl_variant *variant);

static inline unsigned index_at(const fpl_variant *variant, offset place) {
    return (unsigned)(place.rank * variant->stride + place.file);
}

static inline unsigned index_of(const fpl_variant *variant, fpl_square square) {
    return index_at(variant, place_of(square));
}

static inline bool has_square(const fpl_variant *variant, const square_set *set, fpl_square square) {
    unsigned index = index_of(variant, square);
    return set->words[index / 64] >> index % 64 & 1;
}

static inline void add_square(const fpl_variant *variant, square_set *set, fpl_square square) {
    unsigned index = index_of(variant, square);
    set->words[index / 64] |= bit_of(index % 64);
}

static inline void remove_square(const fpl_variant *variant, square_set *set, fpl_square square) {
    unsigned index = index_of(variant, square);
    set->words[index / 64] &= ~bit_of(index % 64);
}

/* One rank of a set, as a bit for each file. */
static inline uint32_t files_in(const fpl_variant *variant, const uint64_t *words, int rank) {
    unsigned first = index_at(variant, (offset){0, rank});
    uint64_t files = words[first / 64] >> first % 64;
    if (first % 64 + (unsigned)variant->files > 64) files |= words[first / 64 + 1] << (64 - first % 64);
    return (uint32_t)files & ((1U << variant->files) - 1);
}

#define FOR_EACH_WORD(word, variant) for (size_t word = 0; (word) < (variant)->set_words; (word)++)

static inline int count_squares(const fpl_variant *variant, const square_set *set) {
    int count = 0;
    FOR_EACH_WORD (word, variant) count += (int)count_bits(set->words[word]);
    return count;
}

static inline bool is_empty(const fpl_variant *variant, const square_set *set) {
    uint64_t any = 0;
    FOR_EACH_WORD (word, variant) any |= set->words[word];
    return any == 0;
}

static inline void unite(const fpl_variant *variant, square_set *set, const square_set *other) {
    FOR_EACH_WORD (word, variant) set->words[word] |= other->words[word];
}

static inline void intersect(const fpl_variant *variant, square_set *set, const square_set *other) {
    FOR_EACH_WORD (word, variant) set->words[word] &= other->words[word];
}

static inline void subtract(const fpl_variant *variant, square_set *set, const square_set *other) {
    FOR_EACH_WORD (word, variant) set->words[word] &= ~other->words[word];
}

static inline bool is_dark(fpl_square square) {
    return (fpl_square_file(square) + fpl_square_rank(square)) % 2 == 0;
}

/* Takes the first square out of the set. FPL_NO_SQUARE if it is empty. */
static inline fpl_square take_square(const fpl_variant *variant, square_set *set) {
    FOR_EACH_WORD (word, variant) {
        if (!set->words[word]) continue;
        unsigned index = 64 * (unsigned)word + take_first(&set->words[word]);
        if (variant->stride == 8 && word == 0) return (fpl_square)index;
        return fpl_square_at((int)(index % (unsigned)variant->stride), (int)(index / (unsigned)variant->stride));
    }
    return FPL_NO_SQUARE;
}

/* Empties the set as it goes. */
#define TAKE_EACH_SQUARE(square, variant, set)                                                                         \
    for (fpl_square square; ((square) = take_square(variant, set)) != FPL_NO_SQUARE;)

/* Empties the set into a list, as far as there is room, and returns the size that it had. */
size_t fpli_list_squares(const fpl_variant *variant, square_set *set, fpl_square *out, size_t capacity);

/* Adds every square that shares a file with one in the set. */
void fpli_fill_files(const fpl_variant *variant, square_set *set);

/* Moves every square to a neighbour. Those that leave the rectangle are lost, even on a cylinder. */
static inline void shift_squares(const fpl_variant *variant, square_set *set, offset by) {
    int distance = by.rank * variant->stride + by.file;
    const uint64_t *kept = variant->may_shift[by.rank + 1][by.file + 1];
    uint64_t carry = 0;
    if (distance == 0) return;
    for (size_t i = 0; i < variant->set_words; i++) {
        size_t word = distance > 0 ? i : variant->set_words - 1 - i;
        uint64_t bits = set->words[word] & kept[word];
        set->words[word] = (distance > 0 ? bits << distance : bits >> -distance) | carry;
        carry = distance > 0 ? bits >> (64 - distance) : bits << (64 + distance);
    }
}

/* The part of a region that is on the board. */
square_set fpli_squares_in(const fpl_variant *variant, const region *area);
bool fpli_region_is_empty(const fpl_variant *variant, const region *area);

#endif
