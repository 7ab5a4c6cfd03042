/* The public questions, and the share of its budget that each method gets. */
#include <fairply/winnable.h>

#include "base/memory.h"
#include "base/text.h"
#include "position/position.h"
#include "winnable/abstraction.h"
#include "winnable/plain.h"
#include "winnable/reachability.h"
#include "winnable/search.h"
#include "winnable/suspect.h"

/* Budgets in nodes. */
enum { FIRST_SEARCH = 2000, QUICK_TEST = 2000 };

/* A variant's position is tested for deadness only with so few moves. */
enum { FEW_MOVES = 2 };

typedef struct question {
    const fpl_position *position;
    fpl_colour winner;
    uint64_t node_limit;
    bool seeks_win; /* or only a proof that there is none */
    fpl_move *line;
    size_t capacity;
} question;

const char *fpl_verdict_name(fpl_verdict verdict) {
    static const char *const names[] = {"undetermined", "winnable", "unwinnable"};
    return fpli_name_in(names, COUNT_OF(names), verdict);
}

/* A short search settles most positions, so the proof by abstraction waits for it. */
static fpl_status search_and_prove(search *hunt, const state *root, uint64_t node_limit) {
    fpl_status status = fpli_search_run(hunt, node_limit / 4 < FIRST_SEARCH ? node_limit / 4 : FIRST_SEARCH);
    if (status != FPL_OK || hunt->verdict != FPL_UNDETERMINED) return status;
    bool is_proved = false;
    status =
        fpli_prove_by_abstraction(root, hunt->winner, hunt->seen.allocator, node_limit / 2, &hunt->nodes, &is_proved);
    if (is_proved) hunt->verdict = FPL_UNWINNABLE;
    return status == FPL_OK ? fpli_search_run(hunt, node_limit) : status;
}

static fpl_status answer_orthodox(const question *asked, const state *root, fpl_winnable_answer *answer) {
    if (fpli_is_out_of_reach(root, asked->winner, &answer->nodes)) {
        answer->verdict = FPL_UNWINNABLE;
        return FPL_OK;
    }
    search hunt;
    fpl_status status = fpli_search_start(&hunt, root, asked->winner, &asked->position->allocator);
    hunt.nodes += answer->nodes;
    if (status == FPL_OK) status = search_and_prove(&hunt, root, asked->node_limit);
    *answer = (fpl_winnable_answer){.verdict = hunt.verdict, .nodes = hunt.nodes};
    if (hunt.verdict == FPL_WINNABLE) answer->line_length = fpli_search_line(&hunt, asked->line, asked->capacity);
    fpli_search_free(&hunt);
    return status;
}

static fpl_status ask(const question *asked, fpl_winnable_answer *answer, fpl_error *error) {
    *answer = (fpl_winnable_answer){0};
    if (asked->winner > FPL_BLACK) return FAIL(error, FPL_ERROR_ARGUMENT, "The side must be White or Black");
    answer->verdict = fpli_verdict_at_sight(asked->position, asked->winner);
    if (answer->verdict != FPL_UNDETERMINED) return FPL_OK;
    state root;
    fpl_status status = fpli_state_of(&root, asked->position)
                            ? answer_orthodox(asked, &root, answer)
                            : fpli_search_plainly(asked->position, asked->winner, asked->node_limit, asked->seeks_win,
                                                  answer, asked->line, asked->capacity);
    return status == FPL_OK ? FPL_OK : FAIL_MEMORY(error);
}

fpl_status fpl_position_winnable(const fpl_position *position, fpl_colour colour, const fpl_winnable_options *options,
                                 fpl_winnable_answer *answer, fpl_move *line, size_t capacity, fpl_error *error) {
    fpl_winnable_options chosen;
    *answer = (fpl_winnable_answer){0};
    if (READ_OPTIONS(fpl_winnable_options, node_limit, &chosen, options, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    if (chosen.node_limit > FPL_MAX_WINNABLE_NODES)
        return FAIL(error, FPL_ERROR_LIMIT, "The node limit is at most %d", FPL_MAX_WINNABLE_NODES);
    uint64_t node_limit = chosen.node_limit ? chosen.node_limit : FPL_DEFAULT_WINNABLE_NODES;
    question asked = {position, colour, node_limit, true, line, capacity};
    return ask(&asked, answer, error);
}

fpl_status fpl_position_cannot_win(const fpl_position *position, fpl_colour colour, bool *cannot_win,
                                   fpl_error *error) {
    question asked = {.position = position, .winner = colour, .node_limit = QUICK_TEST};
    fpl_winnable_answer answer;
    fpl_status status = ask(&asked, &answer, error);
    *cannot_win = answer.verdict == FPL_UNWINNABLE;
    return status;
}

static bool is_suspect(const fpl_position *position) {
    size_t move_count = fpl_position_count_moves(position);
    state at;
    if (fpli_state_of(&at, position)) return fpli_looks_dead(&at, move_count);
    return move_count <= FEW_MOVES || (!fpl_position_has_mating_material(position, FPL_WHITE) &&
                                       !fpl_position_has_mating_material(position, FPL_BLACK));
}

fpl_status fpl_position_is_dead(const fpl_position *position, bool *is_dead, fpl_error *error) {
    fpl_status status = FPL_OK;
    *is_dead = is_suspect(position);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && *is_dead; colour++)
        status = fpl_position_cannot_win(position, colour, is_dead, error);
    return status;
}

fpl_status fpl_position_judge(const fpl_position *position, fpl_outcome *outcome, fpl_error *error) {
    *outcome = fpl_position_outcome(position);
    if (outcome->termination != FPL_ONGOING && outcome->termination < FPL_DEAD_POSITION) return FPL_OK;
    bool is_dead = false;
    fpl_status status = fpl_position_is_dead(position, &is_dead, error);
    if (is_dead) *outcome = (fpl_outcome){FPL_DEAD_POSITION, FPL_NO_COLOUR};
    return status;
}
