/* The module's life. */
#include "locks.h"
#include "pgn_tree.h"
#include "view.h"

module_state *state_of_type(PyTypeObject *type, destructor dealloc) {
    while (PyType_GetSlot(type, Py_tp_dealloc) != (void *)dealloc) type = PyType_GetSlot(type, Py_tp_base);
    return PyType_GetModuleState(type);
}

void free_object(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

PyObject *negate_equality(PyObject *self, PyObject *other) {
    return ((richcmpfunc)PyType_GetSlot(&PyBaseObject_Type, Py_tp_richcompare))(self, other, Py_NE);
}

static PyObject *keep_pieces(PyObject *module, PyObject *pieces) {
    module_state *state = PyModule_GetState(module);
    if (!PyTuple_CheckExact(pieces)) return PyErr_Format(PyExc_TypeError, "Expected a tuple");
    if (!state->pieces) state->pieces = Py_NewRef(pieces);
    Py_RETURN_NONE;
}

/* Gives a class the methods of its base in C again. Python calls such a method sooner on its own class's objects. */
static PyObject *repeat_methods(PyObject *module, PyObject *argument) {
    const module_state *state = PyModule_GetState(module);
    PyTypeObject *type = (PyTypeObject *)argument;
    PyTypeObject *base = PyType_Check(argument) ? PyType_GetSlot(type, Py_tp_base) : NULL;
    if (base != state->position_type && base != state->node_type)
        return PyErr_Format(PyExc_TypeError, "Expected a class whose base is in C");
    for (PyMethodDef *each = PyType_GetSlot(base, Py_tp_methods); each->ml_name; each++) {
        PyObject *descriptor = PyDescr_NewMethod(type, each);
        int status = descriptor ? PyObject_SetAttrString(argument, each->ml_name, descriptor) : -1;
        Py_XDECREF(descriptor);
        if (status < 0) return NULL;
    }
    Py_RETURN_NONE;
}

static PyMethodDef package_functions[] = {FUNCTION(keep_pieces, METH_O), FUNCTION(repeat_methods, METH_O), {0}};

/* `out` may be NULL. */
static bool add_type(PyObject *module, PyType_Spec *spec, PyTypeObject **out) {
    PyObject *type = PyType_FromModuleAndSpec(module, spec, NULL);
    bool is_added = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    if (out) *out = (PyTypeObject *)Py_XNewRef(type);
    Py_XDECREF(type);
    return is_added;
}

static int fill_module(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    PyObject *errors = PyImport_ImportModule("fairply._errors");
    if (!errors) return -1;
    state->make_error = PyObject_GetAttrString(errors, "make_error");
    Py_DECREF(errors);
    if (!state->make_error || !add_type(module, &move_spec, &state->move_type) ||
        !add_type(module, &position_spec, &state->position_type) ||
        !add_type(module, &handle_spec, &state->handle_type) || !add_type(module, &view_spec, &state->view_type) ||
        !add_type(module, &node_spec, &state->node_type) || !add_type(module, &headers_spec, NULL) ||
        !add_type(module, &piece_spec, NULL))
        return -1;
    for (fpl_square square = 0; square < 64; square++)
        if (!(state->square_names[square] = PyUnicode_FromString(fpl_square_name(square).text))) return -1;
    PyMethodDef *tables[] = {game_functions,     reader_functions, tree_functions,       book_functions,
                             variant_functions,  guide_functions,  hook_functions,       setup_functions,
                             opening_functions,  query_functions,  coach_functions,      note_functions,
                             encoding_functions, sample_functions, environment_functions};
    for (size_t i = 0; i < sizeof tables / sizeof(PyMethodDef *); i++)
        if (add_locked_functions(module, tables[i]) < 0) return -1;
    if (PyModule_AddFunctions(module, square_functions) < 0 || PyModule_AddFunctions(module, package_functions) < 0)
        return -1;
    return PyModule_AddStringConstant(module, "VERSION", fpl_version());
}

static int visit_state(PyObject *module, visitproc visit, void *arg) {
    module_state *state = PyModule_GetState(module);
    Py_VISIT(state->move_type);
    Py_VISIT(state->position_type);
    Py_VISIT(state->handle_type);
    Py_VISIT(state->view_type);
    Py_VISIT(state->node_type);
    Py_VISIT(state->pieces);
    Py_VISIT(state->make_error);
    /* The collector does not track moves, so their references to their type are shown on behalf of the cache. */
    for (size_t i = 0; i < 1 << MOVE_CACHE_BITS; i++)
        if (state->recent_moves[i] && Py_REFCNT(state->recent_moves[i]) == 1) Py_VISIT(state->move_type);
    return 0;
}

static int clear_state(PyObject *module) {
    module_state *state = PyModule_GetState(module);
    for (size_t i = 0; i < 1 << MOVE_CACHE_BITS; i++) Py_CLEAR(state->recent_moves[i]);
    Py_CLEAR(state->move_type);
    Py_CLEAR(state->position_type);
    Py_CLEAR(state->handle_type);
    Py_CLEAR(state->view_type);
    Py_CLEAR(state->node_type);
    Py_CLEAR(state->pieces);
    for (size_t i = 0; i < 64; i++) Py_CLEAR(state->square_names[i]);
    Py_CLEAR(state->make_error);
    return 0;
}

static void free_state(void *module) {
    clear_state(module);
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)fill_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,     .m_name = "fairply._core", .m_size = sizeof(module_state), .m_slots = slots,
    .m_traverse = visit_state, .m_clear = clear_state,    .m_free = free_state,
};

PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
