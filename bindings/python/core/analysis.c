/* A position's long methods: perft, winnability, search, review and evaluation. Each works on a clone, so it holds no
 * lock. It also gives up the GIL, unless the variant has hooks. */
#include "locks.h"
#include "position.h"

#include <time.h>

enum { SIGNAL_INTERVAL_MS = 50, USUAL_LINE = 4096 };

/* Time spent without the GIL, which is taken back now and then so that Python's signal handlers can run. */
typedef struct absence {
    PyThreadState *thread; /* NULL while the GIL is held */
    uint64_t looked_at;
    bool has_hooks;
    bool is_interrupted; /* by an exception from a handler or a hook, which end_call raises */
    fpl_search *search;
} absence;

static uint64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void leave_python(absence *away) {
    away->looked_at = milliseconds();
    if (!away->has_hooks) away->thread = PyEval_SaveThread();
}

static absence absence_for(const fpl_position *position) {
    absence away = {.has_hooks = has_hooks(fpl_position_variant(position))};
    leave_python(&away);
    return away;
}

static void return_to_python(absence *away) {
    if (away->thread) PyEval_RestoreThread(away->thread);
    away->thread = NULL;
}

static void look_for_signals(absence *away, uint64_t now) {
    away->is_interrupted |= away->has_hooks && hook_has_failed();
    if (away->is_interrupted || now - away->looked_at < SIGNAL_INTERVAL_MS) return;
    if (away->has_hooks) away->thread = PyEval_SaveThread(); /* lets other threads in, if no hook has */
    return_to_python(away);
    away->is_interrupted = PyErr_CheckSignals() < 0;
    if (away->is_interrupted) keep_failure();
    leave_python(away);
}

static PyObject *make_clone(PyObject *self, fpl_position **out) {
    const fpl_position *position = position_of(self);
    if (position && fpl_position_clone(out, position, NULL) != FPL_OK) PyErr_NoMemory();
    return *out ? self : NULL;
}

fpl_position *clone_of(PyObject *self) {
    fpl_position *clone = NULL;
    PyObject *result = NULL;
    WITH_POSITIONS(self, self, result, make_clone(self, &clone));
    return result ? clone : NULL;
}

/* The depth of a subtree that is counted in well under a second. */
static int quick_depth(const fpl_position *position) {
    if (fpl_position_backend(position) != FPL_BACKEND_GRID) return 4;
    if (fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_LONG_TURNS) return 1;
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
        if (status != FPL_OK) break;
        status = count_in_parts(position, depth - (fpl_position_parts_played(position) == 0), away, total, error);
        fpl_position_undo(position);
    }
    free(moves);
    return status;
}

PyObject *position_perft(PyObject *self, PyObject *argument) {
    int depth = 0;
    fpl_position *position = PyArg_Parse(argument, "i:perft", &depth) ? clone_of(self) : NULL;
    if (!position) return NULL;
    uint64_t total = 0;
    fpl_error error;
    absence away = absence_for(position);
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
    absence away = absence_for(position);
    fpl_status status = fpl_position_winnable(position, colour, options, &answer, line, capacity, &error);
    return_to_python(&away);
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
    return Py_BuildValue("Niii(iii)", list, line->centipawns, line->mate, line->depth, line->win_permille,
                         line->draw_permille, 1000 - line->win_permille - line->draw_permille);
}

static PyObject *from_search_result(module_state *state, const fpl_variant *variant, const fpl_search_result *result) {
    PyObject *lines = PyList_New(0);
    for (size_t i = 0; lines && i < result->line_count; i++)
        append(&lines, from_line(state, variant, &result->lines[i]));
    return Py_BuildValue("NK", lines, (unsigned long long)result->nodes);
}

static uint32_t at_most_32_bits(uint64_t number) {
    return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX;
}

static PyObject *run_search(module_state *state, const fpl_position *position, const fpl_search_limits *limits) {
    absence away = absence_for(position);
    fpl_search_options options = {.size = sizeof options, .milliseconds = search_clock, .context = &away};
    const fpl_search_result *found = NULL;
    fpl_error error;
    fpl_status status = fpl_search_new(&away.search, &options, &error);
    if (status == FPL_OK) status = fpl_search_prepare(away.search, position, limits, &error);
    if (status == FPL_OK) status = fpl_search_run(away.search, &found, &error);
    return_to_python(&away);

    PyObject *result = NULL;
    if (!away.is_interrupted)
        result = status == FPL_OK ? from_search_result(state, fpl_position_variant(position), found)
                                  : raise_error(state, &error, ABOUT_ANYTHING);
    fpl_search_free(away.search);
    return result;
}

/* `turns` is a tuple of tuples of Move. There is room for FPL_MAX_TURN_PARTS moves for each. */
static bool resolve_turns(const module_state *state, fpl_position *position, PyObject *turns, fpl_move *moves,
                          size_t *lengths) {
    for (Py_ssize_t i = 0; i < PyTuple_Size(turns); moves += lengths[i++]) {
        PyObject *turn = PyTuple_GetItem(turns, i);
        Py_ssize_t parts = PyTuple_Check(turn) ? PyTuple_Size(turn) : 0;
        fpl_error error;
        if (parts < 1 || parts > FPL_MAX_TURN_PARTS)
            return PyErr_Format(PyExc_ValueError, "A turn has from 1 to %d parts", FPL_MAX_TURN_PARTS);
        if (!resolve_line(state, position, turn, moves, &lengths[i], &error)) return false;
        if (lengths[i] < (size_t)parts) return raise_error(state, &error, ABOUT_A_MOVE);
    }
    return true;
}

/* `file` is the bytes of a file of weights, or None for the built-in ones, which gives NULL. */
static bool read_weights(const module_state *state, PyObject *file, fpl_weights **out) {
    char *bytes = NULL;
    Py_ssize_t length = 0;
    fpl_error error;
    if (file == Py_None) return true;
    if (PyBytes_AsStringAndSize(file, &bytes, &length) < 0) return false;
    return fpl_weights_read(out, bytes, (size_t)length, NULL, &error) == FPL_OK ||
           raise_error(state, &error, ABOUT_ANYTHING);
}

static PyObject *list_terms(const module_state *state, const fpl_position *position, const fpl_weights *weights) {
    enum { MOST_TERMS = 256 };
    fpl_evaluation_term terms[MOST_TERMS];
    size_t count = 0;
    fpl_error error;
    fpl_status status = weights ? fpl_weights_evaluate(weights, position, terms, MOST_TERMS, &count, &error)
                                : fpl_position_evaluate(position, terms, MOST_TERMS, &count, &error);
    if (status != FPL_OK) return raise_error(state, &error, ABOUT_ANYTHING);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count && i < MOST_TERMS; i++)
        append(&list, Py_BuildValue("si", terms[i].name, terms[i].centipawns));
    return list;
}

PyObject *position_evaluate(PyObject *self, PyObject *arguments) {
    PyObject *file = NULL;
    fpl_weights *weights = NULL;
    fpl_position *position =
        PyArg_ParseTuple(arguments, "O", &file) && read_weights(state_of(self), file, &weights) ? clone_of(self) : NULL;
    PyObject *result = position ? list_terms(state_of(self), position, weights) : NULL;
    fpl_position_free(position);
    fpl_weights_free(weights);
    return result;
}

PyObject *position_search(PyObject *self, PyObject *arguments) {
    fpl_search_limits limits = {.size = sizeof limits};
    uint64_t depth = 0, mate = 0, lines = 0, level = 0, elo = 0;
    PyObject *turns = NULL, *file = NULL;
    fpl_weights *weights = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&O&O&O&O!O", to_count, &depth, to_count, &mate, to_count, &limits.nodes,
                          to_count, &limits.move_ms, to_count, &lines, to_count, &level, to_count, &elo, to_count,
                          &limits.seed, &PyTuple_Type, &turns, &file) ||
        !read_weights(state_of(self), file, &weights))
        return NULL;
    limits.weights = weights;
    limits.elo = at_most_32_bits(elo);
    limits.depth = at_most_32_bits(depth);
    limits.mate = at_most_32_bits(mate);
    limits.lines = at_most_32_bits(lines);
    limits.level = at_most_32_bits(level);
    if (limits.move_ms == 0) limits.move_ms = FPL_MAX_TIME;
    limits.root_move_count = (size_t)PyTuple_Size(turns);
    fpl_move *moves = PyMem_Calloc(limits.root_move_count, FPL_MAX_TURN_PARTS * sizeof *moves);
    size_t *lengths = PyMem_Calloc(limits.root_move_count, sizeof *lengths);
    limits.root_moves = moves;
    limits.root_turn_lengths = lengths;
    if (!moves || !lengths) PyErr_NoMemory();
    fpl_position *position = moves && lengths ? clone_of(self) : NULL;
    PyObject *result = NULL;
    if (position && resolve_turns(state_of(self), position, turns, moves, lengths))
        result = run_search(state_of(self), position, &limits);
    fpl_position_free(position);
    fpl_weights_free(weights);
    PyMem_Free(moves);
    PyMem_Free(lengths);
    return result;
}

static PyObject *from_review(module_state *state, const fpl_variant *variant, const fpl_review *review) {
    const fpl_explanation *why = &review->explanation;
    return Py_BuildValue("idNNn(siiiI)", review->grade, review->loss, from_line(state, variant, &review->played),
                         from_line(state, variant, &review->best), (Py_ssize_t)review->refutation_plies, review->text,
                         why->kind, why->motif, why->supporting_motif, why->plies);
}

static PyObject *run_review(module_state *state, const fpl_position *position, const fpl_move *turn, size_t parts,
                            fpl_review_options options) {
    absence away = absence_for(position);
    fpl_search_options clock = {.size = sizeof clock, .milliseconds = search_clock, .context = &away};
    fpl_review *review = NULL;
    fpl_error error;
    fpl_status status = fpl_search_new(&away.search, &clock, &error);
    options.search = away.search;
    if (status == FPL_OK) status = fpl_coach_review(&review, position, turn, parts, &options, &error);
    return_to_python(&away);

    PyObject *result = NULL;
    if (!away.is_interrupted)
        result = status == FPL_OK ? from_review(state, fpl_position_variant(position), review)
                                  : raise_error(state, &error, ABOUT_ANYTHING);
    fpl_review_free(review);
    fpl_search_free(away.search);
    return result;
}

/* The turn comes as a tuple of one, as for a search. */
PyObject *position_review(PyObject *self, PyObject *arguments) {
    fpl_review_options options = {.size = sizeof options};
    uint64_t depth = 0;
    PyObject *turns = NULL, *file = NULL, *result = NULL;
    fpl_weights *weights = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O!O", to_count, &depth, to_count, &options.nodes, to_count,
                          &options.move_ms, &PyTuple_Type, &turns, &file))
        return NULL;
    if (PyTuple_Size(turns) != 1) return PyErr_Format(PyExc_TypeError, "A review is of one turn");
    fpl_position *position = read_weights(state_of(self), file, &weights) ? clone_of(self) : NULL;
    options.weights = weights;
    options.depth = at_most_32_bits(depth);
    if (options.move_ms == 0) options.move_ms = FPL_MAX_TIME;
    fpl_move turn[FPL_MAX_TURN_PARTS];
    size_t parts = 0;
    if (position && resolve_turns(state_of(self), position, turns, turn, &parts))
        result = run_review(state_of(self), position, turn, parts, options);
    fpl_position_free(position);
    fpl_weights_free(weights);
    return result;
}
