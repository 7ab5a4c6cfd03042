/* A variant as data: its board, its pieces and the list of its rules. */
#ifndef FPLI_VARIANT_VARIANT_H
#define FPLI_VARIANT_VARIANT_H

#include "variant/region.h"

#include <fairply/extend.h>

#include <stdatomic.h>

enum {
    STEP_MOVES = 1,
    STEP_CAPTURES = 2,
    STEP_INITIAL = 4,          /* only from the first move zone */
    STEP_EN_PASSANT = 8,       /* written with Betza's `e` */
    STEP_ADVANCED = 16,        /* only from the advanced rank on */
    STEP_LAME = 32,            /* a piece on the way blocks each leap */
    STEP_HOPS = 64,            /* over exactly one piece, the screen */
    STEP_STOPS_BEHIND = 128,   /* and no further than the square behind it */
    STEP_NOT_OVER_KIN = 256,   /* and never over a piece of its own role */
    STEP_TRIPLE = 512,         /* a first move, but from the triple step zone */
    STEP_ON_LINES = 1024,      /* only among the squares of the diagonal lines */
    STEP_AFTER_CAPTURE = 2048, /* a second leg, once the lead has captured */
    STEP_PASSES = 4096         /* a second leg that returns from the empty square of its lead */
};

enum { MAX_SET_WORDS = FPL_MAX_SQUARES / 64 + 1 };
enum { LONGEST_LEAP = 7, ANY_RANGE = FPL_MAX_FILES, MOST_STEPS = 128 };

/* One direction of a piece, as White sees it; Black's is turned half round. It is repeated up to `range` times over
 * empty squares. A bent rider first makes the lead, onto an empty square. */
typedef struct step {
    int8_t file, rank;
    uint8_t range;
    uint16_t flags;
    int8_t lead_file, lead_rank;
} step;

typedef struct step_list {
    step steps[MOST_STEPS];
    size_t count;
} step_list;

/* The pieces that some rule singles out, whatever their letters. A king that moves otherwise is a fairy. */
typedef enum piece_kind {
    KIND_FAIRY,
    KIND_PAWN,
    KIND_KNIGHT,
    KIND_BISHOP,
    KIND_ROOK,
    KIND_QUEEN,
    KIND_KING, /* royal or not */
    KIND_SHOGI_PAWN,
    KIND_WAZIR, /* a king that moves so, too */
    KIND_FERS,
    KIND_SILVER,
    KIND_DRAGON_KING,
    KIND_SOLDIER,
    KIND_HORSE,
    KIND_ELEPHANT,
    KIND_CANNON,
    KIND_JANGGI_ELEPHANT,
    KIND_JANGGI_CANNON,
    KIND_COUNT
} piece_kind;

typedef struct piece_rules {
    const char *name; /* NULL if the variant has no piece of this type */
    const step *steps;
    size_t step_count;
    const char *betza;
    piece_kind kind;
    fpl_piece_type role;       /* the type that it counts as: its own, unless it is upgraded to move as another */
    int limit;                 /* no promotion to it while so many are on the board; 0 for no limit */
    const region *barred;      /* by colour, where it may not end a move; may be NULL */
    const fpl_piece_def *hook; /* if C code gives it more targets */
    const char *figure;        /* as pieceFigures gives it; NULL for the usual one */
    int stated_values[2];      /* from pieceValueMg and pieceValueEg; 0 for none */
    size_t leg_count;          /* second legs, which follow the other steps */
} piece_rules;

#define FOR_EACH_STEP(way, rules)                                                                                      \
    for (const step *(way) = (rules)->steps; (way) && (way) != (rules)->steps + (rules)->step_count; (way)++)

#define FOR_EACH_LEG(way, rules)                                                                                       \
    for (const step *(way) = (rules)->leg_count > 0 ? (rules)->steps + (rules)->step_count : NULL;                     \
         (way) && (way) != (rules)->steps + (rules)->step_count + (rules)->leg_count; (way)++)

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

/* How far a variant is from chess. Each includes the one before. The start position is not compared. */
typedef enum likeness {
    UNLIKE_CHESS,
    MOVES_AS_CHESS, /* only its endings differ, so the chess board can hold it */
    ENDS_AS_CHESS,  /* only the number of moves to a draw differs, so the evaluation of chess suits it */
    IS_CHESS
} likeness;

/* What a variant's rules tell the boards and the search about themselves. */
enum {
    RULES_TRY_CAPTURES = 1,      /* a capture may have any effect, so it is played to see whether it is legal */
    RULES_TRY_ALL = 2,           /* any move may have effects, or be refused */
    RULES_COMPEL_CAPTURES = 4,   /* if a capture is legal, only captures are */
    RULES_FORBID_CHECK = 8,      /* no move may attack the king */
    RULES_RETURN_PIECES = 16,    /* a captured piece may come back, so a capture is not irreversible */
    RULES_DESTROY_ROYALS = 32,   /* a capture empties the `blast_area`, even of royal pieces */
    RULES_PLACE_PIECES = 64,     /* any piece may turn up on any square */
    RULES_SPOIL_EXCHANGES = 128, /* a capture is no plain trade, so static exchange evaluation is wrong */
    RULES_SPOIL_NULL_MOVE = 256, /* having the move may be a burden, or a pass may change the result */
    RULES_FAVOUR_ATTACK = 512,   /* threats near the king count for more than in chess */
    RULES_REWARD_LOSSES = 1024,  /* the side that loses its pieces or its king wins */
    RULES_AFFECT_ALL = 2048,     /* any move may have effects */
    RULES_KEEP_TURN = 4096,      /* a turn may have several parts */
    RULES_SPLIT_MOVES = 8192,    /* those are parts of one move, so only the rule that began it says what follows */
    RULES_DEFER_CHECK = 16384,   /* a royal piece may stand attacked between the parts */
    RULES_DUPLE_CHECK = 32768,   /* it is check, too, when all pieces of the pseudo-royal types are attacked */
    RULES_ADD_WALLS = 65536,
    RULES_MOVE_WALL = 131072 /* the wall is a duck */
};

/* The rules that a variant uses, and those among them that have each of the operations which run often. Each
 * list ends with NULL. */
typedef const struct rule *const *rule_list;
typedef struct rule_lists {
    rule_list all, add_moves, restrict_moves, restrict_drops, captured, effect, continues, update, record, test;
    rule_list ending, judge_material; /* in the order of precedence */
} rule_lists;

struct fpl_variant {
    const char *name;
    const char *description;
    const char *start_fen;
    uint64_t fingerprint;
    fpl_tradition tradition;
    int files, ranks;
    int stride;                              /* see geometry.h */
    size_t set_words;                        /* likewise */
    uint64_t may_shift[3][3][MAX_SET_WORDS]; /* by 1 + rank and 1 + file: the squares with such a neighbour */
    bool wraps;                              /* the last file is next to the first */
    const region *holes; /* the squares within its size that are no part of the board; may be NULL */
    int rule_set;        /* 1 to play as release 0.1 did; otherwise 0 */
    likeness likeness;
    const piece_rules *pieces; /* FPL_TYPE_LIMIT of them, by type */
    fpl_piece_type king;       /* the royal type, or FPL_NO_TYPE. A side's king is royal while it has only one */
    start_facts start[2];
    const fpl_piece *start_cells; /* the start's pieces, by square; NULL in a static variant */
    const fpl_rule_def *hooks;
    size_t hook_count;

    rule_lists rules;
    void *const *settings; /* by rule_id; NULL where all have their defaults */

    /* What the rules work out from their settings. */
    unsigned flags;
    fpl_variant_traits traits;
    bool is_chess960;
    bool has_hands, has_counters; /* in its FEN */
    bool has_hoppers, has_upgrades;
    bool has_walls;                   /* or may get some. Holes are walls too */
    bool has_endless_hands;           /* each hand always has one piece of each type, and FEN shows none */
    bool marks_promoted;              /* a promoted pawn carries FPL_WAS_PAWN */
    const fpl_piece_type *promotions; /* either colour's, the usual choice first; ends with FPL_NO_TYPE */
    region first_move_zone[2], triple_step_zone[2];
    region diagonal_lines;
    int advanced_rank;
    type_set pseudo_royals; /* each is royal while its side has no more than `pseudo_royal_limit` of it */
    int pseudo_royal_limit;
    piece_rules king_threats; /* further steps of a king, which only the other king fears */
    piece_rules blast_area;   /* leaps from a capture to the other squares that it may empty */
    size_t state_words;       /* that the rules keep in each position */
    uint64_t unhashed_words;  /* a bit for each of those that is no part of what makes two positions the same */
    size_t most_parts;        /* of a turn, if that is more than one */

    struct general_tables *tables; /* NULL in a variant that moves as chess */
    variant_owner *owner;          /* NULL in a static variant */
};

static inline bool is_orthodox(const fpl_variant *variant) {
    return variant->likeness == IS_CHESS;
}

static inline bool variant_has_square(const fpl_variant *variant, fpl_square square) {
    return square < FPL_NO_SQUARE && fpl_square_file(square) < variant->files &&
           fpl_square_rank(square) < variant->ranks;
}

static inline size_t most_parts_of(const fpl_variant *variant) {
    return variant->most_parts > 1 ? variant->most_parts : 1;
}

static inline bool is_hole(const fpl_variant *variant, fpl_square square) {
    return variant->holes && region_has(variant->holes, square);
}

static inline bool variant_has_type(const fpl_variant *variant, fpl_piece_type type) {
    return type < FPL_TYPE_LIMIT && variant->pieces[type].name;
}

/* The colour of a piece that is not FPL_NO_PIECE. */
static inline fpl_colour owner_of(fpl_piece piece) {
    return piece >> 6 & 1;
}

static inline const piece_rules *rules_of(const fpl_variant *variant, fpl_piece piece) {
    return &variant->pieces[fpl_piece_type_of(piece)];
}

static inline const char *piece_name(const fpl_variant *variant, fpl_piece piece) {
    return rules_of(variant, piece)->name;
}

static inline fpl_piece_type role_of(const fpl_variant *variant, fpl_piece piece) {
    return rules_of(variant, piece)->role;
}

/* The roles that are royal, or can become so. */
static inline type_set royal_types(const fpl_variant *variant) {
    if (set_has(variant->pseudo_royals, ALL_TOGETHER)) return ~(type_set)0;
    return variant->pseudo_royals | (variant->king != FPL_NO_TYPE ? only_type(variant->king) : 0);
}

static inline bool may_be_royal(const fpl_variant *variant, fpl_piece piece) {
    return set_has(royal_types(variant), role_of(variant, piece));
}

/* Whether the variant has a type that moves in its own right. */
static inline bool is_role(const fpl_variant *variant, fpl_piece_type type) {
    return variant->pieces[type].name && variant->pieces[type].role == type;
}

static inline type_set roles_of_kind(const fpl_variant *variant, piece_kind wanted) {
    type_set types = 0;
    for (fpl_piece_type type = 1; type < FPL_UPGRADED; type++)
        if (is_role(variant, type) && variant->pieces[type].kind == wanted) types |= only_type(type);
    return types;
}

/* The roles that have a step with that flag. */
static inline type_set types_with_step(const fpl_variant *variant, unsigned flag) {
    type_set types = 0;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        FOR_EACH_STEP (way, &variant->pieces[type])
            if (way->flags & flag) types |= only_type(variant->pieces[type].role);
    return types;
}

/* Whether the piece, which may be FPL_NO_PIECE, has that colour and one of those types. */
static inline bool piece_is_among(const fpl_variant *variant, fpl_piece piece, fpl_colour colour, type_set types) {
    return fpl_piece_colour(piece) == colour && set_has(types, role_of(variant, piece));
}

static inline bool is_barred(const fpl_variant *variant, fpl_piece piece, fpl_square square) {
    const region *barred = rules_of(variant, piece)->barred;
    return barred && region_has(&barred[owner_of(piece)], square);
}

/* What the piece turns into in the promotion zone, as shogi's do; else FPL_NO_TYPE. */
static inline fpl_piece_type upgrade_of(const fpl_variant *variant, fpl_piece piece) {
    fpl_piece_type upgraded = role_of(variant, piece) | FPL_UPGRADED;
    return variant->pieces[upgraded].name && upgraded != role_of(variant, piece) ? upgraded
                                                                                 : (fpl_piece_type)FPL_NO_TYPE;
}

/* Whether a pawn that promotes to this type carries FPL_WAS_PAWN: only where it returns to the hand as a pawn. */
static inline bool remembers_promotion(const fpl_variant *variant, fpl_piece_type type) {
    return type < FPL_UPGRADED && variant->marks_promoted;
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

/* FPL_OK, or FPL_ERROR_SYNTAX with the reason FPL_REASON_OFF_BOARD. */
fpl_status fpli_require_square(const fpl_variant *variant, fpl_square square, fpl_error *error);

#endif
