#include "cli/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 40 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            cost[i][j] =
                least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void suggest(suggestion *guess, const char *candidate) {
    size_t typed = strlen(guess->typed);
    size_t length = strlen(candidate);
    if (typed > LONGEST_WORD || length > LONGEST_WORD) return;
    bool is_prefix = typed >= 3 && strncasecmp(guess->typed, candidate, typed) == 0;
    size_t distance = is_prefix ? 1 : edit_distance(guess->typed, typed, candidate, length);
    if (distance > (typed + 1) / 3 || (guess->best && distance >= guess->distance)) return;
    guess->best = candidate;
    guess->distance = distance;
}
