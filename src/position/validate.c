/* What makes a setup a position. */
#include "grid/grid.h"
#include "position/position.h"
#include "position/wording.h"
#include "variant/movement.h"

typedef struct validator {
    fpl_setup *setup;
    fpl_waivers waivers;
    fault_list *faults;
    bool has_waived;
} validator;

static void find_fault(validator *self, fpl_waivers waiver, fpl_error *fault, const fpl_square *squares, size_t count) {
    fpli_error_add_squares(fault, squares, count);
    if (self->waivers & waiver)
        self->has_waived = true;
    else
        fpli_fault(self->faults, fault);
}

static bool can_gain_kings(const fpl_variant *variant, fpl_colour colour) {
    for (fpl_piece_type type = FPL_UPGRADED; type < FPL_TYPE_LIMIT && !variant->is_orthodox; type++)
        if (variant->pieces[type].role == variant->king) return true;
    return set_has(variant->rules.promotion_choices[colour], variant->king) || variant->hook_count > 0 ||
           (variant->rules.has_drops && (variant->start[FPL_WHITE].kings != 1 || variant->start[FPL_BLACK].kings != 1));
}

/* A side has as many kings as it starts with, less any that it can lose. Returns its king if it has exactly one. */
static fpl_square check_king(validator *self, fpl_colour colour) {
    const fpl_variant *variant = self->setup->variant;
    if (variant->king == FPL_NO_TYPE) return FPL_NO_SQUARE;
    fpl_square kings[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_find(self->setup, fpl_piece_of(colour, variant->king), kings, COUNT_OF(kings));
    size_t most = (size_t)variant->start[colour].kings;
    const char *side = fpl_colour_name(colour);
    fpl_error fault = {.status = FPL_OK};
    if (total == 0 && most > 0 && !variant->rules.has_blasts)
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_KING_COUNT, "%s has no %s", side,
                       piece_name(variant, variant->king));
    else if (total > most && most == 0)
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_KING_COUNT, "%s has a king, and in %s has none", side,
                       variant->name);
    else if (total > most)
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_KING_COUNT, "%s has %zu kings, and may have %s", side,
                       total, most == 1 ? "only one" : "no more than at the start");
    if (fault.status != FPL_OK && !can_gain_kings(variant, colour))
        find_fault(self, FPL_WAIVE_KING_COUNT, &fault, kings, total);
    return total == 1 ? kings[0] : (fpl_square)FPL_NO_SQUARE;
}

static bool pawn_may_stand(const fpl_variant *variant, fpl_colour colour, fpl_square square) {
    const rule_set *rules = &variant->rules;
    if (variant->hook_count > 0) return true;
    if (rank_for(variant, colour, fpl_square_rank(square)) == 0)
        return variant->start[colour].has_pawn_on_first_rank || rules->drops_pawns_on_first_rank;
    for (const fpl_piece_type *type = variant->promotions; *type != FPL_NO_TYPE; type++)
        if (variant->pieces[*type].kind == KIND_PAWN) return true;
    bool promotes = rules->must_promote && region_has(&rules->promotion_zone[colour], square);
    return variant->start[colour].has_pawn_on_last_rank ||
           !(rules->forbids_stranding || (promotes && !rules->drops_pawns_in_zone));
}

static void check_pawns(validator *self, int rank) {
    const fpl_setup *setup = self->setup;
    for (int file = 0; file < setup->variant->files; file++) {
        fpl_square square = fpl_square_at(file, rank);
        fpl_piece piece = setup->cells[square];
        if (setup->variant->pieces[fpl_piece_type_of(piece)].kind != KIND_PAWN || (piece & FPL_UPGRADED) ||
            pawn_may_stand(setup->variant, piece >> 6 & 1, square))
            continue;
        fpl_error fault;
        fpli_error_set(&fault, FPL_ERROR_POSITION, FPL_REASON_PAWN_ON_BACK_RANK, "%s's %s stands on a back rank",
                       fpl_colour_name(fpl_piece_colour(piece)), fpli_piece_phrase(setup, square).text);
        find_fault(self, FPL_WAIVE_BACK_RANK_PAWNS, &fault, &square, 1);
    }
}

static void describe_waiting_check(const fpl_setup *setup, const fpl_square *attackers, size_t total,
                                   fpl_error *fault) {
    fpli_error_set(fault, FPL_ERROR_POSITION, FPL_REASON_WAITING_SIDE_IN_CHECK,
                   "It is %s's move, but %s is in check from %s", fpl_colour_name(setup->turn),
                   fpl_colour_name(fpl_opponent(setup->turn)), fpli_pieces_phrase(setup, attackers, total).text);
}

static void check_waiting_king(validator *self, fpl_square king) {
    fpl_square attackers[FPL_ERROR_SQUARES];
    size_t total = fpli_setup_attackers(self->setup, king, self->setup->turn, attackers, COUNT_OF(attackers));
    if (total == 0) return;
    fpl_error fault;
    describe_waiting_check(self->setup, attackers, total, &fault);
    find_fault(self, FPL_WAIVE_WAITING_CHECK, &fault, attackers, total);
}

/* A side's own move can make a piece royal where it stands attacked, unless only one type, and no pawn, is watched. */
static bool royals_are_constant(const fpl_variant *variant) {
    type_set watched = variant->rules.has_pseudo_royals ? variant->rules.extinction_types : 0;
    type_set changing =
        only_type(ALL_TOGETHER) | variant->rules.promoting[FPL_WHITE] | variant->rules.promoting[FPL_BLACK];
    bool may_lose_one = variant->rules.has_blasts && variant->rules.extinction_count > 0;
    return watched == 0 || (without_first(watched) == 0 && !(watched & changing) && !may_lose_one &&
                            upgrade_of(variant, (fpl_piece)first_square(watched)) == FPL_NO_TYPE);
}

void fpli_validate_loaded(const fpl_position *position, const fpl_setup *setup, fault_list *faults) {
    const fpl_variant *variant = setup->variant;
    fpl_square attackers[FPL_ERROR_SQUARES];
    size_t total = fpli_grid_checkers(&position->board, fpl_opponent(setup->turn), attackers, COUNT_OF(attackers));
    fpl_square king = fpl_position_king(position, setup->turn);
    fpl_square other = fpl_position_king(position, fpl_opponent(setup->turn));
    bool are_in_line =
        fpl_square_file(king) == fpl_square_file(other) || fpl_square_rank(king) == fpl_square_rank(other);
    if (total == 0 && variant->rules.has_flying_general && variant->king != FPL_NO_TYPE && are_in_line &&
        fpl_position_is_path_clear(position, king, other))
        attackers[total++] = king;
    if (total == 0 || !royals_are_constant(variant) || (variant->rules.has_blasts && king == FPL_NO_SQUARE)) return;
    fpl_error fault;
    describe_waiting_check(setup, attackers, total, &fault);
    fpli_error_add_squares(&fault, attackers, total);
    fpli_fault(faults, &fault);
}

static bool is_at(fpl_square square, fpl_square home) {
    return home == FPL_NO_SQUARE || square == home;
}

static bool right_is_usable(const fpl_setup *setup, fpl_colour colour, fpl_wing wing, fpl_square king) {
    const fpl_variant *variant = setup->variant;
    fpl_square rook = setup->castling[colour][wing];
    if (!variant->rules.has_castling || king == FPL_NO_SQUARE ||
        !piece_is_among(variant, setup->cells[rook], colour, variant->rules.castling_partners[colour]))
        return false;
    if (!variant_has_square(variant, castled_king(variant, king, wing)) ||
        !variant_has_square(variant, castled_rook(variant, king, wing)))
        return false;
    if (fpl_square_rank(rook) != fpl_square_rank(king) || rook == king || wing_of(king, rook) != wing) return false;
    return variant->is_chess960 ||
           (is_at(king, home_of_king(variant, colour)) && is_at(rook, home_of_rook(variant, colour, wing)));
}

static void drop_unusable_rights(fpl_setup *setup, fpl_colour colour, const fault_list *faults) {
    fpl_square king = fpli_back_rank_king(setup, colour);
    for (fpl_wing wing = FPL_KINGSIDE; wing <= FPL_QUEENSIDE; wing++) {
        if (setup->castling[colour][wing] == FPL_NO_SQUARE || right_is_usable(setup, colour, wing, king)) continue;
        setup->castling[colour][wing] = FPL_NO_SQUARE;
        if (!setup->variant->rules.has_castling) continue;
        fpl_error warning;
        fpli_error_set(&warning, FPL_ERROR_POSITION, FPL_REASON_CASTLING_RIGHT_LOST,
                       "%s's right to castle %s is dropped: the king or the rook is not on its starting square",
                       fpl_colour_name(colour), wing == FPL_KINGSIDE ? "kingside" : "queenside");
        fpli_warn(faults, &warning);
    }
}

static bool has_first_move(const piece_rules *rules) {
    for (size_t i = 0; i < rules->step_count; i++)
        if (rules->steps[i].flags & STEP_INITIAL) return true;
    return false;
}

static bool pawn_could_have_passed(const fpl_setup *setup, fpl_square passed) {
    const fpl_variant *variant = setup->variant;
    fpl_colour mover = fpl_opponent(setup->turn);
    fpl_square passer = fpli_passer(setup);
    fpl_piece piece = fpl_setup_piece_at(setup, passer);
    int files = fpl_square_file(passed) - fpl_square_file(passer);
    int ranks = fpl_square_rank(passed) - fpl_square_rank(passer);
    if (fpl_piece_colour(piece) != mover || (files != 0 && ranks != 0 && abs(files) != abs(ranks))) return false;
    fpl_square origin = shifted(variant, passed, (files > 0) - (files < 0), (ranks > 0) - (ranks < 0));
    bool may_have_jumped = abs(files) > 1 || abs(ranks) > 1;
    return origin != FPL_NO_SQUARE && setup->cells[origin] == FPL_NO_PIECE &&
           (setup->cells[passed] == FPL_NO_PIECE || may_have_jumped) &&
           (fpli_privileges(variant, mover, origin) & STEP_INITIAL) &&
           has_first_move(&variant->pieces[fpl_piece_type_of(piece)]) &&
           (fpl_variant_reach(variant, piece, origin, passer) & (FPL_REACH_MOVE | FPL_REACH_HOP_MOVE));
}

static void drop_impossible_en_passant(fpl_setup *setup, const fault_list *faults) {
    if (setup->en_passant == FPL_NO_SQUARE || pawn_could_have_passed(setup, setup->en_passant)) return;
    fpl_error warning;
    fpli_error_set(&warning, FPL_ERROR_POSITION, FPL_REASON_NOTHING_TO_CAPTURE,
                   "The en passant square %s is dropped: no pawn can just have passed it",
                   fpl_square_name(setup->en_passant).text);
    fpli_warn(faults, &warning);
    setup->en_passant = setup->passer = FPL_NO_SQUARE;
}

bool fpli_validate(fpl_setup *setup, fpl_waivers waivers, fault_list *faults) {
    validator self = {setup, waivers, faults, false};
    fpl_square kings[2];
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) kings[colour] = check_king(&self, colour);
    check_pawns(&self, 0);
    if (setup->variant->ranks > 1) check_pawns(&self, setup->variant->ranks - 1);
    fpl_square waiting_king = kings[fpl_opponent(setup->turn)];
    if (waiting_king != FPL_NO_SQUARE && setup->variant->is_orthodox) check_waiting_king(&self, waiting_king);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) drop_unusable_rights(setup, colour, faults);
    drop_impossible_en_passant(setup, faults);
    return self.has_waived;
}
