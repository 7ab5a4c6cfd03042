#include "term/columns.h"

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

extent first_character(const char *text) {
    unsigned char first = (unsigned char)text[0];
    if (first < 0x80) return (extent){1, 1};
    size_t bytes = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    uint32_t character = first & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) character = character << 6 | ((unsigned char)text[i] & 0x3FU);
    int columns = wcwidth((wchar_t)character);
    return (extent){bytes, columns < 0 ? 1 : (size_t)columns};
}

extent fitting_start(const char *text, size_t width) {
    extent sum = {0, 0};
    while (text[sum.bytes]) {
        extent next = first_character(text + sum.bytes);
        if (sum.columns + next.columns > width) break;
        sum = (extent){sum.bytes + next.bytes, sum.columns + next.columns};
    }
    return sum;
}

size_t add_clipped(buffer *out, const char *text, size_t width) {
    size_t start = out->length;
    buffer_reserve(out, 0);
    buffer_add_printable(out, text);
    extent kept = fitting_start(out->data + start, width);
    bool gets_dots = start + kept.bytes < out->length && width > 2;
    if (gets_dots) kept = fitting_start(out->data + start, width - 2);
    out->length = start + kept.bytes;
    buffer_add(out, gets_dots ? ".." : "");
    return kept.columns + (gets_dots ? 2 : 0);
}
