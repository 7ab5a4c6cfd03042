/* Replays written games in the lanes of a vector, a ply of each at a time. Nothing is looked up and no history is kept.
 * A fault only marks its lane, whose later positions then mean nothing. */
#ifndef FPLI_BOARD_CHESS_GAMES_H
#define FPLI_BOARD_CHESS_GAMES_H

#include "board/chess/generate.h"
#include "board/chess/lane_san.h"
#include "board/written_games.h"

typedef struct lane_games {
    lanes pawns, knights, diagonal, straight, sides[2];
    lanes kings[2];  /* as numbers of squares */
    lanes touched;   /* the squares that a move has left or reached, which settles the rights to castle */
    lanes passed;    /* by a double step just made */
    lanes clock;     /* the half-move clock */
    lanes clocks;    /* a bit for each multiple of four that it has reached */
    lanes said_mate; /* not empty once a move has had a # */
    lanes faults;    /* not empty once the game is unusual */
} lane_games;

/* The moves of one ply. The three sets are empty in a lane with no move. */
typedef struct lane_moves {
    lanes san, to;
    lanes origin, target, victim;
} lane_moves;

ALWAYS_INLINE lanes ahead(fpl_colour colour, lanes sets) {
    return shift(sets, colour == FPL_WHITE ? 8 : -8);
}

ALWAYS_INLINE lanes occupied_in(const lane_games *at) {
    return at->sides[FPL_WHITE] | at->sides[FPL_BLACK];
}

/* The other side's pieces, its king aside, that attack a square of `us`. */
ALWAYS_INLINE lanes lane_attackers(const lane_games *at, fpl_colour us, lanes square, lanes occupied) {
    lanes bit = bits_of(square);
    slider_attacks lines = slider_attacks_from(square, bit, occupied);
    return at->sides[fpl_opponent(us)] & ((lines.diagonal & at->diagonal) | (lines.straight & at->straight) |
                                          (knight_leaps(bit) & at->knights) | (ahead(us, beside(bit)) & at->pawns));
}

/* The pieces that fit the written move, if their king is safe. */
ALWAYS_INLINE lanes find_origins(const lane_games *at, fpl_colour us, const lane_moves *move) {
    fpl_colour them = fpl_opponent(us);
    lanes san = move->san;
    lanes occupied = occupied_in(at);
    slider_attacks lines = slider_attacks_from(move->to, bits_of(move->to), occupied);
    lanes behind = ahead(them, move->target);
    lanes steps = behind | (ahead(them, behind & ~occupied) & relative_rank(us, 1));
    lanes found = where(san, SAN_TYPE(FPL_BISHOP), lines.diagonal & at->diagonal & ~at->straight);
    found |= where(san, SAN_TYPE(FPL_ROOK), lines.straight & at->straight & ~at->diagonal);
    found |= where(san, SAN_TYPE(FPL_QUEEN), (lines.diagonal | lines.straight) & at->diagonal & at->straight);
    found |=
        where(san, SAN_TYPE(FPL_PAWN), if_meeting(san, in_every_lane(SAN_CAPTURES), beside(behind), steps) & at->pawns);
    found |= where(san, SAN_TYPE(FPL_KNIGHT), knight_leaps(move->target) & at->knights);
    found |= where(san, SAN_TYPE(FPL_KING), king_steps(move->target) & bits_of(at->kings[us]));
    return found & at->sides[us] & named_origins(san);
}

/* Of several pieces that fit, keeps those that leave their king safe. None of them is the king. */
ALWAYS_INLINE lanes without_pinned(const lane_games *at, fpl_colour us, const lane_moves *move) {
    lanes safe = where_none(move->origin & (move->origin - 1), move->origin);
    for (lanes rest = move->origin ^ safe; any_lane(rest); rest &= rest - 1) {
        lanes one = rest & -rest;
        lanes occupied = (occupied_in(at) & ~(one | move->victim)) | move->target;
        safe |= where_none(lane_attackers(at, us, at->kings[us], occupied) & ~move->victim, one);
    }
    return safe;
}

ALWAYS_INLINE lanes by_wing(lanes wings, bitboard kingside, bitboard queenside) {
    return if_meeting(wings, in_every_lane(FPL_QUEENSIDE), in_every_lane(queenside), in_every_lane(kingside));
}

/* In the lanes that `castle`, tests all but the king's goal, moves the rook, and leaves a move of the king. Returns the
 * rook's square. */
ALWAYS_INLINE lanes start_castling(lane_games *at, fpl_colour us, lane_moves *move, lanes castle) {
    unsigned home = us == FPL_WHITE ? FPL_A1 : FPL_A8;
    lanes rook = by_wing(move->to, home + FPL_H1, home + FPL_A1);
    lanes crossed = by_wing(move->to, home + FPL_F1, home + FPL_D1);
    lanes goal = by_wing(move->to, home + FPL_G1, home + FPL_C1);
    lanes path = by_wing(move->to, UINT64_C(0x60) << home, UINT64_C(0x0E) << home);
    bitboard king = bit_of(home + FPL_E1);
    lanes occupied = occupied_in(at);
    lanes attackers = lane_attackers(at, us, in_every_lane(home + FPL_E1), occupied) |
                      lane_attackers(at, us, crossed, occupied) |
                      (king_steps(bits_of(crossed)) & bits_of(at->kings[fpl_opponent(us)]));
    at->faults |= castle & (attackers | (at->touched & (bits_of(rook) | king)) | (path & occupied));
    lanes rook_move = castle & (bits_of(rook) | bits_of(crossed));
    at->straight ^= rook_move;
    at->sides[us] ^= rook_move;
    move->to = (move->to & ~castle) | (goal & castle);
    move->target = (move->target & ~castle) | (bits_of(goal) & castle);
    move->origin |= castle & king;
    return rook;
}

/* Turns the pawns that have arrived into their pieces. Returns those bits of the fpl_move. */
ALWAYS_INLINE lanes promote(lane_games *at, lanes letter, lanes arrived) {
    lanes type = letter - ('A' - 1);
    lanes knights = where(bits_of(type), bit_of(FPL_KNIGHT), arrived);
    lanes diagonal = where(bits_of(type), bit_of(FPL_BISHOP) | bit_of(FPL_QUEEN), arrived);
    lanes straight = where(bits_of(type), bit_of(FPL_ROOK) | bit_of(FPL_QUEEN), arrived);
    at->faults |= where_none(knights | diagonal | straight, arrived | letter);
    at->pawns ^= arrived;
    at->knights |= knights;
    at->diagonal |= diagonal;
    at->straight |= straight;
    return where(arrived, ALL_SQUARES, type << 20 | FPL_MOVE_PROMOTION << 26);
}

ALWAYS_INLINE lanes carried(lanes set, const lane_moves *move) {
    lanes rest = set & ~move->victim;
    return if_meeting(set, move->origin, rest ^ (move->origin | move->target), rest);
}

ALWAYS_INLINE void carry_pieces(lane_games *at, fpl_colour us, const lane_moves *move) {
    lanes pawn = move->origin & at->pawns;
    at->passed =
        if_meeting(move->target, move->target, ahead(us, pawn) & ahead(fpl_opponent(us), move->target), at->passed);
    at->clock = where_none(pawn | move->victim, where(move->target, ALL_SQUARES, at->clock + 1));
    at->clocks |= bits_of(at->clock >> 2);
    at->pawns = carried(at->pawns, move);
    at->knights = carried(at->knights, move);
    at->diagonal = carried(at->diagonal, move);
    at->straight = carried(at->straight, move);
    at->sides[us] ^= move->origin | move->target;
    at->sides[fpl_opponent(us)] ^= move->victim;
    at->kings[us] = if_meeting(move->origin, bits_of(at->kings[us]), move->to, at->kings[us]);
    at->touched |= move->origin | move->target;
}

/* After the move: its own king must be safe, and the other's not if it says so. */
ALWAYS_INLINE void test_kings(lane_games *at, fpl_colour us, lanes san) {
    fpl_colour them = fpl_opponent(us);
    lanes exposed = lane_attackers(at, us, at->kings[us], occupied_in(at)) |
                    (king_steps(bits_of(at->kings[us])) & bits_of(at->kings[them]));
    at->faults |= where(san, SAN_IS_MOVE, exposed | at->said_mate);
    if (!any_lane(san & SAN_CHECKS)) return;
    at->faults |= where_none(lane_attackers(at, them, at->kings[them], occupied_in(at)), san & SAN_CHECKS);
    at->said_mate |= san & SAN_MATES;
}

/* Plays a ply in each lane that has a move, and returns the fpl_moves. */
ALWAYS_INLINE lanes play_lanes(lane_games *at, fpl_colour us, lanes san) {
    fpl_colour them = fpl_opponent(us);
    lane_moves move = {.san = san, .to = san & 63};
    move.target = where(san, SAN_IS_MOVE, bits_of(move.to));
    lanes en_passant = where(san, SAN_TYPE(FPL_PAWN), move.target & at->passed);
    move.victim = where(san, SAN_CAPTURES, (move.target | ahead(them, en_passant)) & at->sides[them]);
    move.origin = find_origins(at, us, &move);
    if (UNLIKELY(lanes_meeting(move.origin, move.origin - 1))) move.origin = without_pinned(at, us, &move);
    lanes all_but_from = where(en_passant, ALL_SQUARES, in_every_lane(FPL_MOVE_EN_PASSANT << 26)) | move.to;
    lanes castle = where(san, SAN_CASTLES, in_every_lane(ALL_SQUARES));
    if (any_lane(castle))
        all_but_from =
            if_meeting(castle, castle, start_castling(at, us, &move, castle) | FPL_MOVE_CASTLING << 26, all_but_from);
    at->faults |= (move.origin & (move.origin - 1)) | where_none(move.origin, san) |
                  (move.target & occupied_in(at) & ~move.victim) | where_none(move.victim, san & SAN_CAPTURES);
    carry_pieces(at, us, &move);
    lanes arrived = at->pawns & relative_rank(us, 7);
    if (UNLIKELY(any_lane(arrived | san >> SAN_PROMOTION_BIT)))
        all_but_from |= promote(at, san >> SAN_PROMOTION_BIT, arrived);
    test_kings(at, us, san);
    return sum_bytes(count_by_byte(move.origin - 1)) << 10 | all_but_from;
}

/* Equal positions have the same squares occupied, and so do no others of a game but by chance or a swap of pieces. It
 * leaves out what captures and castling do besides, which no repetition spans. */
static bool may_repeat_five_times(const fpl_move *moves, size_t count) {
    enum { BITS = 10 };
    uint8_t seen[1 << BITS] = {1};
    uint64_t changed = 0;
    for (size_t i = 0; i < count; i++) {
        changed ^= bit_of(moves[i] & 63) ^ bit_of(moves[i] >> 10 & 63);
        if (++seen[(changed + (~i & 1)) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - BITS)] == 5) return true;
    }
    return false;
}

static game_verdict judge_lane(const lane_games *at, size_t lane, const fpl_move *moves, size_t count) {
    bool may_lack_material = !(at->pawns[lane] | at->straight[lane]);
    if (at->faults[lane] || may_lack_material || at->clocks[lane] >> SEVENTY_FIVE_MOVES_IN_PLIES / 4 ||
        (at->clocks[lane] >> FEWEST_PLIES_TO_FIVEFOLD / 4 && may_repeat_five_times(moves, count)))
        return GAME_UNUSUAL;
    /* Where castling is legal, so is a step of the king. */
    frame last = {.header = {.turn = count % 2, .en_passant = FPL_NO_SQUARE},
                  .pieces = {at->pawns[lane],
                             at->knights[lane],
                             at->diagonal[lane],
                             at->straight[lane],
                             {at->sides[FPL_WHITE][lane], at->sides[FPL_BLACK][lane]}},
                  .kings = {(uint8_t)at->kings[FPL_WHITE][lane], (uint8_t)at->kings[FPL_BLACK][lane]}};
    if (at->passed[lane]) last.header.en_passant = (fpl_square)first_square(at->passed[lane]);
    if (king_targets(&last, last.header.turn) || count_moves(&last) > 0)
        return at->said_mate[lane] ? GAME_UNUSUAL : GAME_ONGOING;
    return checkers_of(&last, last.header.turn) ? GAME_MATED : GAME_UNUSUAL;
}

/* Where each lane's next move is, and that move. */
typedef struct lane_cursor {
    lanes index, san;
} lane_cursor;

ALWAYS_INLINE lane_cursor cursor_at(const written_games *games, lanes next, lanes ends) {
    lanes index = if_meeting(next - ends, in_every_lane(bit_of(63)), next, in_every_lane(MOST_WRITTEN_MOVES));
    return (lane_cursor){index, gather_words(games->texts, index)};
}

/* The next moves are fetched first, since that takes long. */
ALWAYS_INLINE void step_lanes(lane_games *at, fpl_colour us, written_games *games, lane_cursor *cursor, lanes ends) {
    lane_cursor now = *cursor;
    *cursor = cursor_at(games, now.index + 1, ends);
    lanes moves = play_lanes(at, us, now.san);
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) games->moves[now.index[lane]] = (fpl_move)moves[lane];
}

static void replay_group(written_games *games, const uint16_t *numbers, size_t count) {
    lanes next = {0};
    lanes ends = {0};
    size_t longest = 0;
    for (size_t lane = 0; lane < count; lane++) {
        next[lane] = games->starts[numbers[lane]];
        ends[lane] = games->starts[numbers[lane] + 1];
        if (ends[lane] - next[lane] > longest) longest = ends[lane] - next[lane];
    }
    const bitboard back_ranks = UINT64_C(0x0100000000000001);
    lane_games at = {.pawns = in_every_lane(RANK_1 << 8 | RANK_8 >> 8),
                     .knights = in_every_lane(0x42 * back_ranks),
                     .diagonal = in_every_lane(0x2C * back_ranks),
                     .straight = in_every_lane(0x89 * back_ranks),
                     .sides = {in_every_lane(RANK_1 | RANK_1 << 8), in_every_lane(RANK_8 | RANK_8 >> 8)},
                     .kings = {in_every_lane(FPL_E1), in_every_lane(FPL_E8)}};
    lane_cursor cursor = cursor_at(games, next, ends);
    for (size_t played = 0; played < longest; played += 2) {
        step_lanes(&at, FPL_WHITE, games, &cursor, ends);
        step_lanes(&at, FPL_BLACK, games, &cursor, ends);
    }
    lane_games last = at; /* so that `at` can stay in registers */
    for (size_t lane = 0; lane < count; lane++)
        games->verdicts[numbers[lane]] =
            (uint8_t)judge_lane(&last, lane, games->moves + next[lane], ends[lane] - next[lane]);
}

/* Games of about one length go together, so that few lanes stand idle. */
static void replay_games(written_games *games) {
    enum { PLIES_PER_CLASS = 4, CLASSES = MOST_WRITTEN_PLIES / PLIES_PER_CLASS + 1 };
    uint16_t places[CLASSES] = {0};
    uint16_t numbers[MOST_WRITTEN_GAMES];
    const uint32_t *starts = games->starts;
    for (size_t i = 0; i < games->count; i++) places[(starts[i + 1] - starts[i]) / PLIES_PER_CLASS]++;
    for (size_t i = CLASSES - 1; i-- > 0;) places[i] += places[i + 1];
    for (uint16_t i = 0; i < games->count; i++) numbers[--places[(starts[i + 1] - starts[i]) / PLIES_PER_CLASS]] = i;
    for (uint64_t *text = games->texts; text < games->texts + starts[games->count]; text += LANES) {
        lanes moves;
        memcpy(&moves, text, sizeof moves);
        moves = read_lane_san(moves);
        memcpy(text, &moves, sizeof moves);
    }
    games->texts[MOST_WRITTEN_MOVES] = 0;
    for (size_t i = 0; i < games->count; i += LANES)
        replay_group(games, numbers + i, games->count - i < LANES ? games->count - i : LANES);
}

#endif
