/* The methods of the base of fairply.Position. position_type.c gives them their locks, names and documentation. */
#ifndef FAIRPLY_PYTHON_POSITION_H
#define FAIRPLY_PYTHON_POSITION_H

#include "core.h"

/* Follows every change of a position. */
static inline void note_turn(PyObject *object) {
    position_object *self = (position_object *)object;
    self->turn = fpl_position_turn(self->position) == FPL_WHITE ? Py_True : Py_False;
}

static inline const fpl_position *position_and_colour(PyObject *self, PyObject *argument, fpl_colour *colour) {
    return to_colour(argument, colour) ? position_of(self) : NULL;
}

/* The legal moves, for free(); NULL for lack of memory. It needs no GIL. */
fpl_move *new_move_list(const fpl_position *position, size_t *count);

/* Takes the position's locks, but only while it clones it. */
fpl_position *clone_of(PyObject *self);

typedef PyObject *method(PyObject *self, PyObject *arguments);
typedef PyObject *sorted_method(PyObject *self, PyObject *const *arguments); /* after sort_arguments */
typedef PyObject *attribute(PyObject *self, void *closure);

/* position.c */
PyObject *position_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords);
void position_dealloc(PyObject *self);
PyObject *position_fen(PyObject *self, PyObject *arguments, PyObject *keywords);
method position_load_copy, position_load_fen, position_load_chess960, position_undo_all, position_sfen, position_epd,
    position_text_board, position_equals, position_variant, position_read_operations;

/* position_moves.c */
method position_legal_moves, position_captures, position_quiet_moves, position_moves_from, position_count_moves,
    position_push, position_pop, position_push_san, position_push_uci, position_push_iccs, position_parse_san,
    position_parse_uci, position_parse_iccs, position_san, position_lan, position_usi, position_wxf, position_chinese,
    position_iccs, position_is_legal, position_is_capture, position_victim, position_is_castling,
    position_is_en_passant, position_gives_check, position_peek, position_can_claim, position_parse_turn;
attribute position_move_stack;

/* position_pieces.c */
method position_obstacle_at, position_king, position_piece_map, position_attacks, position_pinned, position_changes;
sorted_method position_piece_at, position_piece_type_at, position_color_at, position_pieces, position_count_pieces,
    position_bitboard, position_in_hand, position_attackers, position_is_attacked_by, position_is_pinned;

/* position_board.c */
method position_ply, position_checkers, position_checks_left, position_is_check, position_is_checkmate,
    position_is_stalemate, position_is_insufficient_material, position_outcome, position_repetitions,
    position_describe_ending;
sorted_method position_has_insufficient_material, position_has_castling_rights, position_has_kingside_castling_rights,
    position_has_queenside_castling_rights;
attribute position_halfmove_clock, position_fullmove_number, position_parts_played, position_ep_square;

/* position_svg.c, book.c, analysis.c and coach.c */
method position_svg, position_polyglot_key, position_perft, position_winnable, position_search, position_evaluate,
    position_explain, position_review, position_hint;

#endif
