/* Comments, the commands within them, and NAGs. */
#include "base/memory.h"
#include "pgn/tree.h"

#include <stdio.h>

/* Makes the string the pool's newest, with room for `more` bytes, and returns its end. NULL if memory ran out. */
static char *reopen(fpl_pgn_game *game, text_pool *pool, text_id *id, size_t more) {
    bool is_newest = *id != 0 && *id == pool->newest;
    size_t copied = is_newest || *id == 0 ? 0 : strlen(pool->data + *id);
    if (!pool_reserve(game, pool, copied + more + 1)) return NULL;
    if (!is_newest) {
        if (copied > 0) memcpy(pool->data + pool->length, pool->data + *id, copied);
        *id = pool_finish(pool, pool->data + pool->length + copied);
    }
    return pool->data + pool->length - 1;
}

static void close_at(text_pool *pool, char *end) {
    *end = '\0';
    pool->length = (size_t)(end + 1 - pool->data);
}

static bool is_comment_space(char c) {
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\0' || (c >= '\t' && c <= '\r'));
}

/* Skips white space, and counts its line breaks. */
static const char *skip_gap(const char *at, const char *end, size_t *breaks) {
    for (*breaks = 0; at < end && is_comment_space(*at); at++)
        *breaks += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    return at;
}

/* Copies a text that has no white space but single spaces, as it is. Otherwise returns NULL. */
static inline char *copy_if_tidy(char *out, const char *at, const char *end) {
    for (;; at += 8, out += 8) {
        uint64_t word = load_word(at);
        uint64_t spaces_in_a_row = bytes_below((word ^ EACH_BYTE(' ')) | (load_word(at + 1) ^ EACH_BYTE(' ')), 1);
        uint64_t marks = bytes_below(word, ' ') | spaces_in_a_row;
        memcpy(out, at, 8);
        if (marks && (ptrdiff_t)first_marked(marks) < end - at) return NULL;
        if (end - at <= 8) return out + (end - at);
    }
}

static NOINLINE bool add_untidy_comment(fpl_pgn_game *game, text_id *comment, slice text, unsigned flags) {
    const char *end = text.text + text.length;
    size_t breaks = 0;
    const char *at = skip_gap(text.text, end, &breaks);
    if (at == end) return true;
    bool is_legacy = flags & COMMENT_IS_LEGACY;
    bool needs_gap = *comment != 0;
    char *out = reopen(game, &game->text, comment, text.length * (is_legacy ? MAX_UTF8_PER_LEGACY_BYTE : 1) + 2);
    if (!out) return false;
    for (breaks = flags & COMMENT_OPENS_PARAGRAPH ? 2 : 0; at < end; at = skip_gap(at, end, &breaks)) {
        if (needs_gap && breaks > 1) *out++ = '\n';
        if (needs_gap) *out++ = breaks > 1 ? '\n' : ' ';
        needs_gap = true;
        if (is_legacy)
            while (at < end && !is_comment_space(*at)) out = fpli_pgn_put_legacy(out, *at++);
        else
            while (at < end && !is_comment_space(*at)) *out++ = *at++;
    }
    close_at(&game->text, out);
    return true;
}

bool fpli_pgn_add_comment(fpl_pgn_game *game, text_id *comment, slice text, unsigned flags) {
    const char *end = text.text + text.length;
    if (*comment == 0 && !(flags & COMMENT_IS_LEGACY) && text.length > 2 &&
        pool_reserve(game, &game->text, text.length)) {
        const char *start = text.text + (*text.text == ' ');
        end -= end[-1] == ' ';
        char *out = *start == ' ' ? NULL : copy_if_tidy(game->text.data + game->text.length, start, end);
        if (out) *comment = pool_finish(&game->text, out);
        if (out) return true;
    }
    return add_untidy_comment(game, comment, text, flags);
}

bool fpli_pgn_join_comments(fpl_pgn_game *game, text_id *comment, text_id other) {
    if (*comment == 0) {
        *comment = other;
    } else if (other != 0) {
        size_t length = strlen(text_of(game, other));
        char *out = reopen(game, &game->text, comment, length + 1);
        if (!out) return false;
        *out++ = ' ';
        memcpy(out, text_of(game, other), length);
        close_at(&game->text, out + length);
    }
    return true;
}

bool fpli_pgn_add_nag(fpl_pgn_game *game, text_id *nags, uint8_t nag) {
    if (strchr(game->nags.data + *nags, nag)) return true;
    char *out = reopen(game, &game->nags, nags, 1);
    if (!out) return false;
    *out = (char)nag;
    close_at(&game->nags, out + 1);
    return true;
}

const char *fpl_pgn_node_comment(const fpl_pgn_game *game, fpl_pgn_node node, fpl_pgn_comment_side side) {
    return text_of(game, node_or_blank(game, node)->comments[side == FPL_PGN_BEFORE]);
}

/* Joins pieces that may lie in the game's own pool, and makes them the comment. */
static fpl_status replace_comment(fpl_pgn_game *game, text_id *comment, const slice *pieces, size_t count,
                                  fpl_error *error) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) length += pieces[i].length;
    if (length > FPL_PGN_MAX_GAME_BYTES)
        return FAIL(error, FPL_ERROR_LIMIT, "A game has at most %d MiB", FPL_PGN_MAX_GAME_BYTES >> 20);
    char *joined = fpli_allocate_zeroed(&game->allocator, length + POOL_SLACK, 1);
    if (!joined) return FAIL_MEMORY(error);
    text_writer writer = writer_on(joined, length + 1);
    for (size_t i = 0; i < count; i++) write_bytes(&writer, pieces[i].text, pieces[i].length);
    finish_text(&writer);
    text_id fresh = 0;
    bool is_stored = fpli_pgn_add_comment(game, &fresh, (slice){joined, length},
                                          fpli_pgn_is_utf8(joined, length) ? 0 : COMMENT_IS_LEGACY);
    fpli_free(&game->allocator, joined);
    if (!is_stored) return FAIL_MEMORY(error);
    *comment = fresh;
    return FPL_OK;
}

fpl_status fpl_pgn_node_set_comment(fpl_pgn_game *game, fpl_pgn_node node, fpl_pgn_comment_side side, const char *text,
                                    fpl_error *error) {
    if (!has_node(game, node)) return FAIL_NO_NODE(error);
    if (node == FPL_PGN_ROOT && side == FPL_PGN_BEFORE)
        return FAIL(error, FPL_ERROR_ARGUMENT, "The root has only a comment after it");
    slice piece = slice_of(text ? text : "");
    return replace_comment(game, &game->nodes[node].comments[side == FPL_PGN_BEFORE], &piece, 1, error);
}

size_t fpl_pgn_node_nags(const fpl_pgn_game *game, fpl_pgn_node node, uint8_t *out, size_t capacity) {
    const char *nags = game->nags.data + node_or_blank(game, node)->nags;
    size_t total = strlen(nags);
    for (size_t i = 0; i < total && i < capacity; i++) out[i] = (uint8_t)nags[i];
    return total;
}

fpl_status fpl_pgn_node_set_nags(fpl_pgn_game *game, fpl_pgn_node node, const uint8_t *nags, size_t count,
                                 fpl_error *error) {
    if (!has_node(game, node)) return FAIL_NO_NODE(error);
    text_id fresh = 0;
    for (size_t i = 0; i < count; i++)
        if (!fpli_pgn_add_nag(game, &fresh, nags[i])) return FAIL_MEMORY(error);
    game->nodes[node].nags = fresh;
    return FPL_OK;
}

slice fpli_pgn_find_command(const char *comment, const char *name) {
    size_t length = strlen(name);
    for (const char *at = comment; (at = strchr(at, '[')) != NULL; at++) {
        if (at[1] != '%' || !starts_with(at + 2, name) || !is_one_of(at[2 + length], " \n]")) continue;
        const char *close = strchr(at, ']');
        return close ? (slice){at, (size_t)(close + 1 - at)} : (slice){0};
    }
    return (slice){0};
}

size_t fpl_pgn_node_command(const fpl_pgn_game *game, fpl_pgn_node node, const char *name, char *out, size_t capacity) {
    slice command = fpli_pgn_find_command(fpl_pgn_node_comment(game, node, FPL_PGN_AFTER), name);
    text_writer writer = writer_on(out, capacity);
    if (command.text) {
        const char *end = command.text + command.length - 1;
        size_t breaks = 0;
        const char *value = skip_gap(command.text + 2 + strlen(name), end, &breaks);
        while (end > value && is_comment_space(end[-1])) end--;
        write_bytes(&writer, value, (size_t)(end - value));
    }
    return finish_text(&writer);
}

fpl_status fpl_pgn_node_set_command(fpl_pgn_game *game, fpl_pgn_node node, const char *name, const char *value,
                                    fpl_error *error) {
    if (!has_node(game, node)) return FAIL_NO_NODE(error);
    size_t length = 0;
    while (is_tag_name_byte(name[length])) length++;
    if (length == 0 || name[length] || (value && (strchr(value, ']') || !fpli_pgn_is_utf8(value, strlen(value)))))
        return FAIL(error, FPL_ERROR_ARGUMENT, "A command is a name of letters and digits, and UTF-8 text without ]");
    slice before = slice_of(fpl_pgn_node_comment(game, node, FPL_PGN_AFTER));
    slice old = fpli_pgn_find_command(before.text, name);
    slice after = slice_of(old.text ? old.text + old.length : "");
    if (old.text) before.length = (size_t)(old.text - before.text);
    text_id *comment = &game->nodes[node].comments[FPL_PGN_AFTER];
    if (!value) return replace_comment(game, comment, (slice[]){before, after}, 2, error);
    slice pieces[] = {
        before, slice_of(old.text ? "[%" : " [%"), slice_of(name), slice_of(" "), slice_of(value), slice_of("]"),
        after};
    return replace_comment(game, comment, pieces, COUNT_OF(pieces), error);
}

fpl_time fpl_pgn_node_clock(const fpl_pgn_game *game, fpl_pgn_node node) {
    char text[32];
    if (fpl_pgn_node_command(game, node, "clk", text, sizeof text) >= sizeof text) return FPL_NEVER;
    const char *at = text;
    uint64_t seconds = 0;
    for (int fields = 1;; fields++, at++) {
        size_t digits = strspn(at, "0123456789");
        uint64_t field = 0;
        if (fields > 3 || !fpli_read_number(at, digits, INT64_MAX / 4000000, &field)) return FPL_NEVER;
        seconds = seconds * 60 + field;
        at += digits;
        if (*at != ':') break;
    }
    int64_t milliseconds = (int64_t)seconds * 1000;
    if (*at == '.')
        for (int64_t unit = 100; is_digit(*++at); unit /= 10) milliseconds += unit * (*at - '0');
    return *at || milliseconds > FPL_MAX_TIME ? FPL_NEVER : milliseconds;
}

fpl_status fpl_pgn_node_set_clock(fpl_pgn_game *game, fpl_pgn_node node, fpl_time shown, fpl_error *error) {
    if (shown == FPL_NEVER) return fpl_pgn_node_set_command(game, node, "clk", NULL, error);
    if (shown < 0 || shown > FPL_MAX_TIME)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A clock cannot show %lld ms", (long long)shown);
    char text[32];
    long long seconds = shown / 1000;
    int length = snprintf(text, sizeof text, "%lld:%02d:%02d.%03d", seconds / 3600, (int)(seconds / 60 % 60),
                          (int)(seconds % 60), (int)(shown % 1000));
    while (text[length - 1] == '0') length--;
    text[length - (text[length - 1] == '.')] = '\0';
    return fpl_pgn_node_set_command(game, node, "clk", text, error);
}
