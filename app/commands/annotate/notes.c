#include "commands/annotate/notes.h"

#include "support/base/buffer.h"
#include "support/base/words.h"
#include "support/pgn/games.h"
#include "support/review/review_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAGS = 256, LAST_MOVE_NAG = 6 };

static const uint8_t grade_nags[GRADES] = {0, 6, 2, 4};

/* Saved games hold it: FNV-1a over the text's bytes, and then over each move as one number. */
static uint32_t checksum(const fpl_pgn_game *game, const char *text, size_t length, fpl_pgn_node variation) {
    const uint32_t prime = 16777619;
    uint32_t sum = 2166136261;
    for (size_t i = 0; i < length; i++) sum = (sum ^ (uint8_t)text[i]) * prime;
    for (; variation; variation = fpl_pgn_node_child(game, variation))
        sum = (sum ^ fpl_pgn_node_move(game, variation)) * prime;
    return sum;
}

/* Adding */

/* Returns the sign that it added, or 0. */
static uint8_t add_sign(fpl_pgn_game *game, fpl_pgn_node node, fpl_grade mark) {
    uint8_t nags[MOST_NAGS + 1] = {grade_nags[mark]};
    size_t count = fpl_pgn_node_nags(game, node, nags + 1, MOST_NAGS);
    for (size_t i = 1; i <= count; i++)
        if (nags[i] <= LAST_MOVE_NAG) return 0;
    require_memory(fpl_pgn_node_set_nags(game, node, nags, count + 1, NULL));
    return nags[0];
}

static fpl_pgn_node child_with(const fpl_pgn_game *game, fpl_pgn_node node, fpl_move move) {
    fpl_pgn_node child = fpl_pgn_node_child(game, node);
    while (child && fpl_pgn_node_move(game, child) != move) child = fpl_pgn_node_sibling(game, child);
    return child;
}

/* Turns that start alike share their first nodes. `first` receives the first that is new. */
static fpl_status add_variation(fpl_pgn_game *game, fpl_pgn_node node, const note *added, fpl_pgn_node *first,
                                fpl_error *error) {
    fpl_pgn_node last = fpl_pgn_turn_parent(game, node);
    size_t shared = 0;
    for (fpl_pgn_node next; (next = child_with(game, last, added->better[shared])); last = next)
        if (++shared == added->better_parts) return FPL_OK;
    fpl_status status = FPL_OK;
    for (size_t i = shared; status == FPL_OK && i < added->better_plies; i++) {
        status = fpl_pgn_node_add_move(game, last, added->better[i], &last, error);
        if (i == shared) *first = last;
    }
    return status;
}

fpl_status add_note(fpl_pgn_game *game, fpl_pgn_node node, const note *added, fpl_error *error) {
    fpl_pgn_node variation = FPL_PGN_NO_NODE;
    fpl_status status = add_variation(game, node, added, &variation, error);
    if (status != FPL_OK) return status;
    unsigned sign = add_sign(game, node, added->mark);
    buffer comment = {0};
    buffer_printf(&comment, "%s %s [%%coach %u %08" PRIx32 "]", fpl_pgn_node_comment(game, node, FPL_PGN_AFTER),
                  added->text, sign, checksum(game, added->text, strlen(added->text), variation));
    status = fpl_pgn_node_set_comment(game, node, FPL_PGN_AFTER, buffer_text(&comment), error);
    buffer_free(&comment);
    return status;
}

/* Withdrawing */

typedef struct signed_note {
    const char *text, *signature, *end; /* within the move's comment */
    unsigned long sign, checksum;
} signed_note;

static const char *start_of_text(const char *comment, const char *signature) {
    for (const char *at = signature; at-- > comment;)
        for (fpl_grade mark = FPL_GRADE_INACCURACY; mark < GRADES; mark++) {
            size_t length = strlen(grade_title(mark));
            if (strncmp(at, grade_title(mark), length) == 0 && starts_with(at + length, " (")) return at;
        }
    return NULL;
}

static bool read_note(const char *comment, signed_note *found) {
    static const char command_start[] = " [%coach ";
    found->signature = strstr(comment, command_start);
    if (!found->signature) return false;
    char *rest = NULL;
    found->sign = strtoul(found->signature + strlen(command_start), &rest, 10);
    found->checksum = strtoul(rest, &rest, 16);
    found->end = rest + 1;
    found->text = start_of_text(comment, found->signature);
    return *rest == ']' && found->text;
}

static bool is_bare(const fpl_pgn_game *game, fpl_pgn_node variation) {
    for (fpl_pgn_node node = variation; node; node = fpl_pgn_node_child(game, node))
        if (*fpl_pgn_node_comment(game, node, FPL_PGN_BEFORE) || *fpl_pgn_node_comment(game, node, FPL_PGN_AFTER) ||
            fpl_pgn_node_nags(game, node, NULL, 0) > 0 || (node != variation && fpl_pgn_node_sibling(game, node)))
            return false;
    return true;
}

/* False unless the checksum fits the text with one of the variations, or with none. */
static bool find_variation(const fpl_pgn_game *game, const signed_note *found, fpl_pgn_node *variation) {
    size_t length = (size_t)(found->signature - found->text);
    fpl_pgn_node before = fpl_pgn_turn_parent(game, *variation);
    for (fpl_pgn_node other = *variation; (other = fpl_pgn_turn_sibling(game, other));)
        for (*variation = other; *variation != before; *variation = fpl_pgn_node_parent(game, *variation))
            if (checksum(game, found->text, length, *variation) == found->checksum) return is_bare(game, *variation);
    *variation = FPL_PGN_NO_NODE;
    return checksum(game, found->text, length, *variation) == found->checksum;
}

static bool remove_sign(fpl_pgn_game *game, fpl_pgn_node node, unsigned long sign) {
    uint8_t nags[MOST_NAGS];
    size_t count = fpl_pgn_node_nags(game, node, nags, MOST_NAGS);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (nags[i] != sign) nags[kept++] = nags[i];
    require_memory(fpl_pgn_node_set_nags(game, node, nags, kept, NULL));
    return sign == 0 || kept < count;
}

bool withdraw_note(fpl_pgn_game *game, fpl_pgn_node node) {
    const char *comment = fpl_pgn_node_comment(game, node, FPL_PGN_AFTER);
    if (!strstr(comment, "[%coach ")) return true;
    signed_note found;
    fpl_pgn_node variation = node;
    if (!read_note(comment, &found) || !find_variation(game, &found, &variation)) return false;
    buffer rest = {0};
    buffer_add_bytes(&rest, comment, (size_t)(found.text - comment));
    buffer_add(&rest, found.end);
    bool is_intact = remove_sign(game, node, found.sign);
    if (is_intact) require_memory(fpl_pgn_node_set_comment(game, node, FPL_PGN_AFTER, buffer_text(&rest), NULL));
    if (is_intact && variation) require_memory(fpl_pgn_node_remove(game, variation, NULL));
    buffer_free(&rest);
    return is_intact;
}
