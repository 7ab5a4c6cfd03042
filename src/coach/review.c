/* Judges a turn by searching: a first look, and deeper ones before it is blamed. */
#include "base/error.h"
#include "base/memory.h"
#include "coach/board.h"
#include "coach/finding.h"
#include "position/position.h"

#include <string.h>

enum {
    KEPT_PLIES = 2 * FPL_MAX_TURN_PARTS,
    DEFAULT_NODES = 30000,
    SECOND_LOOK = 3, /* doublings of the work */
    THIRD_LOOK = 2,
    SUSPECT_LOSS = 4, /* below an inaccuracy, as the first look may be too kind */
    SHOWN_TURNS = 6,
    PUNISHING_TURNS = 3
};

typedef struct kept_review {
    fpl_review shown; /* first, so that the two share an address */
    fpl_allocator allocator;
    fpl_move played[KEPT_PLIES], best[KEPT_PLIES];
    char text[256];
} kept_review;

typedef struct reviewer {
    fpl_review_options options;
    const fpl_position *before;
    fpl_position *after, *walker;
    kept_review *made;
    fpl_error *error;
} reviewer;

/* `*line` is NULL if the engine gave no score. */
static fpl_status ask_engine(const reviewer *self, const fpl_position *position, const fpl_search_limits *limits,
                             const fpl_search_line **line) {
    const fpl_review_options *options = &self->options;
    const fpl_search_result *result = NULL;
    fpl_status status = options->analyse ? options->analyse(options->context, position, limits, &result, self->error)
                                         : fpl_search_prepare(options->search, position, limits, self->error);
    if (status == FPL_OK && !options->analyse) status = fpl_search_run(options->search, &result, self->error);
    *line = status == FPL_OK && result->line_count > 0 && result->lines->depth > 0 ? result->lines : NULL;
    return status;
}

/* The plies of that many turns from the start of the line, as far as it is legal. */
static size_t plies_of_turns(const reviewer *self, const fpl_search_line *line, size_t turns) {
    size_t plies = 0;
    for (; turns > 0 && plies < line->length; plies++) {
        if (fpl_position_play(self->walker, line->moves[plies], NULL) != FPL_OK) break;
        turns -= fpl_position_parts_played(self->walker) == 0;
    }
    for (size_t i = 0; i < plies; i++) fpl_position_undo(self->walker);
    return plies;
}

/* Copies the line to follow the first `kept` moves of `room`. */
static fpl_search_line keep_line(const reviewer *self, fpl_search_line line, fpl_move *room, size_t kept) {
    size_t added = line.length < KEPT_PLIES - kept ? line.length : KEPT_PLIES - kept;
    if (added > 0) memcpy(room + kept, line.moves, added * sizeof *room);
    line.moves = room;
    line.length = kept + added;
    line.length = plies_of_turns(self, &line, SIZE_MAX);
    return line;
}

static fpl_search_line won_or_lost(int32_t mate) {
    return (fpl_search_line){.centipawns = mate > 0 ? FPL_MATE_CENTIPAWNS : -FPL_MATE_CENTIPAWNS,
                             .mate = mate,
                             .depth = 1,
                             .win_permille = mate > 0 ? 1000 : 0};
}

/* The opponent's line, scored for the side that has just moved. */
static fpl_search_line from_other_side(const fpl_search_line *reply) {
    fpl_search_line line = *reply;
    line.centipawns = reply->centipawns == INT32_MIN ? INT32_MAX : -reply->centipawns;
    line.win_permille = (uint16_t)(1000 - reply->win_permille - reply->draw_permille);
    if (reply->mate != 0) line.mate = reply->mate > 0 ? -reply->mate : 1 - reply->mate;
    line.depth++;
    return line;
}

/* False if play goes on. A draw that stands on the board counts, as either player could claim it. */
static bool score_by_rules(const reviewer *self, fpl_search_line *line) {
    fpl_outcome outcome = fpl_position_outcome(self->after);
    bool is_claimable =
        (fpl_position_repetitions(self->after) >= 3 && fpl_position_can_claim(self->after, FPL_THREEFOLD_REPETITION)) ||
        (fpl_position_halfmove_clock(self->after) >= 100 && fpl_position_can_claim(self->after, FPL_FIFTY_MOVES));
    *line = outcome.winner == FPL_NO_COLOUR ? (fpl_search_line){.depth = 1, .draw_permille = 1000}
                                            : won_or_lost(outcome.winner == fpl_position_turn(self->before) ? 1 : -1);
    return outcome.termination != FPL_ONGOING || is_claimable;
}

static size_t shared_parts(const fpl_review *shown) {
    size_t count = 0;
    while (count < shown->played_parts && count < shown->best_parts &&
           shown->played.moves[count] == shown->best.moves[count])
        count++;
    return count;
}

static void grade(fpl_review *shown) {
    size_t shared = shared_parts(shown);
    fpl_search_line played = shown->played;
    fpl_search_line best = shown->best;
    played.moves += shared, played.length -= shared;
    best.moves += shared, best.length -= shared;
    double loss = fpl_coach_winning_chances(&best) - fpl_coach_winning_chances(&played);
    shown->loss = loss > 0 ? loss : 0;
    shown->grade = fpl_coach_grade(&played, &best);
}

/* Half of the work reaches the same horizon from a turn later. */
static fpl_search_limits limits_after_turn(fpl_search_limits limits) {
    limits.nodes -= limits.nodes / 2;
    limits.move_ms -= limits.move_ms / 2;
    limits.depth -= limits.depth > 1;
    return limits;
}

/* Leaves the review as it was if the engine gives no score. */
static fpl_status look(const reviewer *self, const fpl_search_limits *limits) {
    kept_review next = *self->made;
    fpl_review *shown = &next.shown;
    const fpl_search_line *found = NULL;
    fpl_status status = ask_engine(self, self->before, limits, &found);
    if (!found) return status;
    shown->best = keep_line(self, *found, next.best, 0);
    shown->best_parts = plies_of_turns(self, &shown->best, 1);
    fpl_search_line played;
    if (shared_parts(shown) == shown->played_parts) {
        shown->played = keep_line(self, *found, next.played, 0);
    } else if (score_by_rules(self, &played)) {
        shown->played = keep_line(self, played, next.played, shown->played_parts);
    } else {
        fpl_search_limits later = limits_after_turn(*limits);
        status = ask_engine(self, self->after, &later, &found);
        if (!found) return status;
        shown->played = keep_line(self, from_other_side(found), next.played, shown->played_parts);
    }
    grade(shown);
    shown->played.moves = self->made->played;
    shown->best.moves = self->made->best;
    *self->made = next;
    return FPL_OK;
}

static fpl_status look_deeper(const reviewer *self, fpl_search_limits *limits, unsigned doublings) {
    if (limits->nodes <= (uint64_t)INT64_MAX >> doublings) limits->nodes <<= doublings;
    if (limits->move_ms <= (uint64_t)INT64_MAX >> doublings) limits->move_ms <<= doublings;
    if (limits->depth > 0 && limits->depth + doublings < FPL_MAX_SEARCH_DEPTH) limits->depth += doublings + 1;
    return look(self, limits);
}

/* A pawn ending is won or drawn. A score in between says only that the search has not seen which. */
static bool is_unresolved(const reviewer *self) {
    enum { DECIDED = 300 };
    const fpl_review *shown = &self->made->shown;
    return fpli_coach_is_pawn_ending(self->before) && shown->best.centipawns < DECIDED &&
           shown->played.centipawns > -DECIDED;
}

static fpl_status search_turn(const reviewer *self) {
    const fpl_review_options *options = &self->options;
    fpl_search_limits limits = {.size = sizeof limits,
                                .depth = options->depth,
                                .nodes = options->nodes,
                                .move_ms = options->move_ms,
                                .weights = options->weights,
                                .tablebase = options->tablebase};
    if (limits.depth == 0 && limits.nodes == 0 && limits.move_ms == 0) limits.nodes = DEFAULT_NODES;
    if (options->search) fpl_search_clear(options->search);
    fpl_status status = look(self, &limits);
    fpl_review *shown = &self->made->shown;
    if (status != FPL_OK || (shown->grade == FPL_GRADE_SOUND && shown->loss < SUSPECT_LOSS)) return status;
    status = look_deeper(self, &limits, SECOND_LOOK);
    /* A blunder that is judged too harshly is still an error. A mistake may be none. */
    if (status == FPL_OK && shown->grade == FPL_GRADE_MISTAKE) status = look_deeper(self, &limits, THIRD_LOOK);
    if (is_unresolved(self)) {
        shown->grade = FPL_GRADE_SOUND;
        shown->loss = 0;
    }
    return status;
}

static fpl_status explain(const reviewer *self) {
    kept_review *made = self->made;
    fpl_review *shown = &made->shown;
    const fpl_explanation *why = &shown->explanation;
    coach_knowledge known = {self->options.weights, self->options.tablebase};
    bool is_sound = shown->grade == FPL_GRADE_SOUND;
    fpl_status status =
        is_sound ? fpli_coach_explain_line(self->before, &shown->played, known, &shown->explanation, made->text,
                                           sizeof made->text, self->error)
                 : fpli_coach_explain_mistake(self->before, &shown->played, &shown->best, known, &shown->explanation,
                                              made->text, sizeof made->text, self->error);
    shown->better_plies = plies_of_turns(self, &shown->best, SHOWN_TURNS);
    if (why->kind == FPL_EXPLANATION_MISSES && why->plies > shown->better_plies) shown->better_plies = why->plies;
    if (is_sound) return status;
    size_t turns = why->kind == FPL_EXPLANATION_MISSES ? 1 : PUNISHING_TURNS;
    shown->refutation_plies = plies_of_turns(self, &shown->played, 1 + turns) - shown->played_parts;
    if (why->kind == FPL_EXPLANATION_ALLOWS && why->plies > 0) shown->refutation_plies = why->plies;
    return status;
}

static fpl_status play_turn(reviewer *self, const fpl_move *turn, size_t parts) {
    fpl_status status = fpl_position_clone(&self->after, self->before, self->error);
    for (size_t i = 0; status == FPL_OK && i < parts; i++) {
        status = fpl_position_play(self->after, turn[i], self->error);
        bool is_over = fpl_position_parts_played(self->after) == 0 || fpl_position_count_moves(self->after) == 0;
        if (status == FPL_OK && is_over != (i + 1 == parts))
            return FAIL(self->error, FPL_ERROR_ARGUMENT, "The moves to review are not one whole turn");
    }
    if (status == FPL_OK) status = fpl_position_clone(&self->walker, self->before, self->error);
    return status == FPL_OK ? fpl_position_reserve(self->walker, KEPT_PLIES, self->error) : status;
}

fpl_status fpl_coach_review(fpl_review **out, const fpl_position *position, const fpl_move *turn, size_t parts,
                            const fpl_review_options *options, fpl_error *error) {
    *out = NULL;
    reviewer self = {.before = position, .error = error};
    fpl_status status = READ_OPTIONS(fpl_review_options, context, &self.options, options, error);
    if (status != FPL_OK) return status;
    if (!self.options.search && !self.options.analyse)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A review needs `search` or `analyse` in its options");
    if (parts == 0 || parts > FPL_MAX_TURN_PARTS)
        return FAIL(error, FPL_ERROR_ARGUMENT, "A turn has from 1 to %d parts", FPL_MAX_TURN_PARTS);
    kept_review *made = self.made = fpli_allocate_zeroed(&position->allocator, 1, sizeof *made);
    if (!made) return FAIL_MEMORY(error);
    made->allocator = position->allocator;
    memcpy(made->played, turn, parts * sizeof *turn);
    made->shown = (fpl_review){.played = {.moves = made->played, .length = parts},
                               .best = {.moves = made->best},
                               .played_parts = parts,
                               .text = made->text};
    status = play_turn(&self, turn, parts);
    if (status == FPL_OK) status = search_turn(&self);
    if (status == FPL_OK && made->shown.best.length > 0) status = explain(&self);
    fpl_position_free(self.after);
    fpl_position_free(self.walker);
    if (status == FPL_OK)
        *out = &made->shown;
    else
        fpl_review_free(&made->shown);
    return status;
}

void fpl_review_free(fpl_review *shown) {
    if (!shown) return;
    fpl_allocator allocator = ((kept_review *)shown)->allocator;
    fpli_free(&allocator, shown);
}
