/* Generates only legal moves. The colour, and whether to list or count, are constants in every use. */
#ifndef FPLI_BOARD_CHESS_GENERATE_H
#define FPLI_BOARD_CHESS_GENERATE_H

#include "board/chess/inert.h"
#include "board/chess/list.h"

#include <string.h>

/* Loose, but beyond doubt: 63 pieces with a queen's 27 moves. */
enum { MOST_MOVES = 63 * 27 + LIST_SLACK };

typedef struct move_writer {
    bool lists;
    fpl_move *end;
    size_t count;
    const sensitive_squares *sensitive; /* if set, inert moves are counted and only the others are listed */
} move_writer;

/* Returns the targets to list. */
ALWAYS_INLINE bitboard count_inert(move_writer *sink, bitboard targets, bitboard sensitive) {
    sink->count += count_bits(targets & ~sensitive);
    return targets & sensitive;
}

ALWAYS_INLINE void add_piece_moves(move_writer *sink, movement way, unsigned from, bitboard targets) {
    if (sink->sensitive) targets = count_inert(sink, targets, sensitive_targets(sink->sensitive, way, from));
    if (sink->lists)
        sink->end = list_piece_moves(sink->end, way, from, targets);
    else
        sink->count += count_bits(targets);
}

ALWAYS_INLINE void add_special_move(move_writer *sink, fpl_move_kind kind, unsigned from, unsigned to) {
    if (sink->lists)
        *sink->end++ = fpl_move_of(kind, (fpl_square)from, (fpl_square)to, FPL_NO_TYPE);
    else
        sink->count++;
}

/* What the king's safety asks of the other pieces. A pin is the line from the king up to and including the pinner. One
 * set serves all pins of a kind, since no move leads from one such line onto another. */
typedef struct constraints {
    bitboard checkers;
    bitboard check_lines; /* the squares between the king and sliding checkers */
    bitboard diagonal_pins, straight_pins;
} constraints;

/* Looks from the king through its own pieces at the enemy's sliders of one movement; returns the pins. */
ALWAYS_INLINE bitboard find_pins(constraints *found, const frame *at, fpl_colour us, movement way, bitboard sliders) {
    unsigned king = at->kings[us];
    bitboard enemy = at->pieces.sides[fpl_opponent(us)];
    bitboard pins = 0;
    for (bitboard snipers = movement_attacks(way, king, enemy) & sliders & enemy; snipers;) {
        unsigned sniper = take_first(&snipers);
        bitboard line = between(king, sniper);
        bitboard shields = line & at->pieces.sides[us];
        if (UNLIKELY(!shields)) {
            found->checkers |= bit_of(sniper);
            found->check_lines |= line;
        } else if (!without_first(shields)) {
            pins |= line | bit_of(sniper);
        }
    }
    return pins;
}

ALWAYS_INLINE constraints find_constraints(const frame *at, fpl_colour us) {
    const piece_sets *pieces = &at->pieces;
    unsigned king = at->kings[us];
    bitboard leapers = (pawn_attacks(us, king) & pieces->pawns) | (knight_attacks(king) & pieces->knights);
    constraints found = {.checkers = leapers & pieces->sides[fpl_opponent(us)]};
    found.diagonal_pins = find_pins(&found, at, us, MOVEMENT_DIAGONAL, pieces->diagonal);
    found.straight_pins = find_pins(&found, at, us, MOVEMENT_STRAIGHT, pieces->straight);
    return found;
}

ALWAYS_INLINE bitboard attacks_near_king(movement way, bitboard movers, unsigned king, bitboard occupied) {
    bitboard attacked = 0;
    for (movers &= fpli_tables.near_king[way][king]; movers;)
        attacked |= movement_attacks(way, take_first(&movers), occupied);
    return attacked;
}

ALWAYS_INLINE bitboard king_targets(const frame *at, fpl_colour us) {
    const piece_sets *pieces = &at->pieces;
    fpl_colour them = fpl_opponent(us);
    unsigned king = at->kings[us];
    bitboard enemy = pieces->sides[them];
    bitboard targets = king_attacks(king) & ~pieces->sides[us];
    if (!targets) return 0;
    bitboard through_king = occupancy(at) ^ bit_of(king);
    bitboard attacked = king_attacks(at->kings[them]) | sideways(forward(them, pieces->pawns & enemy));
    attacked |= attacks_near_king(MOVEMENT_KNIGHT, pieces->knights & enemy, king, through_king);
    attacked |= attacks_near_king(MOVEMENT_DIAGONAL, pieces->diagonal & enemy, king, through_king);
    attacked |= attacks_near_king(MOVEMENT_STRAIGHT, pieces->straight & enemy, king, through_king);
    return targets & ~attacked;
}

static NOINLINE bool can_castle_anyhow(const frame *at, fpl_colour us, unsigned rook) {
    return can_castle(at, us, rook);
}

/* Whatever the files, nothing may stand between king and rook. From the usual squares, the king's `steps` tell whether
 * it may cross the first. */
ALWAYS_INLINE void add_castling(move_writer *sink, const frame *at, fpl_colour us, bitboard steps) {
    const unsigned home = us == FPL_WHITE ? FPL_E1 : FPL_E8;
    unsigned king = at->kings[us];
    bitboard rooks = at->castling & at->pieces.sides[us];
    bitboard occupied = occupancy(at);
    if (UNLIKELY(king != home || (rooks & ~(FILE_A | FILE_H)))) {
        for (rooks &= straight_attacks(king, occupied); rooks;) {
            unsigned rook = take_first(&rooks);
            if (can_castle_anyhow(at, us, rook)) add_special_move(sink, FPL_MOVE_CASTLING, king, rook);
        }
        return;
    }
    fpl_colour them = fpl_opponent(us);
    if ((steps & bit_of(home - 1)) && (rooks & FILE_A) && !(occupied & UINT64_C(7) << (home - 3)) &&
        !attackers_of(at, home - 2, them, occupied))
        add_special_move(sink, FPL_MOVE_CASTLING, home, home - 4);
    if ((steps & bit_of(home + 1)) && (rooks & FILE_H) && !(occupied & UINT64_C(3) << (home + 1)) &&
        !attackers_of(at, home + 2, them, occupied))
        add_special_move(sink, FPL_MOVE_CASTLING, home, home + 3);
}

ALWAYS_INLINE void add_movers(move_writer *sink, movement way, bitboard movers, bitboard occupied, bitboard allowed) {
    while (movers) {
        unsigned from = take_first(&movers);
        add_piece_moves(sink, way, from, movement_attacks(way, from, occupied) & allowed);
    }
}

ALWAYS_INLINE void add_pawn_moves(move_writer *sink, const frame *at, fpl_colour us, const constraints *limits,
                                  bitboard allowed) {
    const int up = us == FPL_WHITE ? 8 : -8;
    bitboard pawns = at->pieces.pawns & at->pieces.sides[us];
    bitboard empty = ~occupancy(at);

    bitboard walkers = pawns & ~limits->diagonal_pins;
    bitboard single = empty & (forward(us, walkers & ~limits->straight_pins) |
                               (forward(us, walkers & limits->straight_pins) & limits->straight_pins));
    bitboard doubles = forward(us, single & relative_rank(us, 2)) & empty & allowed;
    single &= allowed;

    bitboard free_takers = pawns & ~(limits->straight_pins | limits->diagonal_pins);
    bitboard pinned_takers = pawns & limits->diagonal_pins;
    bitboard prey = allowed & ~empty;
    bitboard west = prey & (forward_west(us, free_takers) | (forward_west(us, pinned_takers) & limits->diagonal_pins));
    bitboard east = prey & (forward_east(us, free_takers) | (forward_east(us, pinned_takers) & limits->diagonal_pins));

    bitboard last = relative_rank(us, 7);
    if (!sink->lists) {
        sink->count += count_bits(single | doubles | west) + count_bits(east);
        if (UNLIKELY((single | west | east) & last))
            sink->count += 3 * (size_t)(count_bits((single | west) & last) + count_bits(east & last));
        return;
    }
    if (sink->sensitive) {
        bitboard squares = sink->sensitive->for_pawns;
        single = count_inert(sink, single, squares | forward(us, squares) | last);
        doubles = count_inert(sink, doubles, squares | forward(us, forward(us, squares)) | sink->sensitive->exposed);
    }
    sink->end = list_single_steps(sink->end, single & ~last, up);
    sink->end = list_double_steps(sink->end, doubles, up);
    sink->end = list_pawn_moves(sink->end, west & ~last, up - 1);
    sink->end = list_pawn_moves(sink->end, east & ~last, up + 1);
    if (UNLIKELY((single | west | east) & last)) {
        sink->end = list_promotions(sink->end, single & last, up);
        sink->end = list_promotions(sink->end, west & last, up - 1);
        sink->end = list_promotions(sink->end, east & last, up + 1);
    }
}

ALWAYS_INLINE void add_all_but_king(move_writer *sink, const frame *at, fpl_colour us, constraints limits,
                                    bitboard allowed) {
    const piece_sets *pieces = &at->pieces;
    bitboard own = pieces->sides[us];
    bitboard occupied = occupancy(at);
    bitboard unpinned = own & ~(limits.diagonal_pins | limits.straight_pins);
    add_pawn_moves(sink, at, us, &limits, allowed);
    add_movers(sink, MOVEMENT_KNIGHT, pieces->knights & unpinned, occupied, allowed);
    add_movers(sink, MOVEMENT_DIAGONAL, pieces->diagonal & unpinned, occupied, allowed);
    add_movers(sink, MOVEMENT_STRAIGHT, pieces->straight & unpinned, occupied, allowed);

    bitboard on_diagonal_pin = pieces->diagonal & own & limits.diagonal_pins;
    bitboard on_straight_pin = pieces->straight & own & limits.straight_pins;
    if (UNLIKELY(on_diagonal_pin | on_straight_pin)) {
        add_movers(sink, MOVEMENT_DIAGONAL, on_diagonal_pin, occupied, allowed & limits.diagonal_pins);
        add_movers(sink, MOVEMENT_STRAIGHT, on_straight_pin, occupied, allowed & limits.straight_pins);
    }
}

/* En passant and castling come whatever targets are `wanted`. */
ALWAYS_INLINE void generate(move_writer *sink, const frame *at, fpl_colour us, bitboard wanted) {
    bitboard own = at->pieces.sides[us];
    constraints limits = find_constraints(at, us);
    bitboard steps = king_targets(at, us);
    add_piece_moves(sink, MOVEMENT_KING, at->kings[us], steps & wanted);

    if (UNLIKELY(at->header.en_passant != FPL_NO_SQUARE))
        for (bitboard pawns = en_passant_capturers(at, us, at->header.en_passant); pawns;)
            add_special_move(sink, FPL_MOVE_EN_PASSANT, take_first(&pawns), at->header.en_passant);

    bitboard allowed = ~own;
    if (UNLIKELY(limits.checkers)) {
        if (without_first(limits.checkers)) return;
        allowed = limits.checkers | limits.check_lines;
    } else if (at->castling & own) {
        add_castling(sink, at, us, steps);
    }
    allowed &= wanted;

    /* With no pin, the compiler leaves out the work for them. */
    if (LIKELY(!(limits.diagonal_pins | limits.straight_pins)))
        add_all_but_king(sink, at, us, (constraints){0}, allowed);
    else
        add_all_but_king(sink, at, us, limits, allowed);
}

ALWAYS_INLINE size_t count_for(const frame *at, fpl_colour us) {
    move_writer sink = {.lists = false};
    generate(&sink, at, us, ALL_SQUARES);
    return sink.count;
}

ALWAYS_INLINE size_t list_for(const frame *at, fpl_colour us, bitboard wanted, fpl_move *out) {
    move_writer sink = {.lists = true, .end = out};
    generate(&sink, at, us, wanted);
    return (size_t)(sink.end - out);
}

static NOINLINE size_t count_moves(const frame *at) {
    return at->header.turn == FPL_WHITE ? count_for(at, FPL_WHITE) : count_for(at, FPL_BLACK);
}

static NOINLINE size_t list_for_white(const frame *restrict at, fpl_move *restrict out) {
    return list_for(at, FPL_WHITE, ALL_SQUARES, out);
}

static NOINLINE size_t list_for_black(const frame *restrict at, fpl_move *restrict out) {
    return list_for(at, FPL_BLACK, ALL_SQUARES, out);
}

/* `out` must have room_for_moves. */
ALWAYS_INLINE size_t list_moves(const frame *at, fpl_move *out) {
    return at->header.turn == FPL_WHITE ? list_for_white(at, out) : list_for_black(at, out);
}

/* No piece has more than 14 moves but a queen, which has 27. */
ALWAYS_INLINE size_t room_for_moves(const frame *at) {
    bitboard own = at->pieces.sides[at->header.turn];
    return 14 * count_bits(own) + 13 * count_bits(own & at->pieces.diagonal & at->pieces.straight) + LIST_SLACK;
}

static NOINLINE size_t list_in_little_room(const frame *at, fpl_move *out, size_t capacity) {
    fpl_move all[MOST_MOVES];
    size_t total = list_moves(at, all);
    if (capacity > 0) memcpy(out, all, (total < capacity ? total : capacity) * sizeof *out);
    return total;
}

/* Returns the number of moves, which may exceed `capacity`. */
ALWAYS_INLINE size_t list_within(const frame *at, fpl_move *out, size_t capacity) {
    return LIKELY(capacity >= room_for_moves(at)) ? list_moves(at, out) : list_in_little_room(at, out, capacity);
}

#endif
