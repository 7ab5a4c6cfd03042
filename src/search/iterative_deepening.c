/* Iterative deepening with Lazy SMP: every thread searches the same root, and they share only the transposition table.
 */
#include "search/step.h"

enum { ASPIRATION_DEPTH = 4 };

/* Aspiration windows: starts with a narrow window around the last score, and widens it on the side that fails. */
static void aspiration_search(worker *self, size_t index) {
    int expected = self->roots[index].score;
    bool is_narrow = self->root_depth >= ASPIRATION_DEPTH && !is_proved(expected);
    int margin = is_narrow ? self->margins[ASPIRATION_WINDOW] + abs(expected) / 24 : 2 * SCORE_INFINITE;
    int alpha = most(expected - margin, -SCORE_INFINITE);
    int beta = least(expected + margin, SCORE_INFINITE);
    for (int depth = self->root_depth;; margin += margin / 2) {
        int score = fpli_search_root(self, index, alpha, beta, depth);
        if (self->is_stopped || (score > alpha && score < beta)) return;
        if (score <= alpha) {
            beta = (alpha + beta + 1) / 2;
            alpha = most(score - margin, -SCORE_INFINITE);
            depth = self->root_depth;
        } else {
            beta = least(score + margin, SCORE_INFINITE);
            if (depth > most(self->root_depth - 3, 1) && !is_decisive(score)) depth--;
        }
    }
}

static void sort_in(root_move *roots, size_t index) {
    for (; index > 0 && roots[index].score > roots[index - 1].score; index--) {
        root_move better = roots[index];
        roots[index] = roots[index - 1];
        roots[index - 1] = better;
    }
}

static fpl_search_line line_of(const fpl_search *search, const root_move *move) {
    const fpl_weights *weights = search->limits.weights;
    fpl_search_line line = {.moves = move->line.moves,
                            .length = (size_t)move->line.length,
                            .centipawns =
                                is_proved(move->score) ? move->score : to_centipawns(search->scale, move->score),
                            .depth = move->depth,
                            .is_lower_bound = move->is_lower_bound};
    if (search->is_root_in_tablebase && move->score == 0)
        line.draw_permille = 1000;
    else
        fpli_chances_of(weights, move->score, &line.win_permille, &line.draw_permille);
    if (is_decisive(move->score)) {
        int sign = move->score > 0 ? 1 : -1;
        line.mate = sign * ((SCORE_WIN - abs(move->score) + 1) / 2);
        line.centipawns = sign * FPL_MATE_CENTIPAWNS;
    }
    return line;
}

void fpli_fill_result(worker *main_worker) {
    fpl_search *search = main_worker->search;
    for (size_t i = 0; i < search->limits.lines; i++) {
        if (main_worker->has_long_turns) fpli_round_to_turns(main_worker, &main_worker->roots[i].line);
        search->lines[i] = line_of(search, &main_worker->roots[i]);
    }
    search->result = (fpl_search_result){
        .move = search->root_count > 0 ? main_worker->roots[0].first.move : FPL_NO_MOVE,
        .lines = search->lines,
        .line_count = search->limits.lines,
        .selective_depth = main_worker->selective_depth,
        .table_permille = fpli_tt_permille(&search->table),
        .nodes = search->nodes + main_worker->nodes - main_worker->nodes_shared,
        .milliseconds = fpli_elapsed(search),
        .tablebase_hits = search->tablebase_hits,
    };
}

/* The job that starts first is the main thread, so the search ends in whatever order an executor runs its jobs. */
void fpli_iterative_deepening(void *argument, size_t job) {
    (void)job;
    fpl_search *search = argument;
    size_t index = search->jobs_started++;
    worker *self = search->workers[index];
    const fpl_search_limits *limits = &search->limits;
    fpli_poll(self);
    for (self->root_depth = 1 + (int)(index % 2); self->root_depth <= (int)limits->depth; self->root_depth++) {
        for (size_t line = 0; line < limits->lines && !self->is_stopped; line++) {
            aspiration_search(self, line);
            if (!self->is_stopped) sort_in(self->roots, line);
        }
        if (self->is_stopped) break;
        if (!self->is_main) continue;
        if (limits->progress) {
            fpli_fill_result(self);
            limits->progress(limits->context, &search->result);
        }
        if (fpli_should_stop_deepening(self)) break;
    }
    if (self->is_main) search->must_stop = true;
    fpli_poll(self);
}
