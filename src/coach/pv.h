/* A principal variation, played out so that any of its positions can be looked at. `us` is the side that starts it, and
 * where turns have one part its moves have the even plies. Material is counted for us. */
#ifndef FPLI_COACH_PV_H
#define FPLI_COACH_PV_H

#include "coach/values.h"

#include <fairply/search.h>

enum { PV_PLIES = 64, NEVER = PV_PLIES + 1 };

/* How many pieces of each type we have taken, less those lost. A promotion trades a pawn for the new piece. */
typedef struct material_balance {
    int16_t won[FPL_TYPE_LIMIT];
} material_balance;

static inline void count_won(material_balance *balance, fpl_piece_type type, int change) {
    balance->won[type] = (int16_t)(balance->won[type] + change);
}

typedef struct pv_step {
    fpl_move move;
    fpl_square from, to, victim_square;
    fpl_piece piece, victim;
    bool gives_check, ends_turn;
    material_balance material; /* with all that the move destroys, as by a blast */
} pv_step;

typedef struct played_pv {
    fpl_position *position; /* at whichever ply was last asked for */
    size_t start;           /* the plies of its history before the line */
    fpl_colour us;
    bool is_orthodox;
    const material_values *values;
    pv_step steps[PV_PLIES];
    size_t given;             /* the plies that came from the line */
    size_t length;            /* with the captures added to finish an exchange in which the line broke off */
    material_balance deficit; /* what we have lost in an exchange that was under way at the start */
} played_pv;

/* With `skips_turn`, starts after the first turn of the line, which must be legal. Nothing after this allocates. Close
 * it whatever the status. */
fpl_status fpli_pv_open(played_pv *pv, const fpl_position *position, const fpl_search_line *line, bool skips_turn,
                        const material_values *values, fpl_error *error);
void fpli_pv_close(played_pv *pv);

/* The position before that ply. It holds until the next call. */
fpl_position *fpli_pv_at(played_pv *pv, size_t ply);

/* The turns that end before that ply. */
size_t fpli_pv_turns(const played_pv *pv, size_t ply);

/* Where the move before the line went; FPL_NO_SQUARE if there was none. */
fpl_square fpli_pv_last_square(const played_pv *pv);

/* The ply that captures the piece which stands on the square before ply `from`, wherever it has gone; or NEVER. */
size_t fpli_pv_capture_of(const played_pv *pv, fpl_square square, size_t from);

static inline bool changes_material(const pv_step *move) {
    return move->victim != FPL_NO_PIECE || fpl_move_kind_of(move->move) == FPL_MOVE_PROMOTION;
}

static inline bool is_forcing(const pv_step *move) {
    return move->gives_check || changes_material(move);
}

/* Sets the deficit from the captures that led to the start, or from the last alone. */
void fpli_pv_count_deficit(played_pv *pv, bool is_last_alone);

/* The first quiet position from this ply on. */
size_t fpli_pv_next_quiet(const played_pv *pv, size_t ply);

/* Where to count material: the first quiet position from this ply on, or a later one if we soon lose some back. */
size_t fpli_pv_settled(const played_pv *pv, size_t ply);

/* The material that we gain from the one ply to before the other, in pawns. */
int fpli_pv_gain(const played_pv *pv, size_t from, size_t to);

/* The pieces won and lost before that ply, the deficit included. */
material_balance fpli_pv_balance(const played_pv *pv, size_t to);

/* That balance in pawns. */
int fpli_pv_worth(const played_pv *pv, size_t to);

static inline int worth_of(const played_pv *pv, fpl_piece piece) {
    return pv->values->pawns[fpl_piece_type_of(piece)];
}

#endif
