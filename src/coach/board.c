#include "coach/board.h"

enum { MOST_PIECE_MOVES = 32, MOST_MOVES = 512 };

bool fpli_coach_is_pawn_ending(const fpl_position *position) {
    if (!(fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_ORTHODOX)) return false;
    for (fpl_square square = 0; square < 64; square++)
        if (value_at(position, square) > value_of(FPL_PAWN) && value_at(position, square) != KING_VALUE) return false;
    return true;
}

static int sign_of(int number) {
    return (number > 0) - (number < 0);
}

static fpl_square step_on(fpl_square square, fpl_square from, fpl_square to) {
    return fpl_square_at(fpl_square_file(square) + sign_of(fpl_square_file(to) - fpl_square_file(from)),
                         fpl_square_rank(square) + sign_of(fpl_square_rank(to) - fpl_square_rank(from)));
}

fpl_square fpli_coach_xray(const fpl_position *position, fpl_square from, fpl_square target) {
    fpl_piece_type type = fpl_piece_type_of(fpl_position_piece_at(position, from));
    if ((type != FPL_BISHOP && type != FPL_ROOK && type != FPL_QUEEN) || !attacks(position, from, target))
        return FPL_NO_SQUARE;
    fpl_square square = step_on(target, from, target);
    while (square != FPL_NO_SQUARE && fpl_position_piece_at(position, square) == FPL_NO_PIECE)
        square = step_on(square, from, target);
    return square;
}

pin fpli_coach_pin_on(const fpl_position *position, fpl_square square) {
    fpl_colour owner = colour_at(position, square);
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = attackers_of(position, square, fpl_opponent(owner), attackers);
    pin found = {FPL_NO_SQUARE, FPL_NO_SQUARE};
    int highest_value = value_at(position, square);
    for (size_t i = 0; i < count; i++) {
        fpl_square behind = fpli_coach_xray(position, attackers[i], square);
        int value = value_at(position, behind);
        if (colour_at(position, behind) != owner || value <= highest_value) continue;
        if (value <= value_at(position, attackers[i]) && is_defended(position, behind)) continue;
        found = (pin){attackers[i], behind};
        highest_value = value;
    }
    return found;
}

bool fpli_coach_is_on_pin_ray(pin pinned, fpl_square to) {
    for (fpl_square square = pinned.pinner; square != pinned.shielded;
         square = step_on(square, pinned.pinner, pinned.shielded))
        if (square == to) return true;
    return false;
}

static fpl_move cheapest_capture(const fpl_position *position, fpl_square square) {
    fpl_square attackers[MOST_ATTACKERS];
    size_t count = attackers_of(position, square, fpl_position_turn(position), attackers);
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
    int lost = fpli_coach_static_exchange(position, fpl_move_to(move), NULL);
    fpl_position_undo(position);
    return taken - lost;
}

int fpli_coach_static_exchange(fpl_position *position, fpl_square square, fpl_move *first) {
    if (colour_at(position, square) != fpl_opponent(fpl_position_turn(position))) return 0;
    fpl_move move = cheapest_capture(position, square);
    int gain = move == FPL_NO_MOVE ? 0 : move_gain(position, move);
    if (first) *first = move;
    return gain > 0 ? gain : 0;
}

bool fpli_coach_has_no_safe_square(fpl_position *position, fpl_square square) {
    fpl_move moves[MOST_PIECE_MOVES];
    size_t count = at_most(fpl_position_moves_from(position, square, moves, MOST_PIECE_MOVES), MOST_PIECE_MOVES);
    for (size_t i = 0; i < count; i++)
        if (move_gain(position, moves[i]) >= 0) return false;
    return true;
}

fpl_move fpli_coach_threatened_win(fpl_position *position) {
    fpl_colour waiting = fpl_opponent(fpl_position_turn(position));
    if (fpl_variant_traits_of(fpl_position_variant(position)) & (FPL_VARIANT_LONG_TURNS | FPL_VARIANT_HOOKS) ||
        fpl_position_in_check(position, fpl_position_turn(position)) ||
        fpl_position_play_unchecked(position, FPL_PASS) != FPL_OK)
        return FPL_NO_MOVE;
    fpl_move moves[MOST_MOVES];
    fpl_move win = FPL_NO_MOVE;
    size_t count = at_most(fpl_position_moves(position, moves, MOST_MOVES), MOST_MOVES);
    for (size_t i = 0; i < count && win == FPL_NO_MOVE; i++) {
        if (fpl_position_play_unchecked(position, moves[i]) != FPL_OK) break;
        if (fpl_position_outcome(position).winner == waiting) win = moves[i];
        fpl_position_undo(position);
    }
    fpl_position_undo(position);
    return win;
}
