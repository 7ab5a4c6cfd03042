#include "catalog/keys.h"

#include <stdio.h>

/* clang-format off */
#define OTHER(text, value) {.name = (text), .kind = (value)}
#define IGNORED(text, purpose) {.name = (text), .kind = VALUE_IGNORED, .words = (purpose)}
#define OLD(text, successor) {.name = (text), .kind = VALUE_OLD_SPELLING, .words = (successor)}

/* The keys that belong to no one rule. They come after those of the pieces, and before the rules' own. */
static const rule_key common_keys[] = {
    OTHER("description", VALUE_DESCRIPTION), OTHER("pieceNames", VALUE_NAMES), OTHER("startFen", VALUE_FEN),
    OTHER("title", VALUE_TITLE), OTHER("family", VALUE_FAMILY), OTHER("pieceFigures", VALUE_FIGURES),
    OTHER("pawnTypes", VALUE_PAWN_TYPES),
    OTHER("variantTemplate", VALUE_TRADITION),
    IGNORED("pieceToCharTable", "XBoard's pictures"), IGNORED("pocketSize", "XBoard's window"),
    OTHER("pieceValueMg", VALUE_MIDDLEGAME_WORTH), OTHER("pieceValueEg", VALUE_ENDGAME_WORTH),
    IGNORED("nnueAlias", "Fairy-Stockfish's engine"),
    OLD("promotionRank", NULL), OLD("doubleStepRank", NULL), OLD("doubleStepRankMin", NULL), OLD("dropOnTop", NULL),
    OLD("whiteFlag", "flagRegionWhite"), OLD("blackFlag", "flagRegionBlack"),
    OLD("whiteDropRegion", "dropRegionWhite"), OLD("blackDropRegion", "dropRegionBlack"),
    OLD("castlingRookPiece", "castlingRookPieces"),
};
/* clang-format on */

enum { SIZE_KEYS = 2, PIECE_KEYS = SLOT_LIMIT - 1, BOARD_KEYS = SIZE_KEYS + 3 * PIECE_KEYS };

/* The board's size, then each piece, then where each may go. */
static key board_key(size_t number) {
    key made = {.parts = {"", "", ""}, .size = sizeof(int), .colour = FPL_NO_COLOUR};
    if (number < SIZE_KEYS) {
        made.parts[0] = number == 0 ? "maxFile" : "maxRank";
        made.kind = number == 0 ? VALUE_WIDTH : VALUE_HEIGHT;
        made.offset = number == 0 ? offsetof(definition, files) : offsetof(definition, ranks);
        return made;
    }
    number -= SIZE_KEYS;
    if (number < PIECE_KEYS) {
        made.slot = number + 1;
        made.parts[0] = fpli_slots[made.slot].key;
        made.kind = VALUE_PIECE;
        return made;
    }
    size_t index = (number - PIECE_KEYS) / 2 + 1;
    fpl_colour colour = (number - PIECE_KEYS) % 2;
    return (key){.parts = {"mobilityRegion", fpl_colour_name(colour), fpli_slots[index].key},
                 .kind = VALUE_MOBILITY,
                 .offset = offsetof(definition, slots) + index * sizeof(slot) + offsetof(slot, barred),
                 .size = sizeof(region),
                 .is_sided = true,
                 .colour = colour,
                 .slot = index};
}

/* Table 0 is the common keys, and the others are the rules'. NULL after the last row of the last. */
static const rule_key *row_at(key_cursor *cursor) {
    if (cursor->table == 0 && cursor->row < COUNT_OF(common_keys)) return &common_keys[cursor->row];
    while (cursor->table == 0 || cursor->row == fpli_rules[cursor->table - 1]->key_count) {
        if (cursor->table == RULE_COUNT) return NULL;
        if (cursor->table > 0) cursor->settings_offset += room_for_settings(fpli_rules[cursor->table - 1]);
        cursor->table++;
        cursor->row = 0;
    }
    return &fpli_rules[cursor->table - 1]->keys[cursor->row];
}

bool fpli_key_next(key_cursor *cursor) {
    cursor->number = cursor->taken++;
    if (cursor->number < BOARD_KEYS) {
        cursor->key = board_key(cursor->number);
        return true;
    }
    const rule_key *row = row_at(cursor);
    if (!row || cursor->number >= KEY_LIMIT) return false;
    /* A row's spellings are for both sides, for White and for Black. */
    if (cursor->side == 0 && row->sides == MUST_BE_SIDED) cursor->side++;
    fpl_colour colour = (fpl_colour)((cursor->side + FPL_NO_COLOUR) % 3);
    cursor->key = (key){.parts = {row->name, colour == FPL_NO_COLOUR ? "" : fpl_colour_name(colour), ""},
                        .kind = row->kind,
                        .offset = offsetof(definition, settings) + cursor->settings_offset + row->offset,
                        .size = row->size,
                        .is_sided = row->sides != NOT_SIDED,
                        .colour = colour,
                        .keeps = row->keeps,
                        .words = row->words,
                        .needs = row->needs};
    if (++cursor->side == 3 || row->sides == NOT_SIDED) {
        cursor->side = 0;
        cursor->row++;
    }
    return true;
}

key_name fpli_key_name(const key *which) {
    key_name name;
    const char *last = which->parts[2];
    snprintf(name.text, sizeof name.text, "%s%s%.1s%s", which->parts[0], which->parts[1],
             (char[]){to_upper(last[0]), 0}, last + (last[0] != 0));
    return name;
}

static void refuse_key(slice name, bool suggests, fpl_error *error) {
    quoted_text quoted = fpli_quote(name.text, name.length);
    if (is_word(name, "hook")) {
        fpli_error_set(error, FPL_ERROR_VARIANT, FPL_REASON_NONE,
                       "A hook is C code: only the program that has it can make this variant");
        return;
    }
    guess nearest = {.typed = name};
    for (key_cursor at = {0}; suggests && fpli_key_next(&at);) fpli_guess_offer(&nearest, fpli_key_name(&at.key).text);
    fpli_error_set(error, FPL_ERROR_VARIANT, FPL_REASON_NONE, "There is no key %s", quoted.text);
    fpli_guess_add_to(&nearest, error);
}

size_t fpli_key_find(slice name, bool suggests, key *out, fpl_error *error) {
    for (key_cursor at = {0}; fpli_key_next(&at);) {
        slice rest = name;
        if (!take_prefix(&rest, at.key.parts[0]) || !take_prefix(&rest, at.key.parts[1]) ||
            !is_word(rest, at.key.parts[2]))
            continue;
        *out = at.key;
        return at.number;
    }
    if (error) refuse_key(name, suggests, error);
    return NO_KEY;
}

bool fpli_key_is_same(const definition *one, const definition *other, const key *which) {
    size_t start = which->offset + (which->colour == FPL_BLACK ? which->size : 0);
    size_t size = which->size * (which->is_sided && which->colour == FPL_NO_COLOUR ? 2 : 1);
    return memcmp((const char *)one + start, (const char *)other + start, size) == 0;
}

bool fpli_key_is_on(const definition *source, const char *name) {
    key which;
    if (fpli_key_find(slice_of(name), false, &which, NULL) == NO_KEY) return false;
    for (size_t i = 0; i < which.size * (which.is_sided ? 2 : 1); i++)
        if (((const char *)source)[which.offset + i] != 0) return true;
    return false;
}

slice fpli_key_word(const key *which, int number) {
    slice rest = slice_of(which->words);
    for (int i = 0; i < number; i++) fpli_next_word(&rest);
    return fpli_next_word(&rest);
}
