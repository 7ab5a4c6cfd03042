/* Whether the material proves that a side can never win. Where no proof is known, it can. */
#include "grid/frame.h"
#include "variant/movement.h"

/* A side's pieces other than its royal ones. */
typedef struct army {
    int total, royals;
    int of_kind[KIND_SHOGI_PAWN + 1];
    unsigned bishop_shades; /* a bit for each colour of square */
    int harmless;           /* confined where the enemy king never comes */
    bool has_odd_royal;
} army;

static bool can_meet(const fpl_variant *variant, fpl_piece piece, fpl_piece other) {
    if (!variant->pieces[fpl_piece_type_of(piece)].barred) return true;
    for (fpl_square square = 0; square != FPL_NO_SQUARE; square = next_square(variant, square))
        if (!is_barred(variant, piece, square) && !is_barred(variant, other, square)) return true;
    return false;
}

/* Only a king that attacks as it is attacked can never check another. */
static bool is_mutual(const fpl_variant *variant, fpl_piece piece, fpl_piece other) {
    const piece_rules *rules = &variant->pieces[fpl_piece_type_of(piece)];
    if (!can_meet(variant, piece, other)) return true;
    for (size_t i = 0; i < rules->step_count; i++)
        if ((rules->steps[i].flags & (STEP_LAME | STEP_HOPS | STEP_INITIAL)) || is_bent(rules->steps[i])) return false;
    return !rules->barred;
}

static army army_of(const grid *tables, const grid_frame *at, fpl_colour colour) {
    const fpl_variant *variant = tables->variant;
    fpl_piece enemy_king = fpl_piece_of(fpl_opponent(colour), variant->king);
    uint64_t royals[MOST_WORDS];
    fpli_frame_royals(tables, at, colour, royals);
    army found = {0};
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t men = men_of(tables, at, colour)[word]; men;) {
            int cell = take_cell(&men, word);
            fpl_piece piece = cells_of(tables, at)[cell];
            fpl_square square = tables->square_of[cell];
            bool changes =
                upgrade_of(variant, piece) != FPL_NO_TYPE || (gait_of(tables, piece)->traits & GAIT_PROMOTES);
            piece_kind kind = variant->pieces[fpl_piece_type_of(piece)].kind;
            if (has_cell(royals, cell)) {
                found.royals++;
                found.has_odd_royal |= changes || !is_mutual(variant, piece, enemy_king);
                continue;
            }
            found.total++;
            found.of_kind[changes ? KIND_PAWN : kind]++;
            found.harmless += !changes && !can_meet(variant, piece, enemy_king);
            if (kind == KIND_BISHOP)
                found.bishop_shades |= 1U << ((fpl_square_file(square) + fpl_square_rank(square)) & 1);
        }
    }
    return found;
}

static bool is_all(const army *side, piece_kind kind) {
    return side->total == side->of_kind[kind];
}

static bool bishops_never_meet(const army *ours, const army *theirs) {
    return is_all(ours, KIND_BISHOP) && is_all(theirs, KIND_BISHOP) && ours->total > 0 && theirs->total > 0 &&
           !(ours->bishop_shades & theirs->bishop_shades);
}

/* As base/material.h has it. */
static bool can_mate_in_chess(const army *ours, const army *theirs) {
    if (is_all(ours, KIND_KNIGHT)) return ours->total > 1 || !is_all(theirs, KIND_QUEEN);
    if (!is_all(ours, KIND_BISHOP)) return true;
    int sliders = theirs->of_kind[KIND_BISHOP] + theirs->of_kind[KIND_ROOK] + theirs->of_kind[KIND_QUEEN];
    return theirs->total > sliders || (ours->bishop_shades | theirs->bishop_shades) == 3;
}

/* A bare king can only be mated, since nothing beside it can be blown up. */
static bool can_win_by_blast(const army *ours, const army *theirs) {
    if (ours->total == 0) return false;
    if (theirs->total > 0) return !bishops_never_meet(ours, theirs);
    if (is_all(ours, KIND_KNIGHT)) return ours->total > 2;
    return ours->total > 1 || !(is_all(ours, KIND_BISHOP) || is_all(ours, KIND_ROOK));
}

static bool has_usual_kings(const fpl_variant *variant) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        if (fpl_variant_is_royal(variant, type) &&
            (variant->pieces[type].kind != KIND_KING || variant->pieces[type].barred))
            return false;
    return variant->files >= 4 && variant->ranks >= 4 && !variant->rules.must_capture &&
           !variant->rules.has_flying_general;
}

static bool has_other_ways(const grid *tables, const grid_frame *at, fpl_colour colour) {
    const fpl_variant *variant = tables->variant;
    const rule_set *rules = &variant->rules;
    return variant->hook_count > 0 || tables->has_hooked_pieces || rules->captures_to_hand ||
           at->hand_types[FPL_WHITE] || at->hand_types[FPL_BLACK] ||
           !fpli_region_is_empty(variant, &rules->flag_zone[colour]) || rules->repetition != FATE_DRAW ||
           rules->checkmate != FATE_LOSS;
}

bool fpli_frame_can_win(const grid *tables, const grid_frame *at, fpl_colour colour) {
    const fpl_variant *variant = tables->variant;
    const rule_set *rules = &variant->rules;
    if (has_other_ways(tables, at, colour)) return true;
    army ours = army_of(tables, at, colour);
    army theirs = army_of(tables, at, fpl_opponent(colour));
    if (ours.royals + theirs.royals == 0 && rules->extinction == FATE_WIN && ours.total + theirs.total == 2)
        return !bishops_never_meet(&ours, &theirs) || variant->files < 4 || variant->ranks < 4;
    if (ours.royals != 1 || theirs.royals != 1 || ours.has_odd_royal) return true;
    if (rules->has_blasts)
        return rules->stalemate != FATE_DRAW || !has_usual_kings(variant) || can_win_by_blast(&ours, &theirs);
    if (rules->extinction != FATE_NONE) return ours.total + theirs.total > 0;
    if (rules->stalemate != FATE_DRAW) return ours.total > ours.harmless || theirs.total > theirs.harmless;
    if (ours.total == ours.harmless) return false;
    return rules->counts_checks || !has_usual_kings(variant) || can_mate_in_chess(&ours, &theirs);
}
