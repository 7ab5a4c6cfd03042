/* One game of PGN: its tags and main line. */
#ifndef FAIRPLY_PGN_H
#define FAIRPLY_PGN_H

#include <fairply/position.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_pgn_game fpl_pgn_game;

/* A game with no tags, whose main line is the position's history. */
FPL_API fpl_status fpl_pgn_game_new(fpl_pgn_game **out, const fpl_position *line, fpl_error *error);

/* Reads the first game of a UTF-8 text. `is_whole` receives false if the text holds more than the game keeps: comments,
 * annotations, variations or further games. */
FPL_API fpl_status fpl_pgn_game_read(fpl_pgn_game **out, const char *text, size_t length, bool *is_whole,
                                     fpl_error *error);
FPL_API void fpl_pgn_game_free(fpl_pgn_game *game);

/* NULL if there is no such tag. Setting NULL removes it. */
FPL_API const char *fpl_pgn_game_tag(const fpl_pgn_game *game, const char *name);
FPL_API fpl_status fpl_pgn_game_set_tag(fpl_pgn_game *game, const char *name, const char *value, fpl_error *error);

/* The final position, with the main line as its history. */
FPL_API const fpl_position *fpl_pgn_game_line(const fpl_pgn_game *game);
FPL_API fpl_status fpl_pgn_game_set_line(fpl_pgn_game *game, const fpl_position *line, fpl_error *error);

typedef uint32_t fpl_pgn_write_flags;
enum { FPL_PGN_LONG_ALGEBRAIC = 1 };

/* In the standard's export format. `length` receives the length of the whole text. */
FPL_API fpl_status fpl_pgn_game_write(const fpl_pgn_game *game, fpl_pgn_write_flags flags, char *out, size_t capacity,
                                      size_t *length, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
