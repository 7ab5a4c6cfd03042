/* Case folding: text as it is compared when letter case does not count. */
#ifndef FPLI_BASE_FOLDING_H
#define FPLI_BASE_FOLDING_H

#include "base/text.h"

/* Walks a terminated text. A name is also rid of what fpl_name_key ignores. */
typedef struct folded_text {
    const char *at;
    bool is_name;
    uint32_t last, waiting;
} folded_text;

/* The next character, or 0 at the end. */
uint32_t fpli_folded_next(folded_text *text);

bool fpli_folded_equals(folded_text one, folded_text other);
bool fpli_folded_contains(folded_text text, folded_text part);

/* The same for names, where a space, a comma or an end must stand on each side of the part. */
bool fpli_folded_has_words(folded_text text, folded_text part);

static inline folded_text folded(const char *text) {
    return (folded_text){.at = text};
}

static inline folded_text folded_name(const char *name) {
    return (folded_text){.at = name, .is_name = true};
}

#endif
