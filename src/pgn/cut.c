/* Where a text can be cut, so that its parts can be read apart. */
#include <fairply/pgn.h>

#include <stdbool.h>
#include <string.h>

enum { LONGEST_TAG_NAME = 64 };

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_plain_tag(const char *at, const char *end) {
    const char *name = ++at;
    while (at < end && (*at | 32) >= 'a' && (*at | 32) <= 'z') at++;
    if (at == name || at - name > LONGEST_TAG_NAME || end - at < 4 || memcmp(at, " \"", 2) != 0) return false;
    for (at += 2; end - at > 2 && *at != '"' && *at != '\\' && !is_line_break(*at);) at++;
    return memcmp(at, "\"]", 2) == 0;
}

/* Whether the text before `end` closes with a line of moves and their result. */
static bool ends_with_result(const char *start, const char *end) {
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    while (end > start && (is_line_break(end[-1]) || end[-1] == ' ')) end--;
    const char *word = end;
    while (word > start && !is_line_break(word[-1]) && word[-1] != ' ') word--;
    bool is_result = false;
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        is_result |= (size_t)(end - word) == strlen(results[i]) && memcmp(word, results[i], strlen(results[i])) == 0;
    if (!is_result) return false;
    const char *line = word;
    while (line > start && !is_line_break(line[-1])) line--;
    while (*line == ' ' || *line == '\t') line++;
    return *line != '[' && *line != '%' && !memchr(line, ';', (size_t)(end - line));
}

/* A whole tag at the start of a line is a tag even within a comment, and after a result it starts a game. So the reader
 * would end a game there, whatever came before. */
size_t fpl_pgn_last_cut(const char *text, size_t length) {
    for (size_t at = length; at-- > 1;)
        if (text[at] == '[' && is_line_break(text[at - 1]) && is_plain_tag(text + at, text + length) &&
            ends_with_result(text, text + at))
            return at;
    return 0;
}
