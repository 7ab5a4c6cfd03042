/* A position's long methods: perft, winnability and search. Each works on a clone, without the GIL. */
#include "core.h"

#include <time.h>

enum { SIGNAL_INTERVAL_MS = 50, USUAL_LINE = 4096 };

/* Time spent without the GIL, which is taken back now and then so that Python's signal handlers can run. */
typedef struct absence {
    PyThreadState *thread; /* NULL while the GIL is held */
    uint64_t looked_at;
    bool is_interrupted; /* a handler's exception is set */
    fpl_search *search;
} absence;

static uint64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void leave_python(absence *away) {
    away->looked_at = milliseconds();
    away->thread = PyEval_SaveThread();
}

static void return_to_python(absence *away) {
    PyEval_RestoreThread(away->thread);
    away->thread = NULL;
}

static void look_for_signals(absence *away, uint64_t now) {
    if (!away->thread || away->is_interrupted || now - away->looked_at < SIGNAL_INTERVAL_MS) return;
    return_to_python(away);
    away->is_interrupted = PyErr_CheckSignals() < 0;
    leave_python(away);
}

static fpl_position *clone_of(PyObject *self) {
    const fpl_position *position = position_of(self);
    fpl_position *clone = NULL;
    if (position && fpl_position_clone(&clone, position, NULL) != FPL_OK) PyErr_NoMemory();
    return clone;
}

/* The depth of a subtree that is counted in well under a second. */
static int quick_depth(const fpl_position *position) {
    if (fpl_position_backend(position) != FPL_BACKEND_GRID) return 4;
    return fpl_position_count_moves(position) < 100 ? 3 : 2;
}

/* The library's count cannot be stopped, so it is asked for small subtrees. */
static fpl_status count_in_parts(fpl_position *position, int depth, absence *away, uint64_t *total, fpl_error *error) {
    if (depth <= quick_depth(position) || depth > FPL_MAX_PERFT_DEPTH) {
        uint64_t nodes = 0;
        fpl_status status = fpl_position_perft(position, depth, NULL, &nodes, error);
        *total += nodes;
        look_for_signals(away, milliseconds());
        return status;
    }
    size_t count = 0;
    fpl_move *moves = new_move_list(position, &count);
    if (!moves) return error->status = FPL_ERROR_MEMORY;
    fpl_status status = FPL_OK;
    for (size_t i = 0; i < count && status == FPL_OK && !away->is_interrupted; i++) {
        status = fpl_position_play(position, moves[i], error);
        if (status == FPL_OK) status = count_in_parts(position, depth - 1, away, total, error);
        fpl_position_undo(position);
    }
    free(moves);
    return status;
}

PyObject *position_perft(PyObject *self, PyObject *argument) {
    int depth = 0;
    fpl_position *position = PyArg_Parse(argument, "i:perft", &depth) ? clone_of(self) : NULL;
    if (!position) return NULL;
    absence away = {0};
    uint64_t total = 0;
    fpl_error error;
    leave_python(&away);
    fpl_status status = count_in_parts(position, depth, &away, &total, &error);
    return_to_python(&away);
    fpl_position_free(position);
    if (away.is_interrupted) return NULL;
    return status == FPL_OK ? PyLong_FromUnsignedLongLong(total) : raise_error(state_of(self), &error, ABOUT_ANYTHING);
}

/* A longer line than there was room for is found again, as the answer is deterministic. */
static PyObject *find_win(module_state *state, const fpl_position *position, fpl_colour colour,
                          const fpl_winnable_options *options, size_t capacity) {
    fpl_move *line = PyMem_Calloc(capacity, sizeof *line);
    if (!line) return PyErr_NoMemory();
    fpl_winnable_answer answer;
    fpl_error error;
    PyThreadState *thread = PyEval_SaveThread();
    fpl_status status = fpl_position_winnable(position, colour, options, &answer, line, capacity, &error);
    PyEval_RestoreThread(thread);
    PyObject *result = NULL;
    if (status != FPL_OK)
        raise_error(state, &error, ABOUT_ANYTHING);
    else if (answer.line_length > capacity)
        result = find_win(state, position, colour, options, answer.line_length);
    else
        result = Py_BuildValue("sN", fpl_verdict_name(answer.verdict),
                               from_moves(state, fpl_position_variant(position), line, answer.line_length));
    PyMem_Free(line);
    return result;
}

PyObject *position_winnable(PyObject *self, PyObject *arguments) {
    fpl_colour colour = FPL_WHITE;
    fpl_winnable_options options = {.size = sizeof options};
    if (!PyArg_ParseTuple(arguments, "O&O&", to_colour, &colour, to_count, &options.node_limit)) return NULL;
    fpl_position *position = clone_of(self);
    PyObject *result = position ? find_win(state_of(self), position, colour, &options, USUAL_LINE) : NULL;
    fpl_position_free(position);
    return result;
}

/* A search with a limit of time reads its clock often, which is the chance to stop it. */
static uint64_t search_clock(void *context) {
    absence *away = context;
    uint64_t now = milliseconds();
    look_for_signals(away, now);
    if (away->is_interrupted) fpl_search_stop(away->search);
    return now;
}

static PyObject *from_line(module_state *state, const fpl_variant *variant, const fpl_search_line *line) {
    fpl_move *moves = PyMem_Calloc(line->length, sizeof *moves);
    if (!moves) return PyErr_NoMemory();
    memcpy(moves, line->moves, line->length * sizeof *moves);
    PyObject *list = from_moves(state, variant, moves, line->length);
    PyMem_Free(moves);
    return Py_BuildValue("Niii", list, line->centipawns, line->mate, line->depth);
}

static PyObject *from_search_result(module_state *state, const fpl_variant *variant, const fpl_search_result *result) {
    PyObject *lines = PyList_New(0);
    for (size_t i = 0; lines && i < result->line_count; i++) {
        PyObject *line = from_line(state, variant, &result->lines[i]);
        if (!line || PyList_Append(lines, line) < 0) Py_CLEAR(lines);
        Py_XDECREF(line);
    }
    return Py_BuildValue("NK", lines, (unsigned long long)result->nodes);
}

static uint32_t at_most_32_bits(uint64_t number) {
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

PyObject *position_search(PyObject *self, PyObject *arguments) {
    fpl_search_limits limits = {.size = sizeof limits};
    uint64_t depth = 0, lines = 0, level = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&O&", to_count, &depth, to_count, &limits.nodes, to_count,
                          &limits.move_ms, to_count, &lines, to_count, &level, to_count, &limits.seed))
        return NULL;
    limits.depth = at_most_32_bits(depth);
    limits.lines = at_most_32_bits(lines);
    limits.level = at_most_32_bits(level);
    if (limits.move_ms == 0) limits.move_ms = FPL_MAX_TIME;
    fpl_position *position = clone_of(self);
    if (!position) return NULL;

    absence away = {0};
    fpl_search_options options = {.size = sizeof options, .milliseconds = search_clock, .context = &away};
    const fpl_search_result *found = NULL;
    fpl_error error;
    leave_python(&away);
    fpl_status status = fpl_search_new(&away.search, &options, &error);
    if (status == FPL_OK) status = fpl_search_prepare(away.search, position, &limits, &error);
    if (status == FPL_OK) status = fpl_search_run(away.search, &found, &error);
    return_to_python(&away);

    PyObject *result = NULL;
    if (!away.is_interrupted)
        result = status == FPL_OK ? from_search_result(state_of(self), fpl_position_variant(position), found)
                                  : raise_error(state_of(self), &error, ABOUT_ANYTHING);
    fpl_search_free(away.search);
    fpl_position_free(position);
    return result;
}
