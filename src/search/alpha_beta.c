/* Principal variation search: alpha-beta with a null window after the first move, and its pruning, reductions and
 * extensions. */
#include "base/memory.h"
#include "search/step.h"

enum { ONE_PLY = 1024 /* reductions count in fractions of a ply */, REMEMBERED_MOVES = 32, MOVE_LIST_SLACK = 320 };
enum { MOST_DOUBLE_EXTENSIONS = 8 /* in one line */ };

typedef struct node {
    stack_entry *at;
    int alpha, beta, depth;
    fpl_move excluded; /* the move left out of a singular extension's search */
    bool is_cut_node, is_pv, was_pv, is_improving, is_tt_move_noisy;
    transposition_entry tt_entry;
    int raw_evaluation;
    int estimate; /* the static evaluation, or the transposition table's score if its bound is tighter */
    int tried;
} node;

static int search_node(worker *self, node *here);

static NOINLINE bool make_room(worker *self, stack_entry *at, size_t count) {
    const fpl_allocator *allocator = &self->search->options.allocator;
    size_t capacity = count + MOVE_LIST_SLACK;
    /* One candidate may be written past those that are kept. */
    candidate *candidates = fpli_resize(allocator, at->candidates, capacity + 1, sizeof *candidates);
    if (candidates) at->candidates = candidates;
    fpl_move *moves = candidates ? fpli_resize(allocator, at->moves, capacity, sizeof *moves) : NULL;
    if (!moves) return false;
    at->moves = moves;
    at->capacity = capacity;
    return true;
}

void fpli_list_moves(worker *self, stack_entry *at) {
    const board *now = &self->position->board;
    if (at->has_list) return;
    at->has_list = true;
    at->move_count = now->ops->moves(now, at->moves, at->capacity);
    if (LIKELY(at->move_count <= at->capacity)) return;
    if (make_room(self, at, at->move_count)) {
        /* A hook that fails, as one in Python may, gives another list the second time. */
        size_t listed = now->ops->moves(now, at->moves, at->capacity);
        if (listed < at->move_count) at->move_count = listed;
    } else {
        at->move_count = 0;
        self->search->lacks_memory = self->search->must_stop = self->is_stopped = true;
    }
}

/* Searches the position after `at`'s move. The window and the score are those of the side that made it.
 * `is_cut_node` is what to expect if the turn has passed. */
static int search_child(worker *self, stack_entry *at, int alpha, int beta, int depth, bool is_cut_node) {
    window child = child_window(at, alpha, beta);
    if (depth <= 0)
        return child.sign * fpli_quiescence(self, at + 1, child.alpha, child.beta, at->played.move == FPL_PASS);
    node next = {.at = at + 1,
                 .alpha = child.alpha,
                 .beta = child.beta,
                 .depth = least(depth, MAX_HEIGHT),
                 .is_cut_node = is_cut_node != at->keeps_turn};
    return child.sign * search_node(self, &next);
}

static void evaluate_node(worker *self, node *here) {
    stack_entry *at = here->at;
    if (is_forced(self, at)) {
        here->raw_evaluation = here->estimate = at->evaluation = NO_SCORE;
        return;
    }
    here->raw_evaluation = here->tt_entry.evaluation != NO_SCORE ? here->tt_entry.evaluation : raw_evaluation(self, at);
    here->estimate = at->evaluation = corrected(self, at, here->raw_evaluation);
    if (!is_decisive(here->tt_entry.score) &&
        (proves_at_least(&here->tt_entry, at->evaluation) || proves_at_most(&here->tt_entry, at->evaluation)))
        here->estimate = here->tt_entry.score;
    int earlier = at[-2].evaluation != NO_SCORE ? at[-2].evaluation : at[-4].evaluation;
    /* With long turns, an earlier evaluation may be the other side's. */
    here->is_improving = self->has_long_turns || earlier == NO_SCORE || at->evaluation > earlier;
}

/* In hindsight, a reduced move that raised the evaluation gets a ply back, and one that lowered it much loses another.
 */
static void judge_last_move(worker *self, node *here) {
    const stack_entry *at = here->at;
    if (at->evaluation == NO_SCORE || at[-1].evaluation == NO_SCORE || self->has_long_turns || here->excluded) return;
    int loss = at->evaluation + at[-1].evaluation;
    update_history_by_evaluation(self, &at[-1].played, loss);
    if (at[-1].reduction >= 3 && loss < 0) here->depth++;
    if (at[-1].reduction >= 2 && here->depth >= 2 && loss > self->margins[HINDSIGHT_MARGIN]) here->depth--;
}

/* Whether zugzwang is unlikely, so that a null move gives a lower bound. */
static bool allows_null_move(const worker *self, const stack_entry *at) {
    const board *now = &self->position->board;
    const role_order *order = &self->evaluator->weights->shape.order;
    if (now->variant->flags & RULES_SPOIL_NULL_MOVE) return false;
    const uint16_t *entries = at->map->mobility[now->top->turn];
    for (size_t i = 0; i < at->map->mobility_count[now->top->turn]; i++) {
        size_t role = entries[i] / (MOST_MOBILITY + 1);
        if (role != order->king && !(order->grouped >> role & 1)) return true;
    }
    return false;
}

/* Each try_ function returns the node's score if it prunes the node, or else NO_SCORE. */

/* Null-move pruning: if passing still beats beta at a lesser depth, a real move very likely does too. */
static int try_null_move(worker *self, const node *here) {
    stack_entry *at = here->at;
    if (here->depth < 3 || here->estimate < here->beta ||
        at->evaluation < here->beta - 20 * here->depth + self->margins[NULL_MOVE_MARGIN] ||
        at[-1].played.move == FPL_PASS || !allows_null_move(self, at))
        return NO_SCORE;
    int depth =
        here->depth - 4 - here->depth / 4 - least((here->estimate - here->beta) / self->margins[NULL_MOVE_SURPLUS], 3);
    if (!make_null_move(self, at)) return NO_SCORE;
    int score = search_child(self, at, here->beta - 1, here->beta, depth, !here->is_cut_node);
    unmake_move(self);
    return score < here->beta ? NO_SCORE : is_decisive(score) ? here->beta : score;
}

/* ProbCut: a capture that beats beta by a wide margin at a lesser depth will very likely beat it at this one. */
static int try_probcut(worker *self, const node *here) {
    stack_entry *at = here->at;
    int target = here->beta + self->margins[PROBCUT_MARGIN] * (4 - here->is_improving) / 4;
    if (here->depth < 5 ||
        (here->tt_entry.bound && here->tt_entry.depth >= here->depth - 3 && here->tt_entry.score < target))
        return NO_SCORE;
    fpli_list_moves(self, at);
    move_picker moves = {.tt_move = here->tt_entry.move, .skips_quiet = true};
    for (const candidate *move; (move = next_move(self, at, &moves)) && moves.stage != BAD_NOISY;) {
        if (!static_exchange_at_least(self, at, move, target - at->evaluation)) continue;
        if (!make_move(self, at, move)) break;
        int score = search_child(self, at, target - 1, target, 0, false);
        if (score >= target) score = search_child(self, at, target - 1, target, here->depth - 4, !here->is_cut_node);
        unmake_move(self);
        if (self->is_stopped) break;
        if (score < target) continue;
        fpli_tt_store(
            &self->search->table, key_now(self), at->turns,
            (transposition_entry){move->move, score, here->raw_evaluation, here->depth - 3, BOUND_LOWER, here->was_pv});
        return score;
    }
    return NO_SCORE;
}

/* Reverse futility pruning, razoring, the null move and ProbCut, in that order. Within a turn the evaluation
 * says too little, as the reply to a capture is still to come. */
static int try_forward_pruning(worker *self, const node *here) {
    if (here->is_pv || here->at->evaluation == NO_SCORE || here->excluded || is_decisive(here->beta) ||
        is_mid_turn(self))
        return NO_SCORE;
    int margin = 10 + self->margins[REVERSE_FUTILITY_PER_PLY] * (here->depth - here->is_improving) +
                 self->margins[REVERSE_FUTILITY_SQUARED] * here->depth * here->depth + abs(correction(here->at)) / 2;
    if (here->depth <= 8 && here->estimate - margin >= here->beta) return (here->estimate + here->beta) / 2;
    if (here->depth <= 3 &&
        here->estimate + self->margins[RAZORING_PER_PLY] * (2 * here->depth + 1) / 2 < here->alpha) {
        int score = fpli_quiescence(self, here->at, here->alpha, here->beta, true);
        if (score <= here->alpha) return score;
    }
    int score = try_null_move(self, here);
    return score != NO_SCORE ? score : try_probcut(self, here);
}

/* Searches the other moves at half the depth, against a bound somewhat below the table's score. */
static int search_without_tt_move(worker *self, const node *here, int singular_beta) {
    node others = {.at = here->at,
                   .alpha = singular_beta - 1,
                   .beta = singular_beta,
                   .depth = (here->depth - 1) / 2,
                   .excluded = here->tt_entry.move,
                   .is_cut_node = here->is_cut_node};
    return search_node(self, &others);
}

/* In plies. `lead` is by how much the other moves fell short of the bound. */
static int extension_for_lead(const worker *self, const node *here, int lead) {
    if (here->is_pv || here->at[-1].double_extensions >= MOST_DOUBLE_EXTENSIONS) return 1;
    return 1 + (lead > self->margins[DOUBLE_EXTENSION_MARGIN]) +
           (lead > self->margins[TRIPLE_EXTENSION_MARGIN] && !describe(self, here->at, here->tt_entry.move).gain);
}

/* Singular extension: the table's move is searched deeper if no other comes near it. If another move also beats beta,
 * the node is pruned (multi-cut). */
static int try_singular_extension(worker *self, const node *here, int *extension) {
    const transposition_entry *tt_entry = &here->tt_entry;
    if (here->depth < 6 || here->excluded || tt_entry->move == FPL_NO_MOVE || !(tt_entry->bound & BOUND_LOWER) ||
        tt_entry->depth < here->depth - 3 || is_decisive(tt_entry->score) || here->at->height >= 2 * self->root_depth)
        return NO_SCORE;
    int singular_beta = tt_entry->score - self->margins[SINGULAR_PER_16_PLIES] * here->depth / 16;
    int score = search_without_tt_move(self, here, singular_beta);
    if (score < singular_beta)
        *extension = extension_for_lead(self, here, singular_beta - score);
    else if (score >= here->beta)
        return is_proved(score) ? here->beta : score;
    else if (tt_entry->score >= here->beta || here->is_cut_node)
        *extension = -1 - !here->is_pv;
    return NO_SCORE;
}

/* The binary logarithm in 32nds, with straight lines between the powers of two. */
static int logarithm(int number) {
    int whole = (number >= 2) + (number >= 4) + (number >= 8) + (number >= 16) + (number >= 32);
    return 32 * whole + (least(number, 64) << 5 >> whole) - 32;
}

static int base_reduction(const worker *self, const node *here) {
    return self->margins[REDUCTION_BASE] +
           logarithm(here->depth) * logarithm(here->tried) * self->margins[REDUCTION_SLOPE] / ONE_PLY;
}

/* Late move, history, futility and static exchange pruning of one move. */
static bool should_prune(const worker *self, const node *here, const candidate *move, move_picker *moves) {
    const stack_entry *at = here->at;
    int depth = here->depth;
    if (here->tried >= (4 + depth * depth) * self->margins[LATE_MOVES_PERCENT] / (here->is_improving ? 100 : 200))
        moves->skips_quiet = true;
    int sacrifice = move->gives_check ? self->margins[CHECK_LOSS_PER_PLY] * depth : 0;
    if (move->gain)
        return depth <= 8 && !static_exchange_at_least(self, at, move,
                                                       -self->margins[CAPTURE_LOSS_PER_PLY] * depth - sacrifice -
                                                           capture_history(self, move) / 64);
    int history_score = quiet_history(self, at, move);
    int reduced = most(0, depth - base_reduction(self, here) / ONE_PLY + history_score / 6000);
    if (!move->gives_check && !at->in_check) {
        if (depth <= 4 && history_score < -self->margins[HISTORY_PRUNING_PER_PLY] * depth) return true;
        if (reduced <= 7 &&
            at->evaluation + self->margins[FUTILITY_BASE] + self->margins[FUTILITY_PER_PLY] * reduced <= here->alpha)
            return moves->skips_quiet = true;
    }
    return !static_exchange_at_least(self, at, move,
                                     -self->margins[QUIET_LOSS_SQUARED] * reduced * reduced - sacrifice - 15);
}

/* In plies, for the move just played. A large correction shows that the evaluation is unsure here. */
static int late_move_reduction(const worker *self, const node *here, const candidate *move) {
    const stack_entry *at = here->at;
    if (here->depth < 2 || here->tried <= 1 + here->is_pv) return 0;
    int parts = base_reduction(self, here) + ONE_PLY * here->is_cut_node + ONE_PLY * 2 / 3 * !here->is_improving -
                ONE_PLY * here->was_pv - self->margins[CHECK_RELIEF] * at[1].in_check +
                ONE_PLY * 2 / 3 * (at[1].cutoffs > 2) + ONE_PLY * here->is_tt_move_noisy - 6 * abs(correction(at));
    if (move->gain)
        parts -= ONE_PLY + capture_history(self, move) * self->margins[REDUCTION_BY_HISTORY] / ONE_PLY;
    else
        parts -= quiet_history(self, at, move) * self->margins[REDUCTION_BY_HISTORY] / ONE_PLY +
                 ONE_PLY * (move->move == at->killer);
    return most(parts / (at->height == 0 ? 2 * ONE_PLY : ONE_PLY), 0);
}

/* Two kinds of move are extended: a safe check in a variant that lives by them, and the only move where captures are
 * compulsory. */
static bool is_forcing(const worker *self, const stack_entry *at, const candidate *move) {
    unsigned flags = self->position->board.variant->flags;
    if (flags & RULES_COMPEL_CAPTURES) return at->move_count == 1 && at->height < 3 * self->root_depth;
    return (flags & RULES_FAVOUR_ATTACK) && move->gives_check && at->height < 2 * self->root_depth &&
           static_exchange_at_least(self, at, move, 0);
}

static int search_move(worker *self, node *here, const candidate *move, int extension) {
    stack_entry *at = here->at;
    int alpha = here->alpha;
    int depth = here->depth - 1 + extension;
    at->double_extensions = at[-1].double_extensions + (extension > 1);
    depth += extension == 0 && is_forcing(self, at, move);
    if (!make_move(self, at, move)) return 0;
    int score = alpha + 1;
    int reduced = most(depth - late_move_reduction(self, here, move), 1);
    if (reduced < depth) {
        at->reduction = depth - reduced;
        score = search_child(self, at, alpha, alpha + 1, reduced, true);
        at->reduction = 0;
        if (score > alpha + 60 && at->height > 0 && at->height < self->root_depth) depth++;
    }
    if (score > alpha && (here->tried > 1 || !here->is_pv))
        score = search_child(self, at, alpha, alpha + 1, depth, !here->is_cut_node);
    if (score > alpha && here->is_pv) score = search_child(self, at, alpha, here->beta, depth, false);
    unmake_move(self);
    return score;
}

static void update_histories_on_cutoff(worker *self, const node *here, const candidate *best, const candidate *failed,
                                       int count) {
    int bonus = history_bonus(here->depth + (here->at->evaluation <= here->alpha));
    here->at->cutoffs++;
    if (!best->gain) here->at->killer = best->move;
    update_history(self, here->at, best, bonus);
    for (int i = 0; i < count; i++)
        if (failed[i].gain || !best->gain) update_history(self, here->at, &failed[i], -bonus);
}

static transposition_entry search_moves(worker *self, node *here, int table_extension) {
    stack_entry *at = here->at;
    transposition_entry found = {.score = -SCORE_INFINITE,
                                 .evaluation = here->raw_evaluation,
                                 .depth = here->depth,
                                 .bound = BOUND_UPPER,
                                 .was_pv = here->was_pv};
    candidate failed[REMEMBERED_MOVES];
    int failures = 0;
    bool is_best_noisy = false;
    bool has_overlooked = false;
    move_picker moves = {.tt_move = here->tt_entry.move, .keeps_checks = true};
    for (const candidate *move; (move = next_move(self, at, &moves));) {
        if (move->move == here->excluded) continue;
        if (overlooks(self, at, move->move)) {
            has_overlooked = true;
            continue;
        }
        here->tried++;
        if (move->move == here->tt_entry.move) here->is_tt_move_noisy = move->gain;
        if (found.score > -SCORE_DECISIVE && should_prune(self, here, move, &moves)) continue;
        int score = search_move(self, here, move, move->move == here->tt_entry.move ? table_extension : 0);
        if (self->is_stopped) return found;
        found.score = most(found.score, score);
        if (score > here->alpha) {
            found.move = move->move;
            found.bound = score >= here->beta ? BOUND_LOWER : BOUND_EXACT;
            is_best_noisy = move->gain;
            if (here->is_pv) update_pv(&at->line, move->move, &at[1].line);
            if (score >= here->beta) {
                update_histories_on_cutoff(self, here, move, failed, failures);
                found.score = softened(score, here->beta, here->depth);
                break;
            }
            here->alpha = score;
        } else if (failures < REMEMBERED_MOVES) {
            failed[failures++] = *move;
        }
    }
    /* A weaker level has skipped a move, so the loss is not proved. */
    if (has_overlooked && found.score <= -SCORE_DECISIVE)
        return (transposition_entry){.score = at->evaluation, .evaluation = here->raw_evaluation};
    bool shows_error = proves_at_least(&found, at->evaluation) || proves_at_most(&found, at->evaluation);
    if (shows_error && at->evaluation != NO_SCORE && !is_best_noisy && !here->excluded && !is_decisive(found.score))
        update_correction_history(at, found.score - at->evaluation, here->depth);
    return found;
}

/* Near the fifty-move limit the table's score may come from a line that would now be drawn. */
static bool is_tt_cutoff(const worker *self, const node *here) {
    return !here->is_pv && here->tt_entry.depth >= here->depth &&
           (int)self->position->board.top->halfmove_clock < self->halfmove_limit - 10 &&
           (proves_at_least(&here->tt_entry, here->beta) || proves_at_most(&here->tt_entry, here->alpha));
}

/* With the root in the tables, the search goes on only to look for a mate. */
static int try_tablebase(worker *self, const node *here) {
    if (self->position->board.top->halfmove_clock > 0 || here->excluded || self->search->is_root_in_tablebase)
        return NO_SCORE;
    int score = fpli_score_in_tablebase(self, here->at);
    if (score != NO_SCORE)
        fpli_tt_store(&self->search->table, key_now(self), here->at->turns,
                      (transposition_entry){FPL_NO_MOVE, score, NO_SCORE, MAX_HEIGHT, BOUND_EXACT, here->is_pv});
    return score;
}

static int search_node(worker *self, node *here) {
    stack_entry *at = here->at;
    if (self->is_stopped) return 0;
    here->is_pv = here->beta - here->alpha > 1;
    at->line.length = 0;
    int score = score_of_ending(self, at);
    if (score != NO_SCORE) return score;
    if (at->height >= MAX_HEIGHT) return raw_evaluation(self, at);
    self->selective_depth = most(self->selective_depth, at->height);
    /* Mate distance pruning. */
    if (here->alpha >= SCORE_WIN - at->turns - 1) return here->alpha;
    if (here->beta <= at->turns - SCORE_WIN) return here->beta;

    here->tt_entry = probe_table(self, at);
    if (!here->excluded && is_tt_cutoff(self, here)) return here->tt_entry.score;
    if (UNLIKELY(self->search->limits.tablebase) && (score = try_tablebase(self, here)) != NO_SCORE) return score;
    here->was_pv = here->is_pv || here->tt_entry.was_pv;
    evaluate_node(self, here);
    judge_last_move(self, here);
    at->double_extensions = at[-1].double_extensions;
    at[1].killer = FPL_NO_MOVE;
    at[2].cutoffs = 0;
    if ((score = try_forward_pruning(self, here)) != NO_SCORE) return score;

    /* Internal iterative reduction: with no move from the table, a shallower search finds one for next time. */
    if (here->tt_entry.move == FPL_NO_MOVE && here->depth >= 4 && (here->is_pv || here->is_cut_node)) here->depth--;
    int extension = 0;
    if ((score = try_singular_extension(self, here, &extension)) != NO_SCORE) return score;
    fpli_list_moves(self, at);
    if (at->move_count == 0) return score_without_moves(self, at);
    transposition_entry found = search_moves(self, here, extension);
    if (self->is_stopped) return 0;
    if (here->excluded) return found.score == -SCORE_INFINITE ? here->alpha : found.score;

    if (found.bound == BOUND_UPPER && !at[-1].played.gain && at[-1].played.move != FPL_PASS && here->is_cut_node &&
        !at[-1].keeps_turn)
        update_history(self, at - 1, &at[-1].played, history_bonus(here->depth) / 2);
    fpli_tt_store(&self->search->table, key_now(self), at->turns, found);
    return found.score;
}

/* Plays parts of a turn that the limits prescribe, and searches on from there. */
static int search_given_parts(worker *self, stack_entry *at, const fpl_move *parts, size_t count, const node *root) {
    if (!make_move(self, at, (candidate[]){describe(self, at, parts[0])})) return 0;
    int score = count > 1 ? search_given_parts(self, at + 1, parts + 1, count - 1, root)
                          : search_child(self, at, root->alpha, root->beta, root->depth - 1, false);
    unmake_move(self);
    update_pv(&at->line, parts[0], &at[1].line);
    return score;
}

static void promote_root_move(worker *self, size_t index, size_t place) {
    root_move best = self->roots[index];
    memmove(&self->roots[place + 1], &self->roots[place], (index - place) * sizeof best);
    self->roots[place] = best;
}

int fpli_search_root(worker *self, size_t first, int alpha, int beta, int depth) {
    stack_entry *at = root_entry(self);
    node here = {.at = at,
                 .alpha = alpha,
                 .beta = beta,
                 .depth = depth,
                 .is_pv = true,
                 .was_pv = true,
                 .tt_entry.evaluation = NO_SCORE};
    find_corrections(self, at);
    evaluate_node(self, &here);
    at[2].cutoffs = 0;
    int best = -SCORE_INFINITE;
    for (size_t i = first; i < self->search->root_count && best < beta; i++) {
        root_move *move = &self->roots[i];
        uint64_t nodes_before = self->nodes;
        here.tried++;
        int score = move->given_parts > 1 ? search_given_parts(self, at, move->line.moves, move->given_parts, &here)
                                          : search_move(self, &here, &move->first, 0);
        move->nodes += self->nodes - nodes_before;
        if (self->is_stopped) break;
        bool is_proved_mate = is_decisive(score) && score > here.alpha && score < beta;
        if (self->search->is_root_in_tablebase &&
            !(is_proved_mate && (score > 0) == (move->table_score > 0) && move->table_score != 0))
            score = move->table_score;
        best = most(best, score);
        if (score <= here.alpha) continue;
        here.alpha = move->score = score;
        move->depth = self->root_depth;
        move->is_lower_bound = score >= beta;
        if (score < beta || move->line.length < 2 || at->keeps_turn)
            update_pv(&move->line, move->first.move, &at[1].line);
        promote_root_move(self, i, first);
    }
    return best;
}
