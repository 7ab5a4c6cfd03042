/* Walks a game's moves again, to write them. */
#ifndef FPLI_PGN_REPLAY_H
#define FPLI_PGN_REPLAY_H

#include "notation/san.h"

/* A position keeps the plies that were taken back, so a line that it has seen is walked without being played. */
typedef struct replay {
    fpl_position *position;
    size_t depth, seen_depth;
} replay;

/* Starts before the first move of `line`, of which it takes a copy. Free the position afterwards. */
fpl_status fpli_replay_start(replay *walk, const fpl_position *line, fpl_error *error);

/* The move is legal. False if memory ran out. */
static inline bool replay_forward(replay *walk, fpl_move move) {
    if (LIKELY(walk->depth++ < walk->seen_depth && redo_if_same(walk->position, move))) return true;
    walk->seen_depth = walk->depth;
    return fpl_position_play_unchecked(walk->position, move) == FPL_OK;
}

/* Whether the next step forward cannot fail. */
static inline bool has_room_for_ply(const replay *walk) {
    return walk->position->board.top < walk->position->board.last;
}

static inline void replay_back(replay *walk) {
    fpl_position_undo(walk->position);
    walk->depth--;
}

/* Goes forward by a legal move, and writes it as fpl_move_write_san does but for the zero byte. 0 if memory ran out. */
size_t fpli_replay_san(replay *walk, fpl_move move, char out[FPL_MOVE_TEXT_SIZE]);

/* The same for a board with `sets`, a move that is no mate, and a walk that has room for it. `unrivalled` is as a node
 * has it. The board's own test for check is not used: its large tables would be gone from the cache, through which text
 * streams. */
static inline size_t replay_chess_san(replay *walk, fpl_move move, fpl_piece_type unrivalled,
                                      char out[FPL_MOVE_TEXT_SIZE]) {
    size_t length = LIKELY(unrivalled) ? 0 : write_unmarked_san(walk->position, move, out);
    replay_forward(walk, move);
    const board *on = &walk->position->board;
    if (LIKELY(unrivalled)) length = write_unrivalled_step(unrivalled, on->top->captured != FPL_NO_PIECE, move, out);
    const piece_sets *pieces = on->ops->sets(on);
    fpl_colour them = on->top->turn;
    bitboard occupied = pieces->sides[FPL_WHITE] | pieces->sides[FPL_BLACK];
    out[length] = '+';
    return length + (attackers_but_king(pieces, king_in(pieces, them), fpl_opponent(them), occupied) != 0);
}

#endif
