/* The switches, regions and sets of pieces that a variant file's keys set. docs/variant-reference.md explains each. */
#ifndef FPLI_VARIANT_RULES_H
#define FPLI_VARIANT_RULES_H

#include <fairply/board.h>

typedef struct region {
    uint32_t ranks[FPL_MAX_RANKS]; /* a bit for each file */
} region;

enum { WHOLE_RANK = (1 << FPL_MAX_FILES) - 1 };

static inline bool region_has(const region *area, fpl_square square) {
    return area->ranks[fpl_square_rank(square)] >> fpl_square_file(square) & 1;
}

/* A bit for each type of piece. Bit 0 is a file's `*`: all pieces, taken together. */
typedef uint64_t type_set;
enum { ALL_TOGETHER = 0 };

static inline type_set only_type(unsigned type) {
    return (type_set)1 << type;
}

static inline bool set_has(type_set types, unsigned type) {
    return types >> type & 1;
}

/* What an ending means for the player whom it befalls. */
typedef enum fate { FATE_NONE, FATE_WIN, FATE_LOSS, FATE_DRAW } fate;

static inline const char *fate_name(fate value) {
    return (const char *const[]){"none", "win", "loss", "draw"}[value];
}

static inline fpl_colour winner_by(fate value, fpl_colour player) {
    return value == FATE_WIN ? player : value == FATE_LOSS ? fpl_opponent(player) : (fpl_colour)FPL_NO_COLOUR;
}

/* Pairs are by colour. Files and ranks count from 0. An upgraded piece counts as the type that it moves like. */
typedef struct rule_set {
    type_set promoting[2], promotion_choices[2];
    region promotion_zone[2];
    bool must_promote, must_upgrade, forbids_stranding;

    bool has_double_step;
    region double_step_zone[2], no_en_passant[2];
    type_set en_passant_takers[2];
    int soldier_rank;

    bool has_castling;
    int castling_rank, castled_king_files[2]; /* by wing; the partner lands just inside */
    type_set castlers[2], castling_partners[2];

    bool has_drops, captures_to_hand, hand_keeps_promotion;
    bool allows_drop_checks, forbids_pawn_drop_mate, drops_pawns_on_first_rank, drops_pawns_in_zone;
    region no_drops[2];
    type_set never_doubled;

    bool allows_checks, counts_checks, must_capture, has_blasts, has_flying_general;
    bool may_pass[2], passes_when_stuck[2];

    fate checkmate, stalemate, repetition;
    int move_limit, repetition_limit;
    type_set clock_resetters[2];
    bool repetition_befalls_white, forbids_perpetual_check;

    fate extinction;
    type_set extinction_types;
    int extinction_count, extinction_opponent_count;
    bool has_pseudo_royals, has_extinction_claim;

    type_set flag_bearers[2];
    region flag_zone[2];
    int flag_count;
    bool has_flag_reply, needs_safe_flag;
} rule_set;

#endif
