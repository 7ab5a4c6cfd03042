/* Finds plain games, and the words of their moves. Bytes are sorted into kinds a block at a time, and the grammar is
 * tested by arithmetic on those masks, as simdjson does for JSON (Langdale and Lemire, 2019). */
#ifndef FPLI_PGN_X86_SCAN_GAMES_H
#define FPLI_PGN_X86_SCAN_GAMES_H

#include "pgn/plain_games.h"
#include "pgn/x86/blocks.h"

/* One game as it is being scanned. Each step returns where it stopped, or NULL if the game is not plain. */
typedef struct game_scan {
    slice result_tag;
    uint32_t lines;
    bool is_past_ascii;
    const char *movetext;
    uint64_t *texts; /* of its moves */
    size_t word_count;
} game_scan;

ALWAYS_INLINE const char *skip_line_breaks(game_scan *scan, const char *at) {
    for (; at[*at == '\r'] == '\n'; scan->lines++) at += 1 + (*at == '\r');
    return at;
}

/* Tags */

/* Makes this tag the last known prefix, unless it repeats an earlier one or may change how the game is read. */
static NOINLINE bool learn_prefix(plain_games *found, size_t index, const char *bracket) {
    static const char *const special[] = {"fen", "setup", "game", "format", "red"};
    slice name = {bracket + 1, (size_t)(skip_letters(bracket + 1) - bracket - 1)};
    size_t length = name.length + 3;
    if (index == MOST_PLAIN_TAGS || name.length == 0 || length > TAG_PREFIX_BYTES ||
        !starts_with(name.text + name.length, " \""))
        return false;
    for (size_t i = 0; i < COUNT_OF(special); i++)
        if (is_named(name, special[i])) return false;
    for (size_t i = 0; i < index; i++)
        if (start_alike(bracket, found->prefixes[i].text, found->prefixes[i].length)) return false;
    tag_prefix *prefix = &found->prefixes[index];
    memcpy(prefix->text, bracket, TAG_PREFIX_BYTES);
    prefix->length = (uint32_t)length;
    prefix->role = slice_is(name, "Result") ? RESULT_TAG : is_named(name, "variant") ? VARIANT_TAG : ANY_TAG;
    found->prefix_count = index + 1;
    return true;
}

ALWAYS_INLINE const char *scan_plain_tags(plain_games *found, game_scan *scan, const char *at) {
    for (size_t index = 0; *at == '['; index++) {
        const tag_prefix *prefix = &found->prefixes[index];
        bool is_known = index < found->prefix_count && start_alike(at, prefix->text, prefix->length);
        if (UNLIKELY(!is_known) && !learn_prefix(found, index, at)) return NULL;
        const char *value = at + prefix->length;
        at = value + _tzcnt_u64(block_equal(value, '"') | block_equal(value, '\\') | block_below(value, ' '));
        if (UNLIKELY(*at != '"')) {
            scan->is_past_ascii = true;
            at = find_either_or_control(at, '"', '\\');
        }
        if (UNLIKELY(*at != '"' || at[1] != ']' || at - value > FPL_PGN_MAX_TAG_BYTES)) return NULL;
        if (prefix->role == RESULT_TAG) scan->result_tag = (slice){value, (size_t)(at - value)};
        if (prefix->role == VARIANT_TAG && !starts_with(value, "Standard\"")) return NULL;
        at += 2 + (at[2] == '\r');
        if (UNLIKELY(*at++ != '\n')) return NULL;
        scan->lines++;
    }
    return skip_line_breaks(scan, at);
}

/* Movetext */

/* The kinds of a block's bytes. A comment has both its braces, and the last three are outside comments. */
typedef struct block_kinds {
    uint64_t line_feeds, returns, open, comments;
    uint64_t gaps, number_digits, number_dots;
} block_kinds;

/* Within a comment, a line that starts with a tag would end the game. */
static NOINLINE bool may_start_tag(const char *block, uint64_t line_feeds) {
    while (line_feeds) {
        const char *at = block + take_first(&line_feeds) + 1;
        while (is_blank(*at)) at++;
        if (*at == '\xEF' || (*at == '[' && at[1] != '%')) return true;
    }
    return false;
}

/* The run of `bytes` that begins at each of `starts`: an addition carries through it. */
ALWAYS_INLINE uint64_t runs_from(uint64_t starts, uint64_t bytes) {
    return bytes & ~(bytes + (starts & bytes));
}

/* Turns `kinds` from the last block's into this one's, and gives the starts of its words. Returns the bytes that plain
 * moves cannot have there. The first such byte of a plain game is within its result, or just after it. */
ALWAYS_INLINE uint64_t sort_block(game_scan *scan, const char *block, block_kinds *kinds, uint64_t *words) {
    block_kinds before = *kinds;
    uint64_t past_ascii = block_below(block, 0);
    uint64_t blanks = block_below(block, '!') & ~past_ascii;
    kinds->line_feeds = block_equal(block, '\n');
    kinds->returns = block_equal(block, '\r');
    uint64_t controls = blanks & ~(block_equal(block, ' ') | kinds->line_feeds | kinds->returns);
    uint64_t stops = controls | (following(kinds->returns, before.returns) & ~kinds->line_feeds);
    scan->is_past_ascii |= past_ascii != 0;

    uint64_t opens = block_equal(block, '{');
    uint64_t closes = block_equal(block, '}');
    kinds->open = running_parity(opens | closes) ^ -(before.open >> 63);
    kinds->comments = kinds->open | closes;
    stops |= (opens & ~kinds->open) | (closes & kinds->open);
    uint64_t comment_lines = kinds->line_feeds & kinds->open;
    if (UNLIKELY(comment_lines) && may_start_tag(block, comment_lines)) stops |= comment_lines;
    stops |= following(kinds->line_feeds, before.line_feeds) & blanks & ~kinds->open; /* it may be a blank line */

    kinds->gaps = blanks | kinds->comments;
    uint64_t after_gap = following(kinds->gaps, before.gaps);
    uint64_t digits = block_below(block, '9' + 1) & ~block_below(block, '0') & ~kinds->gaps;
    kinds->number_digits = runs_from(after_gap | before.number_digits >> 63, digits);
    uint64_t after_number = following(kinds->number_digits, before.number_digits) & ~digits;
    kinds->number_dots = runs_from(after_number | before.number_dots >> 63, block_equal(block, '.'));
    uint64_t after_dot = following(kinds->number_dots, before.number_dots);
    *words = (after_gap | after_dot) & ~(kinds->gaps | kinds->number_digits | kinds->number_dots);
    return stops | (after_number & ~kinds->number_dots);
}

/* Writes more entries than there are words, which spares a loop whose length no CPU could predict. */
ALWAYS_INLINE size_t list_words(uint64_t *out, const char *block, uint64_t words) {
    enum { WITH_COMMENTS = 5, USUAL = 16 };
    size_t count = count_bits(words);
    size_t i = 0;
#pragma GCC unroll 16
    for (; i < USUAL; i++, words = without_first(words)) {
        if (i == WITH_COMMENTS && !words) return count;
        out[i] = load_word(block + _tzcnt_u64(words));
    }
    for (; words; i++) out[i] = load_word(block + take_first(&words));
    return count;
}

/* Stops at the first byte that plain moves cannot have, if that is outside comments. */
ALWAYS_INLINE const char *find_words(game_scan *scan, const char *start) {
    block_kinds kinds = {.gaps = ALL_SQUARES};
    size_t count = 0;
    for (const char *block = start; count <= MOST_WRITTEN_PLIES; block += BLOCK_BYTES) {
        uint64_t words = 0;
        uint64_t stops = sort_block(scan, block, &kinds, &words);
        uint64_t before_stop = ~stops & (stops - 1);
        count += list_words(scan->texts + count, block, words & before_stop);
        scan->lines += count_bits(kinds.line_feeds & before_stop);
        if (!stops) continue;
        scan->movetext = start;
        scan->word_count = count;
        const char *stop = block + first_square(stops);
        return (stops & -stops & kinds.comments) || *stop == '{' || count > MOST_WRITTEN_PLIES ? NULL : stop;
    }
    return NULL;
}

/* The result is the word at the stop, or the last before it. */
ALWAYS_INLINE const char *scan_result(game_scan *scan, const char *stop, pgn_result *result) {
    const char *at = stop;
    while (at > scan->movetext && (unsigned char)at[-1] <= ' ') at--;
    while (at > scan->movetext && (unsigned char)at[-1] > ' ') at--;
    *result = *at == '*'     ? RESULT_UNKNOWN
              : *at == '0'   ? RESULT_BLACK_WINS
              : at[1] == '-' ? RESULT_WHITE_WINS
                             : RESULT_DRAW;
    const char *text = fpli_pgn_result_text(*result);
    if (!starts_with(at, text) || !slice_is(scan->result_tag, text)) return NULL;
    scan->word_count -= *result == RESULT_UNKNOWN;
    return at + scan->result_tag.length;
}

/* Where the blank lines after a result end. The lines before `stop` have been counted. */
ALWAYS_INLINE const char *scan_blank_lines(game_scan *scan, const char *at, const char *stop) {
    while (*at == ' ') at++;
    uint32_t lines_before = scan->lines;
    const char *next = skip_line_breaks(scan, at);
    if (scan->lines - lines_before < 2) return NULL;
    for (; at < stop; at++) scan->lines -= *at == '\n';
    return next;
}

/* Games */

/* Adds the game that starts here, for which there is room. */
ALWAYS_INLINE const char *scan_plain_game(plain_games *found, const char *text, const char *start) {
    written_games *lines = &found->lines;
    plain_game *game = &found->games[lines->count];
    game_scan scan = {.result_tag = slice_of(""), .texts = lines->texts + lines->starts[lines->count]};
    const char *movetext = *start == '[' ? scan_plain_tags(found, &scan, start) : NULL;
    const char *stop = movetext ? find_words(&scan, movetext) : NULL;
    const char *end = stop ? scan_result(&scan, stop, &game->result) : NULL;
    const char *next = end ? scan_blank_lines(&scan, end, stop) : NULL;
    if (!next || end - start > FPL_PGN_MAX_GAME_BYTES) return NULL;
    if (scan.is_past_ascii && !fpli_pgn_is_utf8(start, (size_t)(next - start))) return NULL;
    *game = (plain_game){(uint32_t)(start - text), (uint32_t)(end - text), (uint32_t)(next - text), scan.lines,
                         game->result};
    lines->starts[lines->count + 1] = lines->starts[lines->count] + (uint32_t)scan.word_count;
    lines->count++;
    return next;
}

/* A guess, after a game that is not plain: the next tag after a blank line. */
static const char *likely_next_game(const char *start, const char *end) {
    for (const char *at = start; (at = memchr(at, '\n', (size_t)(end - at))) != NULL;) {
        at += 1 + (at[1] == '\r');
        if (at[0] == '\n' && at[1] == '[') return at + 1;
    }
    return NULL;
}

static void scan_plain_games(plain_games *found, slice text) {
    written_games *lines = &found->lines;
    const char *at = text.text;
    const char *end = at + text.length;
    lines->count = lines->starts[0] = 0;
    while (lines->count < MOST_WRITTEN_GAMES &&
           lines->starts[lines->count] + MOST_WRITTEN_PLIES + BLOCK_BYTES <= MOST_WRITTEN_MOVES) {
        const char *next = scan_plain_game(found, text.text, at);
        if (!next) next = likely_next_game(at, end);
        if (!next) break;
        at = next;
    }
    /* The last game may only have been cut off, so it gets another try. */
    found->scanned = at > text.text ? (size_t)(at - text.text) : text.length;
}

#endif
