/* SAN as programs write it for an 8x8 board, which is nearly every move in nearly every file. */
#ifndef FPLI_PGN_PLAIN_SAN_H
#define FPLI_PGN_PLAIN_SAN_H

#include "pgn/characters.h"
#include "position/written.h"

typedef struct plain_san {
    uint64_t spelling;
    written_move move;
} plain_san;

/* False for anything else, and for a move that is not followed by something that plainly ends it. */
bool fpli_pgn_scan_plain_san(const char *text, written_move *out);

/* A few thousand spellings make up any collection. Looking one up by its bytes takes no branch, while taking it apart
 * takes several that no CPU can predict. */
enum { KNOWN_MOVE_BITS = 13, KNOWN_MOVE_SLOTS = 1 << KNOWN_MOVE_BITS };

/* NULL if the text does not start with plain SAN. Otherwise it lives until the next call. */
static inline const written_move *recall_plain_san(plain_san *known, const char *text, size_t *length) {
    uint64_t word = load_word(text);
    uint64_t spaces = bytes_below(word, ' ' + 1) | UINT64_C(1) << 63;
    uint64_t spelling = word & (spaces ^ (spaces - 1)) >> 8;
    plain_san *slot = &known[spelling * UINT64_C(0x9E3779B97F4A7C15) >> (64 - KNOWN_MOVE_BITS)];
    *length = first_marked(spaces);
    if (LIKELY(slot->spelling == spelling)) return &slot->move;
    if (!fpli_pgn_scan_plain_san(text, &slot->move)) return NULL;
    /* Eight bytes do not show what follows the seventh. */
    slot->spelling = slot->move.length == *length && *length < 7 ? spelling : 0;
    *length = slot->move.length;
    return &slot->move;
}

#endif
