#include "support/pgn/move_times.h"

#include "support/pgn/games.h"

#include <math.h>
#include <stdlib.h>

/* "0:01:05.2" */
static fpl_time elapsed_time(const fpl_pgn_game *game, fpl_pgn_node node) {
    char text[32];
    if (fpl_pgn_node_command(game, node, "emt", text, sizeof text) == 0) return FPL_NEVER;
    char *at = text;
    double seconds = strtod(at, &at);
    while (*at == ':') seconds = 60 * seconds + strtod(at + 1, &at);
    return *at == '\0' && seconds >= 0 && seconds < (double)FPL_MAX_TIME / 1000 ? llround(1000 * seconds) : FPL_NEVER;
}

/* The period in which a side makes its move of that number. `*added` is the time that then comes with the next. */
static fpl_period period_of(const fpl_time_control *control, uint64_t number, fpl_time *added) {
    const fpl_period *period = control->periods;
    const fpl_period *last = period + control->period_count - 1;
    for (; period < last && period->moves > 0 && number > period->moves; period++) number -= period->moves;
    *added = period->moves > 0 && number % period->moves == 0 ? (period < last ? period + 1 : last)->time : 0;
    return *period;
}

fpl_time time_spent_on(fpl_pgn_game *game, fpl_pgn_node node) {
    fpl_time stated = elapsed_time(game, node);
    fpl_time after = fpl_pgn_node_clock(game, node);
    if (stated != FPL_NEVER || after == FPL_NEVER) return stated;
    fpl_pgn_node start = fpl_pgn_turn_parent(game, node);
    fpl_pgn_node earlier = fpl_pgn_turn_parent(game, start);
    fpl_time before = earlier > FPL_PGN_ROOT ? fpl_pgn_node_clock(game, earlier) : FPL_NEVER;
    if (before == FPL_NEVER) return FPL_NEVER;
    const fpl_position *position = position_at(game, start);
    fpl_time_control control = {0};
    fpl_period period = {0};
    fpl_time added = 0;
    if (fpl_pgn_game_time_control(game, fpl_position_turn(position), &control, NULL) == FPL_OK &&
        control.period_count > 0)
        period = period_of(&control, fpl_position_move_number(position), &added);
    fpl_time lost = before + added - after;
    /* A move within a delay leaves no trace on the clock. */
    if (period.bonus_kind == FPL_INCREMENT || lost > 0) lost += period.bonus;
    return lost < 0 || period.bonus_kind == FPL_HOURGLASS ? FPL_NEVER : lost;
}
