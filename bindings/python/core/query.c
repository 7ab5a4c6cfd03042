/* Filters of PGN games. */
#include "pgn_tree.h"
#include "position.h"

DEFINE_HANDLE(query, fpl_query_free, NEVER_CHANGES)

int to_optional_query(PyObject *object, void *out) {
    *(const fpl_query **)out = NULL;
    return object == Py_None || to_query(object, out);
}

/* name_opening may run without the GIL, so it cannot raise. */
static _Thread_local bool naming_lacked_memory;

/* By the game's positions, and failing that by its tags. */
static void name_opening(void *openings, fpl_pgn_game *game, const char **eco, const char **name) {
    const fpl_position *end = NULL;
    const fpl_opening *found = NULL;
    if (fpl_pgn_node_position(game, fpl_pgn_game_end(game), &end, NULL) != FPL_OK ||
        fpl_openings_find_last(openings, end, &found, NULL) != FPL_OK)
        naming_lacked_memory = true;
    *eco = found ? found->eco : fpl_pgn_game_tag(game, "ECO");
    *name = found ? found->name : fpl_pgn_game_tag(game, "Opening");
}

fpl_status match_game(const fpl_query *query, fpl_pgn_game *game, fpl_pgn_node *found, fpl_error *error) {
    naming_lacked_memory = false;
    fpl_status status = fpl_query_match(query, game, found, error);
    return naming_lacked_memory ? FPL_ERROR_MEMORY : status;
}

static bool add_tests(PyObject *module, fpl_query *query, PyObject *tests) {
    for (Py_ssize_t i = 0; i + 1 < PyTuple_Size(tests); i += 2) {
        const char *name = NULL, *value = NULL;
        fpl_error error;
        if (!PyArg_Parse(PyTuple_GetItem(tests, i), "s", &name) ||
            !PyArg_Parse(PyTuple_GetItem(tests, i + 1), "s", &value))
            return false;
        if (fpl_query_add(query, name, value, &error) != FPL_OK) return raise_in(module, &error);
    }
    return true;
}

static bool add_positions(PyObject *module, fpl_query *query, PyObject *positions, fpl_query_position_flags flags) {
    const module_state *state = PyModule_GetState(module);
    for (Py_ssize_t i = 0; i < PyTuple_Size(positions); i++) {
        PyObject *object = PyTuple_GetItem(positions, i);
        if (!PyObject_TypeCheck(object, state->position_type))
            return PyErr_Format(PyExc_TypeError, "Expected a fairply.Position, not %R", Py_TYPE(object));
        fpl_position *position = clone_of(object);
        if (!position) return false;
        fpl_status status = fpl_query_add_position(query, position, flags, NULL);
        fpl_position_free(position);
        if (status != FPL_OK) return PyErr_NoMemory();
    }
    return true;
}

/* `tests` holds a name, its value, the next name and so on. */
static PyObject *query_new(PyObject *module, PyObject *arguments) {
    fpl_query_options options = {.size = sizeof options};
    PyObject *openings = NULL, *tests = NULL, *positions = NULL;
    int is_pieces_only = 0;
    if (!PyArg_ParseTuple(arguments, "O&OO!O!p", to_variant, &options.variant, &openings, &PyTuple_Type, &tests,
                          &PyTuple_Type, &positions, &is_pieces_only) ||
        (openings != Py_None && !to_openings(openings, &options.context)))
        return NULL;
    options.name_opening = options.context ? name_opening : NULL;
    fpl_query *query = NULL;
    if (fpl_query_new(&query, &options, NULL) != FPL_OK) return PyErr_NoMemory();
    PyObject *borrowed = NULL;
    if (add_tests(module, query, tests) &&
        add_positions(module, query, positions, is_pieces_only ? FPL_QUERY_PIECES_ONLY : 0))
        borrowed = PyTuple_GetSlice(arguments, 0, 2);
    if (!borrowed) {
        fpl_query_free(query);
        return NULL;
    }
    PyObject *handle = new_handle(PyModule_GetState(module), &query_kind, query, NULL, borrowed);
    Py_DECREF(borrowed);
    return handle;
}

/* The number of the node found, or 0; and why the game was failed in doubt, or None. */
static PyObject *query_match(PyObject *module, PyObject *arguments) {
    const fpl_query *query = NULL;
    fpl_pgn_game *game = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_query, &query, to_tree, &game)) return NULL;
    fpl_pgn_node found = FPL_PGN_NO_NODE;
    fpl_error error;
    fpl_status status = match_game(query, game, &found, &error);
    forget_failed_replay(game);
    if (PyErr_Occurred()) return NULL;
    if (status == FPL_ERROR_MEMORY) return PyErr_NoMemory();
    if (status != FPL_OK && status != FPL_ERROR_AMBIGUOUS) return raise_in(module, &error);
    return Py_BuildValue("Iz", found, status == FPL_OK ? NULL : error.message);
}

PyMethodDef query_functions[] = {
    FUNCTION(query_new, METH_VARARGS),
    FUNCTION(query_match, METH_VARARGS),
    {0},
};
