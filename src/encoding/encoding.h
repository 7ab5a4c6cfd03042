/* What an encoding works out from its variant. Trained networks rely on these layouts, so they never change. */
#ifndef FPLI_ENCODING_ENCODING_H
#define FPLI_ENCODING_ENCODING_H

#include "board/board.h"

#include <fairply/encoding.h>

/* The planes after those of the history. */
typedef enum state_kind {
    STATE_BLACK_TO_MOVE,
    STATE_MOVE_NUMBER,
    STATE_KINGSIDE,
    STATE_QUEENSIDE,
    STATE_HALFMOVE_CLOCK,
    STATE_EN_PASSANT,
    STATE_HAND,
    STATE_PROMOTED,
    STATE_OBSTACLES,
    STATE_CHECKS_LEFT,
    STATE_PARTS_PLAYED,
    STATE_LAST_TARGET
} state_kind;

typedef struct state_plane {
    state_kind kind;
    bool is_theirs;
    fpl_piece_type type;
} state_plane;

/* Moves with the same squares differ by their slot. Those of a choice of piece take its type as an offset. */
enum {
    SLOT_PLAIN,
    SLOT_TURNING, /* an upgrade or a demotion */
    SLOT_SPECIAL, /* by a hook */
    SLOT_PROMOTION,
    SLOT_GATING = SLOT_PROMOTION + LETTER_LIMIT,
    SLOT_ROOK_GATING = SLOT_GATING + LETTER_LIMIT,
    SLOT_COUNT = SLOT_ROOK_GATING + LETTER_LIMIT
};

struct fpl_encoding {
    fpl_allocator allocator;
    const fpl_variant *variant;
    size_t history, squares;
    uint16_t places[2][FPL_NO_SQUARE + 1]; /* by mover and square: its place in a plane */

    fpl_piece_type types[FPL_TYPE_LIMIT];
    size_t type_count;
    uint8_t plane_of_type[FPL_TYPE_LIMIT];
    state_plane states[2 * LETTER_LIMIT + 16];
    size_t state_count;

    /* A displacement is numbered by the difference of its squares' coordinates, plus `no_displacement`. */
    int16_t coordinates[2][FPL_NO_SQUARE + 1];
    size_t no_displacement;

    /* Each is the first action of a plane, or FPL_NO_ACTION. */
    int32_t first_drop[FPL_TYPE_LIMIT], first_wall, pass;
    size_t action_count;
    int32_t first_action[]; /* by slot and displacement */
};

static inline size_t count_displacements(const fpl_variant *variant) {
    return (size_t)(2 * variant->files - 1) * (size_t)(2 * variant->ranks - 1);
}

void fpli_lay_out_planes(fpl_encoding *self);
void fpli_lay_out_actions(fpl_encoding *self);

#endif
