/* The coach. A line comes as a tuple of its moves, its centipawns and its mate. */
#include "position.h"

static PyObject *coach_winning_chances(PyObject *Py_UNUSED(module), PyObject *arguments) {
    fpl_search_line line = {0};
    if (!PyArg_ParseTuple(arguments, "ii", &line.centipawns, &line.mate)) return NULL;
    return PyFloat_FromDouble(fpl_coach_winning_chances(&line));
}

/* Of two lines that start with different moves, only the scores count. */
static PyObject *coach_grade(PyObject *Py_UNUSED(module), PyObject *arguments) {
    static const fpl_move moves[] = {FPL_NO_MOVE, FPL_PASS};
    fpl_search_line played = {.moves = &moves[0], .length = 1}, best = {.moves = &moves[1], .length = 1};
    if (!PyArg_ParseTuple(arguments, "iiii", &played.centipawns, &played.mate, &best.centipawns, &best.mate))
        return NULL;
    return PyLong_FromLong(fpl_coach_grade(&played, &best));
}

/* The line's moves are for PyMem_Free, whatever the answer. It must start with a legal move, if it has any. */
static bool read_line(const module_state *state, fpl_position *position, PyObject *object, fpl_search_line *line) {
    PyObject *tuple = NULL;
    if (!PyTuple_CheckExact(object)) return PyErr_Format(PyExc_TypeError, "That is no line");
    if (!PyArg_ParseTuple(object, "O!ii", &PyTuple_Type, &tuple, &line->centipawns, &line->mate)) return false;
    fpl_move *moves = PyMem_Calloc((size_t)PyTuple_Size(tuple), sizeof *moves);
    line->moves = moves;
    if (!moves) return PyErr_NoMemory();
    fpl_error error;
    if (!resolve_line(state, position, tuple, moves, &line->length, &error)) return false;
    return line->length > 0 || PyTuple_Size(tuple) == 0 || raise_error(state, &error, ABOUT_A_MOVE);
}

static PyObject *explain(const module_state *state, const fpl_position *position, const fpl_search_line *played,
                         const fpl_search_line *best) {
    fpl_explanation why;
    fpl_error error;
    fpl_status status = FPL_OK;
    text_buffer text;
    text_start(&text);
    do
        status = best ? fpl_coach_explain_mistake(position, played, best, &why, text.data, text.capacity, &error)
                      : fpl_coach_explain_line(position, played, &why, text.data, text.capacity, &error);
    while (status == FPL_OK && text_must_retry(&text, why.text_length));
    if (status == FPL_OK)
        return Py_BuildValue("NiiiI", text_finish(&text), why.kind, why.motif, why.supporting_motif, why.plies);
    text_free(&text);
    return raise_error(state, &error, ABOUT_A_MOVE);
}

/* Explains one line, or why it is worse than a second. */
PyObject *position_explain(PyObject *self, PyObject *arguments) {
    const module_state *state = state_of(self);
    PyObject *first = NULL, *second = NULL, *result = NULL;
    fpl_position *position = PyArg_ParseTuple(arguments, "O|O", &first, &second) ? clone_of(self) : NULL;
    fpl_search_line played = {0}, best = {0};
    if (position && read_line(state, position, first, &played) &&
        (!second || read_line(state, position, second, &best)))
        result = explain(state, position, &played, second ? &best : NULL);
    PyMem_Free((void *)played.moves);
    PyMem_Free((void *)best.moves);
    fpl_position_free(position);
    return result;
}

PyObject *position_hint(PyObject *self, PyObject *arguments) {
    PyObject *given = NULL, *result = NULL;
    fpl_position *position = PyArg_ParseTuple(arguments, "O", &given) ? clone_of(self) : NULL;
    fpl_search_line line = {0};
    char text[256];
    fpl_error error;
    if (position && read_line(state_of(self), position, given, &line))
        result = fpl_coach_hint(position, &line, text, sizeof text, &(size_t){0}, &error) == FPL_OK
                     ? PyUnicode_FromString(text)
                     : raise_error(state_of(self), &error, ABOUT_A_MOVE);
    PyMem_Free((void *)line.moves);
    fpl_position_free(position);
    return result;
}

PyMethodDef coach_functions[] = {
    FUNCTION(coach_winning_chances, METH_VARARGS),
    FUNCTION(coach_grade, METH_VARARGS),
    {0},
};
