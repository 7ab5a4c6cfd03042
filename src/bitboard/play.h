/* Makes the next frame from the present one. `keeps_record` is a constant: perft needs no key, clock or history. */
#ifndef FPLI_BITBOARD_PLAY_H
#define FPLI_BITBOARD_PLAY_H

#include "base/keys.h"
#include "bitboard/frame.h"

ALWAYS_INLINE uint64_t key_of(fpl_colour colour, unsigned code, unsigned square) {
    return fpli_tables.piece_keys[colour][code][square];
}

static inline uint64_t castling_keys(bitboard rooks) {
    uint64_t key = 0;
    while (rooks) key ^= castling_key((fpl_square)take_first(&rooks));
    return key;
}

/* Records the passed square only if the side to move can take there. */
static inline void offer_en_passant(frame *at, unsigned passed) {
    if (!en_passant_capturers(at, at->header.turn, passed)) return;
    at->header.en_passant = (fpl_square)passed;
    at->header.key ^= en_passant_key((fpl_square)passed);
}

ALWAYS_INLINE void pass_turn(ply *next, const ply *now, fpl_move move, fpl_colour us, bool keeps_record) {
    next->turn = fpl_opponent(us);
    next->en_passant = FPL_NO_SQUARE;
    if (!keeps_record) return;
    next->move = move;
    next->key = now->key ^ black_to_move_key();
    if (UNLIKELY(now->en_passant != FPL_NO_SQUARE)) next->key ^= en_passant_key(now->en_passant);
}

ALWAYS_INLINE bitboard carry(bitboard set, unsigned from, unsigned to) {
    return (set & ~(bit_of(from) | bit_of(to))) | (set >> from & 1) << to;
}

/* Carries whatever stands on `from` to `to`, with no branch on the piece or on a capture. */
ALWAYS_INLINE void play_normal(frame *restrict next, const frame *restrict now, fpl_move move, fpl_colour us,
                               bool keeps_record) {
    fpl_colour them = fpl_opponent(us);
    unsigned from = move >> 10 & 63;
    unsigned to = move & 63;
    const piece_sets *before = &now->pieces;
    pass_turn(&next->header, &now->header, move, us, keeps_record);

    next->pieces.pawns = carry(before->pawns, from, to);
    next->pieces.knights = carry(before->knights, from, to);
    next->pieces.diagonal = carry(before->diagonal, from, to);
    next->pieces.straight = carry(before->straight, from, to);
    next->pieces.sides[us] = before->sides[us] ^ bit_of(from) ^ bit_of(to);
    next->pieces.sides[them] = before->sides[them] & ~bit_of(to);

    bool is_king = from == now->kings[us];
    next->kings[us] = (uint8_t)(is_king ? to : now->kings[us]);
    next->kings[them] = now->kings[them];
    bitboard lost = now->castling & (bit_of(from) | bit_of(to) | (before->sides[us] & -(bitboard)is_king));
    next->castling = now->castling ^ lost;

    if (keeps_record) {
        unsigned mover = code_at(before, from) | CODE_KING * is_king;
        unsigned victim = code_at(before, to);
        next->header.key ^= key_of(us, mover, from) ^ key_of(us, mover, to) ^ key_of(them, victim, to);
        if (UNLIKELY(lost)) next->header.key ^= castling_keys(lost);
        next->header.captured = (fpl_piece)(fpl_piece_of(them, type_of_code(victim)) & -(victim != CODE_NONE));
        next->header.halfmove_clock =
            (now->header.halfmove_clock + 1) & -(uint32_t)((victim == CODE_NONE) & (mover != CODE_PAWN));
    }

    bitboard pawn = before->pawns & bit_of(from);
    bitboard double_stepper = (pawn << 16 | pawn >> 16) & bit_of(to);
    if (UNLIKELY(sideways(double_stepper) & before->pawns & before->sides[them]))
        offer_en_passant(next, (from + to) / 2);
}

static inline void toggle_with_key(frame *at, fpl_colour colour, unsigned code, unsigned square) {
    toggle_piece(&at->pieces, colour, code, square);
    at->header.key ^= key_of(colour, code, square);
}

static inline void finish_castling(frame *next, fpl_colour us, unsigned king, unsigned rook) {
    castling_squares goal = castling_goals(king, rook);
    bitboard lost = next->castling & next->pieces.sides[us];
    next->castling ^= lost;
    toggle_with_key(next, us, CODE_ROOK, rook);
    toggle_with_key(next, us, CODE_ROOK, goal.rook_to);
    next->pieces.sides[us] ^= bit_of(king) ^ bit_of(goal.king_to);
    next->kings[us] = (uint8_t)goal.king_to;
    next->header.key ^= castling_keys(lost) ^ key_of(us, CODE_KING, king) ^ key_of(us, CODE_KING, goal.king_to);
}

/* Every kind of move but the normal one. */
static NOINLINE void play_special(frame *restrict next, const frame *restrict now, fpl_move move) {
    fpl_colour us = now->header.turn;
    fpl_move_kind kind = fpl_move_kind_of(move);
    unsigned from = move >> 10 & 63;
    unsigned to = move & 63;
    if (kind == FPL_MOVE_CASTLING || kind == FPL_MOVE_PASS) {
        *next = *now;
        pass_turn(&next->header, &now->header, move, us, true);
        next->header.captured = FPL_NO_PIECE;
        next->header.halfmove_clock++;
        if (kind == FPL_MOVE_CASTLING) finish_castling(next, us, from, to);
        return;
    }
    play_normal(next, now, move, us, true);
    if (kind == FPL_MOVE_PROMOTION) {
        toggle_with_key(next, us, CODE_PAWN, to);
        toggle_with_key(next, us, code_of_type(fpl_move_new_type(move)), to);
    } else {
        toggle_with_key(next, fpl_opponent(us), CODE_PAWN, to ^ 8);
        next->header.captured = fpl_piece_of(fpl_opponent(us), FPL_PAWN);
    }
}

ALWAYS_INLINE void play_move(frame *restrict next, const frame *restrict now, fpl_move move, fpl_colour us,
                             bool keeps_record) {
    if (LIKELY(fpl_move_kind_of(move) == FPL_MOVE_NORMAL))
        play_normal(next, now, move, us, keeps_record);
    else
        play_special(next, now, move);
}

#endif
