/* An encoding, and the arrays of one position. */
#include "arrays.h"

PyObject *new_array(size_t count, size_t size, void *bytes) {
    if (PyErr_Occurred()) return NULL;
    if (size > 0 && count > PY_SSIZE_T_MAX / size) return PyErr_NoMemory();
    PyObject *array = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * size));
    char *contents = array ? PyByteArray_AsString(array) : NULL;
    memcpy(bytes, &contents, sizeof contents);
    return array;
}

bool reserve_items(void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) return true;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    void *grown = realloc(block, 2 * count * size);
    if (!grown) return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = 2 * count;
    return true; /* cppcheck-suppress memleak */
}

bool add_legal(legal_list *out, const fpl_encoding *encoding, const fpl_position *position) {
    enum { SPARE = 512 }; /* a roomy list is filled faster */
    size_t added = 0;
    do {
        size_t same_capacity = out->capacity;
        if (!reserve_items(&out->actions, &same_capacity, out->count + added + SPARE, sizeof *out->actions) ||
            !reserve_items(&out->moves, &out->capacity, out->count + added + SPARE, sizeof *out->moves))
            return false;
        added = fpl_position_moves(position, out->moves + out->count, out->capacity - out->count);
    } while (added > out->capacity - out->count);
    fpl_encoding_write_actions(encoding, fpl_position_turn(position), out->moves + out->count, added,
                               out->actions + out->count);
    out->count += added;
    return true;
}

void free_legal(legal_list *list) {
    free(list->moves);
    free(list->actions);
}

void write_mask(const int32_t *actions, size_t count, size_t action_count, uint8_t *out) {
    memset(out, 0, action_count);
    for (size_t i = 0; i < count; i++)
        if (actions[i] != FPL_NO_ACTION) out[actions[i]] = 1;
}

static void free_array_encoding(array_encoding *self) {
    fpl_encoding_free(self->encoding);
    PyMem_Free(self);
}

DEFINE_HANDLE(encoding, free_array_encoding, NEVER_CHANGES)

static PyObject *encoding_new(PyObject *module, PyObject *arguments) {
    array_encoding made = {0};
    uint32_t history = 0;
    fpl_error error;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_variant, &made.variant, to_small_count, &history)) return NULL;
    if (fpl_encoding_new(&made.encoding, made.variant, history, NULL, &error) != FPL_OK)
        return raise_in(module, &error);
    made.plane_bytes = fpl_encoding_count_planes(made.encoding) * (size_t)fpl_variant_files(made.variant) *
                       (size_t)fpl_variant_ranks(made.variant);
    made.action_count = fpl_encoding_count_actions(made.encoding);
    array_encoding *self = PyMem_Malloc(sizeof *self);
    if (!self) {
        fpl_encoding_free(made.encoding);
        return PyErr_NoMemory();
    }
    *self = made;
    return new_handle(PyModule_GetState(module), &encoding_kind, self, made.variant, NULL);
}

/* The names of its planes, and its number of actions. */
static PyObject *encoding_layout(PyObject *Py_UNUSED(module), PyObject *argument) {
    const array_encoding *self = NULL;
    PyObject *names = to_encoding(argument, &self) ? PyList_New(0) : NULL;
    char name[128];
    for (size_t i = 0; names && fpl_encoding_write_plane_name(self->encoding, i, name, sizeof name) > 0; i++)
        append(&names, PyUnicode_FromString(name));
    return names ? Py_BuildValue("Nn", names, (Py_ssize_t)self->action_count) : NULL;
}

static const fpl_position *read_subjects(PyObject *module, PyObject *arguments, const array_encoding **self) {
    PyObject *object = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!", to_encoding, self,
                          ((module_state *)PyModule_GetState(module))->position_type, &object))
        return NULL;
    const fpl_position *position = position_of(object);
    if (!position ||
        fpl_variant_fingerprint(fpl_position_variant(position)) == fpl_variant_fingerprint((*self)->variant))
        return position;
    PyErr_Format(PyExc_ValueError, "The encoding is for %s, not for %s", fpl_variant_name((*self)->variant),
                 fpl_variant_name(fpl_position_variant(position)));
    return NULL;
}

static PyObject *encoding_planes(PyObject *module, PyObject *arguments) {
    const array_encoding *self = NULL;
    const fpl_position *position = read_subjects(module, arguments, &self);
    uint8_t *planes = NULL;
    PyObject *array = position ? new_array(1, self->plane_bytes, &planes) : NULL;
    fpl_error error;
    if (!array || fpl_encoding_write_planes(self->encoding, position, planes, &error) == FPL_OK) return array;
    Py_DECREF(array);
    return raise_in(module, &error);
}

/* The legal moves' actions as an array, and the moves in the same order. */
static PyObject *encoding_moves(PyObject *module, PyObject *arguments) {
    const array_encoding *self = NULL;
    const fpl_position *position = read_subjects(module, arguments, &self);
    legal_list legal = {0};
    if (position && !add_legal(&legal, self->encoding, position)) PyErr_NoMemory();
    int32_t *actions = NULL;
    PyObject *array = new_array(legal.count, sizeof *actions, &actions);
    if (actions && legal.actions) memcpy(actions, legal.actions, legal.count * sizeof *actions);
    PyObject *result =
        array
            ? Py_BuildValue("NN", array, from_moves(PyModule_GetState(module), self->variant, legal.moves, legal.count))
            : NULL;
    free_legal(&legal);
    return result;
}

PyMethodDef encoding_functions[] = {
    FUNCTION(encoding_new, METH_VARARGS),
    FUNCTION(encoding_layout, METH_O),
    FUNCTION(encoding_planes, METH_VARARGS),
    FUNCTION(encoding_moves, METH_VARARGS),
    {0},
};
