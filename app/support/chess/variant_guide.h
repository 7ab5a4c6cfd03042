/* What the terminal and the page share when they list variants and explain one. */
#ifndef APP_SUPPORT_CHESS_VARIANT_GUIDE_H
#define APP_SUPPORT_CHESS_VARIANT_GUIDE_H

#include <fairply/fairply.h>

typedef struct listed_variant {
    const char *name;
    fpl_variant_summary summary;
} listed_variant;

/* In the catalog's order. Free the result. */
listed_variant *list_variants(const fpl_catalog *catalog, size_t *count);

/* Black's piece of that type if only Black starts with one, and otherwise White's. FPL_NO_PIECE if the variant lacks
 * the type, or has it only to say how an upgraded piece moves. */
fpl_piece piece_to_explain(const fpl_position *start, fpl_piece_type type);

/* Both have a sentence to a line. Free the result. */
char *movement_in_words(const fpl_variant *variant, fpl_piece_type type);
char *rules_in_words(const fpl_variant *variant, fpl_write_rules_flags flags);

/* For whoever plays a variant of FPL_VARIANT_TWO_BOARDS on one. */
#define NO_SECOND_BOARD "This game is meant for two boards, and here it has only one. So no piece ever comes to a hand."

#endif
