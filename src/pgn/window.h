/* The part of the input that the reader is looking at, and its place in the whole. */
#ifndef FPLI_PGN_WINDOW_H
#define FPLI_PGN_WINDOW_H

#include "base/text_reader.h"

/* This many zero bytes follow the text, so that scanning needs no test for the end. */
enum { WINDOW_PADDING = 128 };

typedef struct text_place {
    uint64_t offset, line, column;
} text_place;

/* UTF-16 is turned into UTF-8 on its way in, but offsets count the input's own bytes. */
typedef struct text_window {
    fpl_allocator allocator;
    char *data;
    size_t start, end, capacity;
    text_place place; /* of `start` */
    bool has_ended;
    fpl_error failure; /* why it ended early, if it did */
    fpl_text_reader input;
} text_window;

/* Reads until `wanted` bytes are in view, or the input ends or fails. */
void fpli_window_fill(text_window *window, size_t wanted);

/* The place of `to`, given that of `from`. `has_only_ascii` may be NULL. */
text_place fpli_window_walk(const text_window *window, text_place place, const char *from, const char *to,
                            bool *has_only_ascii);

/* How many bytes of the input this text came from. */
static inline uint64_t window_input_bytes(const text_window *window, const char *from, const char *to) {
    size_t length = (size_t)(to - from);
    return window->input.encoding == ENCODING_BYTES ? length : fpli_utf16_length((slice){from, length});
}

#endif
