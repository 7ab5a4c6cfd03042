/* How far a turn has come, and what it asks for next. */
#ifndef APP_SUPPORT_CHESS_TURN_PROGRESS_H
#define APP_SUPPORT_CHESS_TURN_PROGRESS_H

#include "support/chess/turns.h"

typedef enum part_kind { PART_MOVE, PART_LEG, PART_DROP, PART_WALL, PART_DUCK } part_kind;

typedef struct next_part {
    part_kind due;   /* PART_MOVE where there is a choice of kinds, or no move */
    bool is_placing; /* an empty square alone asks for a drop or a wall there, as in flipello but not in crazyhouse */
} next_part;

next_part next_part_of(const fpl_position *position);

/* Whether the turn has begun, and can go on. */
bool is_turn_unfinished(const fpl_position *position);

/* The played parts of the present turn, without those that the game began with. */
size_t parts_to_cancel(const fpl_position *position);

/* A copy of the position as it was before its last turn, which may be unfinished. */
fpl_position *before_last_turn(const fpl_position *position);

/* That turn's text, as far as it was played. */
turn_name last_turn_in(fpl_notation notation, const fpl_position *position);

/* As much of a line of legal moves as belongs to the present turn. */
whole_turn first_turn_of(const fpl_position *position, const fpl_move *line, size_t length);

/* Plays parts that are known to be legal, and returns their count. */
size_t play_parts(fpl_position *position, whole_turn played);

#endif
