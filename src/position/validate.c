/* What makes a setup a position. */
#include "position/position.h"
#include "position/wording.h"
#include "variant/movement.h"

/* The colour's king, or FPL_NO_SQUARE unless it has exactly one. */
static fpl_square check_king(const fpl_setup *setup, fpl_colour colour, fault_list *faults) {
    fpl_square kings[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_find(setup, fpl_piece_of(colour, FPL_KING), kings, COUNT_OF(kings));
    if (total == 1) return kings[0];
    fpl_error fault;
    if (total == 0)
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_KING_COUNT, "%s has no king", fpl_colour_name(colour));
    else
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_KING_COUNT, "%s has %zu kings, and may have only one",
                       fpl_colour_name(colour), total);
    fpli_error_add_squares(&fault, kings, total);
    fpli_fault(faults, &fault);
    return FPL_NO_SQUARE;
}

static void check_pawns(const fpl_setup *setup, int rank, fault_list *faults) {
    for (int file = 0; file < setup->variant->files; file++) {
        fpl_square square = fpl_square_at(file, rank);
        if (fpl_piece_type_of(setup->cells[square]) != FPL_PAWN) continue;
        fpl_error fault;
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_PAWN_ON_BACK_RANK, "%s's %s stands on a back rank",
                       fpl_colour_name(fpl_piece_colour(setup->cells[square])), fpli_piece_phrase(setup, square).text);
        fpli_error_add_squares(&fault, &square, 1);
        fpli_fault(faults, &fault);
    }
}

static void check_waiting_king(const fpl_setup *setup, fpl_square king, fault_list *faults) {
    fpl_square attackers[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_attackers(setup, king, setup->turn, attackers, COUNT_OF(attackers));
    if (total == 0) return;
    fpl_error fault;
    fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_WAITING_SIDE_IN_CHECK,
                   "It is %s's move, but %s is in check from %s", fpl_colour_name(setup->turn),
                   fpl_colour_name(fpl_opponent(setup->turn)), fpli_pieces_phrase(setup, attackers, total).text);
    fpli_error_add_squares(&fault, attackers, total);
    fpli_fault(faults, &fault);
}

static bool right_is_usable(const fpl_setup *setup, fpl_colour colour, fpl_wing wing, fpl_square king) {
    const fpl_variant *variant = setup->variant;
    fpl_square rook = setup->castling[colour][wing];
    if (king == FPL_NO_SQUARE || setup->cells[rook] != fpl_piece_of(colour, FPL_ROOK)) return false;
    if (!variant->is_chess960)
        return king == home_of_king(variant, colour) && rook == home_of_rook(variant, colour, wing);
    int back = rank_for(variant, colour, 0);
    return fpl_square_rank(king) == back && fpl_square_rank(rook) == back && wing_of(king, rook) == wing;
}

static void drop_unusable_rights(fpl_setup *setup, fpl_colour colour, fpl_square king, const fault_list *faults) {
    for (fpl_wing wing = FPL_KINGSIDE; wing <= FPL_QUEENSIDE; wing++) {
        if (setup->castling[colour][wing] == FPL_NO_SQUARE || right_is_usable(setup, colour, wing, king)) continue;
        setup->castling[colour][wing] = FPL_NO_SQUARE;
        fpl_error warning;
        fpli_error_set(&warning, FPL_ERROR_POSITION, FPL_REASON_CASTLING_RIGHT_LOST,
                       "%s's right to castle %s is dropped: the king or the rook is not on its starting square",
                       fpl_colour_name(colour), wing == FPL_KINGSIDE ? "kingside" : "queenside");
        fpli_warn(faults, &warning);
    }
}

static bool pawn_could_have_passed(const fpl_setup *setup, fpl_square passed) {
    const fpl_variant *variant = setup->variant;
    fpl_colour mover = fpl_opponent(setup->turn);
    int file = fpl_square_file(passed);
    return fpl_square_rank(passed) == rank_for(variant, mover, 2) && setup->cells[passed] == FPL_NO_PIECE &&
           setup->cells[fpl_square_at(file, rank_for(variant, mover, 1))] == FPL_NO_PIECE &&
           setup->cells[fpl_square_at(file, rank_for(variant, mover, 3))] == fpl_piece_of(mover, FPL_PAWN);
}

static void drop_impossible_en_passant(fpl_setup *setup, const fault_list *faults) {
    if (setup->en_passant == FPL_NO_SQUARE || pawn_could_have_passed(setup, setup->en_passant)) return;
    fpl_error warning;
    fpli_error_set(&warning, FPL_ERROR_POSITION, FPL_REASON_NOTHING_TO_CAPTURE,
                   "The en passant square %s is dropped: no pawn can just have passed it",
                   fpl_square_name(setup->en_passant).text);
    fpli_warn(faults, &warning);
    setup->en_passant = FPL_NO_SQUARE;
}

void fpli_validate(fpl_setup *setup, fault_list *faults) {
    fpl_square kings[2];
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        kings[colour] = check_king(setup, colour, faults);
    check_pawns(setup, 0, faults);
    check_pawns(setup, setup->variant->ranks - 1, faults);
    fpl_square waiting_king = kings[fpl_opponent(setup->turn)];
    if (waiting_king != FPL_NO_SQUARE) check_waiting_king(setup, waiting_king, faults);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++)
        drop_unusable_rights(setup, colour, kings[colour], faults);
    drop_impossible_en_passant(setup, faults);
}
