/* SAN as programs write it for an 8x8 board, which is nearly every move in nearly every file. */
#ifndef FPLI_PGN_PLAIN_SAN_H
#define FPLI_PGN_PLAIN_SAN_H

#include "pgn/characters.h"
#include "variant/backend.h"

/* A capture is the least, so that one comparison finds every mark that needs a look at the board. */
enum { MARK_CAPTURE = 1, MARK_CHECK = 2, MARK_MATE = 4 };

typedef struct plain_san {
    uint64_t spelling;
    move_pattern pattern; /* for castling the type is FPL_NO_TYPE, and `to` is the wing */
    uint8_t marks;
    uint8_t length;
} plain_san;

/* False for anything else, and for a move that is not followed by something that plainly ends it. */
bool fpli_pgn_scan_plain_san(const char *text, plain_san *out);

/* A few thousand spellings make up any collection. Looking one up by its bytes takes no branch, while taking it apart
 * takes several that no CPU can predict. */
enum { KNOWN_MOVE_BITS = 13, KNOWN_MOVE_SLOTS = 1 << KNOWN_MOVE_BITS };

/* NULL if the text does not start with plain SAN. Otherwise it lives until the next call. */
static inline const plain_san *recall_plain_san(plain_san *known, const char *text, size_t *length) {
    uint64_t word = load_word(text);
    uint64_t spaces = bytes_below(word, ' ' + 1) | UINT64_C(1) << 63;
    uint64_t spelling = word & (spaces ^ (spaces - 1)) >> 8;
    plain_san *slot = &known[spelling * UINT64_C(0x9E3779B97F4A7C15) >> (64 - KNOWN_MOVE_BITS)];
    *length = first_marked(spaces);
    if (LIKELY(slot->spelling == spelling)) return slot;
    if (!fpli_pgn_scan_plain_san(text, slot)) return NULL;
    /* Eight bytes do not show what follows the seventh. */
    slot->spelling = slot->length == *length && *length < 7 ? spelling : 0;
    *length = slot->length;
    return slot;
}

#endif
