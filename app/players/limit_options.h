#ifndef APP_PLAYERS_LIMIT_OPTIONS_H
#define APP_PLAYERS_LIMIT_OPTIONS_H

#include "cli/command.h"
#include "players/player.h"

/* Reads --depth, --nodes and --movetime. False after reporting wrong usage. */
static inline bool choose_limits(const arguments *given, player_limits *limits) {
    return option_number(given, "depth", 1, FPL_MAX_SEARCH_DEPTH, &limits->depth) &&
           option_number(given, "nodes", 1, INT64_MAX, &limits->nodes) &&
           option_number(given, "movetime", 1, LONGEST_MOVE_MS, &limits->move_ms);
}

#endif
