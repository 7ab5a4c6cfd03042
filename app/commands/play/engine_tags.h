/* The tags by which a saved game remembers its engines. A file is not trusted: it can give the built-in engine a few
 * numbers, and can never name a program or another file. */
#ifndef APP_COMMANDS_PLAY_ENGINE_TAGS_H
#define APP_COMMANDS_PLAY_ENGINE_TAGS_H

#include "players/spec.h"
#include "support/base/buffer.h"

#include <fairply/pgn.h>

/* Of the built-in engine's `settings`, each after a comma, it keeps those that a file may hold. A person's side loses
 * the tags. */
fpl_status tag_player(fpl_pgn_game *pgn, fpl_colour side, player_kind kind, const char *settings, fpl_error *error);

/* Who played that side. For the built-in engine, `spec` receives a text for player_spec_read. */
player_kind tagged_player(const fpl_pgn_game *pgn, fpl_colour side, buffer *spec);

#endif
