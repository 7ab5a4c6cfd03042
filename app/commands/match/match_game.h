/* One game between two engines. */
#ifndef APP_COMMANDS_MATCH_MATCH_GAME_H
#define APP_COMMANDS_MATCH_MATCH_GAME_H

#include "players/player.h"
#include "support/base/buffer.h"
#include "support/engine/tablebase.h"

#include <fairply/pgn.h>

#include <stdatomic.h>

/* What holds for every game of a match. */
typedef struct game_settings {
    player_limits limits;
    uint64_t most_moves; /* 0 for no limit */
    bool adjudicates;
    tablebase *tables; /* which end a game that they cover; may be NULL */
    const atomic_bool *is_called_off;
} game_settings;

typedef enum forfeit { FORFEIT_NONE, FORFEIT_TIME, FORFEIT_ILLEGAL_MOVE, FORFEIT_FAILURE, FORFEIT_KINDS } forfeit;

/* The caller fills in the first part, and leaves the rest zero. Arrays go by colour. */
typedef struct match_game {
    const game_settings *terms;
    player *players[2];
    const char *names[2];
    const fpl_time_control *clocks[2];
    uint64_t round, seed;

    fpl_pgn_game *record; /* the caller's to free */
    uint64_t key;         /* a hash of its positions */
    fpl_colour winner;
    const char
        *ending; /* as fpl_termination_name, or "adjudication", "tablebase", "illegal_move" or "engine_failure" */
    forfeit forfeit;
    fpl_colour culprit;
    fpl_error complaint; /* about an illegal move or a failure */
} match_game;

/* FPL_END if the match was called off first. A failure means that the game could not be held at all. */
fpl_status play_match_game(match_game *self, const fpl_position *start, fpl_error *error);

#endif
