/* Article 3.8.2, clause by clause. */
#include "position/explain.h"
#include "position/wording.h"
#include "variant/movement.h"

static fpl_square one_file_towards(fpl_square from, fpl_square to) {
    return fpl_square_at(fpl_square_file(from) + (wing_of(from, to) == FPL_KINGSIDE ? 1 : -1), fpl_square_rank(from));
}

/* The first piece after `from`, up to and including `to`. */
static fpl_square first_piece_on_way(const fpl_setup *setup, fpl_square from, fpl_square to) {
    while (from != to) {
        from = one_file_towards(from, to);
        if (setup->cells[from] != FPL_NO_PIECE) return from;
    }
    return FPL_NO_SQUARE;
}

/* `lifted` is the board without the king and its rook. */
static fpl_square find_blocker(const fpl_setup *lifted, fpl_square king, fpl_square rook, fpl_wing wing) {
    fpl_square blocker = first_piece_on_way(lifted, king, one_file_towards(rook, king));
    if (blocker == FPL_NO_SQUARE) blocker = first_piece_on_way(lifted, king, castled_king(lifted->variant, king, wing));
    if (blocker == FPL_NO_SQUARE) blocker = first_piece_on_way(lifted, rook, castled_rook(lifted->variant, king, wing));
    return blocker;
}

/* FPL_OK if nothing attacks the square. */
static fpl_status explain_attack(const fpl_setup *setup, fpl_square square, fpl_reason reason, fpl_error *error) {
    fpl_square attackers[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_attackers(setup, square, fpl_opponent(setup->turn), attackers, COUNT_OF(attackers));
    if (total == 0) return FPL_OK;
    const char *how = reason == FPL_REASON_CASTLING_OUT_OF_CHECK    ? "out of"
                      : reason == FPL_REASON_CASTLING_THROUGH_CHECK ? "through"
                                                                    : "into";
    fpli_error_set(error, FPL_ERROR_ILLEGAL, reason, "%s cannot castle %s check: %s is attacked by %s",
                   fpl_colour_name(setup->turn), how, fpl_square_name(square).text,
                   fpli_pieces_phrase(setup, attackers, total).text);
    fpli_error_add_squares(error, attackers, total);
    return FPL_ERROR_ILLEGAL;
}

/* `lifted` is the board without the king and its rook. */
static fpl_status explain_crossing(const fpl_setup *setup, const fpl_setup *lifted, fpl_square king, fpl_wing wing,
                                   fpl_error *error) {
    fpl_status status = explain_attack(setup, king, FPL_REASON_CASTLING_OUT_OF_CHECK, error);
    fpl_square goal = castled_king(setup->variant, king, wing);
    for (fpl_square square = king; status == FPL_OK && square != goal;) {
        square = one_file_towards(square, goal);
        if (square != goal) status = explain_attack(setup, square, FPL_REASON_CASTLING_THROUGH_CHECK, error);
    }
    return status == FPL_OK ? explain_attack(lifted, goal, FPL_REASON_INTO_CHECK, error) : status;
}

fpl_status fpli_explain_castling(const fpl_position *position, fpl_wing wing, fpl_error *error) {
    if (!error || fpli_explain_game_over(position, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    fpl_setup setup = {0};
    fpli_position_store(position, &setup);
    const fpl_variant *variant = setup.variant;
    const char *side = fpl_colour_name(setup.turn);
    const char *wing_name = wing == FPL_KINGSIDE ? "kingside" : "queenside";
    if (!variant->rules.has_castling)
        return REFUSE(error, FPL_REASON_BAD_PATTERN, "There is no castling in %s", variant->name);
    fpl_square king = fpli_back_rank_king(&setup, setup.turn);
    fpl_square rook = setup.castling[setup.turn][wing];
    bool has_right = rook != FPL_NO_SQUARE;
    if (!has_right && !variant->is_chess960 && king != FPL_NO_SQUARE && king == home_of_king(variant, setup.turn))
        rook = home_of_rook(variant, setup.turn, wing);

    fpl_setup lifted = setup;
    lifted.cells[king] = lifted.cells[rook] = FPL_NO_PIECE;
    fpl_square blocker = rook == FPL_NO_SQUARE ? FPL_NO_SQUARE : find_blocker(&lifted, king, rook, wing);
    if (blocker != FPL_NO_SQUARE) {
        fpli_error_set(error, FPL_ERROR_ILLEGAL, FPL_REASON_BLOCKED, "%s cannot castle %s: the %s is in the way", side,
                       wing_name, fpli_piece_phrase(&setup, blocker).text);
        fpli_error_add_squares(error, &blocker, 1);
        return FPL_ERROR_ILLEGAL;
    }
    if (!has_right)
        return REFUSE(error, FPL_REASON_CASTLING_RIGHT_LOST,
                      "%s may no longer castle %s: the king or that rook has left its square", side, wing_name);

    bool is_royal = fpl_variant_is_royal(variant, fpl_piece_type_of(setup.cells[king]));
    fpl_move move = fpl_move_of(FPL_MOVE_CASTLING, king, rook, FPL_NO_TYPE);
    if ((is_royal && explain_crossing(&setup, &lifted, king, wing, error) != FPL_OK) ||
        (is_on_grid(position) && (fpli_explain_danger(position, &setup, move, error) != FPL_OK ||
                                  fpli_explain_ban(position, &setup, move, error) != FPL_OK)))
        return FPL_ERROR_ILLEGAL;
    return REFUSE(error, FPL_REASON_CASTLING_THROUGH_CHECK, "%s cannot castle %s while the king or its way is attacked",
                  side, wing_name);
}
