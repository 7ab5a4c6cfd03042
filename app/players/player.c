#include "players/player.h"

#include "players/driver.h"
#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/chess/random.h"
#include "support/chess/turn_progress.h"
#include "support/engine/book.h"

#include <stdlib.h>

/* The turn last chosen, for a caller that asks again after each part. */
typedef struct planned_turn {
    fpl_search_line line; /* its score */
    fpl_move parts[FPL_MAX_TURN_PARTS];
    uint64_t hashes[FPL_MAX_TURN_PARTS]; /* before each part */
    size_t count;
} planned_turn;

struct player {
    const player_spec *spec;
    const player_driver *driver; /* NULL for a person */
    void *state;
    polyglot_book *book;
    uint64_t seed;
    fpl_position *position; /* the one being searched */
    bool is_thinking;
    fpl_search_result instant; /* a choice that needed no search */
    planned_turn plan;
};

fpl_status player_open(player **out, const player_spec *spec, fpl_error *error) {
    static const player_driver *const drivers[] = {[PLAYER_ENGINE] = &built_in_driver, [PLAYER_PROGRAM] = &uci_driver};
    player *self = resize_array(NULL, 1, sizeof *self);
    *self = (player){.spec = spec, .driver = drivers[spec->kind]};
    fpl_status status = spec->book ? book_open(&self->book, spec->book, error) : FPL_OK;
    if (status != FPL_OK) set_error(error, status, "%s: %s", spec->book, error->message);
    if (status == FPL_OK && self->driver) status = self->driver->open(&self->state, spec, error);
    if (status != FPL_OK) player_close(self);
    *out = status == FPL_OK ? self : NULL;
    return status;
}

void player_close(player *self) {
    if (!self) return;
    player_abandon(self);
    if (self->state) self->driver->close(self->state);
    book_close(self->book);
    free(self);
}

const char *player_name(const player *self) {
    if (self->spec->name) return self->spec->name;
    return self->driver ? self->driver->name(self->state) : "?";
}

bool player_is_person(const player *self) {
    return !self->driver;
}

fpl_status player_new_game(player *self, const fpl_variant *variant, uint64_t seed, fpl_error *error) {
    player_abandon(self);
    self->seed = seed;
    self->plan.count = 0;
    if (self->book && !fpl_variant_has_polyglot_keys(variant))
        return set_error(error, FPL_ERROR_VARIANT, "Polyglot books are for chess and Chess960, not %s",
                         fpl_variant_name(variant));
    return self->driver ? self->driver->new_game(self->state, variant, error) : FPL_OK;
}

static player_limits own_limits(const player_spec *spec, player_limits limits) {
    if (spec->depth > 0) limits.depth = spec->depth;
    if (spec->nodes > 0) limits.nodes = spec->nodes;
    if (spec->move_ms > 0) limits.move_ms = spec->move_ms;
    return limits;
}

static fpl_move choose_at_once(const player *self, const fpl_position *position) {
    uint64_t random_state = self->seed ^ fpl_position_hash(position) ^ fpl_position_plies(position);
    fpl_move move = self->book ? book_choose(self->book, position, &random_state) : FPL_NO_MOVE;
    return move == FPL_NO_MOVE && self->spec->level == LEVEL_RANDOM ? random_move(position, &random_state) : move;
}

static void plan_turn(planned_turn *plan, const fpl_position *position, const fpl_search_line *line) {
    whole_turn chosen = first_turn_of(position, line->moves, line->length);
    plan->line = *line;
    plan->count = chosen.count > 1 ? chosen.count : 0;
    fpl_position *walker = plan->count > 0 ? copy_position(position) : NULL;
    for (size_t i = 0; i < plan->count; i++) {
        plan->parts[i] = chosen.parts[i];
        plan->hashes[i] = fpl_position_hash(walker);
        play_parts(walker, (whole_turn){&chosen.parts[i], 1});
    }
    fpl_position_free(walker);
}

static bool follow_plan(player *self, const fpl_position *position) {
    planned_turn *plan = &self->plan;
    for (size_t i = 1; i < plan->count; i++) {
        if (plan->hashes[i] != fpl_position_hash(position)) continue;
        plan->line.moves = &plan->parts[i];
        plan->line.length = plan->count - i;
        self->instant = (fpl_search_result){.move = plan->parts[i], .lines = &plan->line, .line_count = 1};
        return true;
    }
    return false;
}

static fpl_status begin(player *self, const fpl_position *position, const player_limits *limits, bool is_analysis,
                        fpl_error *error) {
    if (!self->driver) return set_error(error, FPL_ERROR_ARGUMENT, "%s is a person, not an engine", player_name(self));
    player_abandon(self);
    bool must_think = is_analysis || limits->root_move_count > 0;
    if (!must_think && follow_plan(self, position)) return FPL_OK;
    self->instant = (fpl_search_result){.move = must_think ? FPL_NO_MOVE : choose_at_once(self, position)};
    if (self->instant.move != FPL_NO_MOVE || fpl_position_count_moves(position) == 0) return FPL_OK;
    fpl_status status = fpl_position_clone(&self->position, position, error);
    search_request asked = {self->position, *limits, is_analysis, self->seed};
    if (status == FPL_OK) status = self->driver->begin(self->state, &asked, error);
    self->is_thinking = status == FPL_OK;
    return status;
}

fpl_status player_begin(player *self, const fpl_position *position, const player_limits *limits, fpl_error *error) {
    player_limits own = own_limits(self->spec, *limits);
    return begin(self, position, &own, false, error);
}

fpl_status player_await(player *self, int milliseconds, const fpl_search_result **out, fpl_error *error) {
    *out = self->is_thinking ? NULL : &self->instant;
    if (!self->is_thinking) return FPL_OK;
    fpl_status status = self->driver->await(self->state, milliseconds, out, error);
    self->is_thinking = status == FPL_OK && !*out;
    if (*out && (*out)->line_count > 0) plan_turn(&self->plan, self->position, (*out)->lines);
    return status;
}

static fpl_status analyse(player *self, const fpl_position *position, player_limits limits,
                          const fpl_search_result **out, fpl_error *error) {
    *out = NULL;
    fpl_status status = begin(self, position, &limits, true, error);
    while (status == FPL_OK && !*out) status = player_await(self, 1000, out, error);
    return status;
}

fpl_status player_analyse(player *self, const fpl_position *position, const player_limits *limits,
                          const fpl_search_result **out, fpl_error *error) {
    return analyse(self, position, own_limits(self->spec, *limits), out, error);
}

static fpl_status analyse_for_coach(void *self, const fpl_position *position, const fpl_search_limits *limits,
                                    const fpl_search_result **out, fpl_error *error) {
    player_limits asked = {.depth = limits->depth, .nodes = limits->nodes, .move_ms = limits->move_ms};
    return analyse(self, position, asked, out, error);
}

fpl_status player_review(player *self, const fpl_position *position, whole_turn played, const player_limits *limits,
                         fpl_review **out, fpl_error *error) {
    const fpl_variant *variant = fpl_position_variant(position);
    player_limits own = own_limits(self->spec, *limits);
    fpl_review_options options = {.size = sizeof options,
                                  .analyse = analyse_for_coach,
                                  .context = self,
                                  .depth = (uint32_t)own.depth,
                                  .nodes = own.nodes,
                                  .move_ms = own.move_ms};
    fpl_status status = player_new_game(self, variant, 0, error);
    if (status == FPL_OK && self->driver && self->driver->inform_coach)
        status = self->driver->inform_coach(self->state, variant, &options, error);
    return status == FPL_OK ? fpl_coach_review(out, position, played.parts, played.count, &options, error) : status;
}

void player_hurry(player *self) {
    if (self->is_thinking) self->driver->hurry(self->state);
}

void player_abandon(player *self) {
    if (self->is_thinking) self->driver->abandon(self->state);
    self->is_thinking = false;
    fpl_position_free(self->position);
    self->position = NULL;
}

static uint64_t turns_made(const fpl_position *position, fpl_colour colour) {
    fpl_position *walker = copy_position(position);
    uint64_t made = 0;
    for (fpl_colour next = fpl_position_turn(walker); fpl_position_undo(walker); next = fpl_position_turn(walker))
        made += next != colour && fpl_position_turn(walker) == colour;
    fpl_position_free(walker);
    return made;
}

/* UCI knows no delay, so one is told as an increment. */
void limit_by_clocks(player_limits *limits, const fpl_game *game, fpl_time now) {
    if (fpl_game_clock_state(game) == FPL_CLOCK_NONE) return;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        bool is_mover = colour == fpl_position_turn(fpl_game_position(game));
        const fpl_time_control *control = fpl_game_time_control(game, colour);
        const fpl_period *period = control->periods;
        uint64_t made = period->moves > 0 ? turns_made(fpl_game_position(game), colour) : 0;
        for (; period + 1 < control->periods + control->period_count && made >= period->moves; period++)
            made -= period->moves;
        fpl_time left = fpl_game_time_left(game, colour, now);
        limits->clock_ms[colour] = left > 0 ? (uint64_t)left : 1;
        limits->increment_ms[colour] = (uint64_t)period->bonus;
        if (is_mover) limits->moves_to_go = period->moves > 0 ? period->moves - (uint32_t)(made % period->moves) : 0;
    }
}
