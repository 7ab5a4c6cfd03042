/* The sides that `--player` means in a game. */
#ifndef APP_SUPPORT_PGN_PLAYER_SIDES_H
#define APP_SUPPORT_PGN_PLAYER_SIDES_H

#include <fairply/pgn.h>

typedef struct side_set {
    bool has[2]; /* by colour */
} side_set;

/* `name` is "white", "black", or a part of a name as `pgn filter` matches it. NULL means both sides. */
side_set sides_of_player(const fpl_pgn_game *game, const char *name);

#endif
