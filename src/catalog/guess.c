#include "catalog/keys.h"

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Levenshtein's, without regard to case, a row at a time. */
static size_t distance_between(slice typed, const char *name, size_t length) {
    size_t row[FPL_MAX_VARIANT_NAME_BYTES + 1];
    for (size_t j = 0; j <= length; j++) row[j] = j;
    for (size_t i = 0; i < typed.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            size_t replaced = diagonal + (to_lower(typed.text[i]) != to_lower(name[j]));
            diagonal = row[j + 1];
            row[j + 1] = smaller(replaced, smaller(row[j], diagonal) + 1);
        }
    }
    return row[length];
}

void fpli_guess_offer(guess *self, const char *candidate) {
    size_t length = strlen(candidate);
    size_t tolerance = (self->typed.length + 2) / 3;
    if (length > FPL_MAX_VARIANT_NAME_BYTES || self->typed.length > length + tolerance ||
        length > self->typed.length + tolerance)
        return;
    size_t distance = distance_between(self->typed, candidate, length);
    if (distance > tolerance || (self->best[0] && distance >= self->distance)) return;
    self->distance = distance;
    memcpy(self->best, candidate, length + 1);
}

void fpli_guess_add_to(const guess *self, fpl_error *error) {
    if (error && self->best[0])
        fpli_error_set(error, error->status, error->reason, "%s; did you mean %s?", error->message, self->best);
}
