/* How a rule declares its keys in a variant file. src/catalog reads and writes them. */
#ifndef FPLI_RULES_KEY_H
#define FPLI_RULES_KEY_H

#include "variant/variant.h"

typedef enum value_kind {
    VALUE_SWITCH,         /* bool */
    VALUE_NUMBER,         /* int */
    VALUE_COUNT,          /* int, from 1 */
    VALUE_FILE,           /* int, from 0 */
    VALUE_RANK,           /* int, from 0 */
    VALUE_RESULT,         /* game_value */
    VALUE_RESULT_OR_NONE, /* game_value */
    VALUE_WORD,           /* int: its place among the key's `words` */
    VALUE_RIGHTS,         /* int: a bit for each of K, Q, k and q */
    VALUE_TYPES,          /* type_set */
    VALUE_TAKERS,         /* type_set: those that take en passant, which Betza's `e` adds to */
    VALUE_CHOICES,        /* type_set, which forgets a piece once its letter is taken away */
    VALUE_TYPES_OR_ALL,   /* type_set */
    VALUE_REGION,         /* region */
    VALUE_ALLOWED_REGION, /* region, kept as the squares outside it */

    /* These are kept with the pieces that they name. */
    VALUE_UPGRADES,
    VALUE_UPGRADED_MOVES,
    VALUE_LIMITS,

    /* The catalog's own. */
    VALUE_WIDTH,
    VALUE_HEIGHT,
    VALUE_PIECE,
    VALUE_MOBILITY,
    VALUE_PAWN_TYPES,
    VALUE_NAMES,
    VALUE_FIGURES,
    VALUE_MIDDLEGAME_WORTH,
    VALUE_ENDGAME_WORTH,
    VALUE_TITLE,
    VALUE_FAMILY,
    VALUE_FEN,
    VALUE_DESCRIPTION,
    VALUE_TRADITION,
    VALUE_OLD_SPELLING,
    VALUE_IGNORED
} value_kind;

static inline bool holds_types(value_kind held) {
    return held == VALUE_TYPES || held == VALUE_TAKERS || held == VALUE_CHOICES || held == VALUE_TYPES_OR_ALL;
}

/* Such pairs change no rule, and may name an upgraded piece, as in +p:tokin. */
static inline bool is_wording(value_kind held) {
    return held == VALUE_NAMES || held == VALUE_FIGURES;
}

/* Such pairs change no rule either, but only what the engine thinks of a piece. */
static inline bool is_worth(value_kind held) {
    return held == VALUE_MIDDLEGAME_WORTH || held == VALUE_ENDGAME_WORTH;
}

/* Whether a key ends in White or Black. The field is then the first of a pair. */
typedef enum key_sides { NOT_SIDED, MAY_BE_SIDED, MUST_BE_SIDED } key_sides;

typedef struct rule_key {
    const char *name;
    value_kind kind;
    size_t offset, size; /* of its field in the settings */
    key_sides sides;
    likeness keeps;    /* the most that a variant can be like chess once this key is changed */
    const char *words; /* of a VALUE_WORD, apart by spaces; the first is the default */
    const char *needs; /* the key without which this one has no effect; may be NULL */
} rule_key;

/* The start of a rule_key's initialiser. */
#define KEY(text, value, settings, field)                                                                              \
    .name = (text), .kind = (value), .offset = offsetof(settings, field), .size = sizeof(((settings *)NULL)->field)

#endif
