/* The rules of a game as data. */
#ifndef FPLI_VARIANT_VARIANT_H
#define FPLI_VARIANT_VARIANT_H

#include "variant/rules.h"

#include <fairply/extend.h>

#include <stdatomic.h>

enum {
    STEP_MOVES = 1,
    STEP_CAPTURES = 2,
    STEP_INITIAL = 4,       /* only from the double step zone */
    STEP_EN_PASSANT = 8,    /* written with Betza's `e`; the rule set says which pieces do take en passant */
    STEP_ADVANCED = 16,     /* only from the soldier's rank on */
    STEP_LAME = 32,         /* a piece on the way blocks each leap */
    STEP_HOPS = 64,         /* over exactly one piece, the screen */
    STEP_STOPS_BEHIND = 128 /* and no further than the square behind it */
};

enum { LONGEST_LEAP = 7, ANY_RANGE = FPL_MAX_FILES, MOST_STEPS = 128 };

/* One direction of a piece, as White sees it; Black's is turned half round. It is repeated up to `range` times over
 * empty squares. A bent rider first makes the lead, onto an empty square. */
typedef struct step {
    int8_t file, rank;
    uint8_t range;
    uint8_t flags;
    int8_t lead_file, lead_rank;
} step;

/* The pieces that some rule singles out, whatever their letters. A king that moves otherwise is a fairy. */
typedef enum piece_kind {
    KIND_FAIRY,
    KIND_PAWN,
    KIND_KNIGHT,
    KIND_BISHOP,
    KIND_ROOK,
    KIND_QUEEN,
    KIND_KING, /* royal or not */
    KIND_SHOGI_PAWN
} piece_kind;

typedef struct piece_rules {
    const char *name; /* NULL if the variant has no piece of this type */
    const step *steps;
    size_t step_count;
    const char *betza;
    piece_kind kind;
    fpl_piece_type role;       /* the type that it counts as: its own, unless it is upgraded */
    int limit;                 /* no promotion to it while so many are on the board; 0 for no limit */
    const region *barred;      /* by colour, where it may not end a move; may be NULL */
    const fpl_piece_def *hook; /* if C code gives it more targets */
} piece_rules;

/* What the start position settles for one colour. */
typedef struct start_facts {
    int kings;
    fpl_square castler, partners[2]; /* their homes; FPL_NO_SQUARE if the start does not say */
    bool has_pawn_on_first_rank, has_pawn_on_last_rank;
    uint16_t counter;
} start_facts;

/* The part of a variant that is not static. */
typedef struct variant_owner {
    atomic_size_t references;
    void (*destroy)(struct variant_owner *self);
} variant_owner;

struct fpl_variant {
    const char *name;
    const char *description;
    const char *start_fen;
    int files, ranks;
    bool is_chess960;
    bool is_orthodox;                 /* the rules of chess, from whatever start */
    bool has_hands, has_counters;     /* in its FEN */
    const piece_rules *pieces;        /* FPL_TYPE_LIMIT of them, by type */
    const fpl_piece_type *promotions; /* either colour's, the usual choice first; ends with FPL_NO_TYPE */
    fpl_piece_type king;              /* the royal type, or FPL_NO_TYPE. A side's king is royal while it has only one */
    rule_set rules;
    start_facts start[2];
    const fpl_rule_def *hooks;
    size_t hook_count;
    const struct grid *grid; /* the general back end's tables; NULL in a static variant */
    variant_owner *owner;    /* likewise */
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

static inline fpl_piece_type role_of(const fpl_variant *variant, fpl_piece piece) {
    return variant->pieces[fpl_piece_type_of(piece)].role;
}

/* Whether the piece, which may be FPL_NO_PIECE, has that colour and one of those types. */
static inline bool piece_is_among(const fpl_variant *variant, fpl_piece piece, fpl_colour colour, type_set types) {
    return fpl_piece_colour(piece) == colour && set_has(types, role_of(variant, piece));
}

static inline bool is_barred(const fpl_variant *variant, fpl_piece piece, fpl_square square) {
    const region *barred = variant->pieces[fpl_piece_type_of(piece)].barred;
    return barred && region_has(&barred[piece >> 6 & 1], square);
}

/* What the piece turns into in the promotion zone, as shogi's do; else FPL_NO_TYPE. */
static inline fpl_piece_type upgrade_of(const fpl_variant *variant, fpl_piece piece) {
    fpl_piece_type upgraded = role_of(variant, piece) | FPL_UPGRADED;
    return variant->pieces[upgraded].name ? upgraded : (fpl_piece_type)FPL_NO_TYPE;
}

/* Whether a pawn that promotes to this type carries FPL_WAS_PAWN: only where it returns to the hand as a pawn. */
static inline bool remembers_promotion(const fpl_variant *variant, fpl_piece_type type) {
    return type < FPL_UPGRADED && variant->rules.captures_to_hand && !variant->rules.hand_keeps_promotion;
}

static inline bool variant_has_piece(const fpl_variant *variant, fpl_piece piece) {
    fpl_piece_type type = fpl_piece_type_of(piece);
    return variant_has_type(variant, type) && (!(piece & FPL_WAS_PAWN) || remembers_promotion(variant, type));
}

static inline bool fits_in_hand(const fpl_variant *variant, fpl_piece piece) {
    return variant->has_hands && !(piece & FPL_UPGRADED) && variant_has_type(variant, fpl_piece_type_of(piece));
}

/* Converts between a rank of the board and one counted from that colour's own side. */
static inline int rank_for(const fpl_variant *variant, fpl_colour colour, int rank) {
    return colour == FPL_WHITE ? rank : variant->ranks - 1 - rank;
}

static inline fpl_wing wing_of(fpl_square king, fpl_square towards) {
    return fpl_square_file(towards) > fpl_square_file(king) ? FPL_KINGSIDE : FPL_QUEENSIDE;
}

static inline fpl_square castled_king(const fpl_variant *variant, fpl_square king, fpl_wing wing) {
    return fpl_square_at(variant->rules.castled_king_files[wing], fpl_square_rank(king));
}

static inline fpl_square castled_rook(const fpl_variant *variant, fpl_square king, fpl_wing wing) {
    return fpl_square_at(variant->rules.castled_king_files[wing] + (wing == FPL_KINGSIDE ? -1 : 1),
                         fpl_square_rank(king));
}

static inline int castling_rank(const fpl_variant *variant, fpl_colour colour) {
    return rank_for(variant, colour, variant->rules.castling_rank);
}

/* Where king and rook castle from outside Chess960; FPL_NO_SQUARE if anywhere on their rank will do. */
static inline fpl_square home_of_king(const fpl_variant *variant, fpl_colour colour) {
    return variant->start[colour].castler;
}

static inline fpl_square home_of_rook(const fpl_variant *variant, fpl_colour colour, fpl_wing wing) {
    return variant->start[colour].partners[wing];
}

bool fpli_region_is_empty(const fpl_variant *variant, const region *area);

/* FPL_OK, or FPL_ERROR_SYNTAX with the reason FPL_REASON_OFF_BOARD. */
fpl_status fpli_require_square(const fpl_variant *variant, fpl_square square, fpl_error *error);

#endif
