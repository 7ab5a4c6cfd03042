/* A game: two players, the position that they have reached, and how it ended. Only commands change it. */
#ifndef FAIRPLY_GAME_H
#define FAIRPLY_GAME_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_game fpl_game;

typedef struct fpl_game_options {
    size_t size;
    const char *names[2]; /* by colour; copied. "White" and "Black" by default */
} fpl_game_options;

/* The game takes a copy of `start`, with its allocator. Moves already played on it are the game's first moves. */
FPL_API fpl_status fpl_game_new(fpl_game **out, const fpl_position *start, const fpl_game_options *options,
                                fpl_error *error);
FPL_API void fpl_game_free(fpl_game *game);

/* The present position, with the game's moves as its history. It lives as long as the game. */
FPL_API const fpl_position *fpl_game_position(const fpl_game *game);
FPL_API const char *fpl_game_player(const fpl_game *game, fpl_colour colour);
FPL_API fpl_outcome fpl_game_outcome(const fpl_game *game);

/* Starts at 0 and rises with each change, undo included. */
FPL_API uint64_t fpl_game_revision(const fpl_game *game);

/* "Ada wins by checkmate"; the empty text while play goes on. */
FPL_API size_t fpl_game_write_outcome(const fpl_game *game, char *out, size_t capacity);

typedef int32_t fpl_command_kind;
enum {
    FPL_COMMAND_MOVE = 1,
    FPL_COMMAND_UNDO = 2, /* takes back the last move or resignation */
    FPL_COMMAND_REDO = 3,
    FPL_COMMAND_RESIGN = 4
};

typedef struct fpl_command {
    size_t size;
    fpl_command_kind kind;
    fpl_colour side; /* who moves or resigns */
    fpl_move move;
} fpl_command;

FPL_API fpl_status fpl_game_apply(fpl_game *game, const fpl_command *command, fpl_error *error);

/* Short for the command that moves for the side whose turn it is. */
FPL_API fpl_status fpl_game_play(fpl_game *game, fpl_move move, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
