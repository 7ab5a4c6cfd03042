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

static inline void replay_back(replay *walk) {
    fpl_position_undo(walk->position);
    walk->depth--;
}

/* Goes forward by a legal move, and writes it as fpl_move_write_san does but for the zero byte. 0 if memory ran out. */
size_t fpli_replay_san(replay *walk, fpl_move move, char out[FPL_MOVE_TEXT_SIZE]);

/* The top of a board with `sets`, held apart from it so that it can stay in registers. */
typedef struct chess_cursor {
    ply *top;
    size_t ply_size, sets_offset;
} chess_cursor;

static inline chess_cursor cursor_on(const board *at) {
    return (chess_cursor){at->top, at->ply_size, (size_t)((const char *)at->ops->sets(at) - (const char *)at->top)};
}

/* The same for a move that is no mate, and a walk that has room for it. `unrivalled` is as a node has it. The caller
 * gives the cursor's top back to the board at the end. */
ALWAYS_INLINE size_t replay_chess_san(replay *walk, chess_cursor *at, fpl_move move, fpl_piece_type unrivalled,
                                      char out[FPL_MOVE_TEXT_SIZE]) {
    size_t length = 0;
    ply *next = (ply *)(void *)((char *)at->top + at->ply_size);
    if (LIKELY(unrivalled && walk->depth < walk->seen_depth && next->move == move)) {
        walk->depth++;
        length = write_unrivalled_step(unrivalled, next->captured != FPL_NO_PIECE, move, out);
    } else {
        walk->position->board.top = at->top;
        length = write_unmarked_san(walk->position, move, out);
        replay_forward(walk, move);
    }
    at->top = next;
    /* The board's own test for check has large tables, which the text would have pushed out of the cache. */
    const piece_sets *pieces = (const void *)((const char *)next + at->sets_offset);
    bitboard occupied = pieces->sides[FPL_WHITE] | pieces->sides[FPL_BLACK];
    out[length] = '+';
    return length + (attackers_but_king(pieces, king_in(pieces, next->turn), fpl_opponent(next->turn), occupied) != 0);
}

#endif
