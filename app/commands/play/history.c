#include "commands/play/session.h"

history_row *last_moves(const session *self, size_t most, size_t *count) {
    const fpl_position *position = fpl_game_position(self->game);
    fpl_position *replay = copy_position(position);
    size_t whole_rows = 0;
    while (whole_rows < most && fpl_position_undo(replay))
        whole_rows += fpl_position_turn(replay) == FPL_WHITE && fpl_position_parts_played(replay) == 0;
    history_row *rows = resize_array(NULL, whole_rows + 1, sizeof *rows);
    *count = 0;
    while (fpl_position_plies(replay) < fpl_position_plies(position)) {
        fpl_move parts[FPL_MAX_TURN_PARTS];
        fpl_colour side = fpl_position_turn(replay);
        whole_turn played = next_turn_of(position, replay, parts);
        if (side == FPL_WHITE || *count == 0)
            rows[(*count)++] = (history_row){fpl_position_move_number(replay), {{"..."}}};
        rows[*count - 1].turns[side] = turn_in(self->prompt.notation, replay, played);
        play_parts(replay, played);
    }
    fpl_position_free(replay);
    return rows;
}
