/* The state folder, where games on a terminal are saved and `--resume` finds the last. */
#ifndef APP_COMMANDS_PLAY_LAST_GAME_H
#define APP_COMMANDS_PLAY_LAST_GAME_H

#include "support/base/buffer.h"

#include <fairply/base.h>

/* Makes the folder, and adds a path in it for a new game. After a failure, `path` is the folder. */
fpl_status pick_save_path(buffer *path, fpl_error *error);

/* Points a link in the folder at a game that was saved elsewhere. A failure is ignored, as the game itself is safe. */
void link_last_game(const char *path);

/* The file that was saved or linked last. NULL if there is none. Free the result. */
char *find_last_game(void);

#endif
