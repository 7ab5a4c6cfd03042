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

/* Strings live as long as the variant. */
FPL_API const char *fpl_variant_name(const fpl_variant *variant);
FPL_API const char *fpl_variant_start_fen(const fpl_variant *variant);
FPL_API int fpl_variant_files(const fpl_variant *variant);
FPL_API int fpl_variant_ranks(const fpl_variant *variant);
FPL_API bool fpl_variant_has_square(const fpl_variant *variant, fpl_square square);

/* "knight"; NULL if the variant has no such piece. */
FPL_API const char *fpl_variant_piece_name(const fpl_variant *variant, fpl_piece_type type);

/* Rows and columns as in a printed diagram: row 0 is Black's back rank, column 0 is file a. Off the variant's board
 * the answers are FPL_NO_SQUARE and -1. */
FPL_API fpl_square fpl_variant_square(const fpl_variant *variant, int row, int column);
FPL_API int fpl_variant_row(const fpl_variant *variant, fpl_square square);
FPL_API int fpl_variant_column(const fpl_variant *variant, fpl_square square);

#ifdef __cplusplus
}
#endif
#endif
