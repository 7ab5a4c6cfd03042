#include "support/index/position_key.h"

#include "support/index/page_file.h"

#include <string.h>

#define BLACK_TO_MOVE UINT64_C(0xD1B54A32D192ED03)

static inline uint64_t piece_key(fpl_piece piece, fpl_square square) {
    uint64_t key = ((uint64_t)piece << 10 | square) * UINT64_C(0x9E3779B97F4A7C15);
    key = (key ^ key >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return (key ^ key >> 32) & -(uint64_t)(piece != FPL_NO_PIECE);
}

static void change_square(key_tracker *self, fpl_square square, fpl_piece before, fpl_piece after) {
    self->key ^= piece_key(before, square) ^ piece_key(after, square);
    self->board[square % sizeof self->board] = after;
}

key_tracker track_key(const fpl_position *position) {
    const fpl_variant *variant = fpl_position_variant(position);
    const char *name = fpl_variant_name(variant);
    key_tracker self = {.key = checksum_of(0, name, strlen(name)),
                        .turn = fpl_position_turn(position),
                        .is_orthodox = fpl_variant_traits_of(variant) & FPL_VARIANT_ORTHODOX};
    if (self.turn == FPL_BLACK) self.key ^= BLACK_TO_MOVE;
    fpl_square squares[FPL_MAX_SQUARES];
    for (size_t i = fpl_position_occupied(position, FPL_NO_COLOUR, squares, FPL_MAX_SQUARES); i-- > 0;)
        change_square(&self, squares[i], FPL_NO_PIECE, fpl_position_piece_at(position, squares[i]));
    return self;
}

uint64_t position_key(const fpl_position *position) {
    return track_key(position).key;
}

static void track_any_move(key_tracker *self, const fpl_position *after) {
    fpl_piece_change changes[FPL_MAX_SQUARES];
    for (size_t i = fpl_position_changes(after, changes, FPL_MAX_SQUARES); i-- > 0;)
        change_square(self, changes[i].square, changes[i].before, changes[i].after);
    if (fpl_position_turn(after) != self->turn) self->key ^= BLACK_TO_MOVE;
    self->turn = fpl_position_turn(after);
}

void track_move(key_tracker *self, const fpl_position *after, fpl_move move) {
    if (!self->is_orthodox || fpl_move_kind_of(move) != FPL_MOVE_NORMAL) {
        track_any_move(self, after);
        return;
    }
    fpl_square from = fpl_move_from(move);
    fpl_square to = fpl_move_to(move);
    fpl_piece mover = self->board[from];
    fpl_piece victim = self->board[to];
    self->board[from] = FPL_NO_PIECE;
    self->board[to] = mover;
    self->key ^= piece_key(mover, from) ^ piece_key(mover, to) ^ piece_key(victim, to) ^ BLACK_TO_MOVE;
    self->turn = fpl_opponent(self->turn);
}
