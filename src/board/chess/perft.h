/* Counts move sequences on frames of its own. The last ply is counted, not played. */
#ifndef FPLI_BOARD_CHESS_PERFT_H
#define FPLI_BOARD_CHESS_PERFT_H

#include "board/chess/generate.h"
#include "board/chess/play.h"

#ifdef FPLI_USE_PEXT
#include "board/chess/replies.h"

static NOINLINE size_t count_replies_apart(const frame *at, fpl_move move) {
    frame next = *at;
    play_move(&next, at, move, at->header.turn, false);
    return count_moves(&next);
}

/* The lanes take the normal moves. The other kinds, and double steps that may allow en passant, are counted apart. */
ALWAYS_INLINE uint64_t count_replies(const frame *at, const fpl_move *moves, size_t total, fpl_colour us,
                                     const castling_needs rights[2]) {
    fpl_colour them = fpl_opponent(us);
    bitboard exposed = sideways(at->pieces.pawns & at->pieces.sides[them]) & relative_rank(us, 3);
    bitboard runners = at->pieces.pawns & relative_rank(us, 1);
    lanes index = {0};
    for (int i = 0; i < LANES; i++) index[i] = (bitboard)i;

    lanes counts = {0};
    uint64_t nodes = 0;
    for (size_t first = 0; first < total; first += LANES) {
        lanes batch = load_moves(moves + first);
        lanes from = in_every_lane(1) << (batch >> 10 & 63);
        lanes to = in_every_lane(1) << (batch & 63);
        lanes is_listed = (index - (total - first)) & bit_of(63);
        lanes oddity = batch >> 26 | (shift(from & runners, us == FPL_WHITE ? 16 : -16) & to & exposed);
        lane_board after = play_in_lanes(at, them, from, to);
        lanes counted = if_meeting(oddity, oddity, (lanes){0}, count_in_lanes(&after, &at->pieces, them, rights));
        counts = if_meeting(is_listed, is_listed, counts + counted, counts);
        for (bitboard odd = lanes_meeting(oddity, oddity) & lanes_meeting(is_listed, is_listed); UNLIKELY(odd);)
            nodes += count_replies_apart(at, moves[first + take_first(&odd)]);
    }
    return nodes + sum_lanes(counts);
}

#else

ALWAYS_INLINE uint64_t count_replies(const frame *at, const fpl_move *moves, size_t total, fpl_colour us,
                                     const castling_needs rights[2]) {
    (void)rights;
    uint64_t nodes = 0;
    frame next = *at;
    for (size_t i = 0; i < total; i++) {
        play_move(&next, at, moves[i], us, false);
        nodes += count_for(&next, fpl_opponent(us));
    }
    return nodes;
}

#endif

/* Lists the moves that are not inert, and returns their number. `*nodes` receives the replies to the others. */
ALWAYS_INLINE size_t list_sensitive_for(const frame *at, fpl_colour us, const castling_needs rights[2], fpl_move *out,
                                        uint64_t *nodes) {
    sensitive_squares sensitive = find_sensitive(at, us, rights);
    move_writer sink = {.lists = true, .end = out, .sensitive = &sensitive};
    generate(&sink, at, us, ALL_SQUARES);
    frame passed = *at;
    passed.header.en_passant = FPL_NO_SQUARE;
    *nodes = sink.count * count_for(&passed, fpl_opponent(us));
    return (size_t)(sink.end - out);
}

static NOINLINE size_t list_sensitive(const frame *restrict at, const castling_needs rights[2], fpl_move *restrict out,
                                      uint64_t *nodes) {
    return at->header.turn == FPL_WHITE ? list_sensitive_for(at, FPL_WHITE, rights, out, nodes)
                                        : list_sensitive_for(at, FPL_BLACK, rights, out, nodes);
}

static NOINLINE uint64_t count_two_plies(const frame *at) {
    fpl_colour them = fpl_opponent(at->header.turn);
    bitboard rooks = at->castling & at->pieces.sides[them];
    castling_needs rights[2] = {needs_of(at->kings[them], rooks & -rooks),
                                needs_of(at->kings[them], without_first(rooks))};
    fpl_move moves[MOST_MOVES];
    uint64_t nodes = 0;
    size_t total = list_sensitive(at, rights, moves, &nodes);
    return nodes + (them == FPL_BLACK ? count_replies(at, moves, total, FPL_WHITE, rights)
                                      : count_replies(at, moves, total, FPL_BLACK, rights));
}

/* `depth` is at least 2. */
static uint64_t count_sequences(const frame *at, int depth) {
    if (depth == 2) return count_two_plies(at);
    fpl_move moves[MOST_MOVES];
    size_t total = list_moves(at, moves);
    fpl_colour us = at->header.turn;
    uint64_t nodes = 0;
    frame next = *at;
    for (size_t i = 0; i < total; i++) {
        play_move(&next, at, moves[i], us, false);
        nodes += count_sequences(&next, depth - 1);
    }
    return nodes;
}

#endif
