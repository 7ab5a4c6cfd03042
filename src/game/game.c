/* Making a game, and asking it questions. */
#include "game/game.h"

#include "base/memory.h"
#include "base/text.h"
#include "rules/rules.h"

#include <fairply/winnable.h>

fpl_status fpli_game_judge(const fpl_game *game, const bool *verdict, fpl_outcome *outcome, fpl_error *error) {
    fpl_status status = FPL_OK;
    if (fpli_awaits_piece(game)) {
        *outcome = (fpl_outcome){FPL_ONGOING, FPL_NO_COLOUR};
        return status;
    }
    if (is_mid_turn(game)) {
        *outcome = fpl_position_outcome(game->position);
        return status;
    }
    if (!verdict)
        status = fpl_position_judge(game->position, outcome, error);
    else
        *outcome = *verdict ? (fpl_outcome){FPL_DEAD_POSITION, FPL_NO_COLOUR} : fpl_position_outcome(game->position);
    if (outcome->termination != FPL_ONGOING || !(game->rules & FPL_AUTOMATIC_CLAIMS)) return status;
    if (fpl_position_can_claim(game->position, FPL_FIFTY_MOVES)) outcome->termination = FPL_FIFTY_MOVES;
    if (fpl_position_can_claim(game->position, FPL_THREEFOLD_REPETITION))
        outcome->termination = FPL_THREEFOLD_REPETITION;
    return status;
}

void fpli_settle_draw(const fpl_game *game, stage *last) {
    fpl_termination draw = last->outcome.termination;
    if (draw == FPL_ONGOING || draw == FPL_OTHER_BOARD || last->outcome.winner != FPL_NO_COLOUR) return;
    last->outcome.winner = fpli_winner_of_draw(&game->position->board, NULL);
    last->is_settled_draw = last->outcome.winner != FPL_NO_COLOUR;
}

fpl_status fpl_game_set_player_name(fpl_game *game, fpl_colour colour, const char *name, fpl_error *error) {
    if (colour > FPL_BLACK) return FAIL(error, FPL_ERROR_ARGUMENT, "A player is White or Black");
    if (!name) name = fpl_colour_name(colour);
    if (strlen(name) > FPL_MAX_NAME_BYTES)
        return FAIL(error, FPL_ERROR_LIMIT, "A player's name has at most %d bytes", FPL_MAX_NAME_BYTES);
    char *copy = fpli_copy_text(game_allocator(game), name, strlen(name));
    if (!copy) return FAIL_MEMORY(error);
    fpli_free(game_allocator(game), game->names[colour]);
    game->names[colour] = copy;
    return FPL_OK;
}

static fpl_status take_options(fpl_game *game, const fpl_game_options *options, fpl_error *error) {
    fpl_game_options chosen;
    if (READ_OPTIONS(fpl_game_options, rules, &chosen, options, error) != FPL_OK) return FPL_ERROR_ARGUMENT;
    if (chosen.rules & ~(fpl_rule_flags)(FPL_AUTOMATIC_CLAIMS | FPL_HAS_PARTNER))
        return FAIL(error, FPL_ERROR_ARGUMENT, "A rule flag is unknown");
    const fpl_variant *variant = fpl_position_variant(game->position);
    if ((chosen.rules & FPL_HAS_PARTNER) && !(variant->traits & FPL_VARIANT_TWO_BOARDS))
        return FAIL(error, FPL_ERROR_ARGUMENT, "A game of %s has no partner: it is played on one board", variant->name);
    game->rules = chosen.rules;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        if (chosen.clocks[colour]) game->controls[colour] = *chosen.clocks[colour];
        fpl_status status = fpl_game_set_player_name(game, colour, chosen.names[colour], error);
        if (status == FPL_OK) status = fpli_check_time_control(&game->controls[colour], error);
        if (status != FPL_OK) return status;
    }
    if ((game->controls[FPL_WHITE].period_count > 0) == (game->controls[FPL_BLACK].period_count > 0)) return FPL_OK;
    return FAIL(error, FPL_ERROR_ARGUMENT, "Give both players a clock, or neither");
}

/* The moves already played took no time and earned no bonus, and none of them ended the game. */
static fpl_status stage_opening(fpl_game *game, fpl_error *error) {
    size_t plies = fpl_position_plies(game->position);
    game->stages = fpli_grow(game_allocator(game), NULL, &game->stage_capacity, plies + 1, sizeof *game->stages);
    game->opening_moves = fpli_resize(game_allocator(game), NULL, plies, sizeof *game->opening_moves);
    if (!game->stages || !game->opening_moves || fpl_position_clone(&game->opening, game->position, NULL) != FPL_OK)
        return FAIL_MEMORY(error);
    stage *stages = game->stages;
    stages[0] = (stage){.side = FPL_NO_COLOUR, .offer = FPL_NO_COLOUR, .outcome = {FPL_ONGOING, FPL_NO_COLOUR}};
    stages[0].clocks = fpli_clocks_at_start(game->controls);
    for (size_t i = plies; i > 0; i--) {
        fpl_position_undo(game->opening);
        stages[i] = stages[0];
        stages[i].move = game->opening_moves[i - 1] = fpl_position_move_at(game->position, i - 1);
        stages[i].side = fpl_position_turn(game->opening);
    }
    for (size_t i = 1; i <= plies; i++) {
        stages[i].clocks = stages[i - 1].clocks;
        fpl_colour next = i < plies ? stages[i + 1].side : fpl_position_turn(game->position);
        if (next != stages[i].side) fpli_count_move(&stages[i].clocks, game->controls, stages[i].side);
        stages[i].mover_time = FPL_NEVER;
    }
    game->opening_plies = game->present = plies;
    game->stage_count = plies + 1;
    return FPL_OK;
}

fpl_status fpli_game_new(fpl_game **out, const fpl_position *start, const fpl_game_options *options,
                         const bool *verdict, fpl_error *error) {
    fpl_game *game = fpli_allocate_zeroed(&start->allocator, 1, sizeof *game);
    if (!game || fpl_position_clone(&game->position, start, NULL) != FPL_OK) {
        fpli_free(&start->allocator, game);
        return FAIL_MEMORY(error);
    }
    fpl_status status = take_options(game, options, error);
    if (status == FPL_OK) status = stage_opening(game, error);
    if (status == FPL_OK) status = fpli_game_judge(game, verdict, &present_stage(game)->outcome, error);
    if (status != FPL_OK) {
        fpl_game_free(game);
        return status;
    }
    game->opening_is_dead = present_stage(game)->outcome.termination == FPL_DEAD_POSITION;
    fpli_settle_draw(game, present_stage(game));
    *out = game;
    return FPL_OK;
}

fpl_status fpl_game_new(fpl_game **out, const fpl_position *start, const fpl_game_options *options, fpl_error *error) {
    return fpli_game_new(out, start, options, NULL, error);
}

void fpl_game_free(fpl_game *game) {
    if (!game) return;
    if (game->partner) game->partner->partner = NULL;
    fpl_allocator allocator = *game_allocator(game);
    fpl_position_free(game->position);
    fpl_position_free(game->opening);
    void *blocks[] = {
        game->names[0], game->names[1], game->opening_moves, game->stages, game->log, game->listeners, game};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) fpli_free(&allocator, blocks[i]);
}

fpl_status fpli_game_reserve(fpl_game *game, size_t commands, fpl_error *error) {
    const fpl_allocator *allocator = game_allocator(game);
    log_entry *log = fpli_grow(allocator, game->log, &game->log_capacity, game->revision + commands, sizeof *log);
    if (log) game->log = log;
    stage *stages =
        fpli_grow(allocator, game->stages, &game->stage_capacity, game->present + 1 + commands, sizeof *stages);
    if (stages) game->stages = stages;
    return log && stages ? fpl_position_reserve(game->position, commands, error) : FAIL_MEMORY(error);
}

const fpl_position *fpl_game_position(const fpl_game *game) {
    return game->position;
}

const char *fpl_game_player_name(const fpl_game *game, fpl_colour colour) {
    return colour <= FPL_BLACK ? game->names[colour] : fpl_colour_name(colour);
}

fpl_rule_flags fpl_game_rules(const fpl_game *game) {
    return game->rules;
}

uint64_t fpl_game_revision(const fpl_game *game) {
    return game->revision;
}

fpl_time fpl_game_changed_at(const fpl_game *game) {
    return game->latest;
}

fpl_outcome fpl_game_outcome(const fpl_game *game) {
    return present_stage(game)->outcome;
}

fpl_colour fpl_game_offer(const fpl_game *game) {
    return present_stage(game)->offer;
}

const fpl_time_control *fpl_game_time_control(const fpl_game *game, fpl_colour colour) {
    return &game->controls[colour == FPL_BLACK];
}

fpl_clock_state fpl_game_clock_state(const fpl_game *game) {
    if (game->controls[FPL_WHITE].period_count == 0) return FPL_CLOCK_NONE;
    if (present_stage(game)->outcome.termination != FPL_ONGOING) return FPL_CLOCK_STOPPED;
    if (game->is_paused) return FPL_CLOCK_PAUSED;
    return present_stage(game)->clock_has_started ? FPL_CLOCK_RUNNING : FPL_CLOCK_WAITING;
}

fpl_time fpli_game_spent(const fpl_game *game, fpl_time now) {
    if (fpl_game_clock_state(game) != FPL_CLOCK_RUNNING || now <= game->latest) return game->spent;
    return game->spent + ((now < FPL_MAX_TIME ? now : FPL_MAX_TIME) - game->latest);
}

fpl_time fpl_game_time_left(const fpl_game *game, fpl_colour colour, fpl_time now) {
    if (colour > FPL_BLACK || fpl_game_clock_state(game) == FPL_CLOCK_NONE) return FPL_NEVER;
    fpl_colour turn = fpl_position_turn(game->position);
    return fpli_clocks_after(&present_stage(game)->clocks, game->controls, turn, fpli_game_spent(game, now))
        .left[colour];
}

fpl_time fpl_game_time_after(const fpl_game *game, size_t index) {
    bool is_known = fpl_game_clock_state(game) != FPL_CLOCK_NONE && index < fpl_position_plies(game->position);
    return is_known ? game->stages[index + 1].mover_time : FPL_NEVER;
}

fpl_time fpl_game_deadline(const fpl_game *game) {
    if (fpl_game_clock_state(game) != FPL_CLOCK_RUNNING) return FPL_NEVER;
    fpl_colour turn = fpl_position_turn(game->position);
    return game->latest - game->spent + fpli_clock_allowance(&present_stage(game)->clocks, game->controls, turn);
}
