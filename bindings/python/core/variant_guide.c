/* What a variant says of itself: its facts, its rules in words, and how its pieces move and look. */
#include "handles.h"

static PyObject *variant_facts(PyObject *Py_UNUSED(module), PyObject *argument) {
    const fpl_variant *variant = NULL;
    if (!to_variant(argument, &variant)) return NULL;
    fpl_variant_summary summary;
    fpl_variant_summarise(variant, &summary);
    return Py_BuildValue("sssiiINN(ss)", fpl_variant_name(variant), fpl_variant_description(variant),
                         fpl_variant_start_fen(variant), fpl_variant_files(variant), fpl_variant_ranks(variant),
                         fpl_variant_traits_of(variant),
                         PyUnicode_DecodeUTF8(summary.title, (Py_ssize_t)summary.title_length, "replace"),
                         PyUnicode_DecodeUTF8(summary.family, (Py_ssize_t)summary.family_length, "replace"),
                         fpl_variant_side_name(variant, FPL_BLACK), fpl_variant_side_name(variant, FPL_WHITE));
}

static PyObject *variant_fingerprint(PyObject *Py_UNUSED(module), PyObject *argument) {
    const fpl_variant *variant = NULL;
    return to_variant(argument, &variant) ? PyLong_FromUnsignedLongLong(fpl_variant_fingerprint(variant)) : NULL;
}

static PyObject *variant_squares(PyObject *Py_UNUSED(module), PyObject *argument) {
    const fpl_variant *variant = NULL;
    if (!to_variant(argument, &variant)) return NULL;
    fpl_square squares[FPL_MAX_SQUARES];
    size_t count = 0;
    for (int rank = 0; rank < fpl_variant_ranks(variant); rank++)
        for (int file = 0; file < fpl_variant_files(variant); file++) squares[count++] = fpl_square_at(file, rank);
    return from_squares(squares, count);
}

static PyObject *variant_rules(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const fpl_variant *variant = NULL;
    int is_unlike_chess = 0;
    if (!PyArg_ParseTuple(arguments, "O&p", to_variant, &variant, &is_unlike_chess)) return NULL;
    fpl_write_rules_flags flags = is_unlike_chess ? FPL_RULES_UNLIKE_CHESS : 0;
    RETURN_TEXT(fpl_variant_write_rules(variant, flags, text.data, text.capacity));
}

static PyObject *movement_of(const fpl_variant *variant, fpl_piece_type type) {
    RETURN_TEXT(fpl_diagram_write_movement(variant, type, text.data, text.capacity));
}

/* For each type: its letter, its name, its Betza text, whether it is royal, and how it moves in words. */
static PyObject *variant_piece_types(PyObject *Py_UNUSED(module), PyObject *argument) {
    const fpl_variant *variant = NULL;
    PyObject *list = to_variant(argument, &variant) ? PyList_New(0) : NULL;
    for (fpl_piece_type type = 1; list && type < FPL_TYPE_LIMIT; type++)
        if (fpl_variant_piece_name(variant, type))
            append(&list,
                   Py_BuildValue("NssNN", from_piece_type(type), fpl_variant_piece_name(variant, type),
                                 fpl_variant_piece_betza(variant, type),
                                 PyBool_FromLong(fpl_variant_is_royal(variant, type)), movement_of(variant, type)));
    return list;
}

static bool require_piece(PyObject *module, const fpl_variant *variant, fpl_piece piece) {
    if (fpl_variant_piece_name(variant, fpl_piece_type_of(piece))) return true;
    fpl_error error = {.status = FPL_ERROR_ARGUMENT};
    snprintf(error.message, sizeof error.message, "The variant %s has no piece %s%c", fpl_variant_name(variant),
             piece & FPL_UPGRADED ? "+" : "", fpl_piece_letter(piece));
    return raise_in(module, &error);
}

static PyObject *variant_require_piece(PyObject *module, PyObject *arguments) {
    const fpl_variant *variant = NULL;
    fpl_piece piece = FPL_NO_PIECE;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_variant, &variant, to_piece, &piece)) return NULL;
    return require_piece(module, variant, piece) ? from_piece(PyModule_GetState(module), piece) : NULL;
}

/* Pairs of a square and its fpl_example_marks. */
static PyObject *variant_example(PyObject *module, PyObject *arguments) {
    const fpl_variant *variant = NULL;
    fpl_piece piece = FPL_NO_PIECE;
    uint32_t number = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&", to_variant, &variant, to_piece, &piece, to_small_count, &number) ||
        !require_piece(module, variant, piece))
        return NULL;
    fpl_example_square squares[FPL_MAX_SQUARES];
    size_t count = fpl_diagram_example(variant, piece, number, squares, FPL_MAX_SQUARES);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) append(&list, Py_BuildValue("ii", squares[i].square, squares[i].marks));
    return list;
}

static PyObject *variant_piece_svg(PyObject *module, PyObject *arguments) {
    const fpl_variant *variant = NULL;
    fpl_piece piece = FPL_NO_PIECE;
    int is_flipped = 0, is_latin = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&pp", to_variant, &variant, to_piece, &piece, &is_flipped, &is_latin) ||
        !require_piece(module, variant, piece))
        return NULL;
    fpl_diagram_flags flags = (is_flipped ? FPL_DIAGRAM_FLIPPED : 0U) | (is_latin ? FPL_DIAGRAM_LATIN : 0U);
    RETURN_TEXT(fpl_diagram_write_piece_with(variant, piece, flags, text.data, text.capacity));
}

PyMethodDef guide_functions[] = {
    FUNCTION(variant_facts, METH_O),
    FUNCTION(variant_fingerprint, METH_O),
    FUNCTION(variant_squares, METH_O),
    FUNCTION(variant_rules, METH_VARARGS),
    FUNCTION(variant_piece_types, METH_O),
    FUNCTION(variant_require_piece, METH_VARARGS),
    FUNCTION(variant_example, METH_VARARGS),
    FUNCTION(variant_piece_svg, METH_VARARGS),
    {0},
};
