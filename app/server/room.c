#include "server/room.h"

#include "support/system/clocks.h"

/* After this long, any server takes up the computer's move. */
enum { COMPUTER_TAKEOVER_MS = 2000 };

enum { PRESENCE_MS = 8000 };

bool is_play_over(const room *self) {
    return self->card.is_aborted || fpl_game_outcome(self->game).termination != FPL_ONGOING;
}

bool is_computers_turn(const room *self) {
    return self->card.seats[fpl_position_turn(fpl_game_position(self->game))].level > 0 && !is_play_over(self);
}

bool awaits_first_turns(const room *self) {
    return self->card.waits_for_both && fpl_position_turns_played(fpl_game_position(self->game)) < 2;
}

bool is_clock_running(const room *self) {
    return fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING && !awaits_first_turns(self);
}

void mark_present(room *self, fpl_colour side) {
    self->present_until[side] = steady_time() + PRESENCE_MS;
}

bool is_present(const room *self, fpl_colour side) {
    return self->card.seats[side].level > 0 || steady_time() < self->present_until[side];
}

fpl_time room_time(const room *self, fpl_time store_time) {
    fpl_time changed_at = fpl_game_changed_at(self->game);
    bool is_counting = fpl_game_clock_state(self->game) == FPL_CLOCK_RUNNING;
    if (is_counting && (awaits_first_turns(self) || is_computers_turn(self))) return changed_at;
    fpl_time time = store_time - (is_clock_running(self) ? self->clock_offset : 0);
    return time > changed_at ? time : changed_at;
}

void start_turn(room *self, fpl_time store_time) {
    self->clock_offset = store_time - fpl_game_changed_at(self->game);
}

fpl_time due_time(const room *self, fpl_time store_time) {
    if (is_computers_turn(self)) return store_time + COMPUTER_TAKEOVER_MS;
    return is_clock_running(self) ? fpl_game_deadline(self->game) + self->clock_offset : FPL_NEVER;
}

fpl_time clock_offset_for(const room *self, fpl_time due) {
    return is_clock_running(self) && !is_computers_turn(self) && due != FPL_NEVER ? due - fpl_game_deadline(self->game)
                                                                                  : 0;
}
