#include "variant/variant.h"

#include "base/error.h"

const char *fpl_variant_name(const fpl_variant *variant) {
    return variant->name;
}

const char *fpl_variant_start_fen(const fpl_variant *variant) {
    return variant->start_fen;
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
    if (variant_has_square(variant, square)) return FPL_OK;
    fpl_square_text name = fpl_square_name(square);
    return FAIL_BECAUSE(error, FPL_ERROR_SYNTAX, FPL_REASON_OFF_BOARD, "The board has no %s%s: it runs from a1 to %s",
                        name.text[0] == '-' ? "such square" : "square ", name.text[0] == '-' ? "" : name.text,
                        fpl_square_name(fpl_square_at(variant->files - 1, variant->ranks - 1)).text);
}
