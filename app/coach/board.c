#include "coach/board.h"

enum { KING_VALUE = 100, MOST_ATTACKERS = 16, MOST_PIECE_MOVES = 32, MOST_MOVES = 512 };

static size_t at_most(size_t count, size_t room) {
    return count < room ? count : room;
}

int value_of(fpl_piece piece) {
    switch (fpl_piece_type_of(piece)) {
    case FPL_PAWN: return 1;
    case FPL_KNIGHT:
    case FPL_BISHOP: return 3;
    case FPL_ROOK: return 5;
    case FPL_QUEEN: return 9;
    case FPL_KING: return KING_VALUE;
    default: return 0;
    }
}

int value_at(const fpl_position *position, fpl_square square) {
    return value_of(fpl_position_piece_at(position, square));
}

static fpl_colour colour_at(const fpl_position *position, fpl_square square) {
    return fpl_piece_colour(fpl_position_piece_at(position, square));
}

static size_t list_attackers(const fpl_position *position, fpl_square square, fpl_colour by, fpl_square *out) {
    return at_most(fpl_position_attackers(position, square, by, out, MOST_ATTACKERS), MOST_ATTACKERS);
}

bool attacks(const fpl_position *position, fpl_square from, fpl_square target) {
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = list_attackers(position, target, colour_at(position, from), attackers);
    for (size_t i = 0; i < count; i++)
        if (attackers[i] == from) return true;
    return false;
}

bool is_defended(const fpl_position *position, fpl_square square) {
    return fpl_position_attackers(position, square, colour_at(position, square), NULL, 0) > 0;
}

bool threatens(const fpl_position *position, fpl_square from, fpl_square target) {
    if (colour_at(position, target) != fpl_opponent(colour_at(position, from))) return false;
    if (!attacks(position, from, target)) return false;
    return value_at(position, target) > value_at(position, from) || !is_defended(position, target);
}

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

static fpl_square step_on(fpl_square square, fpl_square from, fpl_square to) {
    return fpl_square_at(fpl_square_file(square) + sign_of(fpl_square_file(to) - fpl_square_file(from)),
                         fpl_square_rank(square) + sign_of(fpl_square_rank(to) - fpl_square_rank(from)));
}

fpl_square piece_behind(const fpl_position *position, fpl_square from, fpl_square target) {
    fpl_piece_type type = fpl_piece_type_of(fpl_position_piece_at(position, from));
    if ((type != FPL_BISHOP && type != FPL_ROOK && type != FPL_QUEEN) || !attacks(position, from, target))
        return FPL_NO_SQUARE;
    fpl_square square = step_on(target, from, target);
    while (square != FPL_NO_SQUARE && fpl_position_piece_at(position, square) == FPL_NO_PIECE)
        square = step_on(square, from, target);
    return square;
}

pin pin_on(const fpl_position *position, fpl_square square) {
    fpl_colour owner = colour_at(position, square);
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = list_attackers(position, square, fpl_opponent(owner), attackers);
    pin found = {FPL_NO_SQUARE, FPL_NO_SQUARE};
    int dearest = value_at(position, square);
    for (size_t i = 0; i < count; i++) {
        fpl_square behind = piece_behind(position, attackers[i], square);
        int value = value_at(position, behind);
        if (colour_at(position, behind) != owner || value <= dearest) continue;
        if (value <= value_at(position, attackers[i]) && is_defended(position, behind)) continue;
        found = (pin){attackers[i], behind};
        dearest = value;
    }
    return found;
}

bool keeps_to_pin(pin held, fpl_square to) {
    for (fpl_square square = held.pinner; square != held.shielded; square = step_on(square, held.pinner, held.shielded))
        if (square == to) return true;
    return false;
}

static fpl_move cheapest_capture(const fpl_position *position, fpl_square square) {
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = list_attackers(position, square, fpl_position_turn(position), attackers);
    fpl_move cheapest = FPL_NO_MOVE;
    for (size_t i = 0; i < count; i++) {
        if (cheapest != FPL_NO_MOVE && value_at(position, attackers[i]) >= value_at(position, fpl_move_from(cheapest)))
            continue;
        fpl_move move = FPL_NO_MOVE;
        if (fpl_position_find_move(position, attackers[i], square, FPL_NO_TYPE, &move, NULL) == FPL_OK ||
            fpl_position_find_move(position, attackers[i], square, FPL_QUEEN, &move, NULL) == FPL_OK)
            cheapest = move;
    }
    return cheapest;
}

/* What the move takes, less what the exchange on its square then costs. */
static int move_gain(fpl_position *position, fpl_move move) {
    int taken = value_of(fpl_position_victim(position, move));
    if (fpl_position_play_unchecked(position, move) != FPL_OK) return 0;
    int lost = exchange_gain(position, fpl_move_to(move), NULL);
    fpl_position_undo(position);
    return taken - lost;
}

int exchange_gain(fpl_position *position, fpl_square square, fpl_move *first) {
    if (colour_at(position, square) != fpl_opponent(fpl_position_turn(position))) return 0;
    fpl_move move = cheapest_capture(position, square);
    int gain = move == FPL_NO_MOVE ? 0 : move_gain(position, move);
    if (first) *first = move;
    return gain > 0 ? gain : 0;
}

bool has_no_safe_square(fpl_position *position, fpl_square square) {
    fpl_move moves[MOST_PIECE_MOVES];
    size_t count = at_most(fpl_position_moves_from(position, square, moves, MOST_PIECE_MOVES), MOST_PIECE_MOVES);
    for (size_t i = 0; i < count; i++)
        if (move_gain(position, moves[i]) >= 0) return false;
    return true;
}

fpl_move threatened_mate(fpl_position *position) {
    if (fpl_position_in_check(position, fpl_position_turn(position))) return FPL_NO_MOVE;
    if (fpl_position_play_unchecked(position, FPL_PASS) != FPL_OK) return FPL_NO_MOVE;
    fpl_move moves[MOST_MOVES];
    fpl_move mate = FPL_NO_MOVE;
    size_t count = at_most(fpl_position_moves(position, moves, MOST_MOVES), MOST_MOVES);
    for (size_t i = 0; i < count && mate == FPL_NO_MOVE; i++) {
        if (fpl_position_play_unchecked(position, moves[i]) != FPL_OK) break;
        if (fpl_position_outcome(position).termination == FPL_CHECKMATE) mate = moves[i];
        fpl_position_undo(position);
    }
    fpl_position_undo(position);
    return mate;
}
