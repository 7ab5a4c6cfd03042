/* What the texts of material and of patterns share. */
#ifndef FPLI_QUERY_PIECES_H
#define FPLI_QUERY_PIECES_H

#include "base/text.h"

#include <fairply/variant.h>

/* As in FEN, so +P is upgraded. FPL_NO_PIECE, having taken nothing, unless the variant has it. */
static inline fpl_piece take_lettered_piece(const fpl_variant *variant, const char **text) {
    bool is_upgraded = **text == '+';
    fpl_piece piece = fpl_piece_from_letter((*text)[is_upgraded]);
    if (piece != FPL_NO_PIECE && is_upgraded) piece |= FPL_UPGRADED;
    if (!fpl_variant_piece_name(variant, fpl_piece_type_of(piece))) return FPL_NO_PIECE;
    *text += 1 + is_upgraded;
    return piece;
}

/* Takes at most three digits. */
static inline int take_small_number(const char **text) {
    int number = 0;
    for (int digits = 0; digits < 3 && is_digit(**text); digits++) number = 10 * number + (*(*text)++ - '0');
    return number;
}

#endif
