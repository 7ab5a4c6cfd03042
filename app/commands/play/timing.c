/* The wall clock behind the game's clocks. */
#include "commands/play/session.h"
#include "support/system/clocks.h"

#include <inttypes.h>

fpl_time game_time(const session *self) {
    return steady_time() - self->epoch;
}

void start_timing(session *self) {
    fpl_command start = {.size = sizeof start, .kind = FPL_COMMAND_RESUME, .time = fpl_game_changed_at(self->game)};
    self->epoch = steady_time() - start.time;
    if (fpl_game_clock_state(self->game) == FPL_CLOCK_WAITING) fpl_game_apply(self->game, &start, NULL);
}

bool check_flag(session *self) {
    return game_time(self) >= fpl_game_deadline(self->game) && apply(self, (fpl_command){.kind = FPL_COMMAND_TICK});
}

/* Rounds up, so that 0:00.0 shows only on a fallen flag. */
clock_text clock_text_of(const session *self, fpl_colour side) {
    clock_text shown = {""};
    fpl_time left = fpl_game_time_left(self->game, side, game_time(self));
    if (left == FPL_NEVER) return shown;
    fpl_time seconds = (left + 999) / 1000;
    fpl_time tenths = (left + 99) / 100;
    if (left < TENTHS_BELOW)
        snprintf(shown.text, sizeof shown.text, "0:%02d.%d", (int)(tenths / 10), (int)(tenths % 10));
    else if (seconds < 3600)
        snprintf(shown.text, sizeof shown.text, "%d:%02d", (int)(seconds / 60), (int)(seconds % 60));
    else
        snprintf(shown.text, sizeof shown.text, "%" PRId64 ":%02d:%02d", seconds / 3600, (int)(seconds / 60 % 60),
                 (int)(seconds % 60));
    return shown;
}

fpl_time next_tick(const session *self) {
    fpl_time deadline = fpl_game_deadline(self->game);
    fpl_time now = game_time(self);
    if (deadline == FPL_NEVER || now >= deadline) return deadline;
    fpl_time step = fpl_game_time_left(self->game, side_to_move(self), now) <= TENTHS_BELOW ? 100 : 1000;
    return now + (deadline - now - 1) % step + 1;
}

int watch_game(void *context) {
    enum { GLANCE_MS = 5 };
    session *self = context;
    save_if_behind(self);
    fpl_time now = game_time(self);
    if (await_engine(self, 0) || now >= fpl_game_deadline(self->game)) return STOP_WAITING;
    fpl_time tick = next_tick(self);
    if (self->turn.is_under_way && tick - now > GLANCE_MS) return GLANCE_MS;
    return tick == FPL_NEVER ? WAIT_FOREVER : (int)(tick - now);
}
