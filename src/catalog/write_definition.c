/* A definition as a section of a variant file: every key whose value is not the default, in a fixed order. */
#include "catalog/ini.h"
#include "catalog/keys.h"
#include "rules/en_passant.h"

#include <stdio.h>

typedef enum detail { RULES_ALONE, WITH_START, WITH_NAMES } detail;

typedef struct section_writer {
    const definition *source;
    const char *start_fen;
    detail level;
    likeness asked; /* keys that let a variant be so like chess are left out, unless this is UNLIKE_CHESS */
    text_writer text;
    uint64_t hash; /* FNV-1a of the text */
} section_writer;

static void put(section_writer *self, const char *text) {
    write_text(&self->text, text);
    for (; *text; text++) self->hash = (self->hash ^ (uint8_t)*text) * 0x100000001B3U;
}

static void put_letter(section_writer *self, int letter) {
    put(self, (char[]){(char)letter, 0});
}

static void put_word(section_writer *self, slice word) {
    for (size_t i = 0; i < word.length; i++) put_letter(self, word.text[i]);
}

static void put_number(section_writer *self, long long number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", number);
    put(self, digits);
}

/* In quotes if it would otherwise not be read back whole. */
static void put_sentence(section_writer *self, const char *text) {
    static const char *const quotes[] = {"", "\"", "'"};
    char value[DESCRIPTION_SIZE + 2];
    for (size_t i = 0; i < sizeof quotes / sizeof *quotes; i++) {
        snprintf(value, sizeof value, "%s%s%s", quotes[i], text, quotes[i]);
        if (slice_is(fpli_ini_sentence(slice_of(value)), text)) break;
    }
    put(self, value);
}

static const void *field_of(const definition *source, const key *which) {
    return (const char *)source + which->offset + (which->colour == FPL_BLACK ? which->size : 0);
}

/* The members that have a letter. */
static type_set types_in_use(const definition *source, const void *field) {
    type_set types = *(const type_set *)field;
    for (unsigned index = 1; index < SLOT_LIMIT; index++)
        if (source->slots[index].letter == 0) types &= ~only_type(index);
    return types;
}

/* The squares of one rank that the key names. */
static uint32_t files_named(const definition *source, const key *which, const void *field, int rank) {
    uint32_t files = ((const region *)field)->ranks[rank];
    return (which->kind == VALUE_REGION ? files : ~files) & ((1U << source->files) - 1);
}

static void put_types(section_writer *self, type_set types) {
    put(self, types == 0 ? "-" : set_has(types, ALL_TOGETHER) ? "*" : "");
    for (unsigned index = 1; index < SLOT_LIMIT; index++)
        if (set_has(types, index)) put_letter(self, self->source->slots[index].letter);
}

static void put_region(section_writer *self, const key *which, const void *field) {
    const definition *source = self->source;
    const char *gap = "";
    for (int rank = 0; rank < source->ranks; rank++) {
        uint32_t files = files_named(source, which, field, rank);
        bool is_whole = files == (1U << source->files) - 1;
        for (int file = 0; file < (is_whole ? 1 : source->files); file++) {
            if (!(files >> file & 1)) continue;
            put(self, gap);
            put_letter(self, is_whole ? '*' : 'a' + file);
            put_number(self, rank + 1);
            gap = " ";
        }
    }
    if (!gap[0]) put(self, "-");
}

/* What follows the colon of a piece's pair. Empty if the piece has none. */
static const char *property_of(const definition *source, value_kind kind, size_t pair, char number[12]) {
    const slot *piece = &source->slots[pair / 2];
    bool is_upgraded = pair % 2;
    if (piece->letter == 0 || (is_upgraded && !is_wording(kind))) return "";
    if (is_wording(kind)) return kind == VALUE_NAMES ? piece->names[is_upgraded] : piece->figures[is_upgraded];
    if (kind == VALUE_UPGRADED_MOVES) return piece->upgraded_betza;
    if (kind == VALUE_UPGRADES)
        snprintf(number, 12, "%c", source->slots[piece->upgrade].letter);
    else
        snprintf(number, 12, "%.0d", is_worth(kind) ? piece->stated_values[kind == VALUE_ENDGAME_WORTH] : piece->limit);
    return number;
}

static void put_pairs(section_writer *self, value_kind kind) {
    const char *gap = "";
    char number[12];
    for (size_t pair = 0; pair < 2 * (size_t)SLOT_LIMIT; pair++) {
        const char *text = property_of(self->source, kind, pair, number);
        if (!text[0]) continue;
        put(self, gap);
        put(self, (char[]){'+', self->source->slots[pair / 2].letter, ':', 0} + 1 - pair % 2);
        for (; *text; text++) put_letter(self, *text == ' ' ? '_' : *text);
        gap = " ";
    }
}

/* Whether the list leaves out a piece that Betza's `e` would add, if the key were not written. */
static bool overrules_e(const definition *source, const key *which, const void *field) {
    const en_passant_settings *settings = DRAFT_SETTINGS((definition *)source, en_passant);
    return settings->are_stated[which->colour == FPL_BLACK] && (fpli_slots_with_e(source) & ~*(const type_set *)field);
}

static bool needs_writing(const section_writer *self, const definition *usual, const key *which) {
    const definition *source = self->source;
    const void *ours = field_of(source, which);
    const void *theirs = field_of(usual, which);
    bool found = false;
    switch (which->kind) {
    case VALUE_PIECE: return source->slots[which->slot].letter != 0;
    case VALUE_TAKERS:
        return types_in_use(source, ours) != types_in_use(source, theirs) || overrules_e(source, which, ours);
    case VALUE_TYPES:
    case VALUE_CHOICES:
    case VALUE_TYPES_OR_ALL: return types_in_use(source, ours) != types_in_use(source, theirs);
    case VALUE_REGION:
    case VALUE_ALLOWED_REGION:
    case VALUE_MOBILITY:
        for (int rank = 0; rank < source->ranks; rank++)
            found |= files_named(source, which, ours, rank) != files_named(source, which, theirs, rank);
        return found && (which->slot == 0 || source->slots[which->slot].letter != 0);
    case VALUE_UPGRADES:
    case VALUE_LIMITS:
    case VALUE_UPGRADED_MOVES:
    case VALUE_MIDDLEGAME_WORTH:
    case VALUE_ENDGAME_WORTH:
    case VALUE_NAMES:
    case VALUE_FIGURES:
        for (size_t pair = 0; pair < 2 * (size_t)SLOT_LIMIT; pair++)
            found |= property_of(source, which->kind, pair, (char[12]){0})[0] != 0;
        return found && (!(is_wording(which->kind) || is_worth(which->kind)) || self->level == WITH_NAMES);
    case VALUE_TITLE: return self->level == WITH_NAMES && source->title[0] != 0;
    case VALUE_FAMILY: return self->level == WITH_NAMES && source->family[0] != 0;
    case VALUE_FEN: return self->level >= WITH_START;
    case VALUE_DESCRIPTION: return self->level == WITH_NAMES && source->description[0] != 0;
    case VALUE_TRADITION:
        return self->level == WITH_NAMES && source->states_tradition &&
               source->tradition != fpli_tradition_of_pieces(source);
    default: return memcmp(ours, theirs, which->size) != 0;
    }
}

static void put_piece(section_writer *self, size_t index) {
    const slot *piece = &self->source->slots[index];
    put_letter(self, piece->letter);
    if (fpli_slots[index].betza && strcmp(piece->betza, fpli_slots[index].betza) == 0) return;
    put(self, ":");
    put(self, piece->betza);
}

static void put_value(section_writer *self, const key *which) {
    const void *field = field_of(self->source, which);
    switch (which->kind) {
    case VALUE_PIECE: put_piece(self, which->slot); break;
    case VALUE_SWITCH: put(self, *(const bool *)field ? "true" : "false"); break;
    case VALUE_FILE: put_letter(self, 'a' + *(const int *)field); break;
    case VALUE_RANK: put_number(self, *(const int *)field + 1); break;
    case VALUE_RESULT:
    case VALUE_RESULT_OR_NONE: put(self, result_name(*(const game_value *)field)); break;
    case VALUE_WORD: put_word(self, fpli_key_word(which, *(const int *)field)); break;
    case VALUE_RIGHTS:
        for (int right = 0; right < 4; right++)
            if (*(const int *)field >> right & 1) put_letter(self, "KQkq"[right]);
        break;
    case VALUE_TYPES:
    case VALUE_TAKERS:
    case VALUE_CHOICES:
    case VALUE_TYPES_OR_ALL: put_types(self, types_in_use(self->source, field)); break;
    case VALUE_REGION:
    case VALUE_ALLOWED_REGION:
    case VALUE_MOBILITY: put_region(self, which, field); break;
    case VALUE_UPGRADES:
    case VALUE_LIMITS:
    case VALUE_UPGRADED_MOVES:
    case VALUE_MIDDLEGAME_WORTH:
    case VALUE_ENDGAME_WORTH:
    case VALUE_NAMES:
    case VALUE_FIGURES: put_pairs(self, which->kind); break;
    case VALUE_TITLE: put_sentence(self, self->source->title); break;
    case VALUE_FAMILY: put_sentence(self, self->source->family); break;
    case VALUE_FEN: put(self, self->start_fen); break;
    case VALUE_DESCRIPTION: put_sentence(self, self->source->description); break;
    case VALUE_TRADITION: put(self, fpli_tradition_name(self->source->tradition)); break;
    default: put_number(self, *(const int *)field);
    }
}

bool fpli_key_write(const definition *source, const definition *usual, const key *which, text_writer *out) {
    section_writer self = {.source = source, .start_fen = source->start_fen, .level = WITH_NAMES, .text = *out};
    bool differs = needs_writing(&self, usual, which);
    if (which->kind == VALUE_PIECE && !differs)
        put(&self, "-");
    else
        put_value(&self, which);
    *out = self.text;
    return differs;
}

static void put_hook(section_writer *self, const hook *code) {
    put(self, "hook = ");
    put(self, code->name);
    put(self, " ");
    put_number(self, code->piece.version + code->rule.version);
    put(self, "\n");
}

static uint64_t put_keys(section_writer *self) {
    definition usual;
    fpli_definition_inherit(&usual, NULL);
    self->hash = 0xCBF29CE484222325U;
    for (key_cursor at = {0}; fpli_key_next(&at);) {
        key which = at.key;
        if ((which.is_sided && which.colour == FPL_NO_COLOUR) ||
            (self->asked != UNLIKE_CHESS && which.keeps >= self->asked) || !needs_writing(self, &usual, &which))
            continue;
        put(self, fpli_key_name(&which).text);
        put(self, " = ");
        put_value(self, &which);
        put(self, "\n");
        const hook *code = which.kind == VALUE_PIECE ? self->source->slots[which.slot].code : NULL;
        if (code && code->piece.targets) put_hook(self, code);
    }
    for (size_t i = 0; i < self->source->hook_count; i++) put_hook(self, self->source->hooks[i]);
    return self->hash;
}

static uint64_t put_variant(section_writer *self, const fpl_variant *variant) {
    definition of_static;
    self->source = fpli_definition_of(variant);
    self->start_fen = variant->start_fen;
    if (!self->source) {
        fpli_definition_inherit(&of_static, variant);
        self->source = &of_static;
    }
    uint64_t hash = put_keys(self);
    self->source = NULL;
    return hash;
}

size_t fpl_variant_write_definition(const fpl_variant *variant, char *out, size_t capacity) {
    section_writer self = {.level = WITH_NAMES, .text = writer_on(out, capacity)};
    put(&self, "[");
    put(&self, variant->name);
    put(&self, "]\n");
    put_variant(&self, variant);
    return finish_text(&self.text);
}

uint64_t fpli_work_out_fingerprint(const fpl_variant *variant) {
    return put_variant(&(section_writer){.level = WITH_START}, variant);
}

uint64_t fpl_variant_fingerprint(const fpl_variant *variant) {
    return variant->fingerprint;
}

static bool is_so_like_chess(const definition *self, likeness asked) {
    return put_keys(&(section_writer){.source = self, .level = RULES_ALONE, .asked = asked}) ==
           put_variant(&(section_writer){.level = RULES_ALONE, .asked = asked}, fpl_variant_standard());
}

likeness fpli_likeness_of(const definition *self) {
    likeness found = UNLIKE_CHESS;
    while (found < IS_CHESS && self->files == 8 && self->ranks == 8 && is_so_like_chess(self, found + 1)) found++;
    return found;
}
