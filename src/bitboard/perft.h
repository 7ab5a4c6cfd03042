/* Counts move sequences on frames of its own. The last ply is counted, not played. */
#ifndef FPLI_BITBOARD_PERFT_H
#define FPLI_BITBOARD_PERFT_H

#include "bitboard/generate.h"
#include "bitboard/play.h"

ALWAYS_INLINE uint64_t count_replies(const frame *at, const fpl_move *moves, size_t total, fpl_colour us) {
    uint64_t nodes = 0;
    frame next = *at;
    for (size_t i = 0; i < total; i++) {
        play_move(&next, at, moves[i], us, false);
        nodes += count_for(&next, fpl_opponent(us));
    }
    return nodes;
}

/* `depth` is at least 2. */
static uint64_t count_sequences(const frame *at, int depth) {
    fpl_move moves[MOST_MOVES];
    size_t total = list_moves(at, moves);
    fpl_colour us = at->header.turn;
    if (depth == 2)
        return us == FPL_WHITE ? count_replies(at, moves, total, FPL_WHITE)
                               : count_replies(at, moves, total, FPL_BLACK);
    uint64_t nodes = 0;
    frame next = *at;
    for (size_t i = 0; i < total; i++) {
        play_move(&next, at, moves[i], us, false);
        nodes += count_sequences(&next, depth - 1);
    }
    return nodes;
}

#endif
