/* A position's methods that list, read, write, play and take back moves. */
#include "../../common/claims.h"
#include "locks.h"
#include "position.h"

enum { USUAL_MOVES = 512 };

static PyObject *from_move(PyObject *self, const fpl_position *position, fpl_move move) {
    return from_plain_move(state_of(self), plain_move_of(fpl_position_variant(position), move));
}

/* A hook may fail or change its mind between the counting of a list and its filling. */
static size_t at_most(size_t room, size_t count) {
    return count < room ? count : room;
}

fpl_move *new_move_list(const fpl_position *position, size_t *count) {
    *count = fpl_position_count_moves(position);
    fpl_move *moves = calloc(*count + 1, sizeof *moves);
    if (moves) *count = at_most(*count, fpl_position_moves(position, moves, *count));
    return moves;
}

typedef size_t move_lister(const fpl_position *position, fpl_move *out, size_t capacity);

/* With no `list`, the moves from a square. */
static PyObject *list_of(PyObject *self, move_lister *list, fpl_square from) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    fpl_move usual[USUAL_MOVES];
    size_t count =
        list ? list(position, usual, USUAL_MOVES) : fpl_position_moves_from(position, from, usual, USUAL_MOVES);
    if (count <= USUAL_MOVES) return from_moves(state_of(self), fpl_position_variant(position), usual, count);
    fpl_move *moves = PyMem_Calloc(count, sizeof *moves);
    if (!moves) return PyErr_NoMemory();
    count = at_most(count, list ? list(position, moves, count) : fpl_position_moves_from(position, from, moves, count));
    PyObject *result = from_moves(state_of(self), fpl_position_variant(position), moves, count);
    PyMem_Free(moves);
    return result;
}

PyObject *position_legal_moves(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    return list_of(self, fpl_position_moves, FPL_NO_SQUARE);
}

PyObject *position_captures(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    return list_of(self, fpl_position_captures, FPL_NO_SQUARE);
}

PyObject *position_quiet_moves(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    return list_of(self, fpl_position_quiet_moves, FPL_NO_SQUARE);
}

PyObject *position_moves_from(PyObject *self, PyObject *argument) {
    fpl_square from = 0;
    return to_square(argument, &from) ? list_of(self, NULL, from) : NULL;
}

PyObject *position_count_moves(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    return position ? PyLong_FromSize_t(fpl_position_count_moves(position)) : NULL;
}

static size_t list_history(const fpl_position *position, fpl_move *out, size_t capacity) {
    size_t count = fpl_position_plies(position);
    for (size_t i = 0; i < count && i < capacity; i++) out[i] = fpl_position_move_at(position, i);
    return count;
}

PyObject *position_move_stack(PyObject *self, void *Py_UNUSED(closure)) {
    return list_of(self, list_history, FPL_NO_SQUARE);
}

/* As in PGN, a null move may stand wherever there is no check and nobody has won. */
static bool allows_null_move(const fpl_position *position) {
    return !fpl_position_in_check(position, fpl_position_turn(position)) && fpl_position_parts_played(position) == 0 &&
           (fpl_position_count_moves(position) > 0 || fpl_position_outcome(position).winner == FPL_NO_COLOUR);
}

/* Each of these finds the move that an argument means, and returns the position; or raises, and returns NULL. */
typedef fpl_position *move_finder(PyObject *self, PyObject *argument, fpl_move *out);

static fpl_position *find_plain(PyObject *self, plain_move move, fpl_move *out) {
    fpl_position *position = position_of(self);
    if (!position) return NULL;
    fpl_error error;
    if (resolve_move(position, move, out, &error) == FPL_OK || (move == FPL_PASS && allows_null_move(position)))
        return position;
    raise_error(state_of(self), &error, ABOUT_A_MOVE);
    return NULL;
}

static fpl_position *find_object(PyObject *self, PyObject *argument, fpl_move *out) {
    plain_move move = FPL_NO_MOVE;
    return get_plain_move(state_of(self), argument, &move) ? find_plain(self, move, out) : NULL;
}

static fpl_position *find_uci(PyObject *self, PyObject *argument, fpl_move *out) {
    plain_move move = FPL_NO_MOVE;
    return read_plain_move(state_of(self), argument, &move) ? find_plain(self, move, out) : NULL;
}

static fpl_position *find_san(PyObject *self, PyObject *argument, fpl_move *out) {
    size_t length = 0;
    const char *text = get_text(argument, "a move", &length);
    fpl_position *position = text ? position_of(self) : NULL;
    if (!position) return NULL;
    fpl_error error;
    if (resolve_text(position, text, length, out, &error) == FPL_OK)
        return *out == FPL_PASS ? find_plain(self, FPL_PASS, out) : position;
    raise_error(state_of(self), &error, ABOUT_A_MOVE);
    return NULL;
}

static bool has_notation(const fpl_position *position, fpl_notation notation) {
    const fpl_variant *variant = fpl_position_variant(position);
    return fpl_variant_has_notation(variant, notation) ||
           PyErr_Format(PyExc_ValueError, "That notation is for %s and its family, not %s",
                        notation == FPL_NOTATION_USI ? "shogi" : "xiangqi", fpl_variant_name(variant));
}

static fpl_position *find_iccs(PyObject *self, PyObject *argument, fpl_move *out) {
    size_t length = 0;
    const char *text = get_text(argument, "a move", &length);
    fpl_position *position = text ? position_of(self) : NULL;
    if (!position || !has_notation(position, FPL_NOTATION_ICCS)) return NULL;
    fpl_error error;
    if (fpl_move_read(position, text, length, FPL_READ_ICCS, out, &error) == FPL_OK) return position;
    raise_error(state_of(self), &error, ABOUT_A_MOVE);
    return NULL;
}

/* Plays all of the legal moves, or after an exception none. */
static bool play(PyObject *self, const fpl_move *moves, size_t count) {
    const position_object *object = (position_object *)self;
    if (count > 1 && fpl_position_reserve(object->position, count, NULL) != FPL_OK) return PyErr_NoMemory();
    for (size_t i = 0; i < count; i++)
        if (fpl_position_play_unchecked(object->position, moves[i]) != FPL_OK) return PyErr_NoMemory();
    if (object->has_hooks && hook_has_failed()) {
        for (size_t i = 0; i < count; i++) fpl_position_undo(object->position);
        return false;
    }
    note_turn(self);
    return true;
}

PyObject *position_push(PyObject *self, PyObject *argument) {
    fpl_move move = FPL_NO_MOVE;
    return find_object(self, argument, &move) && play(self, &move, 1) ? Py_NewRef(Py_None) : NULL;
}

/* As a move_finder, for the parts of a turn. Text with no comma is left to `find`. */
static fpl_position *find_turn(PyObject *self, PyObject *argument, move_finder *find, fpl_move *out, size_t *count) {
    size_t length = 0;
    const char *text = get_text(argument, "a move", &length);
    if (!text) return NULL;
    *count = 1;
    if (!memchr(text, ',', length)) return find(self, argument, out);
    fpl_position *position = position_of(self);
    fpl_error error;
    if (!position || fpl_turn_read(position, text, length, 0, out, count, &error) == FPL_OK) return position;
    raise_error(state_of(self), &error, ABOUT_A_MOVE);
    return NULL;
}

static PyObject *push_text(PyObject *self, PyObject *text, move_finder *find) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    const fpl_position *position = find_turn(self, text, find, parts, &count);
    return position && play(self, parts, count) ? from_move(self, position, parts[count - 1]) : NULL;
}

PyObject *position_parse_turn(PyObject *self, PyObject *text) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    size_t count = 0;
    const fpl_position *position = find_turn(self, text, find_san, parts, &count);
    return position ? from_moves(state_of(self), fpl_position_variant(position), parts, count) : NULL;
}

PyObject *position_push_san(PyObject *self, PyObject *text) {
    return push_text(self, text, find_san);
}

PyObject *position_push_uci(PyObject *self, PyObject *text) {
    return push_text(self, text, find_uci);
}

static PyObject *parse_text(PyObject *self, PyObject *text, move_finder *find) {
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = find(self, text, &move);
    return position ? from_move(self, position, move) : NULL;
}

PyObject *position_parse_san(PyObject *self, PyObject *text) {
    return parse_text(self, text, find_san);
}

PyObject *position_parse_uci(PyObject *self, PyObject *text) {
    return parse_text(self, text, find_uci);
}

PyObject *position_parse_iccs(PyObject *self, PyObject *text) {
    return parse_text(self, text, find_iccs);
}

PyObject *position_push_iccs(PyObject *self, PyObject *text) {
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = find_iccs(self, text, &move);
    return position && play(self, &move, 1) ? from_move(self, position, move) : NULL;
}

PyObject *position_peek(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    const fpl_position *position = position_of(self);
    if (!position) return NULL;
    size_t plies = fpl_position_plies(position);
    if (plies == 0) return PyErr_Format(PyExc_IndexError, "No move has been played");
    return from_move(self, position, fpl_position_move_at(position, plies - 1));
}

PyObject *position_pop(PyObject *self, PyObject *nothing) {
    PyObject *move = position_peek(self, nothing);
    if (!move) return NULL;
    fpl_position_undo(position_of(self));
    note_turn(self);
    return move;
}

static PyObject *write_move(PyObject *self, PyObject *argument, fpl_notation notation) {
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = find_object(self, argument, &move);
    if (!position || !has_notation(position, notation)) return NULL;
    char text[FPL_MOVE_TEXT_SIZE];
    fpl_move_write(position, move, notation, text, sizeof text);
    return PyUnicode_FromString(text);
}

PyObject *position_san(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_SAN);
}

PyObject *position_lan(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_LONG_ALGEBRAIC);
}

PyObject *position_usi(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_USI);
}

PyObject *position_wxf(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_WXF);
}

PyObject *position_chinese(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_CHINESE);
}

PyObject *position_iccs(PyObject *self, PyObject *argument) {
    return write_move(self, argument, FPL_NOTATION_ICCS);
}

PyObject *position_is_legal(PyObject *self, PyObject *argument) {
    plain_move plain = FPL_NO_MOVE;
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = get_plain_move(state_of(self), argument, &plain) ? position_of(self) : NULL;
    return position ? PyBool_FromLong(resolve_move(position, plain, &move, NULL) == FPL_OK) : NULL;
}

PyObject *position_is_capture(PyObject *self, PyObject *argument) {
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = find_object(self, argument, &move);
    return position ? PyBool_FromLong(fpl_position_victim(position, move) != FPL_NO_PIECE) : NULL;
}

PyObject *position_victim(PyObject *self, PyObject *argument) {
    fpl_move move = FPL_NO_MOVE;
    const fpl_position *position = find_object(self, argument, &move);
    return position ? from_piece(state_of(self), fpl_position_victim(position, move)) : NULL;
}

static PyObject *is_of_kind(PyObject *self, PyObject *argument, unsigned kinds) {
    fpl_move move = FPL_NO_MOVE;
    return find_object(self, argument, &move) ? PyBool_FromLong(kinds >> fpl_move_kind_of(move) & 1) : NULL;
}

PyObject *position_is_castling(PyObject *self, PyObject *argument) {
    return is_of_kind(self, argument, CASTLING_KINDS);
}

PyObject *position_is_en_passant(PyObject *self, PyObject *argument) {
    return is_of_kind(self, argument, 1U << FPL_MOVE_EN_PASSANT);
}

PyObject *position_gives_check(PyObject *self, PyObject *argument) {
    fpl_move move = FPL_NO_MOVE;
    fpl_position *position = find_object(self, argument, &move);
    if (!position) return NULL;
    fpl_colour opponent = fpl_opponent(fpl_position_turn(position));
    if (fpl_position_play_unchecked(position, move) != FPL_OK) return PyErr_NoMemory();
    bool is_check = fpl_position_in_check(position, opponent);
    fpl_position_undo(position);
    return PyBool_FromLong(is_check);
}

/* The argument is True for fifty moves, and False for a repetition. */
PyObject *position_can_claim(PyObject *self, PyObject *argument) {
    fpl_termination draw = argument == Py_True ? FPL_FIFTY_MOVES : FPL_THREEFOLD_REPETITION;
    fpl_position *position = position_of(self);
    if (!position) return NULL;
    bool holds = false;
    return find_claim(position, draw, &holds) == FPL_OK ? PyBool_FromLong(holds) : PyErr_NoMemory();
}
