/* Many games that are played side by side, a move in each at a time. */
#include "arrays.h"

typedef struct environment {
    fpl_position *position;
    size_t first, count; /* its part of the list, which is empty once the game has ended */
    fpl_move chosen;
    fpl_colour mover;
    bool is_terminated, is_truncated;
    uint64_t seen[8]; /* a Bloom filter of the positions since the last capture or pawn move */
} environment;

typedef struct environments {
    const array_encoding *encoding;
    size_t count, first_plies;
    uint64_t most_plies;
    legal_list legal; /* the start's moves, and then each game's. One list keeps them in the cache */
    size_t first_count;
    bool is_orthodox;
    bool is_busy; /* a call is using them without the GIL */
    environment items[];
} environments;

static void free_all(environments *self) {
    for (size_t i = 0; i < self->count; i++) fpl_position_free(self->items[i].position);
    free_legal(&self->legal);
    PyMem_Free(self);
}

DEFINE_HANDLE(environments, free_all, CHANGES)

/* A converter. The caller must not let Python code run before it has begun its work. */
static int to_idle(PyObject *object, void *out) {
    if (!to_environments(object, out)) return false;
    if (!(*(environments **)out)->is_busy) return true;
    PyErr_SetString(PyExc_RuntimeError, "Another thread is using these environments");
    return false;
}

#define WHILE_BUSY(self, statement)                                                                                    \
    do {                                                                                                               \
        (self)->is_busy = true;                                                                                        \
        WITHOUT_GIL((self)->encoding->variant, statement);                                                             \
        (self)->is_busy = false;                                                                                       \
    } while (0)

/* Notes the position. True only if it is new. */
static bool is_first_visit(environment *each, uint32_t clock) {
    uint64_t hash = fpl_position_hash(each->position);
    uint64_t bits = UINT64_C(1) << (hash & 63) | UINT64_C(1) << (hash >> 6 & 63);
    if (clock == 0) memset(each->seen, 0, sizeof each->seen);
    uint64_t *word = &each->seen[hash >> 61];
    bool is_new = (*word & bits) != bits;
    *word |= bits;
    return is_new;
}

/* Gives any winner. A draw that could be claimed ends the game. To look for a repetition is slow, as 1,000 games' pasts
 * do not fit in the cache. But in chess a quiet move to a new position can end the game only by leaving no move. */
static bool has_ended(const environments *self, environment *each, fpl_colour *winner) {
    const fpl_position *position = each->position;
    uint32_t clock = fpl_position_halfmove_clock(position);
    if (self->is_orthodox && is_first_visit(each, clock) && clock > 0 && clock < 100 && each->count > 0) return false;
    fpl_outcome outcome = fpl_position_outcome(position);
    *winner = outcome.winner;
    return outcome.termination != FPL_ONGOING || fpl_position_can_claim(position, FPL_THREEFOLD_REPETITION) ||
           fpl_position_can_claim(position, FPL_FIFTY_MOVES);
}

/* Brings the rest up to date with the position. False for lack of memory. */
static bool look_at(environments *self, environment *each, fpl_colour *winner) {
    each->first = self->legal.count;
    if (!add_legal(&self->legal, self->encoding->encoding, each->position)) return false;
    each->count = self->legal.count - each->first;
    each->is_terminated = has_ended(self, each, winner);
    each->is_truncated =
        !each->is_terminated && fpl_position_plies(each->position) - self->first_plies >= self->most_plies;
    if (each->is_terminated || each->is_truncated) each->count = 0;
    return true;
}

/* The start may repeat a position from before it, so all count as seen until the first capture or pawn move. */
static void start_again(const environments *self, environment *each) {
    while (fpl_position_plies(each->position) > self->first_plies) fpl_position_undo(each->position);
    *each = (environment){.position = each->position, .count = self->first_count, .is_terminated = !self->first_count};
    memset(each->seen, UINT8_MAX, sizeof each->seen);
}

static PyObject *environments_new(PyObject *module, PyObject *arguments) {
    module_state *state = PyModule_GetState(module);
    environments model = {0};
    uint32_t count = 0;
    PyObject *object = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O!", to_encoding, &model.encoding, to_small_count, &count, to_count,
                          &model.most_plies, state->position_type, &object))
        return NULL;
    const fpl_position *start = position_of(object);
    environments *self = start ? PyMem_Calloc(1, sizeof *self + count * sizeof(environment)) : NULL;
    if (!self) return start ? PyErr_NoMemory() : NULL;
    *self = model;
    self->first_plies = fpl_position_plies(start);
    self->is_orthodox = fpl_variant_traits_of(fpl_position_variant(start)) & FPL_VARIANT_ORTHODOX;
    while (self->count < count && fpl_position_clone(&self->items[self->count].position, start, NULL) == FPL_OK)
        self->count++;
    if (self->count > 0) start_again(self, self->items);
    if (self->count < count || (count > 0 && !look_at(self, self->items, &(fpl_colour){0}))) {
        free_all(self);
        return PyErr_NoMemory();
    }
    self->first_count = count > 0 ? self->items->count : 0;
    for (size_t i = 0; i < count; i++) start_again(self, &self->items[i]);
    return new_handle(state, &environments_kind, self, fpl_position_variant(start), PyTuple_GetItem(arguments, 0));
}

/* Returns the first whose action is not legal, or their count. */
static size_t choose_moves(environments *self, const char *actions) {
    for (size_t i = 0; i < self->count; i++) {
        environment *each = &self->items[i];
        int64_t action;
        memcpy(&action, actions + i * sizeof action, sizeof action);
        size_t place = 0;
        while (place < each->count && self->legal.actions[each->first + place] != action) place++;
        if (place == each->count && place > 0) return i;
        each->chosen = place < each->count ? self->legal.moves[each->first + place] : FPL_NO_MOVE;
    }
    return self->count;
}

/* Each loop is short, so that its waits for memory overlap. */
static bool play_block(environment *first, const environment *end) {
    bool has_memory = true;
    for (environment *each = first; each < end; each++) each->mover = fpl_position_turn(each->position);
    for (environment *each = first; each < end && has_memory; each++)
        has_memory = each->chosen == FPL_NO_MOVE || fpl_position_play_unchecked(each->position, each->chosen) == FPL_OK;
    return has_memory;
}

/* If memory runs out, the games that were not reached are left with no move. */
static bool play_moves(environments *self, float *rewards, bool *terminated, bool *truncated) {
    enum { BLOCK = 32 };
    for (size_t i = 0; i < self->count; i++) self->items[i].count = 0;
    self->legal.count = self->first_count;
    for (size_t i = 0; i < self->count; i++) {
        environment *each = &self->items[i];
        fpl_colour winner = FPL_NO_COLOUR;
        if (i % BLOCK == 0 && !play_block(each, each + (self->count - i < BLOCK ? self->count - i : BLOCK)))
            return false;
        if (each->chosen != FPL_NO_MOVE && !look_at(self, each, &winner)) return false;
        rewards[i] = winner == FPL_NO_COLOUR ? 0.0F : winner == each->mover ? 1.0F : -1.0F;
        terminated[i] = each->is_terminated;
        truncated[i] = each->is_truncated;
    }
    return true;
}

static bool has_length(const environments *self, Py_ssize_t length, size_t size) {
    if ((size_t)length == self->count * size) return true;
    PyErr_Format(PyExc_ValueError, "Expected %zu values, one for each environment, but got %zu", self->count,
                 (size_t)length / size);
    return false;
}

/* Takes the bytes of 64-bit actions. Gives the rewards and both kinds of ending; or else, with nothing played, the
 * index of an action that is not legal. */
static PyObject *environments_step(PyObject *Py_UNUSED(module), PyObject *arguments) {
    environments *self = NULL;
    PyObject *actions = NULL;
    PyObject *arrays = PyList_New(0);
    if (!arrays || !PyArg_ParseTuple(arguments, "O&S", to_idle, &self, &actions) ||
        !has_length(self, PyBytes_Size(actions), sizeof(int64_t))) {
        Py_XDECREF(arrays);
        return NULL;
    }
    float *rewards = NULL;
    bool *terminated = NULL, *truncated = NULL;
    append(&arrays, new_array(self->count, sizeof *rewards, &rewards));
    append(&arrays, new_array(self->count, sizeof *terminated, &terminated));
    append(&arrays, new_array(self->count, sizeof *truncated, &truncated));
    if (!arrays) return NULL;
    const char *bytes = PyBytes_AsString(actions);
    size_t refused = 0;
    bool is_played = false;
    WHILE_BUSY(self, is_played = (refused = choose_moves(self, bytes)) == self->count &&
                                 play_moves(self, rewards, terminated, truncated));
    if (is_played) return arrays;
    Py_DECREF(arrays);
    return refused < self->count ? PyLong_FromSize_t(refused) : PyErr_NoMemory();
}

static PyObject *environments_reset(PyObject *Py_UNUSED(module), PyObject *arguments) {
    environments *self = NULL;
    PyObject *which = NULL;
    if (!PyArg_ParseTuple(arguments, "O&S", to_idle, &self, &which) || !has_length(self, PyBytes_Size(which), 1))
        return NULL;
    const char *is_chosen = PyBytes_AsString(which);
    for (size_t i = 0; i < self->count; i++)
        if (is_chosen[i]) start_again(self, &self->items[i]);
    Py_RETURN_NONE;
}

/* All their legal actions in one array, and where each one's start. */
static PyObject *environments_legal(PyObject *Py_UNUSED(module), PyObject *argument) {
    const environments *self = NULL;
    if (!to_idle(argument, &self)) return NULL;
    int64_t *starts = NULL;
    int32_t *actions = NULL;
    PyObject *of_starts = new_array(self->count + 1, sizeof *starts, &starts);
    if (!of_starts) return NULL;
    starts[0] = 0;
    for (size_t i = 0; i < self->count; i++) starts[i + 1] = starts[i] + (int64_t)self->items[i].count;
    PyObject *of_actions = new_array((size_t)starts[self->count], sizeof *actions, &actions);
    for (size_t i = 0; of_actions && i < self->count; i++)
        memcpy(actions + starts[i], self->legal.actions + self->items[i].first, self->items[i].count * sizeof *actions);
    return Py_BuildValue("NN", of_actions, of_starts);
}

enum { VIEW_PLANES, VIEW_MASKS, VIEW_TURNS };

static void write_view(const environments *self, int view, size_t size, uint8_t *out) {
    for (const environment *each = self->items; each < self->items + self->count; each++, out += size) {
        if (view == VIEW_MASKS)
            write_mask(self->legal.actions + each->first, each->count, size, out);
        else if (view != VIEW_PLANES)
            *out = fpl_position_turn(each->position) == FPL_WHITE;
        else if (fpl_encoding_write_planes(self->encoding->encoding, each->position, out, NULL) != FPL_OK)
            memset(out, 0, size);
    }
}

static PyObject *environments_view(PyObject *Py_UNUSED(module), PyObject *arguments) {
    environments *self = NULL;
    PyObject *handle = NULL;
    int view = 0;
    if (!PyArg_ParseTuple(arguments, "Oi", &handle, &view) || !to_idle(handle, &self)) return NULL;
    size_t size = view == VIEW_PLANES  ? self->encoding->plane_bytes
                  : view == VIEW_MASKS ? self->encoding->action_count
                                       : 1;
    uint8_t *bytes = NULL;
    PyObject *array = new_array(self->count, size, &bytes);
    if (array) WHILE_BUSY(self, write_view(self, view, size, bytes));
    return array;
}

static PyObject *environments_copy(PyObject *module, PyObject *arguments) {
    const environments *self = NULL;
    PyObject *handle = NULL, *target = NULL;
    uint64_t index = 0;
    if (!PyArg_ParseTuple(arguments, "OO&O!", &handle, to_count, &index,
                          ((module_state *)PyModule_GetState(module))->position_type, &target) ||
        !to_idle(handle, &self))
        return NULL;
    return index < self->count ? copy_into(target, self->items[index].position)
                               : PyErr_Format(PyExc_IndexError, "There is no such environment");
}

PyMethodDef environment_functions[] = {
    FUNCTION(environments_new, METH_VARARGS),
    FUNCTION(environments_step, METH_VARARGS),
    FUNCTION(environments_reset, METH_VARARGS),
    FUNCTION(environments_legal, METH_O),
    FUNCTION(environments_view, METH_VARARGS),
    FUNCTION(environments_copy, METH_VARARGS),
    {0},
};
