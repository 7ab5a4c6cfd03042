#include "io/fen_or_pgn.h"

#include "io/words.h"

#include <string.h>

/* A FEN's first word is ranks between slashes, or on a board of one rank is followed by the side to move. */
bool looks_like_fen(const char *text) {
    text += strspn(text, " \t\r\n");
    size_t length = strcspn(text, " \t\r\n{;.:");
    const char *next = text + length + strspn(text + length, " \t");
    bool has_side = (*next == 'w' || *next == 'b') && strchr(" \t\r\n", next[1]);
    bool has_ranks = memchr(text, '/', length) && !starts_with(text, "1/2-");
    return *text == '\0' || (*text != '[' && (has_ranks || has_side));
}
