/* A variant as its keys describe it, before it is made. A piece is known here by its slot, which is the key that gave
 * it a letter, so that what a parent says of a piece still holds when a child changes the letter. */
#ifndef FPLI_CATALOG_DEFINITION_H
#define FPLI_CATALOG_DEFINITION_H

#include "base/error.h"
#include "base/text.h"
#include "catalog/tradition.h"
#include "rules/rules.h"

#include <fairply/catalog.h>

/* Slot 0 is ALL_TOGETHER. The named pieces come first. */
enum { FIRST_CUSTOM_SLOT = 37, CUSTOM_SLOTS = 25, KING_SLOT = FIRST_CUSTOM_SLOT + CUSTOM_SLOTS, SLOT_LIMIT };
enum { BETZA_SIZE = 128, PIECE_NAME_SIZE = 32, START_FEN_SIZE = 4096, DESCRIPTION_SIZE = 512 };

typedef struct named_piece {
    const char *key, *name;
    const char *betza; /* NULL in a custom slot */
    piece_kind kind;
} named_piece;

extern HIDDEN const named_piece fpli_slots[SLOT_LIMIT];

/* C code and its context, shared by every definition that has it. */
typedef struct hook {
    atomic_size_t references;
    fpl_allocator allocator;
    char name[FPL_MAX_VARIANT_NAME_BYTES + 1];
    fpl_piece_def piece; /* one of these two is all zero */
    fpl_rule_def rule;
} hook;

typedef struct slot {
    char letter;     /* small; 0 if the slot is not in use */
    uint8_t upgrade; /* the slot that it moves like once upgraded, or 0 */
    int limit;
    int stated_values[2]; /* as in a variant's pieces */
    char betza[BETZA_SIZE];
    char upgraded_betza[BETZA_SIZE / 2]; /* empty unless it has an upgraded form with moves of its own */

    /* The second of each is for the upgraded piece. They are empty for the usual one. */
    char names[2][PIECE_NAME_SIZE], figures[2][PIECE_NAME_SIZE];
    region barred[2];
    hook *code;
} slot;

/* Every rule's settings, one after another. */
typedef struct all_settings {
    _Alignas(uint64_t) char bytes[4608];
} all_settings;

static inline size_t room_for_settings(const rule *each) {
    return (each->settings_size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

typedef struct definition {
    int files, ranks;
    all_settings settings; /* their sets of pieces hold slots */
    slot slots[SLOT_LIMIT];
    hook *hooks[FPL_MAX_RULES];
    size_t hook_count;
    char start_fen[START_FEN_SIZE];
    char description[DESCRIPTION_SIZE];
    char title[FPL_MAX_VARIANT_NAME_BYTES + 1], family[FPL_MAX_VARIANT_NAME_BYTES + 1];
    fpl_tradition tradition;
    bool states_tradition; /* otherwise the pieces decide */
    int rule_set;          /* as in a variant */
} definition;

/* definition.c */

/* Of the static variants, and so of their children. */
#define CHESS_FAMILY "Chess"

void *fpli_settings_in(all_settings *settings, rule_id id);
#define DRAFT_SETTINGS(draft, name) ((name##_settings *)fpli_settings_in(&(draft)->settings, RULE_##name))

/* `parent` may be NULL. The result holds references to its hooks. */
void fpli_definition_inherit(definition *self, const fpl_variant *parent);
void fpli_definition_copy(definition *self, const definition *model);
void fpli_definition_release(definition *self);

/* The slot that has this letter, in either case; else 0. */
size_t fpli_slot_of(const definition *self, char letter);

/* Gives the slot a letter, or with 0 empties it. The letter's previous owner is removed. */
void fpli_assign_letter(definition *self, size_t index, char letter);
void fpli_hook_release(hook *code);

/* Renumbers the members of every set of pieces. A member that maps to 0 is dropped. */
void fpli_renumber_sets(all_settings *settings, const uint8_t new_number[64]);

/* The slots of the custom pieces whose moves have Betza's `e`. */
type_set fpli_slots_with_e(const definition *self);

/* make_variant.c */

/* Faults with a line are in the start position, at their offset. */
fpl_status fpli_make_variant(const definition *source, slice name, const fpl_allocator *allocator,
                             const fpl_variant **out, fault_list *faults);

/* NULL for a static variant. */
const definition *fpli_definition_of(const fpl_variant *variant);

/* with_chess960.c */

fpl_status fpli_make_with_chess960(const fpl_variant *variant, const fpl_allocator *allocator, const fpl_variant **out,
                                   fpl_error *error);

/* As fpl_catalog_find for a name such as Atomic960. FPL_END if it is no variant's name with 960 after it. */
fpl_status fpli_find_with_chess960(const fpl_catalog *catalog, slice name, const fpl_variant **out, fpl_error *error);

/* tradition.c */

bool fpli_tradition_named(slice name, fpl_tradition *out);
fpl_tradition fpli_tradition_of_pieces(const definition *self);

/* write_definition.c */

uint64_t fpli_work_out_fingerprint(const fpl_variant *variant);

/* Whatever the start position. */
likeness fpli_likeness_of(const definition *self);

#endif
