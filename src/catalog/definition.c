#include "catalog/definition.h"

#include "base/memory.h"
#include "rules/castling.h"

/* clang-format off */
#define FAIRY(key, name, betza) {key, name, betza, KIND_FAIRY}
#define CUSTOM(number) FAIRY("customPiece" #number, NULL, NULL)

const named_piece fpli_slots[SLOT_LIMIT] = {
    {0},
    {"pawn", "pawn", "fmWfceFifmnD", KIND_PAWN},
    {"knight", "knight", "N", KIND_KNIGHT},
    {"bishop", "bishop", "B", KIND_BISHOP},
    {"rook", "rook", "R", KIND_ROOK},
    {"queen", "queen", "Q", KIND_QUEEN},
    {"fers", "fers", "F", KIND_FERS},                  FAIRY("alfil", "alfil", "A"),
    FAIRY("fersAlfil", "fers-alfil", "FA"),            {"silver", "silver general", "FfW", KIND_SILVER},
    FAIRY("aiwok", "aiwok", "RNF"),                    {"bers", "dragon king", "RF", KIND_DRAGON_KING},
    FAIRY("archbishop", "archbishop", "BN"),           FAIRY("chancellor", "chancellor", "RN"),
    FAIRY("amazon", "amazon", "QN"),                   FAIRY("knibis", "knibis", "mNcB"),
    FAIRY("biskni", "biskni", "mBcN"),                 FAIRY("kniroo", "kniroo", "mNcR"),
    FAIRY("rookni", "rookni", "mRcN"),                 {"shogiPawn", "pawn", "fW", KIND_SHOGI_PAWN},
    FAIRY("lance", "lance", "fR"),                     FAIRY("shogiKnight", "knight", "fN"),
    FAIRY("gold", "gold general", "WfF"),              FAIRY("dragonHorse", "dragon horse", "BW"),
    FAIRY("clobber", "stone", "cW"),                   FAIRY("breakthrough", "pawn", "fmWfF"),
    FAIRY("immobile", "stone", ""),                    {"cannon", "cannon", "mRcpR", KIND_CANNON},
    {"janggiCannon", "cannon", "pR", KIND_JANGGI_CANNON}, {"soldier", "soldier", "fsW", KIND_SOLDIER},
    {"horse", "horse", "nN", KIND_HORSE},              {"elephant", "elephant", "nA", KIND_ELEPHANT},
    {"janggiElephant", "elephant", "nZ", KIND_JANGGI_ELEPHANT}, FAIRY("banner", "banner", "RcpRnN"),
    {"wazir", "wazir", "W", KIND_WAZIR},               {"commoner", "commoner", "K", KIND_KING},
    FAIRY("centaur", "centaur", "KN"),
    [FIRST_CUSTOM_SLOT] = CUSTOM(1), CUSTOM(2), CUSTOM(3), CUSTOM(4), CUSTOM(5), CUSTOM(6), CUSTOM(7), CUSTOM(8), CUSTOM(9),
    CUSTOM(10), CUSTOM(11), CUSTOM(12), CUSTOM(13), CUSTOM(14), CUSTOM(15), CUSTOM(16), CUSTOM(17), CUSTOM(18),
    CUSTOM(19), CUSTOM(20), CUSTOM(21), CUSTOM(22), CUSTOM(23), CUSTOM(24), CUSTOM(25),
    [KING_SLOT] = {"king", "king", "K", KIND_KING},
};
/* clang-format on */

void *fpli_settings_in(all_settings *settings, rule_id id) {
    char *at = settings->bytes;
    for (size_t earlier = 0; earlier < id; earlier++) at += room_for_settings(fpli_rules[earlier]);
    return at;
}

/* Calls `change` for each set of pieces in the settings. */
static void change_sets(all_settings *settings, void (*change)(type_set *set, value_kind kind, const void *context),
                        const void *context) {
    char *at = settings->bytes;
    for (size_t id = 0; id < RULE_COUNT; at += room_for_settings(fpli_rules[id++])) {
        for (size_t row = 0; row < fpli_rules[id]->key_count; row++) {
            const rule_key *each = &fpli_rules[id]->keys[row];
            for (size_t side = 0; holds_types(each->kind) && side < (each->sides == NOT_SIDED ? 1U : 2U); side++)
                change((type_set *)(void *)(at + each->offset) + side, each->kind, context);
        }
    }
}

static void renumber(type_set *set, value_kind kind, const void *context) {
    (void)kind;
    const uint8_t *new_number = context;
    type_set renumbered = *set & only_type(ALL_TOGETHER);
    for (type_set members = *set & ~renumbered; members;) {
        uint8_t number = new_number[take_first(&members)];
        if (number != 0) renumbered |= only_type(number);
    }
    *set = renumbered;
}

void fpli_renumber_sets(all_settings *settings, const uint8_t new_number[64]) {
    change_sets(settings, renumber, new_number);
}

static void forget_choices(type_set *set, value_kind kind, const void *forgotten) {
    if (kind == VALUE_CHOICES) *set &= ~*(const type_set *)forgotten;
}

static void define_chess(definition *self, const fpl_variant *chess, bool with_pieces) {
    static const uint8_t slot_of_type[64] = {
        [FPL_PAWN] = 1, [FPL_KNIGHT] = 2, [FPL_BISHOP] = 3, [FPL_ROOK] = 4, [FPL_QUEEN] = 5, [FPL_KING] = KING_SLOT};
    memset(self, 0, sizeof *self);
    self->files = chess->files;
    self->ranks = chess->ranks;
    for (rule_id id = 0; id < RULE_COUNT; id++)
        if (fpli_rules[id]->defaults)
            memcpy(fpli_settings_in(&self->settings, id), fpli_rules[id]->defaults, fpli_rules[id]->settings_size);
    DRAFT_SETTINGS(self, castling)->is_chess960 = chess->is_chess960;
    memcpy(self->start_fen, chess->start_fen, strlen(chess->start_fen) + 1);
    fpli_renumber_sets(&self->settings, slot_of_type);
    if (with_pieces) memcpy(self->family, CHESS_FAMILY, sizeof CHESS_FAMILY);
    if (!with_pieces) change_sets(&self->settings, forget_choices, &(type_set){~(type_set)0});
    for (fpl_piece_type type = 1; type < LETTER_LIMIT && with_pieces; type++)
        if (slot_of_type[type] != 0) fpli_assign_letter(self, slot_of_type[type], fpl_piece_letter(type));
}

void fpli_definition_copy(definition *self, const definition *model) {
    *self = *model;
    for (size_t i = 0; i < SLOT_LIMIT; i++)
        if (self->slots[i].code) self->slots[i].code->references++;
    for (size_t i = 0; i < self->hook_count; i++) self->hooks[i]->references++;
}

void fpli_definition_inherit(definition *self, const fpl_variant *parent) {
    if (parent && fpli_definition_of(parent))
        fpli_definition_copy(self, fpli_definition_of(parent));
    else
        define_chess(self, parent ? parent : fpl_variant_standard(), parent != NULL);
    self->description[0] = self->title[0] = '\0';
}

void fpli_hook_release(hook *code) {
    if (!code || --code->references > 0) return;
    if (code->piece.release) code->piece.release(code->piece.context);
    if (code->rule.release) code->rule.release(code->rule.context);
    fpl_allocator allocator = code->allocator;
    fpli_free(&allocator, code);
}

void fpli_definition_release(definition *self) {
    for (size_t i = 0; i < SLOT_LIMIT; i++) fpli_hook_release(self->slots[i].code);
    for (size_t i = 0; i < self->hook_count; i++) fpli_hook_release(self->hooks[i]);
}

size_t fpli_slot_of(const definition *self, char letter) {
    for (size_t i = 1; i < SLOT_LIMIT && letter != 0; i++)
        if (self->slots[i].letter == to_lower(letter)) return i;
    return 0;
}

static void remove_piece(definition *self, size_t index) {
    self->slots[index].letter = 0;
    memset(self->slots[index].names, 0, sizeof self->slots[index].names);
    memset(self->slots[index].stated_values, 0, sizeof self->slots[index].stated_values);
    memset(self->slots[index].figures, 0, sizeof self->slots[index].figures);
    change_sets(&self->settings, forget_choices, &(type_set){only_type((unsigned)index)});
}

void fpli_assign_letter(definition *self, size_t index, char letter) {
    size_t owner = fpli_slot_of(self, letter);
    if (owner != 0 && owner != index) remove_piece(self, owner);
    if (letter == 0) remove_piece(self, index);
    slot *piece = &self->slots[index];
    piece->letter = to_lower(letter);
    const char *betza = fpli_slots[index].betza ? fpli_slots[index].betza : "";
    memcpy(piece->betza, betza, strlen(betza) + 1);
    fpli_hook_release(piece->code);
    piece->code = NULL;
}

type_set fpli_slots_with_e(const definition *self) {
    type_set found = 0;
    for (unsigned index = FIRST_CUSTOM_SLOT; index < KING_SLOT; index++)
        if (self->slots[index].letter != 0 && strchr(self->slots[index].betza, 'e')) found |= only_type(index);
    return found;
}
