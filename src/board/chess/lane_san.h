/* Takes plain SAN apart, a move in each lane, with no table. Each move is read from its end. */
#ifndef FPLI_BOARD_CHESS_LANE_SAN_H
#define FPLI_BOARD_CHESS_LANE_SAN_H

#include "board/chess/lane_attacks.h"

/* A move that is taken apart is one word, and 0 is no move. Its lowest bits are the target, or castling's wing. */
enum {
    SAN_IS_MOVE = 1 << 6,
    SAN_CAPTURES = 1 << 7,
    SAN_CHECKS = 1 << 8,
    SAN_MATES = 1 << 9,
    SAN_ANY_FILE = 1 << 10,
    SAN_ANY_RANK = 1 << 11,
    SAN_CASTLES = 1 << 12
};

/* Where its other fields start: the file and the rank's first square that it names, a bit for the type that moves, and
 * the letter of a promotion. What is not plain SAN names no type, and does not castle. */
enum { SAN_FILE_BIT = 16, SAN_RANK_BIT = 24, SAN_TYPES_BIT = 32, SAN_PROMOTION_BIT = 56 };

#define SAN_TYPE(type) bit_of(SAN_TYPES_BIT + (type))

/* The bytes before the first blank, with the last of them lowest. Nothing if there is no blank. */
ALWAYS_INLINE lanes reversed_words(lanes text) {
    const bitboard each_byte = FILE_A;
    lanes blanks = (text - each_byte * '!') & ~text & each_byte * 0x80;
    lanes bits_from_blank = sum_bytes((-blanks ^ blanks) >> 4 & each_byte * 8);
    return where(blanks, ALL_SQUARES, shifted_down(reverse_ranks(text), bits_from_blank + 8));
}

/* Takes the lowest byte off where it is one of the `count` from `first` on; `count` is 1 or 8. Says where that was. */
ALWAYS_INLINE lanes take_byte(lanes *rest, char first, bitboard count) {
    lanes is_taken = (lanes)(((*rest - (bitboard)first) & (256 - count)) == 0);
    *rest = shifted_down(*rest, is_taken & 8);
    return is_taken;
}

ALWAYS_INLINE lanes ends_with_sign(lanes rest) {
    return (lanes)((rest & 255) == '!') | (lanes)((rest & 255) == '?');
}

/* `text` is eight bytes from the start of each move. */
ALWAYS_INLINE lanes read_lane_san(lanes text) {
    const bitboard short_castling = 'O' << 16 | '-' << 8 | 'O';
    lanes rest = reversed_words(text);
    if (UNLIKELY(any_lane(ends_with_sign(rest))))
        for (int i = 0; i < 2; i++) rest = shifted_down(rest, ends_with_sign(rest) & 8);
    lanes mates = (lanes)((rest & 255) == '#');
    lanes checks = mates | (lanes)((rest & 255) == '+');
    rest = shifted_down(rest, checks & 8);
    lanes marks = (mates & SAN_MATES) | (checks & SAN_CHECKS) | SAN_IS_MOVE;
    lanes is_long = (lanes)(rest == (short_castling << 16 | short_castling));
    lanes castles = is_long | (lanes)(rest == short_castling);
    lanes promotes = (lanes)((rest & 0xFF00) == '=' << 8);
    lanes san = rest << SAN_PROMOTION_BIT & promotes;
    rest = shifted_down(rest, promotes & 16);

    lanes square = rest - ('a' << 8 | '1');
    san |= (square & 7) << 3 | (square >> 8 & 7);
    rest >>= 16;
    lanes captures = take_byte(&rest, 'x', 1);
    san |= ((rest - '1') & 7) << (SAN_RANK_BIT + 3);
    lanes names_rank = take_byte(&rest, '1', 8);
    san |= ((rest - 'a') & 7) << SAN_FILE_BIT;
    lanes names_file = take_byte(&rest, 'a', 8);
    san |= (captures & SAN_CAPTURES) | (~names_rank & SAN_ANY_RANK) | (~names_file & SAN_ANY_FILE);

    lanes pawn = (lanes)(rest == 0) & ~names_rank & ~(names_file ^ captures) & SAN_TYPE(FPL_PAWN);
    lanes piece =
        bits_of(rest - ('A' - 1 - SAN_TYPES_BIT)) &
        (SAN_TYPE(FPL_KNIGHT) | SAN_TYPE(FPL_BISHOP) | SAN_TYPE(FPL_ROOK) | SAN_TYPE(FPL_QUEEN) | SAN_TYPE(FPL_KING));
    san |= where_none(square & 0xF8F8, pawn | piece);
    return marks | if_meeting(castles, castles, (is_long & FPL_QUEENSIDE) | SAN_CASTLES, san);
}

/* The squares of the file and the rank that the move names. */
ALWAYS_INLINE lanes named_origins(lanes san) {
    lanes all = in_every_lane(ALL_SQUARES);
    lanes file = shifted_up(in_every_lane(FILE_A), san >> SAN_FILE_BIT & 63);
    lanes rank = shifted_up(in_every_lane(RANK_1), san >> SAN_RANK_BIT & 63);
    return if_meeting(san, in_every_lane(SAN_ANY_FILE), all, file) &
           if_meeting(san, in_every_lane(SAN_ANY_RANK), all, rank);
}

#endif
