/* The rules of a game as data. */
#ifndef FPLI_VARIANT_VARIANT_H
#define FPLI_VARIANT_VARIANT_H

#include <fairply/variant.h>

enum {
    STEP_MOVES = 1,
    STEP_CAPTURES = 2,
    STEP_INITIAL = 4,   /* only from the rank where pawns start */
    STEP_EN_PASSANT = 8 /* also captures on a square that a pawn has just passed */
};

/* One direction of a piece, as White sees it. It is repeated up to `range` times over empty squares. */
typedef struct step {
    int8_t file, rank;
    uint8_t range;
    uint8_t flags;
} step;

typedef struct piece_rules {
    const char *name; /* NULL if the variant has no piece of this type */
    const step *steps;
    size_t step_count;
} piece_rules;

struct fpl_variant {
    const char *name;
    const char *start_fen;
    int files, ranks;
    bool is_chess960;
    const piece_rules *pieces;        /* FPL_TYPE_LIMIT of them, by type */
    const fpl_piece_type *promotions; /* the usual choice first; ends with FPL_NO_TYPE */
    int king_file;                    /* where a king must stand to castle, unless in Chess960 */
    int castled_king_files[2];        /* by wing; the rook lands just inside */
};

static inline bool variant_has_square(const fpl_variant *variant, fpl_square square) {
    return square < FPL_NO_SQUARE && fpl_square_file(square) < variant->files &&
           fpl_square_rank(square) < variant->ranks;
}

static inline bool variant_has_type(const fpl_variant *variant, fpl_piece_type type) {
    return type < FPL_TYPE_LIMIT && variant->pieces[type].name;
}

static inline const char *piece_name(const fpl_variant *variant, fpl_piece piece) {
    return variant->pieces[fpl_piece_type_of(piece)].name;
}

/* Converts between a rank of the board and one counted from that colour's own side. */
static inline int rank_for(const fpl_variant *variant, fpl_colour colour, int rank) {
    return colour == FPL_WHITE ? rank : variant->ranks - 1 - rank;
}

static inline fpl_wing wing_of(fpl_square king, fpl_square towards) {
    return fpl_square_file(towards) > fpl_square_file(king) ? FPL_KINGSIDE : FPL_QUEENSIDE;
}

static inline fpl_square castled_king(const fpl_variant *variant, fpl_square king, fpl_wing wing) {
    return fpl_square_at(variant->castled_king_files[wing], fpl_square_rank(king));
}

static inline fpl_square castled_rook(const fpl_variant *variant, fpl_square king, fpl_wing wing) {
    return fpl_square_at(variant->castled_king_files[wing] + (wing == FPL_KINGSIDE ? -1 : 1), fpl_square_rank(king));
}

/* Where king and rook castle from outside Chess960. */
static inline fpl_square home_of_king(const fpl_variant *variant, fpl_colour colour) {
    return fpl_square_at(variant->king_file, rank_for(variant, colour, 0));
}

static inline fpl_square home_of_rook(const fpl_variant *variant, fpl_colour colour, fpl_wing wing) {
    return fpl_square_at(wing == FPL_KINGSIDE ? variant->files - 1 : 0, rank_for(variant, colour, 0));
}

/* FPL_OK, or FPL_ERROR_SYNTAX with the reason FPL_REASON_OFF_BOARD. */
fpl_status fpli_require_square(const fpl_variant *variant, fpl_square square, fpl_error *error);

#endif
