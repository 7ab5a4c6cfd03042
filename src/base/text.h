/* Reading and writing text, whatever the locale. */
#ifndef FPLI_BASE_TEXT_H
#define FPLI_BASE_TEXT_H

#include "base/compiler.h"

#include <fairply/text.h>

#include <string.h>

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool is_letter(char c) {
    return is_lower(c) || is_upper(c);
}

static inline char to_lower(char c) {
    return (char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static inline char to_upper(char c) {
    return (char)(is_lower(c) ? c - 'a' + 'A' : c);
}

static inline bool is_utf8_continuation(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

static inline size_t byte_order_mark_length(const char *text, size_t length) {
    return length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

/* A borrowed piece of text. */
typedef struct slice {
    const char *text;
    size_t length;
} slice;

static inline slice slice_of(const char *text) {
    return (slice){text, strlen(text)};
}

static inline bool slice_is(slice piece, const char *word) {
    return piece.length == strlen(word) && memcmp(piece.text, word, piece.length) == 0;
}

/* Takes a word off the front of the text, whatever its case. */
static inline bool take_prefix(slice *text, const char *word) {
    size_t length = 0;
    for (; word[length]; length++)
        if (length == text->length || to_lower(text->text[length]) != to_lower(word[length])) return false;
    *text = (slice){text->text + length, text->length - length};
    return true;
}

enum { MAX_UTF8_BYTES = 4, REPLACEMENT_CHARACTER = 0xFFFD };

/* Returns the end of what it wrote. */
char *fpli_utf8_encode(char *out, uint32_t code);

/* White space includes the no-break and zero-width kinds that pasted text carries. */
bool fpli_is_space(uint32_t character);
bool fpli_is_dash(uint32_t character);
bool fpli_is_control(uint32_t character);

/* The bytes of white space at the start of the text. */
size_t fpli_space_length(const char *text, size_t length);

/* Takes the next run of characters that are not white space off `rest`. Empty at the end. */
slice fpli_next_word(slice *rest);

/* Without the white space at its ends. */
slice fpli_trimmed(slice text);

/* True if the text is nothing but digits, and their value is at most `limit`. */
bool fpli_read_number(const char *text, size_t length, uint64_t limit, uint64_t *value);

/* Users' text made fit for a message: in quotes, shortened, and with control and stray bytes as \xNN. */
typedef struct quoted_text {
    char text[64];
} quoted_text;

quoted_text fpli_quote(const char *text, size_t length);

/* The first character of a text, likewise. */
quoted_text fpli_quote_character(const char *text, size_t length);

/* "unknown" for a code that the table lacks. */
const char *fpli_name_in(const char *const *names, size_t count, int32_t code);

/* Writes as snprintf does: `length` goes on counting when the buffer is full. */
typedef struct text_writer {
    char *data;
    size_t capacity, length;
} text_writer;

static inline text_writer writer_on(char *data, size_t capacity) {
    return (text_writer){data, capacity, 0};
}

static inline void write_char(text_writer *writer, char c) {
    if (writer->length + 1 < writer->capacity) writer->data[writer->length] = c;
    writer->length++;
}

static inline void write_bytes(text_writer *writer, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) write_char(writer, text[i]);
}

static inline void write_text(text_writer *writer, const char *text) {
    while (*text) write_char(writer, *text++);
}

void fpli_write_number(text_writer *writer, uint64_t number);

/* The bytes before the first control character or stray byte. */
size_t fpli_printable_length(slice text);

/* Writes users' text with a question mark for each stray byte, and for each byte of a control character. */
void fpli_write_printable(text_writer *writer, slice text);

/* Terminates the text and returns its whole length. */
static inline size_t finish_text(const text_writer *writer) {
    if (writer->capacity > 0)
        writer->data[writer->length < writer->capacity ? writer->length : writer->capacity - 1] = 0;
    return writer->length;
}

#endif
