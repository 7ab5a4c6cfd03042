/* A PGN game's tags and tree. Nodes are numbers, which the library checks at every use. */
#include "pgn_tree.h"
#include "locks.h"

DEFINE_HANDLE(tree, fpl_pgn_game_free, CHANGES)

void forget_failed_replay(fpl_pgn_game *game) {
    const fpl_position *position = NULL;
    if (hook_has_failed()) fpl_pgn_node_position(game, FPL_PGN_ROOT, &position, NULL);
}

static const fpl_position *position_at(const module_state *state, tree_node node) {
    const fpl_position *position = NULL;
    fpl_error error;
    fpl_status status = fpl_pgn_node_position(node.game, node.number, &position, &error);
    forget_failed_replay(node.game);
    if (status != FPL_OK) raise_error(state, &error, ABOUT_ANYTHING);
    return status == FPL_OK && !hook_has_failed() ? position : NULL;
}

/* Asks for the variant at the end of the main line, where a game just read already stands. */
PyObject *from_tree(const module_state *state, fpl_pgn_game *game) {
    const fpl_position *end = position_at(state, (tree_node){game, fpl_pgn_game_end(game)});
    if (end) return new_handle(state, &tree_kind, game, fpl_position_variant(end), NULL);
    fpl_pgn_game_free(game);
    return NULL;
}

bool is_in_tree(tree_node node) {
    return node.number == FPL_PGN_ROOT || fpl_pgn_node_parent(node.game, node.number) != FPL_PGN_NO_NODE ||
           PyErr_Format(PyExc_ValueError, "This node has been removed from its game");
}

int to_node(PyObject *object, void *out) {
    tree_node *node = out;
    if (!PyTuple_CheckExact(object)) {
        PyErr_SetString(PyExc_TypeError, "That is no node");
        return 0;
    }
    return PyArg_ParseTuple(object, "O&I", to_tree, &node->game, &node->number) && is_in_tree(*node);
}

static PyObject *tree_new(PyObject *module, PyObject *argument) {
    const module_state *state = PyModule_GetState(module);
    PyObject *line = NULL;
    const fpl_position *position = PyArg_Parse(argument, "O!", state->position_type, &line) ? position_of(line) : NULL;
    if (!position) return NULL;
    fpl_pgn_game *game = NULL;
    fpl_error error;
    return fpl_pgn_game_new(&game, position, &error) == FPL_OK ? from_tree(state, game) : raise_in(module, &error);
}

static bool find_notation(const char *name, fpl_pgn_write_flags *flag) {
    static const struct {
        const char *name;
        fpl_pgn_write_flags flag;
    } notations[] = {{"san", 0},
                     {"long", FPL_PGN_LONG_ALGEBRAIC},
                     {"usi", FPL_PGN_USI},
                     {"wxf", FPL_PGN_WXF},
                     {"chinese", FPL_PGN_CHINESE},
                     {"uci", FPL_PGN_UCI},
                     {"iccs", FPL_PGN_ICCS},
                     {"kif", 0}};
    for (size_t i = 0; i < sizeof notations / sizeof *notations; i++) {
        *flag = notations[i].flag;
        if (strcmp(name, notations[i].name) == 0) return true;
    }
    PyErr_SetString(PyExc_ValueError, "The notation is one of san, long, uci, usi, wxf, chinese, iccs and kif");
    return false;
}

static PyObject *tree_write(PyObject *module, PyObject *arguments) {
    fpl_pgn_game *game = NULL;
    int comments = 0, variations = 0, nags = 0, clocks = 0;
    const char *notation = NULL;
    fpl_pgn_write_flags flags = 0;
    if (!PyArg_ParseTuple(arguments, "O&pppps", to_tree, &game, &comments, &variations, &nags, &clocks, &notation) ||
        !find_notation(notation, &flags))
        return NULL;
    bool is_kif = strcmp(notation, "kif") == 0;
    flags |= (comments ? 0U : FPL_PGN_NO_COMMENTS) | (variations ? 0U : FPL_PGN_NO_VARIATIONS) |
             (nags ? 0U : FPL_PGN_NO_NAGS) | (clocks ? 0U : FPL_PGN_NO_CLOCKS);
    text_buffer text;
    text_start(&text);
    size_t length = 0;
    fpl_error error;
    fpl_status status = FPL_OK;
    do
        status = (is_kif ? fpl_pgn_game_write_kif : fpl_pgn_game_write)(game, flags, text.data, text.capacity, &length,
                                                                        &error);
    while (status == FPL_OK && text_must_retry(&text, length));
    if (status == FPL_OK) return text_finish(&text);
    text_free(&text);
    return raise_in(module, &error);
}

/* Making a str and putting it in a dict runs no Python code, so the library's strings stay valid. */
static PyObject *tree_tags(PyObject *Py_UNUSED(module), PyObject *argument) {
    fpl_pgn_game *game = NULL;
    PyObject *tags = to_tree(argument, &game) ? PyDict_New() : NULL;
    const char *name = NULL, *value = NULL;
    for (size_t i = 0; tags && fpl_pgn_game_tag_at(game, i, &name, &value); i++) {
        PyObject *key = PyUnicode_FromString(name);
        PyObject *text = key ? PyUnicode_FromString(value) : NULL;
        if (!text || PyDict_SetItem(tags, key, text) < 0) Py_CLEAR(tags);
        Py_XDECREF(key);
        Py_XDECREF(text);
    }
    return tags;
}

static PyObject *tree_set_tag(PyObject *module, PyObject *arguments) {
    fpl_pgn_game *game = NULL;
    const char *name = NULL, *value = NULL;
    if (!PyArg_ParseTuple(arguments, "O&sz", to_tree, &game, &name, &value)) return NULL;
    fpl_error error;
    return none_or_raise(module, fpl_pgn_game_set_tag(game, name, value, &error), &error);
}

static PyObject *tree_ending(PyObject *module, PyObject *argument) {
    fpl_pgn_game *game = NULL;
    if (!to_tree(argument, &game)) return NULL;
    const char *name = NULL;
    fpl_error error;
    fpl_status status = fpl_pgn_game_ending(game, &name, &error);
    forget_failed_replay(game);
    return status == FPL_OK ? PyUnicode_FromString(name) : raise_in(module, &error);
}

static PyObject *node_position(PyObject *module, PyObject *arguments) {
    const module_state *state = PyModule_GetState(module);
    tree_node node;
    PyObject *target = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O!", to_node, &node, state->position_type, &target)) return NULL;
    const fpl_position *position = position_at(state, node);
    return position ? copy_into(target, position) : NULL;
}

static PyObject *node_san(PyObject *module, PyObject *argument) {
    tree_node node;
    if (!to_node(argument, &node)) return NULL;
    if (node.number == FPL_PGN_ROOT) return PyErr_Format(PyExc_ValueError, "The start of a game has no move");
    const fpl_position *before =
        position_at(PyModule_GetState(module), (tree_node){node.game, fpl_pgn_node_parent(node.game, node.number)});
    if (!before) return NULL;
    char san[FPL_MOVE_TEXT_SIZE];
    fpl_move_write_san(before, fpl_pgn_node_move(node.game, node.number), san, sizeof san);
    return PyUnicode_FromString(san);
}

static PyObject *node_add(PyObject *module, PyObject *arguments) {
    const module_state *state = PyModule_GetState(module);
    tree_node node;
    PyObject *object = NULL;
    move_argument given;
    if (!PyArg_ParseTuple(arguments, "O&O", to_node, &node, &object) || !get_move_argument(state, object, &given))
        return NULL;
    const fpl_position *position = position_at(state, node);
    if (!position) return NULL;
    fpl_move parts[FPL_MAX_TURN_PARTS] = {FPL_PASS};
    size_t count = 1;
    fpl_error error;
    fpl_status status = FPL_OK;
    if (given.text)
        status = resolve_turn(position, given.text, given.length, parts, &count, &error);
    else if (given.move != FPL_PASS)
        status = resolve_move(position, given.move, parts, &error);
    for (size_t i = 0; i < count && status == FPL_OK && !hook_has_failed(); i++)
        status = fpl_pgn_node_add_move(node.game, node.number, parts[i], &node.number, &error);
    forget_failed_replay(node.game);
    return status == FPL_OK ? PyLong_FromSize_t(node.number) : raise_error(state, &error, ABOUT_A_MOVE);
}

static PyObject *edit(PyObject *module, PyObject *argument,
                      fpl_status (*change)(fpl_pgn_game *, fpl_pgn_node, fpl_error *)) {
    tree_node node;
    fpl_error error;
    return to_node(argument, &node) ? none_or_raise(module, change(node.game, node.number, &error), &error) : NULL;
}

static PyObject *node_promote(PyObject *module, PyObject *argument) {
    return edit(module, argument, fpl_pgn_node_promote);
}

static PyObject *node_remove(PyObject *module, PyObject *argument) {
    return edit(module, argument, fpl_pgn_node_remove);
}

PyMethodDef tree_functions[] = {
    FUNCTION(tree_new, METH_O),
    FUNCTION(tree_write, METH_VARARGS),
    FUNCTION(tree_tags, METH_O),
    FUNCTION(tree_set_tag, METH_VARARGS),
    FUNCTION(tree_ending, METH_O),
    FUNCTION(node_position, METH_VARARGS),
    FUNCTION(node_san, METH_O),
    FUNCTION(node_add, METH_VARARGS),
    FUNCTION(node_promote, METH_O),
    FUNCTION(node_remove, METH_O),
    {0},
};
