#include "game/clock.h"

enum { MINUTE = 60000, HOUR = 60 * MINUTE };

static const fpl_period *period_of(const clock_faces *faces, const fpl_time_control controls[2], fpl_colour colour) {
    return &controls[colour].periods[faces->period[colour]];
}

static fpl_time shorter(fpl_time a, fpl_time b) {
    return a < b ? a : b;
}

static fpl_time free_time(const fpl_period *period) {
    return period->bonus_kind == FPL_SIMPLE_DELAY ? period->bonus : 0;
}

/* In a control such as 0+2, the bonus is all that there is for the first move. */
static fpl_time first_time(const fpl_period *period) {
    return period->time > 0 ? period->time : period->bonus - free_time(period);
}

clock_faces fpli_clocks_at_start(const fpl_time_control controls[2]) {
    return (clock_faces){.left = {first_time(controls[FPL_WHITE].periods), first_time(controls[FPL_BLACK].periods)}};
}

fpl_time fpli_clock_allowance(const clock_faces *faces, const fpl_time_control controls[2], fpl_colour turn) {
    return faces->left[turn] + free_time(period_of(faces, controls, turn));
}

clock_faces fpli_clocks_after(const clock_faces *faces, const fpl_time_control controls[2], fpl_colour turn,
                              fpl_time spent) {
    const fpl_period *period = period_of(faces, controls, turn);
    fpl_time charged = shorter(spent - shorter(spent, free_time(period)), faces->left[turn]);
    clock_faces after = *faces;
    after.left[turn] -= charged;
    if (period->bonus_kind == FPL_HOURGLASS)
        after.left[fpl_opponent(turn)] = add_times(after.left[fpl_opponent(turn)], charged);
    return after;
}

void fpli_count_move(clock_faces *faces, const fpl_time_control controls[2], fpl_colour mover) {
    uint32_t moves = period_of(faces, controls, mover)->moves;
    if (moves == 0 || ++faces->moves_in_period[mover] < moves) return;
    faces->moves_in_period[mover] = 0;
    if (faces->period[mover] + 1U < controls[mover].period_count) faces->period[mover]++;
    faces->left[mover] = add_times(faces->left[mover], period_of(faces, controls, mover)->time);
}

void fpli_press_clock(clock_faces *faces, const fpl_time_control controls[2], fpl_colour mover, fpl_time spent) {
    const fpl_period *period = period_of(faces, controls, mover);
    *faces = fpli_clocks_after(faces, controls, mover, spent);
    fpl_time *left = &faces->left[mover];
    if (period->bonus_kind == FPL_INCREMENT) *left = add_times(*left, period->bonus);
    if (period->bonus_kind == FPL_BRONSTEIN_DELAY) *left = add_times(*left, shorter(spent, period->bonus));
    fpli_count_move(faces, controls, mover);
}

/* A game is rapid or blitz if sixty moves take under an hour (article A.1). */
fpl_time fpli_claim_penalty(const fpl_time_control *control) {
    fpl_time total = 0;
    for (uint64_t index = 0, moves_left = 60; moves_left > 0; index += index + 1 < control->period_count) {
        const fpl_period *period = &control->periods[index];
        uint64_t moves = period->moves > 0 && period->moves < moves_left ? period->moves : moves_left;
        total += period->time + period->bonus * (fpl_time)moves;
        moves_left -= moves;
    }
    return total < HOUR ? MINUTE : 2 * MINUTE;
}
