#include "variant/geometry.h"

#include <string.h>

void fpli_number_squares(fpl_variant *variant) {
    variant->stride = variant->files <= 8 && variant->ranks <= 8 ? 8 : variant->files;
    int bits = variant->stride * variant->ranks;
    variant->set_words = bits <= 64 ? 1 : bits <= 128 ? 2 : bits <= 256 ? 4 : MAX_SET_WORDS;
    for (int i = 0; i < 9; i++) {
        region inner = {{0}};
        for (int rank = i / 3 == 0; rank < variant->ranks - (i / 3 == 2); rank++)
            inner.ranks[rank] = ((1U << (variant->files - (i % 3 == 2))) - 1) & (i % 3 == 0 ? ~1U : ~0U);
        memcpy(variant->may_shift[i / 3][i % 3], fpli_squares_in(variant, &inner).words, sizeof(square_set));
    }
}

size_t fpli_list_squares(const fpl_variant *variant, square_set *set, fpl_square *out, size_t capacity) {
    size_t total = 0;
    TAKE_EACH_SQUARE (square, variant, set) {
        if (total < capacity) out[total] = square;
        total++;
    }
    return total;
}

static uint64_t files_on_board(const fpl_variant *variant, const region *area, int rank) {
    return area->ranks[rank] & ((1U << variant->files) - 1);
}

static void add_files(const fpl_variant *variant, square_set *set, int rank, uint64_t files) {
    unsigned first = index_at(variant, (offset){0, rank});
    set->words[first / 64] |= files << first % 64;
    if (first % 64 + (unsigned)variant->files > 64) set->words[first / 64 + 1] |= files >> 1 >> (63 - first % 64);
}

void fpli_fill_files(const fpl_variant *variant, square_set *set) {
    uint64_t files = 0;
    for (int rank = 0; rank < variant->ranks; rank++) files |= files_in(variant, set->words, rank);
    for (int rank = 0; rank < variant->ranks; rank++) add_files(variant, set, rank, files);
}

square_set fpli_squares_in(const fpl_variant *variant, const region *area) {
    square_set set = {{0}};
    for (int rank = 0; rank < variant->ranks; rank++)
        add_files(variant, &set, rank, files_on_board(variant, area, rank));
    return set;
}

bool fpli_region_is_empty(const fpl_variant *variant, const region *area) {
    for (int rank = 0; rank < variant->ranks; rank++)
        if (files_on_board(variant, area, rank)) return false;
    return true;
}
