/* A variant's keys one by one, for an editor. */
#include "catalog/keys.h"

/* The longest value is a name for every piece and for its upgraded form. */
enum { VALUE_SIZE = 2 * SLOT_LIMIT * (PIECE_NAME_SIZE + sizeof "+p:") };
_Static_assert((int)VALUE_SIZE >= (int)START_FEN_SIZE, "A start position fits too");

/* NULL for a key that holds no value of its own. */
static const char *kind_name(value_kind kind) {
    switch (kind) {
    case VALUE_SWITCH: return "switch";
    case VALUE_NUMBER:
    case VALUE_COUNT:
    case VALUE_RANK:
    case VALUE_WIDTH:
    case VALUE_HEIGHT: return "number";
    case VALUE_RESULT:
    case VALUE_RESULT_OR_NONE:
    case VALUE_WORD: return "word";
    case VALUE_PIECE: return "piece";
    case VALUE_REGION:
    case VALUE_ALLOWED_REGION:
    case VALUE_MOBILITY: return "squares";
    case VALUE_UPGRADES:
    case VALUE_UPGRADED_MOVES:
    case VALUE_LIMITS: return "pairs";
    case VALUE_PAWN_TYPES:
    case VALUE_TRADITION:
    case VALUE_OLD_SPELLING:
    case VALUE_IGNORED: return NULL;
    default: return holds_types(kind) ? "pieces" : is_wording(kind) || is_worth(kind) ? "pairs" : "text";
    }
}

static const char *choices_of(const key *which) {
    if (which->kind == VALUE_RESULT) return "win loss draw";
    return which->kind == VALUE_RESULT_OR_NONE ? "none win loss draw" : which->words;
}

static bool sides_agree(const definition *source, const key *which) {
    const char *white = (const char *)source + which->offset;
    return memcmp(white, white + which->size, which->size) == 0;
}

void fpl_variant_visit_keys(const fpl_variant *variant, void (*visit)(void *context, const fpl_variant_key *key),
                            void *context) {
    definition usual;
    definition of_static;
    fpli_definition_inherit(&usual, NULL);
    const definition *source = fpli_definition_of(variant);
    if (!source) {
        fpli_definition_inherit(&of_static, variant);
        source = &of_static;
    }
    size_t shared_offset = 0; /* of the last field that came once for both sides */
    for (key_cursor at = {0}; fpli_key_next(&at);) {
        const key *which = &at.key;
        if (!kind_name(which->kind) || (which->is_sided && which->offset == shared_offset)) continue;
        if (which->is_sided && which->colour == FPL_NO_COLOUR) {
            if (!sides_agree(source, which)) continue;
            shared_offset = which->offset;
        }
        char value[VALUE_SIZE];
        text_writer writer = writer_on(value, sizeof value);
        bool is_default = !fpli_key_write(source, &usual, which, &writer);
        finish_text(&writer);
        if (is_default && which->kind == VALUE_MOBILITY) continue;
        key_name name = fpli_key_name(which);
        visit(context, &(fpl_variant_key){name.text, value, kind_name(which->kind), choices_of(which), which->needs,
                                          is_default});
    }
}
