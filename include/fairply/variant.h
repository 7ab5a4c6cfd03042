/* A variant is an immutable description of a game: its board, pieces and rules. Any thread may use it. */
#ifndef FAIRPLY_VARIANT_H
#define FAIRPLY_VARIANT_H

#include <fairply/board.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_variant fpl_variant;

/* These two are static. */
FPL_API const fpl_variant *fpl_variant_standard(void);
FPL_API const fpl_variant *fpl_variant_chess960(void);

/* Other variants are counted references. A setup, position or catalog holds one of its own. */
FPL_API const fpl_variant *fpl_variant_retain(const fpl_variant *variant);
FPL_API void fpl_variant_release(const fpl_variant *variant);

/* Strings live as long as the variant. */
FPL_API const char *fpl_variant_name(const fpl_variant *variant);
FPL_API const char *fpl_variant_description(const fpl_variant *variant);
FPL_API const char *fpl_variant_start_fen(const fpl_variant *variant);
FPL_API int fpl_variant_files(const fpl_variant *variant);
FPL_API int fpl_variant_ranks(const fpl_variant *variant);
FPL_API bool fpl_variant_has_square(const fpl_variant *variant, fpl_square square);

/* "knight"; NULL if the variant has no such piece. */
FPL_API const char *fpl_variant_piece_name(const fpl_variant *variant, fpl_piece_type type);

/* "N", in Betza's notation; NULL if the variant has no such piece. */
FPL_API const char *fpl_variant_piece_betza(const fpl_variant *variant, fpl_piece_type type);

/* Whether the last piece of this type may not be left attacked. */
FPL_API bool fpl_variant_is_royal(const fpl_variant *variant, fpl_piece_type type);

typedef uint32_t fpl_reach;
enum {
    FPL_REACH_MOVE = 1,
    FPL_REACH_CAPTURE = 2,
    FPL_REACH_HOP_MOVE = 4, /* over another piece */
    FPL_REACH_HOP_CAPTURE = 8
};

/* How a piece could get from one square to another if nothing were in its way. Hooks are not asked. */
FPL_API fpl_reach fpl_variant_reach(const fpl_variant *variant, fpl_piece piece, fpl_square from, fpl_square to);

typedef uint32_t fpl_variant_traits;
enum {
    FPL_VARIANT_ORTHODOX = 1, /* the rules of chess or Chess960, from whatever start */
    FPL_VARIANT_CHESS960 = 2, /* castling from any files */
    FPL_VARIANT_HANDS = 4,
    FPL_VARIANT_COUNTS_CHECKS = 8,
    FPL_VARIANT_MUST_CAPTURE = 16,
    FPL_VARIANT_HOOKS = 32,       /* C code gives some of its rules */
    FPL_VARIANT_LONG_TURNS = 64,  /* a turn may have several parts */
    FPL_VARIANT_TWO_BOARDS = 128, /* its hands are fed from another board */
    FPL_VARIANT_CYLINDER = 256    /* its first file is next to its last */
};

FPL_API fpl_variant_traits fpl_variant_traits_of(const fpl_variant *variant);

typedef uint8_t fpl_tradition;
enum { FPL_TRADITION_CHESS = 0, FPL_TRADITION_SHOGI = 1, FPL_TRADITION_XIANGQI = 2, FPL_TRADITION_JANGGI = 3 };

/* The game whose players' board, pieces and notation suit this variant. It changes no rule. */
FPL_API fpl_tradition fpl_variant_tradition(const fpl_variant *variant);

/* The same variant with Chess960's castling, and 960 after its name; or itself if it has that castling. It lives as
 * long as `variant`. Only memory can fail. */
FPL_API fpl_status fpl_variant_with_chess960(const fpl_variant *variant, const fpl_variant **out, fpl_error *error);

/* What those players call a side: "White", "Sente", "Red" or "Cho" for FPL_WHITE, who usually moves first. */
FPL_API const char *fpl_variant_side_name(const fpl_variant *variant, fpl_colour colour);

/* Whether reaching this square can win the game for that colour. */
FPL_API bool fpl_variant_is_goal(const fpl_variant *variant, fpl_colour colour, fpl_square square);

typedef uint32_t fpl_write_rules_flags;
enum { FPL_RULES_UNLIKE_CHESS = 1 /* leaves out what is said of chess too */ };

/* The rules in English, a line for each. How the pieces move is not among them. */
FPL_API size_t fpl_variant_write_rules(const fpl_variant *variant, fpl_write_rules_flags flags, char *out,
                                       size_t capacity);

/* A section of a variant file that defines this variant and needs no parent: what to store beside a game. It names any
 * hooks, and cannot then be read back. */
FPL_API size_t fpl_variant_write_definition(const fpl_variant *variant, char *out, size_t capacity);

/* A hash of that definition without the names, the description and how it is drawn. It stays the same between
 * releases. */
FPL_API uint64_t fpl_variant_fingerprint(const fpl_variant *variant);

/* Rows and columns as in a printed diagram: row 0 is Black's back rank, column 0 is file a. Off the variant's board
 * the answers are FPL_NO_SQUARE and -1. */
FPL_API fpl_square fpl_variant_square(const fpl_variant *variant, int row, int column);
FPL_API int fpl_variant_row(const fpl_variant *variant, fpl_square square);
FPL_API int fpl_variant_column(const fpl_variant *variant, fpl_square square);

#ifdef __cplusplus
}
#endif
#endif
