/* The back end for any board and any rules: a byte for each square, and tables made from the variant. */
#ifndef FPLI_GRID_GRID_H
#define FPLI_GRID_GRID_H

#include "variant/backend.h"

typedef struct grid grid;

extern HIDDEN const backend fpli_grid_backend;

/* One block, for fpli_free. NULL for lack of memory. */
grid *fpli_grid_new(const fpl_variant *variant, const fpl_allocator *allocator);
size_t fpli_grid_ply_size(const grid *tables);

/* What follows is beyond the table of operations. */

/* Adds hands, counters and the last move's passage to a setup. */
void fpli_grid_store(const board *self, fpl_setup *setup);
uint32_t fpli_grid_in_hand(const board *self, fpl_piece piece);
uint32_t fpli_grid_counter(const board *self, fpl_colour colour);

/* The attackers of that colour's royal pieces. */
size_t fpli_grid_checkers(const board *self, fpl_colour colour, fpl_square *out, size_t capacity);
bool fpli_grid_was_in_check(const board *self, const ply *earlier);
fpl_piece fpli_grid_en_passant_victim(const board *self);

/* FPL_NO_SQUARE gives the drops and the pass. */
size_t fpli_grid_moves_from(const board *self, fpl_square from, fpl_move *out, size_t capacity);
bool fpli_grid_is_legal(const board *self, fpl_move move);

/* A legal capture, or FPL_NO_MOVE. */
fpl_move fpli_grid_some_capture(const board *self);

/* The move that a hook offers between two squares, legal or not; else FPL_NO_MOVE. */
fpl_move fpli_grid_hooked_move(const board *self, fpl_square from, fpl_square to);

/* Whether the side to move would have a move if no rule of the variant had ended the game. */
bool fpli_grid_could_move(const board *self);

typedef enum objection {
    NO_OBJECTION,
    EXPOSES_ROYAL,
    FACES_KING,
    DESTROYS_ROYAL,
    TAKES_KING,
    GIVES_CHECK,
    MATES_BY_PAWN_DROP,
    HOOK_OBJECTS
} objection;

typedef struct verdict {
    objection kind;
    fpl_square royal; /* that would be exposed or destroyed, where it would stand */
    const char *text; /* a hook's */
    size_t attacker_count;
    fpl_square attackers[FPL_ERROR_SQUARES];
} verdict;

/* Tries a move that the mover's piece or hand can make. */
verdict fpli_grid_verdict(const board *self, fpl_move move);

typedef enum ending_kind {
    NOT_ENDED,
    ENDED_BY_EXTINCTION,
    ENDED_BY_FLAG,
    ENDED_BY_CHECKS,
    ENDED_BY_PASSES,
    ENDED_BY_HOOK
} ending_kind;

/* An ending by one of the variant's own rules, which leaves no moves. */
typedef struct ending {
    ending_kind kind;
    fpl_colour winner;
    fpl_colour loser_of_pieces; /* in an extinction, and of which type */
    fpl_piece_type type;
    const char *text; /* a hook's */
} ending;

ending fpli_grid_ending(const board *self);

#endif
