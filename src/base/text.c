#include "base/text.h"

size_t fpl_utf8_decode(const char *text, size_t length, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (length == 0) return 0;
    uint32_t first = (unsigned char)text[0];
    if (first < 0x80) {
        *character = first;
        return 1;
    }
    size_t size = first >= 0xF8 ? 0 : first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 0;
    if (size == 0 || size > length) return 0;
    uint32_t value = first & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_utf8_continuation(text[i])) return 0;
        value = value << 6 | ((unsigned char)text[i] & 0x3F);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) return 0;
    *character = value;
    return size;
}

char *fpli_utf8_encode(char *out, uint32_t code) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[following] | code >> 6 * following);
    while (following-- > 0) *out++ = (char)(0x80 | (code >> 6 * following & 0x3F));
    return out;
}

bool fpli_is_space(uint32_t character) {
    if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
    return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x2028 ||
           character == 0x2029 || character == 0x202F || character == 0x205F || character == 0x2060 ||
           character == 0x3000 || character == 0xFEFF;
}

bool fpli_is_dash(uint32_t character) {
    return character == '-' || (character >= 0x2010 && character <= 0x2015) || character == 0x2043 ||
           character == 0x2212 || character == 0x2E3A || character == 0x2E3B || character == 0xFE58 ||
           character == 0xFE63 || character == 0xFF0D;
}

bool fpli_is_control(uint32_t character) {
    bool reorders_text = (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || reorders_text;
}

size_t fpli_space_length(const char *text, size_t length) {
    size_t at = 0;
    while (at < length) {
        uint32_t character = 0;
        size_t size = fpl_utf8_decode(text + at, length - at, &character);
        if (size == 0 || !fpli_is_space(character)) break;
        at += size;
    }
    return at;
}

slice fpli_next_word(slice *rest) {
    size_t start = fpli_space_length(rest->text, rest->length);
    size_t end = start;
    while (end < rest->length && fpli_space_length(rest->text + end, rest->length - end) == 0) end++;
    slice word = {rest->text + start, end - start};
    *rest = (slice){rest->text + end, rest->length - end};
    return word;
}

slice fpli_trimmed(slice text) {
    size_t space = fpli_space_length(text.text, text.length);
    slice rest = {text.text + space, text.length - space};
    slice trimmed = {rest.text, 0};
    for (slice word; (word = fpli_next_word(&rest)).length > 0;)
        trimmed.length = (size_t)(word.text + word.length - trimmed.text);
    return trimmed;
}

bool fpli_read_number(const char *text, size_t length, uint64_t limit, uint64_t *value) {
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++) {
        if (!is_digit(text[i])) return false;
        uint64_t digit = (uint64_t)(text[i] - '0');
        if (digit > limit || sum > (limit - digit) / 10) return false;
        sum = sum * 10 + digit;
    }
    if (length > 0) *value = sum;
    return length > 0;
}

size_t fpli_printable_length(slice text) {
    size_t at = 0;
    while (at < text.length) {
        uint32_t character = (unsigned char)text.text[at];
        size_t size = character < 0x80 ? 1 : fpl_utf8_decode(text.text + at, text.length - at, &character);
        if (size == 0 || fpli_is_control(character)) break;
        at += size;
    }
    return at;
}

void fpli_write_printable(text_writer *writer, slice text) {
    for (;;) {
        size_t length = fpli_printable_length(text);
        write_bytes(writer, text.text, length);
        if (length == text.length) return;
        write_char(writer, '?');
        text = (slice){text.text + length + 1, text.length - length - 1};
    }
}

quoted_text fpli_quote(const char *text, size_t length) {
    static const char hex[] = "0123456789ABCDEF";
    enum { SHOWN_BYTES = 48 };
    quoted_text quoted;
    text_writer writer = writer_on(quoted.text, sizeof quoted.text);
    write_char(&writer, '"');
    size_t at = 0;
    while (at < length && writer.length < SHOWN_BYTES) {
        uint32_t character = 0;
        size_t size = fpl_utf8_decode(text + at, length - at, &character);
        if (size > 0 && !fpli_is_control(character)) {
            write_bytes(&writer, text + at, size);
            at += size;
        } else {
            unsigned char byte = (unsigned char)text[at++];
            write_bytes(&writer, (char[]){'\\', 'x', hex[byte >> 4], hex[byte & 15]}, 4);
        }
    }
    write_text(&writer, at < length ? "...\"" : "\"");
    finish_text(&writer);
    return quoted;
}

quoted_text fpli_quote_character(const char *text, size_t length) {
    uint32_t character = 0;
    size_t size = fpl_utf8_decode(text, length, &character);
    return fpli_quote(text, size > 0 ? size : length > 0);
}

void fpli_write_number(text_writer *writer, uint64_t number) {
    char digits[20];
    size_t count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    while (count > 0) write_char(writer, digits[--count]);
}
