/* The type that is the base of fairply.Position: each method's locks, name and documentation. */
#include "locks.h"
#include "position.h"

#include <stddef.h>
#include <structmember.h>

/* A row names a function of position.h without its prefix. Its kind says how it is called:
 *   PLAIN    with no argument                    WITH    with one
 *   NAMED    with one or two, perhaps by name    HIDDEN  by the package alone, with an underscore
 *   LONG     likewise, and it takes its own locks */
/* clang-format off */
#define METHODS(PLAIN, WITH, NAMED, HIDDEN, LONG) \
    PLAIN(legal_moves, "A new list of the legal moves, in no promised order.") \
    PLAIN(captures, "The legal moves that take a piece.") \
    PLAIN(quiet_moves, "The legal moves that take none.") \
    WITH(moves_from, square, "The legal moves of the piece on a square.") \
    PLAIN(count_moves, "How many legal moves there are.") \
    WITH(push, move, "Plays a Move, or raises IllegalMoveError.") \
    WITH(push_san, san, "Plays a move in SAN, or as people type it, and returns it. Of 'e4,d5', the last part.") \
    WITH(push_uci, uci, "Plays a move in UCI, and returns it. Of 'e2e4,e4d5', the last part.") \
    WITH(push_iccs, iccs, "Plays a move of xiangqi's family such as 'H2-E2', with ranks from 0, and returns it.") \
    PLAIN(pop, "Takes the last move back, and returns it. IndexError if there is none.") \
    PLAIN(peek, "The last move. IndexError if there is none.") \
    WITH(parse_san, san, "The legal move written in SAN, or as people type it.") \
    WITH(parse_uci, uci, "The legal move written in UCI.") \
    WITH(parse_iccs, iccs, "The legal move of xiangqi's family written as 'H2-E2' or 'h2e2', with ranks from 0.") \
    WITH(parse_turn, text, "The parts of a turn such as 'e4,d5', in any notation.") \
    WITH(san, move, "A legal move as 'Nxf3+'.") \
    WITH(lan, move, "A legal move as 'Ng1xf3+'.") \
    WITH(usi, move, "A legal move of shogi's family as '7g7f'.") \
    WITH(wxf, move, "A legal move of xiangqi's family as 'C2=5'.") \
    WITH(chinese, move, "A legal move of xiangqi's family as '炮二平五'.") \
    WITH(iccs, move, "A legal move of xiangqi's family as 'H2-E2', with ranks from 0.") \
    WITH(is_legal, move, "Whether the rules allow the move.") \
    WITH(is_capture, move, "Whether a legal move takes a piece.") \
    WITH(victim, move, "The Piece that a legal move takes, or None.") \
    WITH(is_castling, move, "Whether a legal move castles.") \
    WITH(is_en_passant, move, "Whether a legal move captures en passant.") \
    WITH(gives_check, move, "Whether a legal move checks.") \
    PLAIN(changes, "Each square that the last move changed, with its Piece or None before and after.") \
    NAMED(piece_at, "square", "The Piece on a square, or None.", 1, "square") \
    NAMED(piece_type_at, "square", "Its type, or None.", 1, "square") \
    NAMED(color_at, "square", "Its colour, or None.", 1, "square") \
    PLAIN(piece_map, "Every piece, by its square.") \
    NAMED(pieces, "piece_type=None, color=None", "The squares of the pieces of a type and colour. None means any.", \
          0, "piece_type", "color") \
    NAMED(count_pieces, "piece_type=None, color=None", "How many such pieces are on the board.", \
          0, "piece_type", "color") \
    NAMED(bitboard, "piece_type=None, color=None", "Their squares as a number, in which square n is 1 << n.", \
          0, "piece_type", "color") \
    NAMED(in_hand, "piece_type, color", "How many such pieces a side holds to drop.", 2, "piece_type", "color") \
    WITH(king, color, "The square of that side's one royal piece, or None.") \
    WITH(attacks, square, "Where the piece on a square could capture if an enemy stood there, pinned or not.") \
    NAMED(attackers, "color, square", "The squares of that side's pieces that attack one, pinned or not.", \
          2, "color", "square") \
    NAMED(is_attacked_by, "color, square", "Whether there is any such piece.", 2, "color", "square") \
    WITH(pinned, color, "The squares of that side's pieces without which its king would have one more attacker.") \
    NAMED(is_pinned, "color, square", "Whether a square is one of those.", 2, "color", "square") \
    NAMED(has_castling_rights, "color", "Whether that side has the right on either wing.", 1, "color") \
    NAMED(has_kingside_castling_rights, "color", "Whether that side has the right on that wing.", 1, "color") \
    NAMED(has_queenside_castling_rights, "color", "Whether that side has the right on that wing.", 1, "color") \
    WITH(checks_left, color, "The checks that a side must still give to win, or a Rule's counter; else 0.") \
    PLAIN(ply, "The half-moves since the game began, by the move number.") \
    PLAIN(checkers, "The squares of the pieces that give check.") \
    PLAIN(is_check, "Whether the side to move is in check.") \
    PLAIN(is_checkmate, "Whether the side to move is mated.") \
    PLAIN(is_stalemate, "Whether the side to move is stalemated.") \
    NAMED(has_insufficient_material, "color", "Whether the material alone proves that this side can never win.", \
          1, "color") \
    PLAIN(is_insufficient_material, "Whether that is so of both sides.") \
    PLAIN(describe_ending, "Why a variant's own rule has ended the game, in words; else the empty text.") \
    PLAIN(sfen, "A position of shogi's family as SFEN.") \
    PLAIN(epd, "FEN without its counters: a key for a table of positions.") \
    PLAIN(polyglot_key, "The number under which a Polyglot book lists the position. It may be stored.") \
    HIDDEN(obstacle_at, METH_O) \
    HIDDEN(outcome, METH_NOARGS) \
    HIDDEN(can_claim, METH_O) \
    HIDDEN(repetitions, METH_NOARGS) \
    HIDDEN(svg, METH_VARARGS) \
    HIDDEN(read_operations, METH_O) \
    HIDDEN(load_fen, METH_VARARGS) \
    HIDDEN(load_chess960, METH_O) \
    HIDDEN(undo_all, METH_NOARGS) \
    HIDDEN(variant, METH_NOARGS) \
    LONG(winnable) \
    LONG(search) \
    LONG(evaluate) \
    LONG(explain) \
    LONG(review) \
    LONG(hint)

#define ATTRIBUTES(ATTRIBUTE) \
    ATTRIBUTE(halfmove_clock, "The plies since the last capture or pawn move.") \
    ATTRIBUTE(fullmove_number, "Starts at 1, and rises after Black's move.") \
    ATTRIBUTE(parts_played, "The parts of this turn so far: 0 at its start.") \
    ATTRIBUTE(ep_square, "Where a legal en passant capture lands, or None.") \
    ATTRIBUTE(move_stack, "A new list of the moves played.")
/* clang-format on */

#define DEFINE_LOCKED(name, argument_type)                                                                             \
    static PyObject *locked_##name(PyObject *self, argument_type argument) {                                           \
        PyObject *result = NULL;                                                                                       \
        WITH_POSITIONS(self, self, result, position_##name(self, argument));                                           \
        return result;                                                                                                 \
    }
#define DEFINE_METHOD(name, ...) DEFINE_LOCKED(name, PyObject *)
#define DEFINE_ATTRIBUTE(name, doc) DEFINE_LOCKED(name, void *)
#define DEFINE_NAMED(name, parameters, doc, required, ...)                                                             \
    static PyObject *locked_##name(PyObject *self, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords) { \
        static const signature wanted = {required, {#name, __VA_ARGS__}};                                              \
        PyObject *sorted[2], *result = NULL;                                                                           \
        if (!sort_arguments(&wanted, arguments, count, keywords, sorted)) return NULL;                                 \
        WITH_POSITIONS(self, self, result, position_##name(self, sorted));                                             \
        return result;                                                                                                 \
    }
#define DEFINE_LONG(name)                                                                                              \
    static PyObject *called_##name(PyObject *self, PyObject *arguments) {                                              \
        call made;                                                                                                     \
        return begin_call(&made, false) ? end_call(&made, position_##name(self, arguments)) : NULL;                    \
    }

METHODS(DEFINE_METHOD, DEFINE_METHOD, DEFINE_NAMED, DEFINE_METHOD, DEFINE_LONG)
ATTRIBUTES(DEFINE_ATTRIBUTE)
DEFINE_LOCKED(text_board, PyObject *)
DEFINE_LONG(perft)

static PyObject *locked_fen(PyObject *self, PyObject *arguments, PyObject *keywords) {
    PyObject *result = NULL;
    WITH_POSITIONS(self, self, result, position_fen(self, arguments, keywords));
    return result;
}

static PyObject *locked_load_copy(PyObject *self, PyObject *other) {
    if (!PyObject_TypeCheck(other, state_of(self)->position_type))
        return PyErr_Format(PyExc_TypeError, "Expected a fairply.Position, not %R", Py_TYPE(other));
    PyObject *result = NULL;
    WITH_POSITIONS(self, other, result, position_load_copy(self, other));
    return result;
}

static PyObject *compare(PyObject *self, PyObject *other, int operation) {
    if ((operation != Py_EQ && operation != Py_NE) || !PyObject_TypeCheck(other, state_of(self)->position_type))
        Py_RETURN_NOTIMPLEMENTED;
    if (operation == Py_NE) return negate_equality(self, other);
    PyObject *result = NULL;
    WITH_POSITIONS(self, other, result, position_equals(self, other));
    return result;
}

static PyObject *to_text(PyObject *self) {
    return locked_text_board(self, NULL);
}

#define CAST(function) (PyCFunction)(void (*)(void)) function
#define PLAIN(name, doc) {#name, locked_##name, METH_NOARGS, #name "($self, /)\n--\n\n" doc},
#define WITH(name, parameter, doc) {#name, locked_##name, METH_O, #name "($self, " #parameter ", /)\n--\n\n" doc},
#define NAMED(name, parameters, doc, ...)                                                                              \
    {#name, CAST(locked_##name), METH_FASTCALL | METH_KEYWORDS, #name "($self, /, " parameters ")\n--\n\n" doc},
#define HIDDEN(name, convention) {"_" #name, locked_##name, convention, NULL},
#define LONG(name) {"_" #name, called_##name, METH_VARARGS, NULL},
#define ATTRIBUTE(name, doc) {#name, locked_##name, NULL, doc, NULL},

static PyMethodDef methods[] = {
    {"fen", CAST(locked_fen), METH_VARARGS | METH_KEYWORDS,
     "fen($self, /, *, shredder=False, always_en_passant=False)\n--\n\nThe position as FEN."},
    {"perft", called_perft, METH_O,
     "perft($self, depth, /)\n--\n\nCounts the sequences of exactly that many legal turns."},
    {"_load_copy", locked_load_copy, METH_O, NULL},
    METHODS(PLAIN, WITH, NAMED, HIDDEN, LONG){0},
};

static PyGetSetDef attributes[] = {ATTRIBUTES(ATTRIBUTE){0}};

/* Python reads a member faster than it calls a getter. */
static PyMemberDef members[] = {{"turn", T_OBJECT_EX, offsetof(position_object, turn), READONLY, "WHITE or BLACK."},
                                {0}};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)position_new},
    {Py_tp_dealloc, (void *)position_dealloc},
    {Py_tp_richcompare, (void *)compare},
    {Py_tp_str, (void *)to_text},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {Py_tp_members, members},
    {0},
};

PyType_Spec position_spec = {"fairply._core.BasePosition", sizeof(position_object), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_IMMUTABLETYPE, slots};
