#include "support/chess/turn_progress.h"

#include "support/chess/chess_text.h"

#include <stdlib.h>

static fpl_position *position_with(const fpl_position *position, fpl_move move) {
    fpl_position *after = copy_position(position);
    if (fpl_position_play_unchecked(after, move) != FPL_OK) run_out_of_memory();
    return after;
}

static bool places_duck(const fpl_position *position, fpl_move wall) {
    fpl_position *after = position_with(position, wall);
    bool is_duck = fpl_position_obstacle_at(after, fpl_move_to(wall)) == FPL_DUCK;
    fpl_position_free(after);
    return is_duck;
}

static bool is_from_endless_hand(const fpl_position *position, fpl_move drop) {
    fpl_piece piece = fpl_piece_of(fpl_position_turn(position), fpl_move_new_type(drop));
    fpl_position *after = position_with(position, drop);
    uint32_t held = fpl_position_in_hand(position, piece);
    bool is_endless = held > 0 && fpl_position_in_hand(after, piece) == held;
    fpl_position_free(after);
    return is_endless;
}

next_part next_part_of(const fpl_position *position) {
    size_t count = 0;
    fpl_move *moves = legal_moves(position, &count);
    fpl_move wall = FPL_NO_MOVE;
    fpl_move drop = FPL_NO_MOVE;
    bool has_step = false;
    bool has_leg = false;
    for (size_t i = 0; i < count; i++) {
        switch (fpl_move_kind_of(moves[i])) {
        case FPL_MOVE_WALL: wall = moves[i]; break;
        case FPL_MOVE_DROP: drop = moves[i]; break;
        case FPL_MOVE_SPECIAL: has_leg = true; break;
        case FPL_MOVE_PASS: break;
        default: has_step = true; break;
        }
    }
    free(moves);
    if (has_step || has_leg) {
        bool is_leg = !has_step && !drop && fpl_position_parts_played(position) > 0;
        return (next_part){is_leg ? PART_LEG : PART_MOVE, wall || (drop && is_from_endless_hand(position, drop))};
    }
    if (wall) return (next_part){places_duck(position, wall) ? PART_DUCK : PART_WALL, true};
    if (drop) return (next_part){PART_DROP, true};
    return (next_part){count > 0 && fpl_position_parts_played(position) > 0 ? PART_LEG : PART_MOVE, false};
}

bool is_turn_unfinished(const fpl_position *position) {
    return fpl_position_parts_played(position) > 0 && fpl_position_count_moves(position) > 0;
}

size_t parts_to_cancel(const fpl_position *position) {
    size_t parts = fpl_position_parts_played(position);
    return parts < fpl_position_plies(position) ? parts : fpl_position_plies(position);
}

fpl_position *before_last_turn(const fpl_position *position) {
    fpl_position *start = copy_position(position);
    while (fpl_position_undo(start) && fpl_position_parts_played(start) > 0) {
    }
    return start;
}

turn_name last_turn_in(fpl_notation notation, const fpl_position *position) {
    fpl_move parts[FPL_MAX_TURN_PARTS];
    fpl_position *start = before_last_turn(position);
    turn_name name = turn_in(notation, start, next_turn_of(position, start, parts));
    fpl_position_free(start);
    return name;
}

whole_turn first_turn_of(const fpl_position *position, const fpl_move *line, size_t length) {
    if (!(fpl_variant_traits_of(fpl_position_variant(position)) & FPL_VARIANT_LONG_TURNS))
        return (whole_turn){line, length > 0};
    fpl_position *walker = copy_position(position);
    size_t count = 0;
    while (count < length && (count == 0 || fpl_position_parts_played(walker) > 0))
        if (fpl_position_play_unchecked(walker, line[count++]) != FPL_OK) run_out_of_memory();
    fpl_position_free(walker);
    return (whole_turn){line, count};
}

size_t play_parts(fpl_position *position, whole_turn played) {
    for (size_t i = 0; i < played.count; i++)
        if (fpl_position_play_unchecked(position, played.parts[i]) != FPL_OK) run_out_of_memory();
    return played.count;
}
