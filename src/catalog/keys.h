/* The keys of a variant file. Each spelling has a number, and keys apply in the order of their numbers. */
#ifndef FPLI_CATALOG_KEYS_H
#define FPLI_CATALOG_KEYS_H

#include "catalog/definition.h"

typedef struct key {
    const char *parts[3]; /* of its name */
    value_kind kind;
    size_t offset;     /* of its field in a definition; of White's if there are two */
    size_t size;       /* of one field */
    bool is_sided;     /* there are two */
    fpl_colour colour; /* FPL_NO_COLOUR for both */
    size_t slot;
    likeness keeps;
    const char *words, *needs; /* as in its rule_key */
} key;

enum { KEY_LIMIT = 1024, NO_KEY = KEY_LIMIT };

/* Goes through the keys in their order. It starts all zero. */
typedef struct key_cursor {
    key key;
    size_t number; /* below KEY_LIMIT */
    size_t taken, table, row, side, settings_offset;
} key_cursor;

/* False after the last. */
bool fpli_key_next(key_cursor *cursor);

typedef struct key_name {
    char text[FPL_MAX_VARIANT_NAME_BYTES + 1];
} key_name;

key_name fpli_key_name(const key *which);

/* Returns the key's number, whatever its case. NO_KEY comes with an error that has no place, and with `suggests` the
 * nearest key, which is slow to find. */
size_t fpli_key_find(slice name, bool suggests, key *out, fpl_error *error);

/* A fault has its place in the value, and changes nothing. So has a warning, which `error` may hold after success. */
fpl_status fpli_key_set(definition *target, const key *which, slice value, fpl_error *error);

/* Whether the key has the same value in both. */
bool fpli_key_is_same(const definition *one, const definition *other, const key *which);

/* Whether the key of that name is switched on, or has a value other than none. */
bool fpli_key_is_on(const definition *source, const char *name);

/* Takes the word of that number from a key's `words`; empty past the last. */
slice fpli_key_word(const key *which, int number);

/* write_definition.c: writes the key's value, and returns whether it differs from that in `usual`. */
bool fpli_key_write(const definition *source, const definition *usual, const key *which, text_writer *out);

/* old_spellings.c: sets the keys that have taken the place of this one. */
fpl_status fpli_set_old_spelling(definition *target, const key *which, slice value, fpl_error *error);

/* Finds the name that was probably meant: offer each, and `best` is empty if none is near. */
typedef struct guess {
    slice typed;
    size_t distance;
    char best[FPL_MAX_VARIANT_NAME_BYTES + 1];
} guess;

void fpli_guess_offer(guess *self, const char *candidate);

/* Adds "; did you mean ...?" to the message, if there is a guess. */
void fpli_guess_add_to(const guess *self, fpl_error *error);

static inline bool is_word(slice text, const char *word) {
    return take_prefix(&text, word) && text.length == 0;
}

#endif
