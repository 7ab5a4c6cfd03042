#include "support/chess/piece_order.h"

static int count_reach(const fpl_variant *variant, fpl_piece_type type) {
    int files = fpl_variant_files(variant);
    int ranks = fpl_variant_ranks(variant);
    int count = 0;
    for (int i = 0; i < files * ranks; i++)
        count += fpl_variant_reach(variant, fpl_piece_of(FPL_WHITE, type), fpl_square_at(files / 2, ranks / 2),
                                   fpl_square_at(i % files, i / files)) != 0;
    return count;
}

size_t types_by_reach(const fpl_variant *variant, fpl_piece_type out[FPL_TYPE_LIMIT]) {
    int reach[FPL_TYPE_LIMIT];
    size_t count = 0;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (!fpl_variant_piece_name(variant, type)) continue;
        reach[type] = count_reach(variant, type);
        size_t at = count++;
        for (; at > 0 && reach[out[at - 1]] < reach[type]; at--) out[at] = out[at - 1];
        out[at] = type;
    }
    return count;
}
