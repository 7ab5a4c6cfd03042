/* Counts the legal replies to several moves at once: each lane of a vector holds the position after one move. All lanes
 * do the same work, so there are no tables and no loops over pieces; every set of pieces moves by shifts and fills. */
#ifndef FPLI_BOARD_CHESS_REPLIES_H
#define FPLI_BOARD_CHESS_REPLIES_H

#include "board/chess/inert.h"
#include "board/chess/lanes.h"

enum { EAST = 1, NORTH_WEST = 7, NORTH = 8, NORTH_EAST = 9 };

/* "Own" is the replying side. */
typedef struct lane_board {
    lanes pawns, knights, diagonal, straight, own, enemy, empty;
    unsigned king; /* the same in all lanes, since it is the other side that has moved */
} lane_board;

ALWAYS_INLINE lanes carry_lanes(bitboard set, lanes from, lanes to) {
    lanes sets = in_every_lane(set);
    return if_meeting(sets, from, (sets ^ from) | to, sets & ~to);
}

ALWAYS_INLINE lane_board play_in_lanes(const frame *at, fpl_colour replier, lanes from, lanes to) {
    const piece_sets *pieces = &at->pieces;
    lane_board after = {
        .pawns = carry_lanes(pieces->pawns, from, to),
        .knights = carry_lanes(pieces->knights, from, to),
        .diagonal = carry_lanes(pieces->diagonal, from, to),
        .straight = carry_lanes(pieces->straight, from, to),
        .own = pieces->sides[replier] & ~to,
        .enemy = pieces->sides[fpl_opponent(replier)] ^ from ^ to,
        .king = at->kings[replier],
    };
    after.empty = ~(after.own | after.enemy);
    return after;
}

typedef struct lane_threats {
    lanes attacked; /* as if the king were off the board */
    lanes checkers, check_lines;
} lane_threats;

/* Follows the enemy's sliders in one direction. Returns the pieces that they pin: those that the king sees too. */
ALWAYS_INLINE lanes watch_direction(lane_threats *threats, const lane_board *at, lanes sliders, int direction) {
    lanes king = in_every_lane(bit_of(at->king));
    lanes attacks = slide(sliders, at->empty | king, direction);
    threats->attacked |= attacks;
    bitboard ray = fpli_tables.rays[RAY_INDEX(-direction)][at->king];
    if (!lanes_meeting(sliders, in_every_lane(ray))) return (lanes){0};
    lanes sight = slide(king, at->empty, -direction);
    threats->checkers |= sight & sliders;
    threats->check_lines |= if_meeting(sight, sliders, sight, (lanes){0});
    return sight & attacks & at->own;
}

ALWAYS_INLINE lanes watch_line(lane_threats *threats, const lane_board *at, lanes sliders, int direction) {
    return watch_direction(threats, at, sliders, direction) | watch_direction(threats, at, sliders, -direction);
}

ALWAYS_INLINE lanes beside(lanes sets, int distance) {
    return leap(sets, distance) | leap(sets, -distance);
}

ALWAYS_INLINE lane_threats threats_of_leapers(const lane_board *at, fpl_colour us) {
    lanes pawns = at->pawns & at->enemy;
    lanes knights = at->knights & at->enemy;
    lanes king = at->enemy & ~(at->pawns | at->knights | at->diagonal | at->straight);
    lanes one_aside = beside(knights, 1);
    lanes near_king = beside(king, 1);
    lanes to_next_ranks = beside(knights, 2) | near_king | king;
    lanes pawn_targets = shift(beside(pawns, 1), us == FPL_WHITE ? -NORTH : NORTH);
    return (lane_threats){
        .attacked =
            one_aside << 16 | one_aside >> 16 | to_next_ranks << 8 | to_next_ranks >> 8 | near_king | pawn_targets,
        .checkers = (pawns & pawn_attacks(us, at->king)) | (knights & knight_attacks(at->king)),
    };
}

/* The rook, in the lanes where castling is legal. One that is pinned along the rank would uncover the king's goal. */
ALWAYS_INLINE lanes castling_lanes(const castling_needs *needs, const lane_board *at, lanes attacked, lanes unpinned) {
    lanes obstacles = (needs->vacant & ~at->empty) | (needs->safe & attacked);
    return if_meeting(obstacles, obstacles, (lanes){0}, unpinned & needs->rook);
}

/* En passant aside. No lane has a kind of piece that was not there `before`, so an ending skips much of the work. */
ALWAYS_INLINE lanes count_in_lanes(const lane_board *at, const piece_sets *before, fpl_colour us,
                                   const castling_needs rights[2]) {
    lane_threats threats = threats_of_leapers(at, us);
    lanes on_rank = {0}, on_file = {0}, on_rising = {0}, on_falling = {0};
    if (before->straight & before->sides[fpl_opponent(us)]) {
        on_rank = watch_line(&threats, at, at->straight & at->enemy, EAST);
        on_file = watch_line(&threats, at, at->straight & at->enemy, NORTH);
    }
    if (before->diagonal & before->sides[fpl_opponent(us)]) {
        on_rising = watch_line(&threats, at, at->diagonal & at->enemy, NORTH_EAST);
        on_falling = watch_line(&threats, at, at->diagonal & at->enemy, NORTH_WEST);
    }
    lanes unpinned = at->own & ~(on_rank | on_file | on_rising | on_falling);

    lanes checkers = threats.checkers;
    lanes allowed = if_meeting(checkers, checkers, checkers | threats.check_lines, ~at->own);
    allowed = if_meeting(checkers, checkers - 1, (lanes){0}, allowed);

    /* Two pieces that move the same way never share a target, so one set for each direction counts them all. */
    tally count = {0};
    lanes by_rank = at->straight & (unpinned | on_rank);
    lanes by_file = at->straight & (unpinned | on_file);
    if (before->straight & before->sides[us])
        tally_four(&count, slide(by_rank, at->empty, EAST) & allowed, slide(by_rank, at->empty, -EAST) & allowed,
                   slide(by_file, at->empty, NORTH) & allowed, slide(by_file, at->empty, -NORTH) & allowed);
    lanes rising = at->diagonal & (unpinned | on_rising);
    lanes falling = at->diagonal & (unpinned | on_falling);
    if (before->diagonal & before->sides[us])
        tally_four(&count, slide(rising, at->empty, NORTH_EAST) & allowed,
                   slide(rising, at->empty, -NORTH_EAST) & allowed, slide(falling, at->empty, NORTH_WEST) & allowed,
                   slide(falling, at->empty, -NORTH_WEST) & allowed);
    lanes knights = at->knights & unpinned;
    if (before->knights & before->sides[us]) {
        tally_four(&count, leap(knights, 17) & allowed, leap(knights, -15) & allowed, leap(knights, 15) & allowed,
                   leap(knights, -17) & allowed);
        tally_four(&count, leap(knights, 10) & allowed, leap(knights, -6) & allowed, leap(knights, 6) & allowed,
                   leap(knights, -10) & allowed);
    }

    int ahead = us == FPL_WHITE ? 1 : -1;
    lanes single = shift(at->pawns & (unpinned | on_file), ahead * NORTH) & at->empty;
    lanes pushes = (single | (shift(single & relative_rank(us, 2), ahead * NORTH) & at->empty)) & allowed;
    lanes prey = at->enemy & allowed;
    lanes rising_captures = leap(at->pawns & (unpinned | on_rising), ahead * NORTH_EAST) & prey;
    lanes falling_captures = leap(at->pawns & (unpinned | on_falling), ahead * NORTH_WEST) & prey;
    lanes king_moves = king_attacks(at->king) & ~(at->own | threats.attacked);
    if (rights[0].rook)
        king_moves |= castling_lanes(&rights[0], at, threats.attacked, unpinned) |
                      castling_lanes(&rights[1], at, threats.attacked, unpinned);
    tally_four(&count, pushes, rising_captures, falling_captures, king_moves);

    lanes total = tally_total(&count);
    bitboard last = relative_rank(us, 7);
    if (UNLIKELY(lanes_meeting(pushes | rising_captures | falling_captures, in_every_lane(last)))) {
        lanes promotions =
            sum_bytes(count_by_byte((pushes | rising_captures) & last) + count_by_byte(falling_captures & last));
        total += promotions + promotions + promotions;
    }
    return total;
}

#endif
