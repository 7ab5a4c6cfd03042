/* The two tables of operations, for one file to compile with its own instruction set. */
#ifndef FPLI_BOARD_CHESS_OPERATIONS_H
#define FPLI_BOARD_CHESS_OPERATIONS_H

#include "board/chess/chess.h"
#include "board/chess/map_attacks.h"
#include "board/chess/ruled_moves.h"
#include "rules/material.h"

#define SHARED_OPERATIONS(instructions)                                                                                \
    .id = (instructions), .load = op_load, .piece_at = op_piece_at, .pieces = op_pieces,                               \
    .count_pieces = op_count_pieces, .vacant = op_vacant, .walls = op_walls, .parts = op_parts, .in_hand = op_in_hand, \
    .king = op_king, .royals = op_royals, .castling = op_castling, .passage = op_passage, .turns = op_turns,           \
    .changes = op_changes, .reach = op_reach, .attackers = op_attackers, .is_attacked = op_is_attacked,                \
    .attacks = op_attacks, .pinned = op_pinned, .shelter = op_shelter, .in_check = op_in_check,                        \
    .attackers_among = op_attackers_among, .map_attacks = op_map_attacks

/* clang-format off */
#define CHESS_OPERATIONS(instructions) { \
    {SHARED_OPERATIONS(instructions), .sets = op_sets, .moves = op_moves, .count = op_count, .find = op_find, \
     .match = op_match, .castling_move = op_castling_move, .is_legal = op_is_legal, .play = op_play, \
     .try_move = op_try_move, .play_written = op_play_written, .perft = op_perft, \
     .has_mating_material = op_has_mating_material, .check_after = op_check_after}, \
    {SHARED_OPERATIONS(instructions), .sets = ruled_sets, .moves = ruled_moves, .count = ruled_count, \
     .find = ruled_find, .match = ruled_match, .castling_move = ruled_castling_move, .is_legal = ruled_is_legal, \
     .play = ruled_play, .try_move = ruled_try_move, .play_written = ruled_play_written, .perft = ruled_perft, \
     .has_mating_material = fpli_can_win, .check_after = fpli_check_after}}
/* clang-format on */

#endif
