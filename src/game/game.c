#include "base/memory.h"
#include "base/text.h"
#include "position/position.h"

#include <fairply/game.h>

struct fpl_game {
    fpl_position *position;
    char *names[2];
    fpl_outcome outcome;
    fpl_colour resigner;
    uint64_t revision;
    fpl_command *undone; /* the next to redo is last */
    size_t undone_count, undone_capacity;
};

fpl_status fpl_game_new(fpl_game **out, const fpl_position *start, const fpl_game_options *options, fpl_error *error) {
    fpl_game_options chosen;
    fpli_read_options(&chosen, sizeof chosen, options);
    const fpl_allocator *allocator = &start->board.allocator;
    fpl_game *game = fpli_allocate_zeroed(allocator, 1, sizeof *game);
    if (!game || fpl_position_clone(&game->position, start, NULL) != FPL_OK) {
        fpli_free(allocator, game);
        return FAIL_MEMORY(error);
    }
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        const char *name = chosen.names[colour] ? chosen.names[colour] : fpl_colour_name(colour);
        if (!(game->names[colour] = fpli_copy_text(allocator, name, strlen(name)))) {
            fpl_game_free(game);
            return FAIL_MEMORY(error);
        }
    }
    game->resigner = FPL_NO_COLOUR;
    game->outcome = fpl_position_outcome(start);
    *out = game;
    return FPL_OK;
}

void fpl_game_free(fpl_game *game) {
    if (!game) return;
    fpl_allocator allocator = game->position->board.allocator;
    fpl_position_free(game->position);
    fpli_free(&allocator, game->names[FPL_WHITE]);
    fpli_free(&allocator, game->names[FPL_BLACK]);
    fpli_free(&allocator, game->undone);
    fpli_free(&allocator, game);
}

const fpl_position *fpl_game_position(const fpl_game *game) {
    return game->position;
}

const char *fpl_game_player(const fpl_game *game, fpl_colour colour) {
    return colour <= FPL_BLACK ? game->names[colour] : fpl_colour_name(colour);
}

fpl_outcome fpl_game_outcome(const fpl_game *game) {
    return game->outcome;
}

uint64_t fpl_game_revision(const fpl_game *game) {
    return game->revision;
}

size_t fpl_game_write_outcome(const fpl_game *game, char *out, size_t capacity) {
    static const char *const causes[] = {
        [FPL_CHECKMATE] = "checkmate",
        [FPL_INSUFFICIENT_MATERIAL] = "insufficient material",
        [FPL_STALEMATE] = "stalemate",
        [FPL_SEVENTY_FIVE_MOVES] = "the seventy-five-move rule",
        [FPL_FIVEFOLD_REPETITION] = "fivefold repetition",
        [FPL_RESIGNATION] = "resignation",
    };
    text_writer writer = writer_on(out, capacity);
    if (game->outcome.termination == FPL_ONGOING) return finish_text(&writer);
    bool is_draw = game->outcome.winner == FPL_NO_COLOUR;
    write_text(&writer, is_draw ? "Drawn" : game->names[game->outcome.winner]);
    write_text(&writer, is_draw ? " by " : " wins by ");
    write_text(&writer, fpli_name_in(causes, COUNT_OF(causes), game->outcome.termination));
    return finish_text(&writer);
}

static fpl_status act(fpl_game *game, const fpl_command *command, fpl_error *error) {
    if (command->side > FPL_BLACK) return FAIL(error, FPL_ERROR_ARGUMENT, "The command names no side");
    if (game->outcome.termination != FPL_ONGOING)
        return FAIL_BECAUSE(error, FPL_ERROR_ILLEGAL, FPL_REASON_GAME_OVER, "The game is over");
    if (command->kind == FPL_COMMAND_RESIGN) {
        fpl_colour other = fpl_opponent(command->side);
        bool can_win = fpl_position_has_mating_material(game->position, other);
        game->resigner = command->side;
        game->outcome = (fpl_outcome){FPL_RESIGNATION, can_win ? other : (fpl_colour)FPL_NO_COLOUR};
        return FPL_OK;
    }
    if (command->side != fpl_position_turn(game->position))
        return FAIL_BECAUSE(error, FPL_ERROR_ILLEGAL, FPL_REASON_WRONG_SIDE, "It is %s's move",
                            fpl_colour_name(fpl_position_turn(game->position)));
    fpl_status status = fpl_position_play(game->position, command->move, error);
    if (status == FPL_OK) game->outcome = fpl_position_outcome(game->position);
    return status;
}

static fpl_status undo(fpl_game *game, fpl_error *error) {
    size_t plies = fpl_position_plies(game->position);
    if (plies == 0 && game->resigner == FPL_NO_COLOUR)
        return FAIL_BECAUSE(error, FPL_ERROR_ILLEGAL, FPL_REASON_NOTHING_TO_UNDO, "There is no move to take back");
    fpl_command *undone = fpli_grow(&game->position->board.allocator, game->undone, &game->undone_capacity,
                                    game->undone_count + 1, sizeof *undone);
    if (!undone) return FAIL_MEMORY(error);
    game->undone = undone;
    fpl_command command = {.kind = FPL_COMMAND_RESIGN, .side = game->resigner};
    if (game->resigner == FPL_NO_COLOUR) {
        command = (fpl_command){.kind = FPL_COMMAND_MOVE, .move = fpl_position_move_at(game->position, plies - 1)};
        fpl_position_undo(game->position);
        command.side = fpl_position_turn(game->position);
    }
    undone[game->undone_count++] = command;
    game->resigner = FPL_NO_COLOUR;
    game->outcome = fpl_position_outcome(game->position);
    return FPL_OK;
}

static fpl_status redo(fpl_game *game, fpl_error *error) {
    if (game->undone_count == 0)
        return FAIL_BECAUSE(error, FPL_ERROR_ILLEGAL, FPL_REASON_NOTHING_TO_REDO, "There is no move to redo");
    fpl_status status = act(game, &game->undone[game->undone_count - 1], error);
    if (status == FPL_OK) game->undone_count--;
    return status;
}

fpl_status fpl_game_apply(fpl_game *game, const fpl_command *command, fpl_error *error) {
    fpl_command given;
    fpli_read_options(&given, sizeof given, command);
    fpl_status status = FPL_OK;
    if (given.kind == FPL_COMMAND_UNDO) {
        status = undo(game, error);
    } else if (given.kind == FPL_COMMAND_REDO) {
        status = redo(game, error);
    } else if (given.kind == FPL_COMMAND_MOVE || given.kind == FPL_COMMAND_RESIGN) {
        status = act(game, &given, error);
        if (status == FPL_OK) game->undone_count = 0;
    } else {
        status = FAIL(error, FPL_ERROR_ARGUMENT, "%d is no kind of command", (int)given.kind);
    }
    game->revision += status == FPL_OK;
    return status;
}

fpl_status fpl_game_play(fpl_game *game, fpl_move move, fpl_error *error) {
    fpl_command command = {sizeof command, FPL_COMMAND_MOVE, fpl_position_turn(game->position), move};
    return fpl_game_apply(game, &command, error);
}
