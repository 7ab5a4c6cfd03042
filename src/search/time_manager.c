/* The time manager: when to stop, by the clock or by the node count. */
#include "search/worker.h"

#include <stdlib.h>

enum { ORTHODOX_POLL_NODES = 512, OTHER_POLL_NODES = 16, HANDICAP_OVERRUN = 20000 };
enum { MOVES_AHEAD = 21, MOVES_AHEAD_WITHOUT_INCREMENT = 30 };

#define LONGEST_MS (UINT64_C(1) << 40)

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t time_now(const fpl_search *search) {
    return search->options.milliseconds ? search->options.milliseconds(search->options.context) : 0;
}

uint64_t fpli_elapsed(const fpl_search *search) {
    return time_now(search) - search->time_manager.started;
}

/* No new depth is started after the soft limit. The hard limit stops the search at once. */
void fpli_time_manager_start(fpl_search *search) {
    const fpl_search_limits *limits = &search->limits;
    time_manager *manager = &search->time_manager;
    *manager = (time_manager){.started = time_now(search),
                              .soft_limit = NO_TIME_LIMIT,
                              .hard_limit = NO_TIME_LIMIT,
                              .is_pondering = limits->ponder};
    manager->clock_started = manager->started;
    if (limits->clock_ms > 0) {
        uint64_t moves = limits->increment_ms > limits->overhead_ms ? MOVES_AHEAD : MOVES_AHEAD_WITHOUT_INCREMENT;
        if (limits->moves_to_go > 0) moves = smaller(limits->moves_to_go + UINT64_C(1), MOVES_AHEAD);
        uint64_t left = smaller(limits->clock_ms, LONGEST_MS);
        left -= smaller(left, limits->overhead_ms);
        uint64_t share = left / moves + smaller(limits->increment_ms, LONGEST_MS);
        share -= smaller(share / 2, limits->overhead_ms);
        manager->hard_limit = smaller(4 * share, left * 2 / 3);
        manager->soft_limit = smaller(share, manager->hard_limit);
    }
    if (limits->move_ms > 0) manager->hard_limit = smaller(manager->hard_limit, limits->move_ms);
}

static bool is_past_hard_limit(fpl_search *search) {
    time_manager *manager = &search->time_manager;
    if (manager->is_pondering && search->is_ponder_hit) {
        manager->is_pondering = false;
        manager->clock_started = time_now(search);
        if (manager->soft_limit != NO_TIME_LIMIT && fpli_elapsed(search) > 2 * manager->soft_limit) return true;
    }
    return !manager->is_pondering && manager->hard_limit != NO_TIME_LIMIT &&
           time_now(search) - manager->clock_started >= manager->hard_limit;
}

void fpli_poll(worker *self) {
    fpl_search *search = self->search;
    uint64_t fresh = self->nodes - self->nodes_shared;
    uint64_t total = atomic_fetch_add(&search->nodes, fresh) + fresh;
    uint64_t allowed = search->limits.nodes > 0 ? search->limits.nodes : UINT64_MAX;
    if (search->handicap.nodes > 0) allowed = smaller(allowed, 2 * (uint64_t)search->handicap.nodes + HANDICAP_OVERRUN);
    if (total >= allowed || (self->is_main && is_past_hard_limit(search))) search->must_stop = true;
    self->is_stopped = search->must_stop;
    self->nodes_shared = self->nodes;
    self->next_poll =
        self->nodes + smaller(allowed - total, self->is_orthodox ? ORTHODOX_POLL_NODES : OTHER_POLL_NODES);
}

/* In percent. It grows when the best move is new, took a small share of the nodes, or has just dropped in score. */
static uint64_t soft_limit_scale(const worker *main_worker) {
    time_manager *manager = &main_worker->search->time_manager;
    const root_move *best = &main_worker->roots[0];
    manager->stable_depths = best->first.move == manager->best ? manager->stable_depths + 1 : 0;
    int instability = 135 - 8 * least(manager->stable_depths, 7);
    int node_share_factor = 190 - (int)(135 * best->nodes / (main_worker->nodes + 1));
    int score_drop = 100 + clamp(manager->score - best->score, -10, 50);
    manager->best = best->first.move;
    manager->score = (manager->score + best->score) / 2;
    return (uint64_t)(instability * node_share_factor * score_drop / 10000);
}

bool fpli_should_stop_deepening(worker *main_worker) {
    const fpl_search *search = main_worker->search;
    int score = main_worker->roots[0].score;
    int turns_to_end = SCORE_WIN - abs(score);
    if (search->limits.mate > 0 && score >= SCORE_DECISIVE && (uint32_t)turns_to_end / 2 < search->limits.mate)
        return true;
    if (search->handicap.nodes > 0 && main_worker->nodes >= search->handicap.nodes) return true;
    if (search->time_manager.soft_limit == NO_TIME_LIMIT) return false;
    uint64_t effort = soft_limit_scale(main_worker);
    if (search->time_manager.is_pondering) return false;
    if (search->root_count == 1 && !main_worker->has_long_turns && main_worker->root_depth >= 4) return true;
    return main_worker->root_depth > 2 * turns_to_end + 12 ||
           fpli_elapsed(search) * 100 >= search->time_manager.soft_limit * effort;
}
