/* A position's methods that look at the state of play: counters, rights, checks and endings. */
#include "position.h"

PyObject *position_halfmove_clock(PyObject *self, void *Py_UNUSED(closure)) {
    const fpl_position *position = position_of(self);
    return position ? PyLong_FromSize_t(fpl_position_halfmove_clock(position)) : NULL;
}

PyObject *position_fullmove_number(PyObject *self, void *Py_UNUSED(closure)) {
    const fpl_position *position = position_of(self);
    return position ? PyLong_FromSize_t(fpl_position_move_number(position)) : NULL;
}

PyObject *position_parts_played(PyObject *self, void *Py_UNUSED(closure)) {
    const fpl_position *position = position_of(self);
    return position ? PyLong_FromSize_t(fpl_position_parts_played(position)) : NULL;
}

PyObject *position_ep_square(PyObject *self, void *Py_UNUSED(closure)) {
    const fpl_position *position = position_of(self);
    return position ? from_square(fpl_position_en_passant(position)) : NULL;
}

PyObject *position_ply(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    return PyLong_FromSize_t(2 * ((size_t)fpl_position_move_number(position) - 1) + fpl_position_turn(position));
}

PyObject *position_checks_left(PyObject *self, PyObject *argument) {
    fpl_colour colour = FPL_WHITE;
    const fpl_position *position = position_and_colour(self, argument, &colour);
    return position ? PyLong_FromSize_t(fpl_position_checks_left(position, colour)) : NULL;
}

PyObject *position_has_insufficient_material(PyObject *self, PyObject *const *arguments) {
    fpl_colour colour = FPL_WHITE;
    const fpl_position *position = position_and_colour(self, arguments[0], &colour);
    return position ? PyBool_FromLong(!fpl_position_has_mating_material(position, colour)) : NULL;
}

PyObject *position_is_insufficient_material(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    return PyBool_FromLong(!fpl_position_has_mating_material(position, FPL_WHITE) &&
                           !fpl_position_has_mating_material(position, FPL_BLACK));
}

static PyObject *has_right(PyObject *self, PyObject *argument, fpl_wing wing, fpl_wing or_wing) {
    fpl_colour colour = FPL_WHITE;
    const fpl_position *position = position_and_colour(self, argument, &colour);
    if (!position) return NULL;
    return PyBool_FromLong(fpl_position_castling_rook(position, colour, wing) != FPL_NO_SQUARE ||
                           fpl_position_castling_rook(position, colour, or_wing) != FPL_NO_SQUARE);
}

PyObject *position_has_castling_rights(PyObject *self, PyObject *const *arguments) {
    return has_right(self, arguments[0], FPL_KINGSIDE, FPL_QUEENSIDE);
}

PyObject *position_has_kingside_castling_rights(PyObject *self, PyObject *const *arguments) {
    return has_right(self, arguments[0], FPL_KINGSIDE, FPL_KINGSIDE);
}

PyObject *position_has_queenside_castling_rights(PyObject *self, PyObject *const *arguments) {
    return has_right(self, arguments[0], FPL_QUEENSIDE, FPL_QUEENSIDE);
}

PyObject *position_checkers(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    fpl_square squares[FPL_MAX_SQUARES];
    const fpl_position *position = position_of(self);
    return position ? from_squares(squares, fpl_position_checkers(position, squares, FPL_MAX_SQUARES)) : NULL;
}

static bool is_check(const fpl_position *position) {
    return fpl_position_in_check(position, fpl_position_turn(position));
}

PyObject *position_is_check(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    return position ? PyBool_FromLong(is_check(position)) : NULL;
}

PyObject *position_is_checkmate(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    return position ? PyBool_FromLong(fpl_position_outcome(position).termination == FPL_CHECKMATE) : NULL;
}

/* The outcome of a stalemate may be insufficient material, which comes first. */
PyObject *position_is_stalemate(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    return PyBool_FromLong(fpl_position_count_moves(position) == 0 && !is_check(position) &&
                           fpl_position_outcome(position).termination != FPL_VARIANT_END);
}

PyObject *position_outcome(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    fpl_outcome outcome;
    fpl_error error;
    if (fpl_position_judge(position, &outcome, &error) == FPL_OK) return from_outcome(outcome);
    return raise_error(state_of(self), &error, ABOUT_ANYTHING);
}

PyObject *position_repetitions(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    return position ? PyLong_FromSize_t(fpl_position_repetitions(position)) : NULL;
}

PyObject *position_describe_ending(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    RETURN_TEXT(fpl_position_write_ending(position, text.data, text.capacity));
}
