#include "pgn/window.h"

#include "base/error.h"
#include "base/memory.h"
#include "pgn/characters.h"

enum { READ_BYTES = 128 << 10, UTF16_BLOCK = 4096, REPLACEMENT_CHARACTER = 0xFFFD };

static size_t read_bytes(text_window *window, char *out, size_t capacity) {
    size_t length = 0;
    fpl_error error = {.message = "Cannot read it"};
    if (!window->has_ended && window->read(window->context, out, capacity, &length, &error) != FPL_OK) {
        fpli_error_set(&window->failure, FPL_ERROR_IO, FPL_REASON_NONE, "%s", error.message);
        length = 0;
    }
    window->has_ended = length == 0;
    return length;
}

static uint32_t unit_at(const text_window *window, const unsigned char *bytes) {
    return window->encoding == ENCODING_UTF16_LE ? bytes[0] + 256U * bytes[1] : bytes[1] + 256U * bytes[0];
}

static bool is_surrogate(uint32_t unit, uint32_t first_of_kind) {
    return unit - first_of_kind < 0x400;
}

static void read_utf16(text_window *window) {
    unsigned char bytes[UTF16_BLOCK];
    size_t count = window->undecoded_count;
    memcpy(bytes, window->undecoded, count);
    count += read_bytes(window, (char *)bytes + count, sizeof bytes - count);
    char *out = window->data + window->end;
    size_t at = 0;
    while (at + 2 <= count) {
        uint32_t code = unit_at(window, bytes + at);
        bool is_high = is_surrogate(code, 0xD800);
        if (is_high && at + 4 > count && !window->has_ended) break;
        at += 2;
        if (is_high && at + 2 <= count && is_surrogate(unit_at(window, bytes + at), 0xDC00)) {
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit_at(window, bytes + at) & 0x3FF);
            at += 2;
        }
        out = fpli_pgn_put_utf8(out, code >= 0xD800 && code < 0xE000 ? REPLACEMENT_CHARACTER : code);
    }
    window->end = (size_t)(out - window->data);
    window->undecoded_count = count - at;
    memcpy(window->undecoded, bytes + at, count - at);
    if (window->has_ended && at < count && window->failure.status == FPL_OK)
        fpli_error_set(&window->failure, FPL_ERROR_IO, FPL_REASON_NONE, "The UTF-16 text ends within a character");
}

/* UTF-16 shows in its byte order mark, or in the zero halves of its first two characters. */
static void find_encoding(text_window *window) {
    unsigned char *head = window->undecoded;
    size_t count = 0;
    while (count < 4 && !window->has_ended) count += read_bytes(window, (char *)head + count, 4 - count);
    window->encoding = ENCODING_BYTES;
    if (count == 4 && (memcmp(head, "\xFF\xFE\0\0", 4) == 0 || memcmp(head, "\0\0\xFE\xFF", 4) == 0)) {
        fpli_error_set(&window->failure, FPL_ERROR_IO, FPL_REASON_NONE, "The text is UTF-32: save it as UTF-8");
        window->has_ended = true;
    } else if (memcmp(head, "\xFF\xFE", 2) == 0 || (count == 4 && head[0] && !head[1] && head[2] && !head[3])) {
        window->encoding = ENCODING_UTF16_LE;
    } else if (memcmp(head, "\xFE\xFF", 2) == 0 || (count == 4 && !head[0] && head[1] && !head[2] && head[3])) {
        window->encoding = ENCODING_UTF16_BE;
    } else {
        memcpy(window->data, head, count);
        window->end = count;
    }
    if (window->encoding != ENCODING_BYTES) window->undecoded_count = count;
}

void fpli_window_fill(text_window *window, size_t wanted) {
    if (window->has_ended || window->end - window->start >= wanted) return;
    if (window->start > 0) memmove(window->data, window->data + window->start, window->end - window->start);
    window->end -= window->start;
    window->start = 0;
    char *data =
        fpli_grow(&window->allocator, window->data, &window->capacity, wanted + READ_BYTES + WINDOW_PADDING, 1);
    if (!data) {
        (void)FAIL_MEMORY(&window->failure);
        return;
    }
    window->data = data;
    if (window->encoding == ENCODING_UNSEEN) find_encoding(window);
    while (window->end < wanted && !window->has_ended) {
        if (window->encoding == ENCODING_BYTES)
            window->end += read_bytes(window, data + window->end, READ_BYTES);
        else
            read_utf16(window);
    }
    memset(data + window->end, 0, WINDOW_PADDING);
}

static inline unsigned char ends_line(const char *at) {
    return (unsigned char)((at[0] == '\n') | ((at[0] == '\r') & (at[1] != '\n')));
}

/* In blocks of a fixed size and without branches, which compilers turn into vector code. */
static uint64_t count_lines(const char *at, const char *end, bool *has_only_ascii) {
    enum { LANES = 16, MOST_BLOCKS = 255 };
    uint64_t lines = 0;
    unsigned char seen[LANES] = {0};
    while (end - at >= LANES) {
        unsigned char counts[LANES] = {0};
        size_t blocks = (size_t)(end - at) / LANES;
        for (blocks = blocks < MOST_BLOCKS ? blocks : MOST_BLOCKS; blocks > 0; blocks--, at += LANES) {
            for (size_t i = 0; i < LANES; i++) {
                counts[i] = (unsigned char)(counts[i] + ends_line(at + i));
                seen[i] |= (unsigned char)at[i];
            }
        }
        unsigned sum = 0;
        for (size_t i = 0; i < LANES; i++) sum += counts[i];
        lines += sum;
    }
    unsigned char all = 0;
    for (size_t i = 0; i < LANES; i++) all |= seen[i];
    for (; at < end; at++) {
        lines += ends_line(at);
        all |= (unsigned char)*at;
    }
    if (has_only_ascii) *has_only_ascii = all < 0x80;
    return lines;
}

uint64_t fpli_window_input_bytes(const text_window *window, const char *from, const char *to) {
    if (window->encoding == ENCODING_BYTES) return (uint64_t)(to - from);
    uint64_t bytes = 0;
    for (; from < to; from++) bytes += is_utf8_continuation(*from) ? 0 : (unsigned char)*from >= 0xF0 ? 4 : 2;
    return bytes;
}

text_place fpli_window_walk(const text_window *window, text_place place, const char *from, const char *to,
                            bool *has_only_ascii) {
    place.offset += fpli_window_input_bytes(window, from, to);
    place.line += count_lines(from, to, has_only_ascii);
    const char *at = to;
    while (at > from && !is_line_break(at[-1])) at--;
    if (at > from) place.column = 1;
    while (at < to) {
        character next = fpli_pgn_character(at);
        place.column += next.code != 0xFEFF;
        at += next.size;
    }
    return place;
}
