/* The public functions: making, preparing and running a search. */
#include "base/memory.h"
#include "rules/move_limit.h"
#include "search/step.h"

#include <limits.h>

_Static_assert(sizeof(fpl_search_line) == sizeof(void *) + sizeof(size_t) + 24,
               "Programs step through arrays of lines");

enum { DEFAULT_TABLE_BYTES = 16 << 20, PLIES_OF_HISTORY = 1024 };

fpl_status fpl_search_new(fpl_search **out, const fpl_search_options *options, fpl_error *error) {
    fpl_search_options chosen;
    if (READ_OPTIONS(fpl_search_options, context, &chosen, options, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    if (chosen.threads > FPL_MAX_THREADS)
        return FAIL(error, FPL_ERROR_LIMIT, "A search has at most %d threads", FPL_MAX_THREADS);
    if (chosen.threads == 0 || !chosen.executor.run) chosen.threads = 1;
    if (chosen.table_bytes == 0) chosen.table_bytes = DEFAULT_TABLE_BYTES;

    fpl_search *search = fpli_allocate_zeroed(&chosen.allocator, 1, sizeof *search);
    if (!search) return FAIL_MEMORY(error);
    search->options = chosen;
    search->workers = fpli_allocate_zeroed(&chosen.allocator, chosen.threads, sizeof(worker *));
    bool is_whole = search->workers && fpli_tt_open(&search->table, &chosen.allocator, chosen.table_bytes);
    for (size_t i = 0; is_whole && i < chosen.threads; i++) {
        search->workers[i] = fpli_allocate_zeroed(&chosen.allocator, 1, sizeof(worker));
        is_whole = search->workers[i] != NULL;
    }
    if (!is_whole) {
        fpl_search_free(search);
        return FAIL_MEMORY(error);
    }
    *out = search;
    return FPL_OK;
}

static void free_worker(const fpl_allocator *allocator, worker *self) {
    if (!self) return;
    for (size_t i = 0; i < COUNT_OF(self->stack); i++) {
        fpli_free(allocator, self->stack[i].moves);
        fpli_free(allocator, self->stack[i].candidates);
    }
    fpl_position_free(self->position);
    fpli_free_equipment(allocator, self);
    fpli_free(allocator, self->roots);
    fpli_free(allocator, self);
}

void fpl_search_free(fpl_search *search) {
    if (!search) return;
    fpl_allocator allocator = search->options.allocator;
    for (size_t i = 0; search->workers && i < search->options.threads; i++) free_worker(&allocator, search->workers[i]);
    fpli_free(&allocator, search->workers);
    fpli_free(&allocator, search->table.block);
    fpl_weights_free(search->own_weights);
    fpli_free(&allocator, search->lines);
    fpli_free(&allocator, search);
}

void fpl_search_clear(fpl_search *search) {
    if (search->contents_key == 0) return;
    fpli_tt_clear(&search->table);
    for (size_t i = 0; i < search->options.threads; i++) fpli_clear_history(search->workers[i]);
    if (!search->is_prepared) search->contents_key = 0;
}

static size_t root_turn_length(const fpl_search_limits *limits, size_t index) {
    return limits->root_turn_lengths ? limits->root_turn_lengths[index] : 1;
}

static fpl_status check_root_turn(const fpl_position *position, const fpl_move *parts, size_t count, fpl_error *error) {
    if (count == 0) return FAIL(error, FPL_ERROR_ARGUMENT, "A root turn has no move");
    if (count == 1) return fpl_position_test_move(position, parts[0], error);
    fpl_position *walker = NULL;
    fpl_status status = fpl_position_clone(&walker, position, error);
    for (size_t i = 0; status == FPL_OK && i < count; i++)
        status = fpl_position_turn(walker) != fpl_position_turn(position) || is_receipt(parts[i])
                     ? FAIL(error, FPL_ERROR_ARGUMENT, "The moves of a root turn must be the parts of one turn")
                     : fpl_position_play(walker, parts[i], error);
    fpl_position_free(walker);
    return status;
}

static fpl_status check_limits(const fpl_search *search, const fpl_position *position, const fpl_search_limits *limits,
                               fpl_error *error) {
    if (limits->level > FPL_MAX_LEVEL) return FAIL(error, FPL_ERROR_ARGUMENT, "The highest level is %d", FPL_MAX_LEVEL);
    if (limits->elo != 0 && (limits->elo < FPL_MIN_ELO || limits->elo > FPL_MAX_ELO))
        return FAIL(error, FPL_ERROR_ARGUMENT, "A rating is from %d to %d", FPL_MIN_ELO, FPL_MAX_ELO);
    if ((limits->move_ms > 0 || limits->clock_ms > 0) && !search->options.milliseconds)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A limit of time needs a clock in the search's options");
    fpl_status status = FPL_OK;
    for (size_t i = 0, at = 0; status == FPL_OK && i < limits->root_move_count; at += root_turn_length(limits, i++))
        status = check_root_turn(position, limits->root_moves + at, root_turn_length(limits, i), error);
    return status;
}

static void adopt_limits(fpl_search *search, const fpl_search_limits *limits, const fpl_variant *variant) {
    search->limits = *limits;
    search->handicap = fpli_handicap_of(limits->level, limits->elo);
    if (search->handicap.nodes > 0) search->limits.tablebase = NULL;
    uint32_t deepest = FPL_MAX_SEARCH_DEPTH;
    /* With reductions, finding a mate takes more depth than its length. */
    uint64_t mate_depth = 4 * (uint64_t)limits->mate * most_parts_of(variant) + 16;
    if (limits->mate > 0 && mate_depth < deepest) deepest = (uint32_t)mate_depth;
    if (limits->depth == 0 || limits->depth > deepest) search->limits.depth = deepest;
    search->limits.seed = scramble(limits->seed);
    search->must_stop = search->is_ponder_hit = search->lacks_memory = false;
    search->jobs_started = 0;
    search->nodes = search->tablebase_hits = 0;
    fpli_time_manager_start(search);
}

/* Clears the transposition table and the histories if they were filled with other weights, or at another level. */
static void claim_tables(fpl_search *search, uint64_t contents_key) {
    if (search->handicap.nodes > 0)
        contents_key ^=
            scramble(search->limits.seed + search->handicap.nodes + ((uint64_t)search->handicap.misjudging << 32));
    if (search->limits.tablebase) contents_key = scramble(contents_key);
    if (search->contents_key != (contents_key | 1)) fpl_search_clear(search);
    search->contents_key = contents_key | 1;
    search->table.age = (search->table.age + 1) & AGE_MASK;
}

static bool prepare_worker(fpl_search *search, worker *self, const fpl_position *position) {
    fpl_position_free(self->position);
    self->position = NULL;
    if (fpl_position_clone(&self->position, position, NULL) != FPL_OK ||
        fpl_position_reserve(self->position, MAX_HEIGHT + 2, NULL) != FPL_OK)
        return false;
    self->search = search;
    self->is_main = self == search->workers[0];
    self->is_stopped = false;
    self->is_orthodox = position->board.ops->sets(&position->board) != NULL;
    self->has_long_turns = position->board.variant->flags & RULES_KEEP_TURN;
    self->unhashed_words = position->board.variant->unhashed_words;
    if (!self->is_orthodox) fpli_list_adjudicators(self);
    self->needs_moves_to_stand = (position->board.variant->flags & (RULES_COMPEL_CAPTURES | RULES_KEEP_TURN)) ||
                                 search->limits.weights->shape.order.king == NO_ROLE;
    self->margins = search->margins ? search->margins : margins_for(position->board.variant);
    int move_limit = SETTINGS(position->board.variant, move_limit)->moves;
    self->halfmove_limit = move_limit > 0 && move_limit < INT_MAX / 2 ? 2 * move_limit : INT_MAX;
    self->nodes = self->nodes_shared = 0;
    self->selective_depth = 0;
    for (int i = 0; i < (int)COUNT_OF(self->stack); i++) {
        stack_entry *at = &self->stack[i];
        at->height = i - STACK_BELOW_ROOT;
        at->evaluation = NO_SCORE;
        at->killer = FPL_NO_MOVE;
        at->cutoffs = at->reduction = 0;
        at->has_list = at->has_map = false;
        at->map = map_at(self->evaluator, (size_t)most(at->height, 0));
        at->played = (candidate){.move = FPL_PASS};
        at->continuation = continuation_after(self, self->facts.piece_to_count);
    }
    size_t plies = fpl_position_plies(position);
    root_entry(self)->plies_since_null = plies < PLIES_OF_HISTORY ? (int)plies : PLIES_OF_HISTORY;
    root_entry(self)->in_check = fpl_position_in_check(position, fpl_position_turn(position));
    return true;
}

static bool has_root_turn(const root_move *roots, size_t count, const fpl_move *parts, size_t length) {
    for (size_t i = 0; i < count; i++)
        if (roots[i].given_parts == length && memcmp(roots[i].line.moves, parts, length * sizeof *parts) == 0)
            return true;
    return false;
}

/* Adds the move, or else each of the limits' turns that begins with it. */
static void add_root_moves(fpl_search *search, root_move *roots, root_move move) {
    const fpl_search_limits *limits = &search->limits;
    size_t first = search->root_count;
    if (limits->root_move_count == 0) roots[search->root_count++] = move;
    for (size_t i = 0, at = 0; i < limits->root_move_count; at += root_turn_length(limits, i++)) {
        const fpl_move *parts = limits->root_moves + at;
        move.given_parts = root_turn_length(limits, i);
        if (parts[0] != move.first.move ||
            has_root_turn(roots + first, search->root_count - first, parts, move.given_parts))
            continue;
        memcpy(move.line.moves, parts, move.given_parts * sizeof *parts);
        move.line.length = (int)move.given_parts;
        roots[search->root_count++] = move;
    }
}

/* In the move picker's order, so that even a search stopped at once has a sensible move. */
static bool list_root_moves(fpl_search *search, worker *self) {
    stack_entry *at = root_entry(self);
    fpli_list_moves(self, at);
    size_t room = search->limits.root_move_count > 0 ? search->limits.root_move_count : at->move_count;
    root_move *roots = fpli_resize(&search->options.allocator, self->roots, room, sizeof *roots);
    if (roots) self->roots = roots;
    if (!roots || search->lacks_memory) return false;
    search->root_count = 0;
    search->root_key = key_now(self);
    if (at->move_count == 0) return true;
    int evaluation = raw_evaluation(self, at);
    move_picker moves = {.tt_move = tt_probe(&search->table, search->root_key, 0).move};
    for (const candidate *move; (move = next_move(self, at, &moves));)
        add_root_moves(search, roots, (root_move){.first = *move, .score = evaluation, .line = {1, {move->move}}});
    return true;
}

static size_t count_jobs(const fpl_search *search) {
    return search->handicap.nodes > 0 ? 1 : search->options.threads;
}

fpl_status fpl_search_prepare(fpl_search *search, const fpl_position *position, const fpl_search_limits *limits,
                              fpl_error *error) {
    fpl_search_limits chosen;
    search->is_prepared = false;
    if (READ_OPTIONS(fpl_search_limits, context, &chosen, limits, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    fpl_status status = check_limits(search, position, &chosen, error);
    if (status != FPL_OK) return status;
    adopt_limits(search, &chosen, position->board.variant);
    status = fpli_equip_workers(search, position, count_jobs(search), error);
    if (status != FPL_OK) return status;
    claim_tables(search, search->equipment_key);
    search->scale = fpli_scale_at(search->limits.weights, &position->board);
    for (size_t i = 0; i < count_jobs(search); i++)
        if (!prepare_worker(search, search->workers[i], position) || !list_root_moves(search, search->workers[i]))
            return FAIL_MEMORY(error);
    fpli_rank_roots_by_tablebase(search, count_jobs(search));

    size_t wanted = chosen.lines > 0 ? chosen.lines : 1;
    search->limits.lines = wanted < search->root_count ? wanted : search->root_count;
    fpl_search_line *lines =
        fpli_resize(&search->options.allocator, search->lines, search->limits.lines, sizeof *lines);
    if (!lines) return FAIL_MEMORY(error);
    search->lines = lines;
    search->is_prepared = true;
    return FPL_OK;
}

/* Stores the root's best move, which alpha_beta.c does not. */
static void remember_root(fpl_search *search) {
    const root_move *best = &search->workers[0]->roots[0];
    if (best->depth == 0 || search->limits.root_move_count > 0) return;
    fpli_tt_store(&search->table, search->root_key, 0,
                  (transposition_entry){best->first.move, best->score, NO_SCORE, best->depth, BOUND_LOWER, true});
}

fpl_status fpl_search_run(fpl_search *search, const fpl_search_result **out, fpl_error *error) {
    if (!search->is_prepared) return FAIL(error, FPL_ERROR_ARGUMENT, "The search has not been prepared");
    search->is_prepared = false;
    if (search->root_count > 0) {
        const fpl_executor *executor = &search->options.executor;
        if (count_jobs(search) > 1)
            executor->run(executor->context, count_jobs(search), fpli_iterative_deepening, search);
        else
            fpli_iterative_deepening(search, 0);
        remember_root(search);
    }
    fpli_fill_result(search->workers[0]);
    /* The caller may now free the position's variant and allocator. */
    for (size_t i = 0; i < count_jobs(search); i++) {
        fpl_position_free(search->workers[i]->position);
        search->workers[i]->position = NULL;
    }
    if (search->lacks_memory) return FAIL_MEMORY(error);
    *out = &search->result;
    return FPL_OK;
}

void fpl_search_stop(fpl_search *search) {
    search->must_stop = true;
}

void fpl_search_ponder_hit(fpl_search *search) {
    search->is_ponder_hit = true;
}
