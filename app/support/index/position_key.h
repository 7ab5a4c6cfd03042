/* The index's own Zobrist key, since fpl_position_hash may change between releases. It has the variant, the pieces on
 * the board and the side to move. */
#ifndef APP_SUPPORT_INDEX_POSITION_KEY_H
#define APP_SUPPORT_INDEX_POSITION_KEY_H

#include <fairply/position.h>

uint64_t position_key(const fpl_position *position);

/* Follows a position from move to move. */
typedef struct key_tracker {
    uint64_t key;
    fpl_colour turn;
    bool is_orthodox;
    fpl_piece board[64]; /* if it is, which spares asking what most moves changed */
} key_tracker;

key_tracker track_key(const fpl_position *position);

/* `after` has just had the move played. */
void track_move(key_tracker *self, const fpl_position *after, fpl_move move);

#endif
