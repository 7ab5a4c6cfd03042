/* One position of the history. A move copies it, so undoing needs no code. */
#ifndef FPLI_GRID_FRAME_H
#define FPLI_GRID_FRAME_H

#include "grid/tables.h"

/* Places are cells, or NO_CELL. Counts are by colour and role, with the total at ALL_TOGETHER. */
typedef struct grid_frame {
    ply header;
    uint16_t kings[2]; /* only while a side has exactly one */
    uint16_t castlers[2], partners[2][2];
    uint16_t passed, passer; /* the first cell that the last move passed, and where it ended */
    int16_t passage;         /* from one passed cell to the next */
    uint16_t counters[2];
    uint8_t passes;       /* in a row */
    bool king_is_exposed; /* the waiting side's, as only a waived setup can have it */
    uint32_t hand_types[2];
    uint16_t on_board[2][LETTER_LIMIT], in_hand[2][LETTER_LIMIT];
    uint64_t tail[]; /* each colour's set of cells, then the cells */
} grid_frame;

/* Room for any frame. */
typedef union spare_frame {
    grid_frame frame;
    uint64_t room[sizeof(grid_frame) / 8 + (size_t)2 * MOST_WORDS + MOST_CELLS / 8 + 1];
} spare_frame;

static inline const grid_frame *frame_of(const board *self) {
    return (const grid_frame *)(const void *)self->top;
}

static inline const uint64_t *men_of(const grid *tables, const grid_frame *at, fpl_colour colour) {
    return at->tail + colour * tables->words;
}

static inline const fpl_piece *cells_of(const grid *tables, const grid_frame *at) {
    return (const fpl_piece *)(at->tail + 2 * tables->words);
}

struct fpl_view {
    const grid *tables;
    const grid_frame *at;
    grid_frame *edited; /* the same frame, in an effect */
    bool is_finding_targets;
};

static inline fpl_view view_of(const grid *tables, const grid_frame *at) {
    return (fpl_view){tables, at, NULL, false};
}

/* play.c */

void fpli_frame_load(const grid *tables, grid_frame *at, const fpl_setup *setup);

/* Without `keeps_record` the key, the clock and the header's en passant square are left stale. */
void fpli_frame_play(const grid *tables, grid_frame *next, const grid_frame *now, fpl_move move, bool keeps_record);

/* These keep the key. `piece` may be FPL_NO_PIECE. */
void fpli_frame_put(const grid *tables, grid_frame *at, int cell, fpl_piece piece);
void fpli_frame_set_hand(grid_frame *at, fpl_piece piece, unsigned count);
void fpli_frame_set_counter(grid_frame *at, fpl_colour colour, unsigned count);

/* attacks.c */

bool fpli_frame_is_attacked(const grid *tables, const grid_frame *at, int cell, fpl_colour by);

/* The same for a king, which also fears the flying general. */
bool fpli_frame_is_unsafe(const grid *tables, const grid_frame *at, int cell, fpl_colour by);

/* These add to a set of cells. */
void fpli_frame_attackers(const grid *tables, const grid_frame *at, int cell, fpl_colour by, uint64_t *found);
void fpli_frame_en_passant_takers(const grid *tables, const grid_frame *at, int cell, uint64_t *found);

/* Which moves could leave a royal piece attacked. Out of check, only one that starts or ends on a marked cell can; in
 * check, only such a move can help. */
typedef struct hazards {
    bool in_check;
    bool marks_targets; /* some marked cell is not the mover's own */
    uint64_t marks[MOST_WORDS];
} hazards;

void fpli_frame_survey(const grid *tables, const grid_frame *at, int royal, hazards *found);

/* royals.c */

/* The roles that extinction makes royal for that colour at present. */
type_set fpli_frame_last_types(const grid *tables, const grid_frame *at, fpl_colour colour);

/* Fills in the set of its king and its last pieces of those roles. */
void fpli_frame_royals(const grid *tables, const grid_frame *at, fpl_colour colour, uint64_t *royals);

/* Where captures explode, a royal piece beside the enemy's cannot be taken. */
bool fpli_frame_is_sheltered(const grid *tables, const grid_frame *at, int cell, fpl_colour colour);
bool fpli_frame_in_check(const grid *tables, const grid_frame *at, fpl_colour colour);

/* Plays the move into `next`. Fills in `details`, which may be NULL, if it objects. */
objection fpli_frame_try(const grid *tables, grid_frame *next, const grid_frame *now, fpl_move move, verdict *details);

/* generate.c */

/* Which moves are wanted, and where they go: those from number `skip` on, as far as there is room. */
typedef struct move_request {
    fpl_move mask, value;    /* the bits that a move must have */
    const uint64_t *origins; /* a set of cells, or NULL for all; a set excludes drops and the pass */
    bool only_captures, omits_castling, ignores_ending;
    fpl_move *out;
    size_t skip, capacity;
} move_request;

size_t fpli_frame_moves(const grid *tables, const grid_frame *at, const move_request *request);
size_t fpli_frame_count(const grid *tables, const grid_frame *at);

/* special_moves.c */

/* FPL_NO_MOVE unless the right stands, the way is free and the king crosses no attack. It must still be tried. */
fpl_move fpli_frame_castling(const grid *tables, const grid_frame *at, fpl_wing wing);

/* Fills in the set of pieces that could take en passant on that passed cell, the safety of royal pieces aside. */
void fpli_frame_en_passant_origins(const grid *tables, const grid_frame *at, int passed, uint64_t *origins);
bool fpli_frame_can_take_en_passant(const grid *tables, const grid_frame *at);

/* Fills in the set of cells on which the mover may drop that type. */
void fpli_frame_drop_cells(const grid *tables, const grid_frame *at, fpl_piece_type type, uint64_t *cells);

/* hooks.c: these add to a set of cells. */

void fpli_frame_hook_targets(const grid *tables, const grid_frame *at, int from, uint64_t *found);
void fpli_frame_proposals(const grid *tables, const grid_frame *at, int from, uint64_t *found);
bool fpli_frame_hook_attacks(const grid *tables, const grid_frame *at, int from, int cell);

/* ending.c and material.c */

ending fpli_frame_ending(const grid *tables, const grid_frame *at);
bool fpli_frame_can_win(const grid *tables, const grid_frame *at, fpl_colour colour);

static inline size_t list_squares(const grid *tables, const uint64_t *set, fpl_square *out, size_t capacity) {
    size_t total = 0;
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = set[word]; bits; total++) {
            int cell = take_cell(&bits, word);
            if (total < capacity) out[total] = tables->square_of[cell];
        }
    }
    return total;
}

#endif
