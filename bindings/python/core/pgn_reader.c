/* The streaming PGN reader. It keeps no reference to its file, which is lent for each game. */
#include "handles.h"
#include "locks.h"

typedef struct reading {
    fpl_pgn_reader *reader;
    PyObject *read; /* set only while a game is being read, as are the lists */
    fault_lists faults;
    bool has_failed;
} reading;

static void free_reading(reading *self) {
    fpl_pgn_reader_free(self->reader);
    PyMem_Free(self);
}

DEFINE_HANDLE(reader, free_reading, CHANGES)

static fpl_status read_bytes(void *context, char *out, size_t capacity, size_t *length, fpl_error *Py_UNUSED(error)) {
    const reading *self = context;
    PyObject *chunk = PyErr_Occurred() ? NULL : PyObject_CallFunction(self->read, "n", (Py_ssize_t)capacity);
    char *bytes = NULL;
    Py_ssize_t size = 0;
    if (chunk && PyBytes_AsStringAndSize(chunk, &bytes, &size) == 0) {
        *length = (size_t)size;
        if (*length <= capacity)
            memcpy(out, bytes, *length);
        else
            PyErr_SetString(PyExc_ValueError, "The file gave more than was asked for");
    }
    Py_XDECREF(chunk);
    return PyErr_Occurred() ? FPL_ERROR_IO : FPL_OK;
}

static bool may_match(void *query, const fpl_pgn_game *game) {
    return fpl_query_may_match(query, game);
}

static PyObject *reader_new(PyObject *module, PyObject *arguments) {
    fpl_pgn_reader_options options = {.size = sizeof options};
    const fpl_query *query = NULL;
    int is_strict = 0, is_iccs = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&ppzO&", to_catalog, &options.catalog, to_variant, &options.variant,
                          &is_strict, &is_iccs, &options.piece_letters, to_optional_query, &query))
        return NULL;
    reading *self = PyMem_Calloc(1, sizeof *self);
    if (!self) return PyErr_NoMemory();
    options.flags = (is_strict ? FPL_PGN_STRICT : 0U) | (is_iccs ? FPL_PGN_READ_ICCS : 0U);
    options.wants_moves = query ? may_match : NULL;
    options.context = (void *)query;
    options.diagnostics = (fpl_diagnostics){gather_fault, &self->faults};
    fpl_error error;
    if (fpl_pgn_reader_new(&self->reader, read_bytes, self, &options, &error) == FPL_OK)
        return new_handle(PyModule_GetState(module), &reader_kind, self, NULL, arguments);
    free_reading(self);
    return raise_in(module, &error);
}

/* The next game's tree, or None at the end. */
static PyObject *reader_next(PyObject *module, PyObject *arguments) {
    reading *self = NULL;
    PyObject *read = NULL;
    fault_lists faults = {.state = PyModule_GetState(module)};
    if (!PyArg_ParseTuple(arguments, "O&OO!O!", to_reader, &self, &read, &PyList_Type, &faults.errors, &PyList_Type,
                          &faults.warnings))
        return NULL;
    if (self->read) return PyErr_Format(PyExc_RuntimeError, "A game is already being read from this file");
    if (self->has_failed) return PyErr_Format(PyExc_OSError, "Reading this file was broken off, and cannot go on");
    self->read = read;
    self->faults = faults;
    fpl_pgn_game *game = NULL;
    fpl_status status = fpl_pgn_reader_next(self->reader, &game, NULL);
    self->read = NULL;
    if (status == FPL_ERROR_MEMORY) PyErr_NoMemory();
    self->has_failed = PyErr_Occurred() || hook_has_failed();
    if (status != FPL_END && !self->has_failed) return from_tree(faults.state, game);
    fpl_pgn_game_free(game);
    return self->has_failed ? NULL : Py_NewRef(Py_None);
}

/* The line, column and end of the game last read, and whether it was taken for Windows-1252. */
static PyObject *reader_place(PyObject *Py_UNUSED(module), PyObject *argument) {
    const reading *self = NULL;
    if (!to_reader(argument, &self)) return NULL;
    fpl_pgn_place place = fpl_pgn_reader_place(self->reader);
    return Py_BuildValue("KKKN", (unsigned long long)place.line, (unsigned long long)place.column,
                         (unsigned long long)place.end,
                         PyBool_FromLong(fpl_pgn_reader_assumed_windows_1252(self->reader)));
}

PyMethodDef reader_functions[] = {
    {"reader_new", reader_new, METH_VARARGS, NULL},
    {"reader_next", reader_next, METH_VARARGS, NULL},
    {"reader_place", reader_place, METH_O, NULL},
    {0},
};
