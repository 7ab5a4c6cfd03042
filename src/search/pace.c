/* When to stop. */
#include "search/worker.h"

#include <stdlib.h>

enum { ORTHODOX_POLL_NODES = 512, OTHER_POLL_NODES = 16, MOVES_AHEAD = 22, HANDICAP_OVERRUN = 20000 };

#define LONGEST_MS (UINT64_C(1) << 40)

static uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t time_now(const fpl_search *search) {
    return search->options.milliseconds ? search->options.milliseconds(search->options.context) : 0;
}

uint64_t fpli_elapsed(const fpl_search *search) {
    return time_now(search) - search->pace.started;
}

/* The aim is what an ordinary move should take. A hard one may run on until the deadline. */
void fpli_pace_start(fpl_search *search) {
    const fpl_search_limits *limits = &search->limits;
    pace *plan = &search->pace;
    *plan = (pace){
        .started = time_now(search), .aim = NO_DEADLINE, .deadline = NO_DEADLINE, .is_pondering = limits->ponder};
    plan->clock_started = plan->started;
    if (limits->clock_ms > 0) {
        uint64_t moves =
            limits->moves_to_go > 0 ? smaller(limits->moves_to_go + UINT64_C(1), MOVES_AHEAD) : MOVES_AHEAD;
        uint64_t left = smaller(limits->clock_ms, LONGEST_MS);
        left -= smaller(left, limits->overhead_ms);
        uint64_t share = left / moves + smaller(limits->increment_ms, LONGEST_MS) * 3 / 4;
        share -= smaller(share / 2, limits->overhead_ms);
        plan->deadline = smaller(4 * share, left * 2 / 3);
        plan->aim = smaller(share * 3 / 4, plan->deadline);
    }
    if (limits->move_ms > 0) plan->deadline = smaller(plan->deadline, limits->move_ms);
}

static bool is_past_deadline(fpl_search *search) {
    pace *plan = &search->pace;
    if (plan->is_pondering && search->is_ponder_hit) {
        plan->is_pondering = false;
        plan->clock_started = time_now(search);
        if (plan->aim != NO_DEADLINE && fpli_elapsed(search) > 2 * plan->aim) return true;
    }
    return !plan->is_pondering && plan->deadline != NO_DEADLINE &&
           time_now(search) - plan->clock_started >= plan->deadline;
}

void fpli_poll(worker *self) {
    fpl_search *search = self->search;
    uint64_t fresh = self->nodes - self->nodes_shared;
    uint64_t total = atomic_fetch_add(&search->nodes, fresh) + fresh;
    uint64_t allowed = search->limits.nodes > 0 ? search->limits.nodes : UINT64_MAX;
    if (search->handicap.nodes > 0) allowed = smaller(allowed, 2 * (uint64_t)search->handicap.nodes + HANDICAP_OVERRUN);
    if (total >= allowed || (self->is_leader && is_past_deadline(search))) search->must_stop = true;
    self->is_stopped = search->must_stop;
    self->nodes_shared = self->nodes;
    self->next_poll =
        self->nodes + smaller(allowed - total, self->is_orthodox ? ORTHODOX_POLL_NODES : OTHER_POLL_NODES);
}

/* More time when the best move is new, has rivals, or has just lost value. In percent of the aim. */
static uint64_t effort_needed(const worker *leader) {
    pace *plan = &leader->search->pace;
    const root_move *best = &leader->roots[0];
    plan->steady_depths = best->first.move == plan->best ? plan->steady_depths + 1 : 0;
    int doubt = 135 - 8 * least(plan->steady_depths, 7);
    int rivalry = 190 - (int)(135 * best->nodes / (leader->nodes + 1));
    int worry = 100 + clamp(plan->score - best->score, -10, 50);
    plan->best = best->first.move;
    plan->score = (plan->score + best->score) / 2;
    return (uint64_t)(doubt * rivalry * worry / 10000);
}

bool fpli_has_thought_enough(worker *leader) {
    const fpl_search *search = leader->search;
    int score = leader->roots[0].score;
    int plies_to_end = SCORE_WIN - abs(score);
    if (search->limits.mate > 0 && score >= SCORE_DECISIVE && (uint32_t)plies_to_end / 2 < search->limits.mate)
        return true;
    if (search->handicap.nodes > 0 && leader->nodes >= search->handicap.nodes) return true;
    if (search->pace.aim == NO_DEADLINE) return false;
    uint64_t effort = effort_needed(leader);
    if (search->pace.is_pondering) return false;
    if (search->root_count == 1 && leader->root_depth >= 4) return true;
    return leader->root_depth > 2 * plies_to_end + 12 || fpli_elapsed(search) * 100 >= search->pace.aim * effort;
}
