/* A file's games by number. It keeps the latest read, and reads the file again for earlier ones. */
#ifndef APP_COMMANDS_PGN_VIEW_GAME_CACHE_H
#define APP_COMMANDS_PGN_VIEW_GAME_CACHE_H

#include "support/base/buffer.h"

#include <fairply/pgn.h>

typedef struct cached_game {
    uint64_t number; /* from 1 */
    fpl_pgn_game *game;
    fpl_error fault; /* its status is FPL_OK if the game is whole */
} cached_game;

typedef struct game_cache game_cache;

/* The path, the encoding and what the options point to, must outlive it. */
game_cache *game_cache_new(const char *path, const char *encoding, fpl_pgn_reader_options reading);

/* Takes over a text of that many games, as the library writes them. */
game_cache *game_cache_of_text(buffer text, uint64_t count, const fpl_catalog *catalog);
void game_cache_free(game_cache *self);

/* Returns `current` to the cache, and replaces it by the game of that number. FPL_END if the file has fewer. A failure
 * leaves `current` as it was. It starts as all zero, and the caller frees its last game. */
fpl_status take_game(game_cache *self, uint64_t number, cached_game *current, fpl_error *error);

/* The most games seen so far, and whether that is all. */
uint64_t games_seen(const game_cache *self);
bool has_seen_all(const game_cache *self);

/* Whether a game read so far was taken for Windows-1252. */
bool has_assumed_encoding(const game_cache *self);

#endif
