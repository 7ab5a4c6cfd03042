/* The wall clock behind the game's clocks. */
#include "play/session.h"

#include <time.h>

static fpl_time system_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (fpl_time)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

fpl_time game_time(const session *self) {
    return system_time() - self->epoch;
}

void start_timing(session *self) {
    fpl_command start = {.size = sizeof start, .kind = FPL_COMMAND_RESUME, .time = fpl_game_changed_at(self->game)};
    self->epoch = system_time() - start.time;
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_WAITING) fpl_game_apply(self->game, &start, NULL);
}

bool check_flag(session *self) {
    return game_time(self) >= fpl_game_deadline(self->game) && apply(self, (fpl_command){.kind = FPL_COMMAND_TICK});
}

int watch_clock(void *context) {
    const session *self = context;
    fpl_time deadline = fpl_game_deadline(self->game);
    if (deadline == FPL_NEVER) return WAIT_FOREVER;
    fpl_time left = deadline - game_time(self);
    if (left <= 0) return STOP_WAITING;
    refresh_clocks(self);
    fpl_time step = fpl_game_time_left(self->game, fpl_position_turn(fpl_game_position(self->game)), game_time(self)) <=
                            TENTHS_BELOW
                        ? 100
                        : 1000;
    return (int)((left - 1) % step + 1);
}
