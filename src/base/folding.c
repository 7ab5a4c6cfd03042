#include "base/folding.h"

enum { SHARP_S = 0xDF, COMBINING_LEAD_BYTE = 0xCC };

/* Every `step`th character from `first` to `last` folds to the one that lies as far from `first_folded`. In order.
 * Beyond Unicode's own folding, Turkish dotted and dotless i are one letter, and Greek vowels lose their accents, as
 * they do when written in capitals. */
static const struct {
    uint16_t first, last, step, first_folded;
} foldings[] = {
    {0xC0, 0xD6, 1, 0xE0},       {0xD8, 0xDE, 1, 0xF8},    {0x100, 0x12E, 2, 0x101},    {0x130, 0x130, 1, 'i'},
    {0x131, 0x131, 1, 'i'},      {0x132, 0x136, 2, 0x133}, {0x139, 0x147, 2, 0x13A},    {0x14A, 0x176, 2, 0x14B},
    {0x178, 0x178, 1, 0xFF},     {0x179, 0x17D, 2, 0x17A}, {0x17F, 0x17F, 1, 's'},      {0x18F, 0x18F, 1, 0x259},
    {0x1A0, 0x1A4, 2, 0x1A1},    {0x1AF, 0x1AF, 1, 0x1B0}, {0x1CD, 0x1DB, 2, 0x1CE},    {0x1DE, 0x1EE, 2, 0x1DF},
    {0x1F4, 0x1F4, 1, 0x1F5},    {0x1F8, 0x21E, 2, 0x1F9}, {0x222, 0x232, 2, 0x223},    {0x386, 0x386, 1, 0x3B1},
    {0x388, 0x389, 1, 0x3AD},    {0x38A, 0x38A, 1, 0x3AF}, {0x38C, 0x38C, 1, 0x3CC},    {0x38E, 0x38F, 1, 0x3CD},
    {0x390, 0x390, 1, 0x3CA},    {0x391, 0x3AB, 1, 0x3B1}, {0x3AC, 0x3AC, 1, 0x3B1},    {0x3AD, 0x3AD, 1, 0x3B5},
    {0x3AE, 0x3AE, 1, 0x3B7},    {0x3AF, 0x3AF, 1, 0x3B9}, {0x3B0, 0x3B0, 1, 0x3CB},    {0x3C2, 0x3C2, 1, 0x3C3},
    {0x3CC, 0x3CC, 1, 0x3BF},    {0x3CD, 0x3CD, 1, 0x3C5}, {0x3CE, 0x3CE, 1, 0x3C9},    {0x400, 0x40F, 1, 0x450},
    {0x410, 0x42F, 1, 0x430},    {0x460, 0x480, 2, 0x461}, {0x48A, 0x4BE, 2, 0x48B},    {0x4C0, 0x4C0, 1, 0x4CF},
    {0x4C1, 0x4CD, 2, 0x4C2},    {0x4D0, 0x52E, 2, 0x4D1}, {0x1E00, 0x1E94, 2, 0x1E01}, {0x1E9E, 0x1E9E, 1, SHARP_S},
    {0x1EA0, 0x1EFE, 2, 0x1EA1},
};

/* A Greek capital with an accent passes through two rows. */
static uint32_t fold(uint32_t code) {
    if (code < 0x80) return (uint32_t)to_lower((char)code);
    for (size_t i = 0; i < COUNT_OF(foldings) && foldings[i].first <= code; i++) {
        uint32_t distance = code - foldings[i].first;
        if (code <= foldings[i].last && distance % foldings[i].step == 0) code = foldings[i].first_folded + distance;
    }
    return code;
}

/* Some systems write a letter and its accent apart. Each row has pairs of a letter and what the mark makes of it. */
static const struct {
    uint16_t mark;
    const char *pairs;
} compositions[] = {
    {0x300, "aàeèiìoòuù"},
    {0x301, "aácćeéiílĺnńoórŕsśuúyýzźгѓкќααεεηηιιοουυωω"},
    {0x302, "aâeêiîoôuû"},
    {0x303, "aãnñoõ"},
    {0x304, "aāeēiīoōuū"},
    {0x306, "aăgğийуў"},
    {0x307, "cċeėgġiizż"},
    {0x308, "aäeëiïoöuüyÿеёіїιϊυϋ"},
    {0x30A, "aåuů"},
    {0x30B, "oőuű"},
    {0x30C, "cčdďeělľnňrřsštťzž"},
    {0x326, "sștț"},
    {0x327, "cçgģkķlļnņsştţ"},
    {0x328, "aąeęiįuų"},
};

/* A stray byte is the replacement character. */
static uint32_t take_character(const char **text) {
    uint32_t code = REPLACEMENT_CHARACTER;
    size_t size = fpl_utf8_decode(*text, MAX_UTF8_BYTES, &code);
    *text += size > 0 ? size : 1;
    return code;
}

/* 0 if the two make no letter. */
static uint32_t compose(uint32_t letter, uint32_t mark) {
    for (size_t i = 0; i < COUNT_OF(compositions); i++) {
        for (const char *at = compositions[i].pairs; compositions[i].mark == mark && *at;) {
            uint32_t plain = take_character(&at);
            uint32_t marked = take_character(&at);
            if (plain == letter) return marked;
        }
    }
    return 0;
}

static uint32_t take_folded(const char **text) {
    if (**text == '\0') return 0;
    uint32_t code = fold(take_character(text));
    if ((unsigned char)**text != COMBINING_LEAD_BYTE) return code;
    const char *after = *text;
    uint32_t composed = compose(code, take_character(&after));
    if (composed) *text = after;
    return composed ? composed : code;
}

static bool parts_words(uint32_t code) {
    return code == '.' || fpli_is_space(code);
}

static uint32_t next_in_general(folded_text *text) {
    uint32_t code = text->waiting;
    text->waiting = 0;
    if (code) return text->last = code;
    code = take_folded(&text->at);
    if (text->is_name && parts_words(code)) {
        const char *word = text->at;
        while (parts_words(code = take_folded(&text->at))) word = text->at;
        if (code != 0 && code != ',' && text->last != 0 && text->last != ',') {
            text->at = word;
            code = ' ';
        }
    }
    if (code == SHARP_S) code = text->waiting = 's';
    if (text->is_name && code >= 0x2010) code = fpli_is_dash(code) ? '-' : code == 0x2019 ? '\'' : code;
    return text->last = code;
}

/* A letter from A to Z with no accent after it needs no table. */
static inline uint32_t next_folded(folded_text *text) {
    char small = (char)(*text->at | 0x20);
    if (UNLIKELY(!is_lower(small) || text->waiting || (unsigned char)text->at[1] == COMBINING_LEAD_BYTE))
        return next_in_general(text);
    text->at++;
    return text->last = (uint32_t)small;
}

uint32_t fpli_folded_next(folded_text *text) {
    return next_folded(text);
}

/* Leaves `text` after the part. */
static bool take_folded_prefix(folded_text *text, folded_text part) {
    for (uint32_t code; (code = next_folded(&part)) != 0;)
        if (next_folded(text) != code) return false;
    return true;
}

bool fpli_folded_equals(folded_text one, folded_text other) {
    return take_folded_prefix(&one, other) && next_folded(&one) == 0;
}

/* Most names are ASCII, and lack the first two letters of the part. */
static bool plainly_lacks(const char *text, uint32_t first, uint32_t second) {
    if (first - 'a' > 'z' - 'a' || second - 'a' > 'z' - 'a') return false;
    for (; *text && (unsigned char)*text < 0x80; text++)
        if ((uint32_t)(text[0] | 0x20) == first && (uint32_t)(text[1] | 0x20) == second) return false;
    return *text == '\0';
}

bool fpli_folded_contains(folded_text text, folded_text part) {
    uint32_t first = next_folded(&part);
    folded_text ahead = part;
    if (first == 0) return true;
    if (plainly_lacks(text.at, first, next_folded(&ahead))) return false;
    for (uint32_t code; (code = next_folded(&text)) != 0;) {
        folded_text rest = text;
        if (code == first && take_folded_prefix(&rest, part)) return true;
    }
    return false;
}

static bool is_word_edge(uint32_t code) {
    return code == 0 || code == ' ' || code == ',';
}

bool fpli_folded_has_words(folded_text text, folded_text part) {
    for (uint32_t before = 0;;) {
        folded_text rest = text;
        if (is_word_edge(before) && take_folded_prefix(&rest, part) &&
            (rest.last == ',' || is_word_edge(next_folded(&rest))))
            return true;
        if ((before = next_folded(&text)) == 0) return false;
    }
}

size_t fpl_name_key(const char *name, char *out, size_t capacity) {
    text_writer writer = writer_on(out, capacity);
    folded_text text = folded_name(name);
    for (uint32_t code; (code = next_folded(&text)) != 0;) {
        char bytes[MAX_UTF8_BYTES];
        if (code < 0x80)
            write_char(&writer, (char)code);
        else
            write_bytes(&writer, bytes, (size_t)(fpli_utf8_encode(bytes, code) - bytes));
    }
    return finish_text(&writer);
}
