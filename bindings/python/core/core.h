/* What the files of the extension module fairply._core share.
 *
 * Python code can run wherever an argument is converted or an object is made, and may change any object. So a call
 * first converts its arguments, then asks the library and copies its answers, and only then makes its result. A call
 * that releases the GIL works on a clone. locks.h covers free-threaded Python, which has no GIL, and hooks, which run
 * inside the library. */
#ifndef FAIRPLY_PYTHON_CORE_H
#define FAIRPLY_PYTHON_CORE_H

#include "../stable_abi.h"

#include <fairply/fairply.h>

#include <string.h>

enum { MOVE_CACHE_BITS = 13 };

typedef struct module_state {
    PyTypeObject *move_type, *position_type, *handle_type, *view_type, *node_type;
    PyObject *make_error;
    PyObject *pieces; /* a tuple of every Piece, by its fpl_piece; the package gives it */
    PyObject *square_names[64];
    PyObject *recent_moves[1 << MOVE_CACHE_BITS]; /* moves are immutable, so lists share them; unused with no GIL */
} module_state;

/* The state of the module that defines `type`, or that base of it whose objects `dealloc` frees. */
module_state *state_of_type(PyTypeObject *type, destructor dealloc);
void free_object(PyObject *self);

/* What `!=` answers when a class defines only `==`, as a subclass may. */
PyObject *negate_equality(PyObject *self, PyObject *other);

extern PyType_Spec piece_spec;

/* values.c */

typedef enum error_subject { ABOUT_ANYTHING, ABOUT_A_MOVE } error_subject;

PyObject *new_error(const module_state *state, const fpl_error *error, error_subject subject);

/* Both return NULL. */
PyObject *raise_error(const module_state *state, const fpl_error *error, error_subject subject);
PyObject *raise_in(PyObject *module, const fpl_error *error);

PyObject *none_or_raise(PyObject *module, fpl_status status, const fpl_error *error);

/* Gathers what an fpl_diagnostics hears, until an exception is set. */
typedef struct fault_lists {
    const module_state *state;
    PyObject *errors, *warnings;
} fault_lists;

void gather_fault(void *lists, const fpl_error *fault, bool is_warning);

/* Converters for "O&". A piece type is a lowercase letter, "+" and one, "+" alone, or None. */
int to_square(PyObject *object, void *square);
int to_colour(PyObject *object, void *colour);
int to_piece_type(PyObject *object, void *type);
int to_piece(PyObject *object, void *piece); /* a Piece or its symbol */
int to_optional_square(PyObject *object, void *square);
int to_optional_colour(PyObject *object, void *colour);
int to_count(PyObject *object, void *uint64);
int to_small_count(PyObject *object, void *uint32);

/* A function's name and then those of its parameters, which end with NULL. */
typedef struct signature {
    Py_ssize_t required;
    const char *names[4];
} signature;

/* Sorts the arguments of a METH_FASTCALL | METH_KEYWORDS call into `out`, where None stands for any left out. */
bool sort_arguments(const signature *wanted, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords,
                    PyObject **out);

/* The UTF-8 of a str, which lives as long as it; or NULL. `what` names it in the TypeError. */
const char *get_text(PyObject *object, const char *what, size_t *length);

/* Takes `item`, which may be NULL after a failure. After any, the list is freed and NULL. */
void append(PyObject **list, PyObject *item);

/* Likewise, for a dictionary of pieces by their squares. It runs no Python code. */
void map_piece(PyObject **map, const module_state *state, fpl_square square, fpl_piece piece);

PyObject *from_square(fpl_square square);
PyObject *from_squares(const fpl_square *squares, size_t count);
PyObject *from_colour(fpl_colour colour);
PyObject *from_piece_type(fpl_piece_type type);
PyObject *from_piece(const module_state *state, fpl_piece piece);
PyObject *from_outcome(fpl_outcome outcome);
PyObject *from_time(fpl_time time);

/* text.c */

/* Receives text of any length: `while (text_must_retry(&text, write(text.data, text.capacity))) {}`. */
typedef struct text_buffer {
    char *data; /* NULL if memory ran out */
    size_t capacity, length;
    char local[2048];
} text_buffer;

void text_start(text_buffer *text);
bool text_must_retry(text_buffer *text, size_t length);
void text_free(text_buffer *text);
PyObject *text_finish(text_buffer *text);

/* The text that an expression writes to `text.data` and `text.capacity`, which answers with the whole length. */
#define RETURN_TEXT(write)                                                                                             \
    do {                                                                                                               \
        text_buffer text;                                                                                              \
        text_start(&text);                                                                                             \
        while (text_must_retry(&text, write)) {                                                                        \
        }                                                                                                              \
        return text_finish(&text);                                                                                     \
    } while (0)

/* A file's content as UTF-8 if it is UTF-16, and else as it is; for PyMem_Free. NULL after a failure. */
char *from_any_unicode(const char *file, size_t *length, fpl_error *error);

/* move.c */

/* A Move says only what UCI does, so that it needs no position: castling and en passant are normal moves, and an
 * upgrade does not name its piece. */
typedef fpl_move plain_move;

typedef struct move_object {
    PyObject ob_base;
    plain_move move;
    PyObject *from_square, *to_square, *promotion, *drop; /* Python reads a member faster than it calls a getter */
} move_object;

extern PyType_Spec move_spec;

/* A bit for each fpl_move_kind that castles. */
enum {
    CASTLING_KINDS = 1 << FPL_MOVE_CASTLING | 1 << FPL_MOVE_CASTLING_GATING_KING | 1 << FPL_MOVE_CASTLING_GATING_ROOK
};

plain_move plain_move_of(const fpl_variant *variant, fpl_move move);
bool read_plain_move(const module_state *state, PyObject *text, plain_move *out);
bool get_plain_move(const module_state *state, PyObject *object, plain_move *out);

/* A Move, or else the text of a str, which lives as long as it. */
typedef struct move_argument {
    plain_move move;
    const char *text;
    size_t length;
} move_argument;

bool get_move_argument(const module_state *state, PyObject *object, move_argument *out);
PyObject *from_plain_move(module_state *state, plain_move move);

/* The legal move that a plain one stands for. */
fpl_status resolve_move(const fpl_position *position, plain_move move, fpl_move *out, fpl_error *error);

/* The same for text in any notation, where `--` is FPL_PASS whether or not that is legal. */
fpl_status resolve_text(const fpl_position *position, const char *text, size_t length, fpl_move *out, fpl_error *error);

/* The same for the parts of a turn, joined by commas. `out` has room for FPL_MAX_TURN_PARTS. */
fpl_status resolve_turn(const fpl_position *position, const char *text, size_t length, fpl_move *out, size_t *count,
                        fpl_error *error);

/* Resolves a tuple of Move, each played after the one before, as far as they are legal. `out` has room for all, and
 * `count` receives how many are. The position is left as it was. False after an exception. */
bool resolve_line(const module_state *state, fpl_position *position, PyObject *line, fpl_move *out, size_t *count,
                  fpl_error *error);

/* A list of Move. It overwrites `moves`, and is done with `variant` before any Python code can run. */
PyObject *from_moves(module_state *state, const fpl_variant *variant, fpl_move *moves, size_t count);

/* position.c; position.h has its methods */

typedef struct position_object {
    PyObject ob_base;
    module_state *state;
    fpl_position *position; /* NULL until it is loaded */
    bool has_hooks;
    PyObject *turn; /* True or False, with no reference of its own */
} position_object;

extern PyType_Spec position_spec;

static inline module_state *state_of(PyObject *position) {
    return ((position_object *)position)->state;
}

static inline bool has_hooks(const fpl_variant *variant) {
    return fpl_variant_traits_of(variant) & FPL_VARIANT_HOOKS;
}

/* Whether this thread holds the hook lock of locks.h, outside any hook. If not, it raises. */
bool may_use_hooks(void);

static inline fpl_position *position_of(PyObject *object) {
    const position_object *self = (position_object *)object;
    if (!self->position) PyErr_SetString(PyExc_ValueError, "This position has not been initialised");
    return self->has_hooks && !may_use_hooks() ? NULL : self->position;
}

/* Makes the Position `target` a clone of `source`, and returns None. */
PyObject *copy_into(PyObject *target, const fpl_position *source);

/* Gives the Position `target` what a call of the library has made, and returns None. */
PyObject *adopt(PyObject *target, fpl_status status, fpl_position *position, const fpl_error *error);

bool is_same_variant(const fpl_variant *one, const fpl_variant *other);

#define FUNCTION(name, convention)                                                                                     \
    { #name, name, convention, NULL }

extern PyMethodDef square_functions[], variant_functions[], game_functions[], reader_functions[], tree_functions[],
    book_functions[], guide_functions[], hook_functions[], setup_functions[], opening_functions[], query_functions[],
    coach_functions[], note_functions[], encoding_functions[], sample_functions[], environment_functions[];

#endif
