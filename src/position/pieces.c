/* A position from a plain list of pieces. */
#include "position/position.h"

static fpl_square passed_by(const fpl_variant *variant, fpl_placed_piece placed) {
    fpl_colour colour = fpl_piece_colour(placed.piece);
    int file = fpl_square_file(placed.square);
    bool double_step = fpl_piece_type_of(placed.piece) == FPL_PAWN &&
                       placed.previous == fpl_square_at(file, rank_for(variant, colour, 1)) &&
                       placed.square == fpl_square_at(file, rank_for(variant, colour, 3));
    return double_step ? fpl_square_at(file, rank_for(variant, colour, 2)) : FPL_NO_SQUARE;
}

static fpl_status place(fpl_setup *setup, fpl_placed_piece placed, fpl_error *error) {
    if (fpl_setup_piece_at(setup, placed.square) != FPL_NO_PIECE) {
        fpli_error_set(error, FPL_ERROR_POSITION, FPL_REASON_NONE, "Two pieces stand on %s",
                       fpl_square_name(placed.square).text);
        fpli_error_add_squares(error, &placed.square, 1);
        return FPL_ERROR_POSITION;
    }
    fpl_status status = fpl_setup_put(setup, placed.square, placed.piece, error);
    if (status != FPL_OK || placed.previous == FPL_NO_SQUARE) return status;
    fpl_square passed = passed_by(setup->variant, placed);
    if (passed != FPL_NO_SQUARE && fpl_piece_colour(placed.piece) != setup->turn) setup->en_passant = passed;
    return fpli_require_square(setup->variant, placed.previous, error);
}

fpl_status fpl_position_from_pieces(fpl_position **out, const fpl_placed_piece *pieces, size_t count, fpl_colour turn,
                                    const fpl_position_options *options, fpl_error *error) {
    fpl_setup setup = {0};
    fpli_setup_clear(&setup, fpl_variant_standard());
    fpl_status status = fpl_setup_set_turn(&setup, turn, error);
    for (size_t i = 0; i < count && status == FPL_OK; i++) status = place(&setup, pieces[i], error);
    return status == FPL_OK ? fpl_position_from_setup(out, &setup, options, error) : status;
}
