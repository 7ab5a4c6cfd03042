#include "variant/variant.h"

#include "base/error.h"

const fpl_variant *fpl_variant_retain(const fpl_variant *variant) {
    if (variant && variant->owner) atomic_fetch_add_explicit(&variant->owner->references, 1, memory_order_relaxed);
    return variant;
}

void fpl_variant_release(const fpl_variant *variant) {
    variant_owner *owner = variant ? variant->owner : NULL;
    if (owner && atomic_fetch_sub_explicit(&owner->references, 1, memory_order_acq_rel) == 1) owner->destroy(owner);
}

const char *fpl_variant_description(const fpl_variant *variant) {
    return variant->description;
}

const char *fpl_variant_name(const fpl_variant *variant) {
    return variant->name;
}

const char *fpl_variant_start_fen(const fpl_variant *variant) {
    return variant->start_fen;
}

fpl_tradition fpl_variant_tradition(const fpl_variant *variant) {
    return variant->tradition;
}

int fpl_variant_files(const fpl_variant *variant) {
    return variant->files;
}

int fpl_variant_ranks(const fpl_variant *variant) {
    return variant->ranks;
}

bool fpl_variant_has_square(const fpl_variant *variant, fpl_square square) {
    return variant_has_square(variant, square);
}

const char *fpl_variant_piece_name(const fpl_variant *variant, fpl_piece_type type) {
    return variant_has_type(variant, type) ? variant->pieces[type].name : NULL;
}

const char *fpl_variant_piece_betza(const fpl_variant *variant, fpl_piece_type type) {
    return variant_has_type(variant, type) ? variant->pieces[type].betza : NULL;
}

bool fpl_variant_is_royal(const fpl_variant *variant, fpl_piece_type type) {
    return variant_has_type(variant, type) && may_be_royal(variant, type);
}

fpl_variant_traits fpl_variant_traits_of(const fpl_variant *variant) {
    return variant->traits |
           (fpl_variant_traits)(FPL_VARIANT_ORTHODOX * is_orthodox(variant) |
                                FPL_VARIANT_CHESS960 * variant->is_chess960 | FPL_VARIANT_HANDS * variant->has_hands |
                                FPL_VARIANT_LONG_TURNS * (variant->most_parts > 1));
}

fpl_square fpl_variant_square(const fpl_variant *variant, int row, int column) {
    if (row < 0 || row >= variant->ranks || column >= variant->files) return FPL_NO_SQUARE;
    return fpl_square_at(column, variant->ranks - 1 - row);
}

int fpl_variant_row(const fpl_variant *variant, fpl_square square) {
    return variant_has_square(variant, square) ? variant->ranks - 1 - fpl_square_rank(square) : -1;
}

int fpl_variant_column(const fpl_variant *variant, fpl_square square) {
    return variant_has_square(variant, square) ? fpl_square_file(square) : -1;
}

fpl_status fpli_require_square(const fpl_variant *variant, fpl_square square, fpl_error *error) {
    if (variant_has_square(variant, square) && !is_hole(variant, square)) return FPL_OK;
    fpl_square_text name = fpl_square_name(square);
    if (variant_has_square(variant, square))
        return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "The board has no square %s", name.text);
    return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "The board has no %s%s: it runs from a1 to %s",
                        name.text[0] == '-' ? "such square" : "square ", name.text[0] == '-' ? "" : name.text,
                        fpl_square_name(fpl_square_at(variant->files - 1, variant->ranks - 1)).text);
}
