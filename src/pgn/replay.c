#include "pgn/replay.h"

#include "rules/rules.h"

fpl_status fpli_replay_start(replay *walk, const fpl_position *line, fpl_error *error) {
    *walk = (replay){.seen_depth = fpl_position_plies(line)};
    fpl_status status = fpl_position_clone(&walk->position, line, error);
    if (status == FPL_OK) rewind_position(walk->position);
    return status;
}

size_t fpli_replay_san(replay *walk, fpl_move move, char out[FPL_MOVE_TEXT_SIZE]) {
    const board *on = &walk->position->board;
    fpl_colour mover = on->top->turn;
    size_t length = write_unmarked_san(walk->position, move, out);
    if (!replay_forward(walk, move)) return 0;
    return move == FPL_PASS ? length : add_check_mark(out, length, check_given(on, mover));
}
