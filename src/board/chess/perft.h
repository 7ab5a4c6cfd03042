/* Counts move sequences on frames of its own. The last ply is counted, not played. */
#ifndef FPLI_BOARD_CHESS_PERFT_H
#define FPLI_BOARD_CHESS_PERFT_H

#include "board/chess/generate.h"
#include "board/chess/play.h"

#ifdef FPLI_USE_PEXT
#include "board/chess/replies.h"

/* In a lane, the king's move to its own square changes nothing. */
ALWAYS_INLINE fpl_move null_move(const frame *at) {
    return normal_move(at->kings[at->header.turn], at->kings[at->header.turn]);
}

/* What the lanes leave out: all replies to a move that is not normal, and en passant after a double step. */
static NOINLINE size_t count_replies_apart(const frame *at, fpl_move move) {
    frame next = *at;
    fpl_colour us = at->header.turn;
    if (fpl_move_kind_of(move) != FPL_MOVE_NORMAL) {
        play_special(&next, at, move);
        return count_moves(&next);
    }
    unsigned from = move >> 10 & 63;
    unsigned to = move & 63;
    next.pieces.pawns ^= bit_of(from) | bit_of(to);
    next.pieces.sides[us] ^= bit_of(from) | bit_of(to);
    return count_bits(en_passant_capturers(&next, fpl_opponent(us), (from + to) / 2));
}

/* The first move stands for `weight` moves. */
ALWAYS_INLINE uint64_t count_replies(const frame *at, const fpl_move *moves, size_t total, uint64_t weight,
                                     fpl_colour us, const castling_needs rights[2]) {
    fpl_colour them = fpl_opponent(us);
    bitboard exposed = sideways(at->pieces.pawns & at->pieces.sides[them]) & relative_rank(us, 3);
    bitboard runners = at->pieces.pawns & relative_rank(us, 1);
    lanes index = {0};
    for (int i = 0; i < LANES; i++) index[i] = (bitboard)i;

    lanes counts = {0};
    uint64_t nodes = 0;
    for (size_t first = 0; first < total; first += LANES, weight = 1) {
        lanes batch = load_moves(moves + first);
        lanes from = in_every_lane(1) << (batch >> 10 & 63);
        lanes to = in_every_lane(1) << (batch & 63);
        lanes is_listed = (index - (total - first)) & bit_of(63);
        lanes kind = batch >> 26;
        lanes oddity = kind | (shift(from & runners, us == FPL_WHITE ? 16 : -16) & to & exposed);
        lane_board after = play_in_lanes(at, them, from, to);
        lanes counted = where_none(kind, count_in_lanes(&after, &at->pieces, them, rights));
        nodes += counted[0] * (weight - 1);
        counts = if_meeting(is_listed, is_listed, counts + counted, counts);
        for (bitboard odd = lanes_meeting(oddity, oddity) & lanes_meeting(is_listed, is_listed); UNLIKELY(odd);)
            nodes += count_replies_apart(at, moves[first + take_first(&odd)]);
    }
    return nodes + sum_lanes(counts);
}

#else

ALWAYS_INLINE fpl_move null_move(const frame *at) {
    (void)at;
    return FPL_PASS;
}

ALWAYS_INLINE uint64_t count_replies(const frame *at, const fpl_move *moves, size_t total, uint64_t weight,
                                     fpl_colour us, const castling_needs rights[2]) {
    (void)rights;
    uint64_t nodes = 0;
    frame next = *at;
    for (size_t i = 0; i < total; i++, weight = 1) {
        play_move(&next, at, moves[i], us, false);
        nodes += weight * count_for(&next, fpl_opponent(us));
    }
    return nodes;
}

#endif

/* Lists the moves that are not inert, and returns their number. `*inert` receives that of the others. */
ALWAYS_INLINE size_t list_sensitive_for(const frame *at, fpl_colour us, const castling_needs rights[2], fpl_move *out,
                                        uint64_t *inert) {
    sensitive_squares sensitive = find_sensitive(at, us, rights);
    move_writer sink = {.lists = true, .end = out, .sensitive = &sensitive};
    generate(&sink, at, us, ALL_SQUARES);
    *inert = sink.count;
    return (size_t)(sink.end - out);
}

static NOINLINE size_t list_sensitive(const frame *restrict at, const castling_needs rights[2], fpl_move *restrict out,
                                      uint64_t *inert) {
    return at->header.turn == FPL_WHITE ? list_sensitive_for(at, FPL_WHITE, rights, out, inert)
                                        : list_sensitive_for(at, FPL_BLACK, rights, out, inert);
}

static NOINLINE uint64_t count_two_plies(const frame *at) {
    fpl_colour them = fpl_opponent(at->header.turn);
    bitboard rooks = at->castling & at->pieces.sides[them];
    castling_needs rights[2] = {needs_of(at->kings[them], rooks & -rooks),
                                needs_of(at->kings[them], without_first(rooks))};
    fpl_move moves[1 + MOST_MOVES];
    uint64_t inert = 0;
    size_t total = list_sensitive(at, rights, moves + 1, &inert);
    moves[0] = null_move(at); /* stands for all inert moves */
    const fpl_move *first = moves + (inert == 0);
    total += inert > 0;
    inert += inert == 0;
    return them == FPL_BLACK ? count_replies(at, first, total, inert, FPL_WHITE, rights)
                             : count_replies(at, first, total, inert, FPL_BLACK, rights);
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
