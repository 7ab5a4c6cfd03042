/* Two clocks, of which that of the side to move may run (article 6). */
#ifndef FPLI_GAME_CLOCK_H
#define FPLI_GAME_CLOCK_H

#include <fairply/board.h>
#include <fairply/clock.h>

/* What the clocks show as a turn begins. */
typedef struct clock_faces {
    fpl_time left[2];
    uint32_t moves_in_period[2];
    uint8_t period[2];
} clock_faces;

fpl_status fpli_check_time_control(const fpl_time_control *control, fpl_error *error);

clock_faces fpli_clocks_at_start(const fpl_time_control controls[2]);

/* How long the side to move may think. */
fpl_time fpli_clock_allowance(const clock_faces *faces, const fpl_time_control controls[2], fpl_colour turn);

/* What the faces show once the side to move has thought for `spent`. */
clock_faces fpli_clocks_after(const clock_faces *faces, const fpl_time_control controls[2], fpl_colour turn,
                              fpl_time spent);

/* Adds the next period if this move completes one. */
void fpli_count_move(clock_faces *faces, const fpl_time_control controls[2], fpl_colour mover);

/* Ends the turn: charges the time, and adds the bonus and any new period. */
void fpli_press_clock(clock_faces *faces, const fpl_time_control controls[2], fpl_colour mover, fpl_time spent);

/* What a wrong claim gives the opponent (articles 9.5.3 and A.3). */
fpl_time fpli_claim_penalty(const fpl_time_control *control);

static inline fpl_time add_times(fpl_time a, fpl_time b) {
    return a + b < FPL_MAX_TIME ? a + b : FPL_MAX_TIME;
}

#endif
