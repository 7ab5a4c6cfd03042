/* Games as samples to learn from, one for each move. A text is first read into main lines, and any run of its samples
 * can then be written into arrays. Neither step holds the GIL. */
#include "arrays.h"

#include <math.h>

typedef struct main_line {
    fpl_position *start;  /* NULL for the variant's own */
    size_t first, length; /* among all moves */
    float result;         /* for White */
    int32_t ratings[2];
} main_line;

typedef struct timed_move {
    fpl_move move;
    float clock;
} timed_move;

typedef struct fault {
    fpl_error error;
    bool is_warning;
} fault;

typedef struct games {
    const array_encoding *encoding;
    main_line *lines;
    timed_move *moves;
    fault *faults;
    size_t line_count, line_capacity, move_count, move_capacity, fault_count, fault_capacity;
    bool lacks_memory, has_any_game;
} games;

static void free_main_lines(games *self) {
    for (size_t i = 0; i < self->line_count; i++) fpl_position_free(self->lines[i].start);
    free(self->lines);
    free(self->moves);
    free(self->faults);
    PyMem_Free(self);
}

DEFINE_HANDLE(games, free_main_lines, NEVER_CHANGES)

/* Reading */

static void hold_fault(void *context, const fpl_error *error, bool is_warning) {
    games *self = context;
    if (reserve_items(&self->faults, &self->fault_capacity, self->fault_count + 1, sizeof *self->faults))
        self->faults[self->fault_count++] = (fault){*error, is_warning};
    else
        self->lacks_memory = true;
}

static void hold_fault_of_game(games *self, const fpl_pgn_reader *reader, fpl_error *error, bool is_warning) {
    error->line = fpl_pgn_reader_place(reader).line;
    error->column = fpl_pgn_reader_place(reader).column;
    hold_fault(self, error, is_warning);
}

static bool add_line(games *self, fpl_pgn_game *game, const fpl_position *start) {
    const char *result = fpl_pgn_game_result(game);
    main_line line = {
        .first = self->move_count,
        .result = *result == '*'     ? NAN
                  : *result == '0'   ? -1.0F
                  : result[1] == '-' ? 1.0F
                                     : 0.0F,
        .ratings = {(int32_t)fpl_pgn_game_rating(game, FPL_WHITE), (int32_t)fpl_pgn_game_rating(game, FPL_BLACK)}};
    for (fpl_pgn_node node = FPL_PGN_ROOT; (node = fpl_pgn_node_child(game, node)) != FPL_PGN_NO_NODE; line.length++) {
        if (!reserve_items(&self->moves, &self->move_capacity, self->move_count + 1, sizeof *self->moves)) return false;
        fpl_time clock = fpl_pgn_node_clock(game, node);
        self->moves[self->move_count++] =
            (timed_move){fpl_pgn_node_move(game, node), clock == FPL_NEVER ? NAN : (float)clock / 1000};
    }
    if (line.length == 0) return true;
    if (!reserve_items(&self->lines, &self->line_capacity, self->line_count + 1, sizeof *self->lines)) return false;
    if (fpl_pgn_game_tag(game, "FEN") && fpl_position_clone(&line.start, start, NULL) != FPL_OK) return false;
    self->lines[self->line_count++] = line;
    return true;
}

static bool take_game(games *self, const fpl_pgn_reader *reader, fpl_pgn_game *game, const fpl_query *query) {
    fpl_error error = {.status = FPL_ERROR_VARIANT};
    fpl_pgn_node found = FPL_PGN_ROOT;
    fpl_status status = query ? match_game(query, game, &found, &error) : FPL_OK;
    if (status == FPL_ERROR_AMBIGUOUS) hold_fault_of_game(self, reader, &error, true);
    if (found == FPL_PGN_NO_NODE || status != FPL_OK) return status != FPL_ERROR_MEMORY;
    const fpl_position *start = NULL;
    if (fpl_pgn_node_position(game, FPL_PGN_ROOT, &start, NULL) != FPL_OK) return false;
    const fpl_variant *variant = fpl_position_variant(start);
    if (fpl_variant_fingerprint(variant) == fpl_variant_fingerprint(self->encoding->variant))
        return add_line(self, game, start);
    snprintf(error.message, sizeof error.message, "This game is of %s, and the encoding is for %s",
             fpl_variant_name(variant), fpl_variant_name(self->encoding->variant));
    hold_fault_of_game(self, reader, &error, false);
    return true;
}

static void read_text(games *self, const char *text, size_t length, fpl_pgn_reader_options *options) {
    fpl_pgn_reader *reader = NULL;
    fpl_pgn_game *game = NULL;
    options->diagnostics = (fpl_diagnostics){hold_fault, self};
    self->lacks_memory = fpl_pgn_reader_from_memory(&reader, text, length, options, NULL) != FPL_OK;
    for (fpl_status status; !self->lacks_memory && (status = fpl_pgn_reader_next(reader, &game, NULL)) != FPL_END;) {
        self->has_any_game = true;
        self->lacks_memory |=
            status == FPL_ERROR_MEMORY || (status == FPL_OK && !take_game(self, reader, game, options->context));
    }
    fpl_pgn_game_free(game);
    fpl_pgn_reader_free(reader);
}

static bool may_match(void *query, const fpl_pgn_game *game) {
    return fpl_query_may_match(query, game);
}

/* The games of a text, their number of samples, and whether there was any game. Faults are added to the two lists. */
static PyObject *games_read(PyObject *module, PyObject *arguments) {
    fpl_pgn_reader_options options = {.size = sizeof options, .flags = FPL_PGN_SKIP_REVIEW};
    fault_lists faults = {.state = PyModule_GetState(module)};
    const array_encoding *encoding = NULL;
    PyObject *text = NULL;
    if (!PyArg_ParseTuple(arguments, "O&SO&O&O!O!", to_encoding, &encoding, &text, to_catalog, &options.catalog,
                          to_optional_query, &options.context, &PyList_Type, &faults.errors, &PyList_Type,
                          &faults.warnings))
        return NULL;
    games *self = PyMem_Calloc(1, sizeof *self);
    if (!self) return PyErr_NoMemory();
    self->encoding = encoding;
    options.variant = encoding->variant;
    options.wants_moves = options.context ? may_match : NULL;
    const char *bytes = PyBytes_AsString(text);
    size_t length = (size_t)PyBytes_Size(text);
    WITHOUT_GIL(encoding->variant, read_text(self, bytes, length, &options));
    if (self->lacks_memory) PyErr_NoMemory();
    for (size_t i = 0; i < self->fault_count; i++)
        gather_fault(&faults, &self->faults[i].error, self->faults[i].is_warning);
    if (PyErr_Occurred()) {
        free_main_lines(self);
        return NULL;
    }
    PyObject *handle = new_handle(faults.state, &games_kind, self, encoding->variant, PyTuple_GetItem(arguments, 0));
    return handle ? Py_BuildValue("NnO", handle, (Py_ssize_t)self->move_count, self->has_any_game ? Py_True : Py_False)
                  : NULL;
}

/* Writing */

/* Where the next sample goes in each array. `masks` may be NULL. */
typedef struct sample_writer {
    const array_encoding *encoding;
    uint8_t *planes, *masks;
    int32_t *actions, *plies, *ratings;
    float *results, *clocks;
    bool *turns;
    fpl_position *usual_start;
    legal_list legal;
} sample_writer;

static bool write_sample(sample_writer *out, const fpl_position *position, const main_line *line, timed_move played) {
    const array_encoding *sizes = out->encoding;
    fpl_colour turn = fpl_position_turn(position);
    if (fpl_encoding_write_planes(sizes->encoding, position, out->planes, NULL) != FPL_OK) return false;
    out->planes += sizes->plane_bytes;
    fpl_encoding_write_actions(sizes->encoding, turn, &played.move, 1, out->actions++);
    *out->plies++ = (int32_t)fpl_position_plies(position);
    *out->ratings++ = line->ratings[turn];
    *out->ratings++ = line->ratings[fpl_opponent(turn)];
    *out->results++ = turn == FPL_WHITE ? line->result : 0 - line->result;
    *out->clocks++ = played.clock;
    *out->turns++ = turn == FPL_WHITE;
    if (!out->masks) return true;
    out->legal.count = 0;
    if (!add_legal(&out->legal, sizes->encoding, position)) return false;
    write_mask(out->legal.actions, out->legal.count, sizes->action_count, out->masks);
    out->masks += sizes->action_count;
    return true;
}

typedef struct sample_run {
    const games *source;
    size_t first, end;
} sample_run;

static bool write_line(sample_writer *out, const sample_run *run, const main_line *line) {
    fpl_position *position = NULL;
    bool is_sound = fpl_position_clone(&position, line->start ? line->start : out->usual_start, NULL) == FPL_OK &&
                    fpl_position_reserve(position, line->length, NULL) == FPL_OK;
    for (size_t i = line->first; is_sound && i < line->first + line->length && i < run->end; i++) {
        timed_move played = run->source->moves[i];
        is_sound = (i < run->first || write_sample(out, position, line, played)) &&
                   fpl_position_play_unchecked(position, played.move) == FPL_OK;
    }
    fpl_position_free(position);
    return is_sound;
}

/* False for lack of memory. */
static bool write_runs(sample_writer *out, const sample_run *runs, size_t count) {
    bool is_sound = fpl_position_new(&out->usual_start, out->encoding->variant, NULL, NULL) == FPL_OK;
    for (const sample_run *run = runs; run < runs + count; run++) {
        for (size_t i = 0; is_sound && i < run->source->line_count; i++) {
            const main_line *line = &run->source->lines[i];
            if (line->first < run->end && line->first + line->length > run->first)
                is_sound = write_line(out, run, line);
        }
    }
    fpl_position_free(out->usual_start);
    free_legal(&out->legal);
    return is_sound;
}

/* Returns their number of samples. */
static size_t read_runs(const array_encoding *encoding, PyObject *given, sample_run *out) {
    size_t total = 0;
    for (Py_ssize_t i = 0; i < PyTuple_Size(given) && !PyErr_Occurred(); i++, out++) {
        Py_ssize_t first = 0, end = 0;
        if (!PyArg_Parse(PyTuple_GetItem(given, i), "(O&nn)", to_games, &out->source, &first, &end)) break;
        if (out->source->encoding != encoding || first < 0 || end < first || (size_t)end > out->source->move_count ||
            !PyTuple_CheckExact(PyTuple_GetItem(given, i)))
            PyErr_SetString(PyExc_ValueError, "These games have no such samples");
        *out = (sample_run){out->source, (size_t)first, (size_t)end};
        total += out->end - out->first;
    }
    return total;
}

/* Takes a tuple of (games, first, end), and gives the arrays of those samples, in the order of a Batch's fields. */
static PyObject *games_write(PyObject *Py_UNUSED(module), PyObject *arguments) {
    sample_writer out = {0};
    PyObject *given = NULL;
    int wants_masks = 0;
    if (!PyArg_ParseTuple(arguments, "O&O!p", to_encoding, &out.encoding, &PyTuple_Type, &given, &wants_masks))
        return NULL;
    size_t count = (size_t)PyTuple_Size(given);
    sample_run *runs = PyMem_Calloc(count + 1, sizeof *runs);
    if (!runs) return PyErr_NoMemory();
    size_t total = read_runs(out.encoding, given, runs);
    PyObject *arrays = PyErr_Occurred() ? NULL : PyList_New(0);
    append(&arrays, new_array(total, out.encoding->plane_bytes, &out.planes));
    append(&arrays, new_array(total, sizeof *out.actions, &out.actions));
    append(&arrays, new_array(total, sizeof *out.results, &out.results));
    append(&arrays, new_array(total, 2 * sizeof *out.ratings, &out.ratings));
    append(&arrays, new_array(total, sizeof *out.clocks, &out.clocks));
    append(&arrays, new_array(total, sizeof *out.turns, &out.turns));
    append(&arrays, new_array(total, sizeof *out.plies, &out.plies));
    if (wants_masks) append(&arrays, new_array(total, out.encoding->action_count, &out.masks));
    bool is_written = false;
    if (arrays) WITHOUT_GIL(out.encoding->variant, is_written = write_runs(&out, runs, count));
    PyMem_Free(runs);
    if (is_written || !arrays) return arrays;
    Py_DECREF(arrays);
    return PyErr_NoMemory();
}

static PyObject *last_cut(PyObject *Py_UNUSED(module), PyObject *argument) {
    char *text = NULL;
    Py_ssize_t length = 0;
    return PyBytes_AsStringAndSize(argument, &text, &length) < 0
               ? NULL
               : PyLong_FromSize_t(fpl_pgn_last_cut(text, (size_t)length));
}

PyMethodDef sample_functions[] = {
    FUNCTION(games_read, METH_VARARGS),
    FUNCTION(games_write, METH_VARARGS),
    FUNCTION(last_cut, METH_O),
    {0},
};
