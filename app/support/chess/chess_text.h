/* The library's texts and lists, with the room for them found. */
#ifndef APP_SUPPORT_CHESS_CHESS_TEXT_H
#define APP_SUPPORT_CHESS_CHESS_TEXT_H

#include "support/base/buffer.h"

#include <fairply/fairply.h>

typedef struct move_name {
    char text[FPL_MOVE_TEXT_SIZE];
} move_name;

/* As --notation and JSON have it. NULL past the last fpl_notation. */
const char *notation_name(size_t notation);

move_name san_of(const fpl_position *position, fpl_move move);
move_name name_in(fpl_notation notation, const fpl_position *position, fpl_move move);
move_name uci_of(const fpl_position *position, fpl_move move);

void add_fen(buffer *out, const fpl_position *position, fpl_fen_flags flags);
void add_snapshot(buffer *out, const fpl_game *game);

/* In the back end's order. Free the result. */
fpl_move *legal_moves(const fpl_position *position, size_t *count);

/* The legal moves in the order of their UCI text, whatever the back end. Free the result. */
fpl_move *sorted_moves(const fpl_position *position, size_t *count);

/* With its history. */
fpl_position *copy_position(const fpl_position *position);

/* A copy of the position as it was after that many plies. */
fpl_position *position_after(const fpl_position *position, size_t ply);

#endif
