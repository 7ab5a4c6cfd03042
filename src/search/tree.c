/* Alpha-beta with a null window after the first move. Unpromising moves are cut short or left out, and a move that
 * alone holds the position is searched deeper. */
#include "base/memory.h"
#include "search/step.h"

enum { PLY = 1024 /* reductions are in these parts of a ply */, REMEMBERED_MOVES = 32, MOVE_LIST_SLACK = 320 };

typedef struct node {
    rung *at;
    int alpha, beta, depth;
    fpl_move excluded; /* set while asking whether any other move is nearly as good */
    bool expects_cutoff, is_principal, was_principal, is_improving;
    finding known;
    int raw_evaluation;
    int estimate; /* the evaluation, or the table's score where that is known to be nearer */
    int tried;
} node;

static int search_node(worker *self, node *here);

static NOINLINE bool make_room(worker *self, rung *at, size_t count) {
    const fpl_allocator *allocator = &self->search->options.allocator;
    size_t capacity = count + MOVE_LIST_SLACK;
    /* A judge may write one past the moves that it keeps. */
    candidate *candidates = fpli_resize(allocator, at->candidates, capacity + 1, sizeof *candidates);
    if (candidates) at->candidates = candidates;
    fpl_move *moves = candidates ? fpli_resize(allocator, at->moves, capacity, sizeof *moves) : NULL;
    if (!moves) return false;
    at->moves = moves;
    at->capacity = capacity;
    return true;
}

void fpli_list_moves(worker *self, rung *at) {
    const board *now = &self->position->board;
    if (at->has_list) return;
    at->has_list = true;
    at->move_count = now->ops->moves(now, at->moves, at->capacity);
    if (LIKELY(at->move_count <= at->capacity)) return;
    if (make_room(self, at, at->move_count)) {
        now->ops->moves(now, at->moves, at->capacity);
    } else {
        at->move_count = 0;
        self->search->lacks_memory = self->search->must_stop = self->is_stopped = true;
    }
}

/* The score, for the side that has just moved from `at`, within its own window. */
static int search_reply(worker *self, rung *at, int alpha, int beta, int depth, bool expects_cutoff) {
    if (depth <= 0) return -fpli_quiesce(self, at + 1, -beta, -alpha, at->played.move == FPL_PASS);
    node next = {.at = at + 1,
                 .alpha = -beta,
                 .beta = -alpha,
                 .depth = least(depth, MAX_HEIGHT),
                 .expects_cutoff = expects_cutoff};
    return -search_node(self, &next);
}

static void evaluate_node(worker *self, node *here) {
    rung *at = here->at;
    if (at->in_check) {
        here->raw_evaluation = here->estimate = at->evaluation = NO_SCORE;
        return;
    }
    here->raw_evaluation = here->known.evaluation != NO_SCORE ? here->known.evaluation : raw_evaluation(self);
    here->estimate = at->evaluation = corrected(self, at, here->raw_evaluation);
    if (!is_decisive(here->known.score) &&
        (proves_at_least(&here->known, at->evaluation) || proves_at_most(&here->known, at->evaluation)))
        here->estimate = here->known.score;
    int earlier = at[-2].evaluation != NO_SCORE ? at[-2].evaluation : at[-4].evaluation;
    here->is_improving = earlier == NO_SCORE || at->evaluation > earlier;
}

/* The ways to settle a node early return its score, or NO_SCORE. */

static int try_passing(worker *self, const node *here) {
    rung *at = here->at;
    if (here->depth < 3 || here->estimate < here->beta || at->evaluation < here->beta - 20 * here->depth + 100 ||
        at[-1].played.move == FPL_PASS || !self->judge.ops->can_spare_move(&self->judge, &self->position->board))
        return NO_SCORE;
    int depth = here->depth - 4 - here->depth / 4 - least((here->estimate - here->beta) / 160, 3);
    if (!step_into(self, at, &(candidate){.move = FPL_PASS})) return NO_SCORE;
    int score = search_reply(self, at, here->beta - 1, here->beta, depth, !here->expects_cutoff);
    step_back(self);
    return score < here->beta ? NO_SCORE : is_decisive(score) ? here->beta : score;
}

/* A capture that wins by a wide margin at a lesser depth will very likely do at this one. */
static int try_winning_captures(worker *self, const node *here) {
    rung *at = here->at;
    int target = here->beta + 190 - 50 * here->is_improving;
    if (here->depth < 5 || (here->known.bound && here->known.depth >= here->depth - 3 && here->known.score < target))
        return NO_SCORE;
    fpli_list_moves(self, at);
    picker moves = {.hint = here->known.move, .skips_quiet = true};
    for (const candidate *move; (move = next_move(self, at, &moves)) && moves.stage != BAD_NOISY;) {
        if (!wins_at_least(self, move, target - at->evaluation)) continue;
        if (!step_into(self, at, move)) break;
        int score = search_reply(self, at, target - 1, target, 0, false);
        if (score >= target) score = search_reply(self, at, target - 1, target, here->depth - 4, !here->expects_cutoff);
        step_back(self);
        if (self->is_stopped) break;
        if (score < target) continue;
        fpli_table_store(
            &self->search->table, key_now(self), at->height,
            (finding){move->move, score, here->raw_evaluation, here->depth - 3, BOUND_LOWER, here->was_principal});
        return score;
    }
    return NO_SCORE;
}

static int try_shortcuts(worker *self, const node *here) {
    if (here->is_principal || here->at->in_check || here->excluded || is_decisive(here->beta)) return NO_SCORE;
    int margin = 10 + 60 * (here->depth - here->is_improving) + 7 * here->depth * here->depth;
    if (here->depth <= 8 && here->estimate - margin >= here->beta) return (here->estimate + here->beta) / 2;
    if (here->depth <= 3 && here->estimate + 100 + 200 * here->depth < here->alpha) {
        int score = fpli_quiesce(self, here->at, here->alpha, here->beta, true);
        if (score <= here->alpha) return score;
    }
    int score = try_passing(self, here);
    return score != NO_SCORE ? score : try_winning_captures(self, here);
}

/* The best that the other moves reach, at half the depth, against a bar somewhat below the table's move. */
static int score_of_others(worker *self, const node *here, int bar) {
    node others = {.at = here->at,
                   .alpha = bar - 1,
                   .beta = bar,
                   .depth = (here->depth - 1) / 2,
                   .excluded = here->known.move,
                   .expects_cutoff = here->expects_cutoff};
    return search_node(self, &others);
}

/* Sets how much deeper the table's move is searched. If other moves refute too, that settles the node. */
static int weigh_table_move(worker *self, const node *here, int *extension) {
    const finding *known = &here->known;
    if (here->depth < 6 || here->excluded || known->move == FPL_NO_MOVE || !(known->bound & BOUND_LOWER) ||
        known->depth < here->depth - 3 || is_decisive(known->score) || here->at->height >= 2 * self->root_depth)
        return NO_SCORE;
    int bar = known->score - 3 * here->depth / 2;
    int score = score_of_others(self, here, bar);
    if (score < bar)
        *extension = 1 + (!here->is_principal && score < bar - 20 && here->at[-1].double_extensions < 6);
    else if (bar >= here->beta)
        return bar;
    else if (known->score >= here->beta || here->expects_cutoff)
        *extension = -1 - !here->is_principal;
    return NO_SCORE;
}

/* The binary logarithm in 32nds, with straight lines between the powers of two. */
static int logarithm(int number) {
    int whole = (number >= 2) + (number >= 4) + (number >= 8) + (number >= 16) + (number >= 32);
    return 32 * whole + (least(number, 64) << 5 >> whole) - 32;
}

static int usual_reduction(const node *here) {
    return 3 * PLY / 4 + logarithm(here->depth) * logarithm(here->tried) / 5;
}

static bool is_futile(const worker *self, const node *here, const candidate *move, picker *moves) {
    const rung *at = here->at;
    int depth = here->depth;
    if (here->tried >= (4 + depth * depth) / (here->is_improving ? 1 : 2)) moves->skips_quiet = true;
    if (move->gain)
        return depth <= 8 &&
               !wins_at_least(self, move, (move->gives_check ? -200 : -95) * depth - capture_history(self, move) / 64);
    int merit = quiet_history(self, at, move);
    int reduced = most(0, depth - usual_reduction(here) / PLY + merit / 6000);
    if (!move->gives_check && !at->in_check) {
        if (depth <= 4 && merit < -2200 * depth) return true;
        if (reduced <= 7 && at->evaluation + 90 + 85 * reduced <= here->alpha) return moves->skips_quiet = true;
    }
    return !wins_at_least(self, move, -20 * reduced * reduced - (move->gives_check ? 90 * depth : 15));
}

/* In plies, for the move just played. */
static int reduction_for(const worker *self, const node *here, const candidate *move) {
    const rung *at = here->at;
    if (here->depth < 2 || here->tried <= 1 + here->is_principal) return 0;
    int parts = usual_reduction(here) + PLY * here->expects_cutoff + PLY * 2 / 3 * !here->is_improving -
                PLY * here->was_principal - PLY * at[1].in_check + PLY * 2 / 3 * (at[1].cutoffs > 2);
    if (move->gain)
        parts -= PLY + capture_history(self, move) / 6;
    else
        parts -= quiet_history(self, at, move) / 6 + PLY * (move->move == at->killer);
    return most(parts / (at->height == 0 ? 2 * PLY : PLY), 0);
}

static int search_move(worker *self, node *here, const candidate *move, int extension) {
    rung *at = here->at;
    int alpha = here->alpha;
    int depth = here->depth - 1 + extension;
    at->double_extensions = at[-1].double_extensions + (extension > 1);
    if (!step_into(self, at, move)) return 0;
    int score = alpha + 1;
    int reduced = most(depth - reduction_for(self, here, move), 1);
    if (reduced < depth) {
        score = search_reply(self, at, alpha, alpha + 1, reduced, true);
        if (score > alpha + 60 && at->height > 0 && at->height < self->root_depth) depth++;
    }
    if (score > alpha && (here->tried > 1 || !here->is_principal))
        score = search_reply(self, at, alpha, alpha + 1, depth, !here->expects_cutoff);
    if (score > alpha && here->is_principal) score = search_reply(self, at, alpha, here->beta, depth, false);
    step_back(self);
    return score;
}

static void learn_from_cutoff(worker *self, const node *here, const candidate *best, const candidate *failed,
                              int count) {
    int reward = reward_for(here->depth + (here->at->evaluation <= here->alpha));
    here->at->cutoffs++;
    if (!best->gain) here->at->killer = best->move;
    learn_move(self, here->at, best, reward);
    for (int i = 0; i < count; i++)
        if (failed[i].gain || !best->gain) learn_move(self, here->at, &failed[i], -reward);
}

static finding search_moves(worker *self, node *here, int table_extension) {
    rung *at = here->at;
    finding found = {.score = -SCORE_INFINITE,
                     .evaluation = here->raw_evaluation,
                     .depth = here->depth,
                     .bound = BOUND_UPPER,
                     .was_principal = here->was_principal};
    candidate failed[REMEMBERED_MOVES];
    int failures = 0;
    bool is_best_noisy = false;
    bool has_overlooked = false;
    picker moves = {.hint = here->known.move, .keeps_checks = true};
    for (const candidate *move; (move = next_move(self, at, &moves));) {
        if (move->move == here->excluded) continue;
        if (overlooks(self, at, move->move)) {
            has_overlooked = true;
            continue;
        }
        here->tried++;
        if (found.score > -SCORE_DECISIVE && is_futile(self, here, move, &moves)) continue;
        int score = search_move(self, here, move, move->move == here->known.move ? table_extension : 0);
        if (self->is_stopped) return found;
        found.score = most(found.score, score);
        if (score > here->alpha) {
            found.move = move->move;
            found.bound = score >= here->beta ? BOUND_LOWER : BOUND_EXACT;
            is_best_noisy = move->gain;
            if (here->is_principal) extend_line(&at->line, move->move, &at[1].line);
            if (score >= here->beta) {
                learn_from_cutoff(self, here, move, failed, failures);
                break;
            }
            here->alpha = score;
        } else if (failures < REMEMBERED_MOVES) {
            failed[failures++] = *move;
        }
    }
    /* No mate is certain while a move has not been looked at. */
    if (has_overlooked && found.score <= -SCORE_DECISIVE)
        return (finding){.score = at->evaluation, .evaluation = here->raw_evaluation};
    bool shows_error = proves_at_least(&found, at->evaluation) || proves_at_most(&found, at->evaluation);
    if (shows_error && !at->in_check && !is_best_noisy && !here->excluded && !is_decisive(found.score))
        learn_error(self, at, found.score - at->evaluation, here->depth);
    return found;
}

/* Near the fifty-move limit a score in the table may rest on moves that there is no time for. */
static bool is_settled_by_table(const worker *self, const node *here) {
    return !here->is_principal && here->known.depth >= here->depth &&
           (int)self->position->board.top->halfmove_clock < self->idle_limit - 10 &&
           (proves_at_least(&here->known, here->beta) || proves_at_most(&here->known, here->alpha));
}

static int search_node(worker *self, node *here) {
    rung *at = here->at;
    if (self->is_stopped) return 0;
    here->is_principal = here->beta - here->alpha > 1;
    at->line.length = 0;
    int score = score_of_ending(self, at);
    if (score != NO_SCORE) return score;
    if (at->height >= MAX_HEIGHT) return raw_evaluation(self);
    self->selective_depth = most(self->selective_depth, at->height);
    if (here->alpha >= SCORE_WIN - at->height - 1) return here->alpha;
    if (here->beta <= at->height - SCORE_WIN) return here->beta;

    here->known = table_find(&self->search->table, key_now(self), at->height);
    if (!here->excluded && is_settled_by_table(self, here)) return here->known.score;
    here->was_principal = here->is_principal || here->known.was_principal;
    evaluate_node(self, here);
    at->double_extensions = at[-1].double_extensions;
    at[1].killer = FPL_NO_MOVE;
    at[2].cutoffs = 0;
    if ((score = try_shortcuts(self, here)) != NO_SCORE) return score;

    /* With no move to try first, a shallower search finds one for next time. */
    if (here->known.move == FPL_NO_MOVE && here->depth >= 4 && (here->is_principal || here->expects_cutoff))
        here->depth--;
    int extension = 0;
    if ((score = weigh_table_move(self, here, &extension)) != NO_SCORE) return score;
    fpli_list_moves(self, at);
    if (at->move_count == 0) return score_without_moves(self, at);
    finding found = search_moves(self, here, extension);
    if (self->is_stopped) return 0;
    if (here->excluded) return found.score == -SCORE_INFINITE ? here->alpha : found.score;

    if (found.bound == BOUND_UPPER && !at[-1].played.gain && at[-1].played.move != FPL_PASS && here->expects_cutoff)
        learn_move(self, at - 1, &at[-1].played, reward_for(here->depth) / 2);
    fpli_table_store(&self->search->table, key_now(self), at->height, found);
    return found.score;
}

static void promote_root_move(worker *self, size_t index, size_t place) {
    root_move best = self->roots[index];
    memmove(&self->roots[place + 1], &self->roots[place], (index - place) * sizeof best);
    self->roots[place] = best;
}

int fpli_search_root(worker *self, size_t first, int alpha, int beta, int depth) {
    rung *at = root_rung(self);
    node here = {.at = at,
                 .alpha = alpha,
                 .beta = beta,
                 .depth = depth,
                 .is_principal = true,
                 .was_principal = true,
                 .known.evaluation = NO_SCORE};
    evaluate_node(self, &here);
    at[2].cutoffs = 0;
    int best = -SCORE_INFINITE;
    for (size_t i = first; i < self->search->root_count && best < beta; i++) {
        root_move *move = &self->roots[i];
        uint64_t nodes_before = self->nodes;
        here.tried++;
        int score = search_move(self, &here, &move->first, 0);
        move->nodes += self->nodes - nodes_before;
        if (self->is_stopped) break;
        best = most(best, score);
        if (score <= here.alpha) continue;
        here.alpha = move->score = score;
        move->depth = self->root_depth;
        move->is_lower_bound = score >= beta;
        if (score < beta || move->line.length < 2) extend_line(&move->line, move->first.move, &at[1].line);
        promote_root_move(self, i, first);
    }
    return best;
}
