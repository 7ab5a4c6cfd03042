#include "io/move_line.h"

#include "io/files.h"

#include <fairply/notation.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Pasted text has no-break spaces. */
static size_t space_at(const char *text, size_t length, size_t at) {
    if (isspace((unsigned char)text[at])) return 1;
    return text[at] == '\xC2' && at + 1 < length && text[at + 1] == '\xA0' ? 2 : 0;
}

static bool is_no_move(const char *word, size_t length) {
    static const char *const others[] = {"1-0", "0-1", "1/2-1/2", "*", "e.p."};
    size_t at = 0;
    while (at < length && isdigit((unsigned char)word[at])) at++;
    while (at < length && word[at] == '.') at++;
    if (at == length) return word[length - 1] == '.' || word[0] != '0'; /* 00 is castling */
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (strlen(others[i]) == length && memcmp(word, others[i], length) == 0) return true;
    return false;
}

static fpl_status play_word(fpl_position *position, const char *word, size_t length, move_refusal *refusal) {
    fpl_move move = FPL_NO_MOVE;
    fpl_status status = fpl_move_read(position, word, length, 0, &move, &refusal->error);
    if (status == FPL_OK) status = fpl_position_play(position, move, &refusal->error);
    if (status != FPL_OK)
        snprintf(refusal->move, sizeof refusal->move, "%s's move %" PRIu32 " (%.*s)",
                 fpl_colour_name(fpl_position_turn(position)), fpl_position_move_number(position),
                 length < 24 ? (int)length : 24, word);
    return status;
}

/* Goes on from `*end`. False if no move is left. */
static bool find_move(const char *text, size_t length, size_t *start, size_t *end) {
    while (*end < length) {
        *start = *end + space_at(text, length, *end);
        for (*end = *start; *end < length && space_at(text, length, *end) == 0;) ++*end;
        if (*end > *start && !is_no_move(text + *start, *end - *start)) return true;
    }
    return false;
}

static fpl_status play_words(fpl_position *position, const char *text, size_t length, move_refusal *refusal) {
    for (size_t start = 0, end = 0; find_move(text, length, &start, &end);) {
        if (play_word(position, text + start, end - start, refusal) == FPL_OK) continue;
        refusal->error.offset = start;
        return refusal->error.status;
    }
    return FPL_OK;
}

fpl_status play_line(fpl_position *position, const char *text, size_t length, fpl_error *error) {
    move_refusal refusal;
    fpl_status status = play_words(position, text, length, &refusal);
    if (status == FPL_OK) return status;
    set_error(error, status, "%s: %s", refusal.move, refusal.error.message);
    error->offset = refusal.error.offset;
    return status;
}

/* `g1 f3` is one move, and `e4 e5` two. No position allows both readings, since one needs a piece on the first square
 * and the other needs it empty. */
static fpl_status play_operand(fpl_position *position, const char *text, bool is_alone, move_refusal *refusal) {
    size_t length = strlen(text);
    fpl_status whole = play_word(position, text, length, refusal);
    if (whole == FPL_OK || (count_plies(text, length) == 0 && (is_alone || length == 0))) return whole;
    move_refusal of_run;
    if (play_words(position, text, length, &of_run) == FPL_OK) return FPL_OK;
    if (whole == FPL_ERROR_SYNTAX) *refusal = of_run;
    return refusal->error.status;
}

fpl_status play_operands(fpl_position *position, char *const *operands, size_t count, move_refusal *refusal) {
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < count && status == FPL_OK; i++)
        status = play_operand(position, operands[i], count == 1, refusal);
    return status;
}

size_t count_plies(const char *text, size_t length) {
    size_t count = 0;
    for (size_t start = 0, end = 0; find_move(text, length, &start, &end);) count++;
    return count;
}
