/* The public questions. */
#include <fairply/winnable.h>

#include "base/text.h"
#include "position/position.h"

const char *fpl_verdict_name(fpl_verdict verdict) {
    static const char *const names[] = {"undetermined", "winnable", "unwinnable"};
    return fpli_name_in(names, COUNT_OF(names), verdict);
}

static fpl_verdict verdict_at_sight(const fpl_position *position, fpl_colour colour) {
    fpl_outcome outcome = fpl_position_outcome(position);
    if (outcome.winner == colour) return FPL_WINNABLE;
    if (fpl_position_count_moves(position) == 0) return FPL_UNWINNABLE;
    return fpl_position_has_mating_material(position, colour) ? FPL_UNDETERMINED : FPL_UNWINNABLE;
}

fpl_status fpl_position_winnable(const fpl_position *position, fpl_colour colour, const fpl_winnable_options *options,
                                 fpl_winnable_answer *answer, fpl_move *line, size_t capacity, fpl_error *error) {
    (void)options, (void)line, (void)capacity;
    if (colour > FPL_BLACK) return FAIL(error, FPL_ERROR_ARGUMENT, "The side must be White or Black");
    *answer = (fpl_winnable_answer){.verdict = verdict_at_sight(position, colour)};
    return FPL_OK;
}

fpl_status fpl_position_cannot_win(const fpl_position *position, fpl_colour colour, bool *cannot_win,
                                   fpl_error *error) {
    fpl_winnable_answer answer = {0};
    fpl_status status = fpl_position_winnable(position, colour, NULL, &answer, NULL, 0, error);
    *cannot_win = answer.verdict == FPL_UNWINNABLE;
    return status;
}

fpl_status fpl_position_is_dead(const fpl_position *position, bool *is_dead, fpl_error *error) {
    fpl_status status = fpl_position_cannot_win(position, FPL_WHITE, is_dead, error);
    return status == FPL_OK && *is_dead ? fpl_position_cannot_win(position, FPL_BLACK, is_dead, error) : status;
}

fpl_status fpl_position_judge(const fpl_position *position, fpl_outcome *outcome, fpl_error *error) {
    *outcome = fpl_position_outcome(position);
    if (outcome->termination != FPL_ONGOING && outcome->termination < FPL_DEAD_POSITION) return FPL_OK;
    bool is_dead = false;
    fpl_status status = fpl_position_is_dead(position, &is_dead, error);
    if (is_dead) *outcome = (fpl_outcome){FPL_DEAD_POSITION, FPL_NO_COLOUR};
    return status;
}
