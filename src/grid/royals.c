/* Which pieces may not be left attacked, and the trial of a move against that and the variant's other bans. */
#include "grid/frame.h"

#include <string.h>

type_set fpli_frame_last_types(const grid *tables, const grid_frame *at, fpl_colour colour) {
    const rule_set *rules = &tables->variant->rules;
    type_set last = 0;
    for (type_set watched = rules->has_pseudo_royals ? rules->extinction_types : 0; watched;) {
        unsigned role = take_first(&watched);
        if (at->on_board[colour][role] <= rules->extinction_count + 1)
            last |= role == ALL_TOGETHER ? ~(type_set)0 : only_type(role);
    }
    return last;
}

void fpli_frame_royals(const grid *tables, const grid_frame *at, fpl_colour colour, uint64_t *royals) {
    const fpl_piece *cells = cells_of(tables, at);
    type_set last = fpli_frame_last_types(tables, at, colour);
    for (size_t word = 0; word < tables->words; word++) {
        royals[word] = 0;
        for (uint64_t men = last ? men_of(tables, at, colour)[word] : 0; men;) {
            int cell = take_cell(&men, word);
            if (set_has(last, gait_of(tables, cells[cell])->role)) add_cell(royals, cell);
        }
    }
    if (at->kings[colour] != NO_CELL) add_cell(royals, at->kings[colour]);
}

bool fpli_frame_is_sheltered(const grid *tables, const grid_frame *at, int cell, fpl_colour colour) {
    if (!tables->variant->rules.has_blasts) return false;
    fpl_colour them = fpl_opponent(colour);
    type_set last = fpli_frame_last_types(tables, at, them);
    for (int i = 0; i < 9; i++) {
        int beside = cell + i % 3 - 1 + (i / 3 - 1) * tables->width;
        fpl_piece piece = cells_of(tables, at)[beside];
        if (beside == cell || tables->sides[colour].access[piece] != STEP_CAPTURES) continue;
        if (beside == at->kings[them] || set_has(last, gait_of(tables, piece)->role)) return true;
    }
    return false;
}

bool fpli_frame_in_check(const grid *tables, const grid_frame *at, fpl_colour colour) {
    uint64_t royals[MOST_WORDS];
    fpli_frame_royals(tables, at, colour, royals);
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = royals[word]; bits;) {
            int cell = take_cell(&bits, word);
            if (fpli_frame_is_attacked(tables, at, cell, fpl_opponent(colour)) &&
                !fpli_frame_is_sheltered(tables, at, cell, colour))
                return true;
        }
    }
    return false;
}

typedef struct trial {
    const grid *tables;
    const grid_frame *now, *next;
    fpl_move move;
    fpl_colour us, them;
    verdict *details;
} trial;

static objection object(const trial *self, objection kind, int royal) {
    if (!self->details) return kind;
    uint64_t attackers[MOST_WORDS] = {0};
    if (kind == EXPOSES_ROYAL) fpli_frame_attackers(self->tables, self->next, royal, self->them, attackers);
    size_t count = list_squares(self->tables, attackers, self->details->attackers, FPL_ERROR_SQUARES);
    self->details->attacker_count = count;
    self->details->royal = self->tables->square_of[royal];
    return kind == EXPOSES_ROYAL && count == 0 ? FACES_KING : kind;
}

/* Royalty is settled before the move and follows the piece. A watched piece that the move brings onto the board is
 * royal if it is dropped or the only one. */
static void follow_royals(const trial *self, uint64_t *royals) {
    const grid *tables = self->tables;
    const fpl_variant *variant = tables->variant;
    fpl_move_kind kind = fpl_move_kind_of(self->move);
    fpl_square origin = fpl_move_from(self->move);
    int from = tables->cell_of[origin];
    int to = tables->cell_of[fpl_move_to(self->move)];
    fpli_frame_royals(tables, self->now, self->us, royals);
    bool mover_is_royal = has_cell(royals, from);
    bool other_is_royal = has_cell(royals, to);
    remove_cell(royals, from);
    remove_cell(royals, to);
    fpl_wing wing = to > from ? FPL_KINGSIDE : FPL_QUEENSIDE;
    bool castles = kind == FPL_MOVE_CASTLING;
    if (mover_is_royal) add_cell(royals, castles ? tables->cell_of[castled_king(variant, origin, wing)] : to);
    if (other_is_royal) add_cell(royals, castles ? tables->cell_of[castled_rook(variant, origin, wing)] : from);

    fpl_piece_type type = fpl_move_new_type(self->move);
    if (type == FPL_NO_TYPE || type >= FPL_UPGRADED || !variant->rules.has_pseudo_royals ||
        !set_has(variant->rules.extinction_types, type))
        return;
    if (kind == FPL_MOVE_DROP || self->now->on_board[self->us][type] <= variant->rules.extinction_count) {
        add_cell(royals, to);
        return;
    }
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = royals[word]; bits;) {
            int cell = take_cell(&bits, word);
            if (gait_of(tables, cells_of(tables, self->now)[cell])->role == type) remove_cell(royals, cell);
        }
    }
}

static bool blasts_enemy_royal(const trial *self) {
    if (!self->tables->variant->rules.has_blasts || !self->next->header.captured) return false;
    uint64_t theirs[MOST_WORDS];
    fpli_frame_royals(self->tables, self->now, self->them, theirs);
    for (size_t word = 0; word < self->tables->words; word++)
        if (theirs[word] & ~men_of(self->tables, self->next, self->them)[word]) return true;
    return false;
}

/* A royal piece is sheltered only by one that was royal before the move, too. */
static objection try_royals(const trial *self) {
    const grid *tables = self->tables;
    uint64_t royals[MOST_WORDS] = {0};
    follow_royals(self, royals);
    /* A king that is still on the board is found anew below: a hook may have moved it, or it may have got a twin. */
    fpl_piece_type king = tables->variant->king;
    if (!tables->variant->rules.has_pseudo_royals && self->next->on_board[self->us][king] > 0)
        memset(royals, 0, sizeof royals);
    for (size_t word = 0; word < tables->words; word++) {
        uint64_t lost = royals[word] & ~men_of(tables, self->next, self->us)[word];
        if (lost) return object(self, DESTROYS_ROYAL, take_cell(&lost, word));
    }
    if (blasts_enemy_royal(self)) return NO_OBJECTION;
    if (self->next->kings[self->us] != NO_CELL) add_cell(royals, self->next->kings[self->us]);
    for (size_t word = 0; word < tables->words; word++) {
        for (uint64_t bits = royals[word]; bits;) {
            int cell = take_cell(&bits, word);
            bool is_attacked = cell == self->next->kings[self->us]
                                   ? fpli_frame_is_unsafe(tables, self->next, cell, self->them)
                                   : fpli_frame_is_attacked(tables, self->next, cell, self->them);
            if (is_attacked && !fpli_frame_is_sheltered(tables, self->now, cell, self->us))
                return object(self, EXPOSES_ROYAL, cell);
        }
    }
    return NO_OBJECTION;
}

static objection try_king(const trial *self) {
    int king = self->next->kings[self->us];
    if (king == NO_CELL || !fpli_frame_is_unsafe(self->tables, self->next, king, self->them)) return NO_OBJECTION;
    return object(self, EXPOSES_ROYAL, king);
}

static objection try_check(const trial *self) {
    const fpl_variant *variant = self->tables->variant;
    const rule_set *rules = &variant->rules;
    bool drops = fpl_move_kind_of(self->move) == FPL_MOVE_DROP;
    bool may_check = rules->allows_checks && (!drops || rules->allows_drop_checks);
    bool may_mate = !drops || !rules->forbids_pawn_drop_mate ||
                    variant->pieces[fpl_move_new_type(self->move)].kind != KIND_SHOGI_PAWN;
    int king = self->next->kings[self->them];
    if ((may_check && may_mate) || king == NO_CELL || !fpli_frame_is_attacked(self->tables, self->next, king, self->us))
        return NO_OBJECTION;
    if (!may_check) return GIVES_CHECK;
    move_request replies = {.origins = men_of(self->tables, self->next, self->them), .ignores_ending = true};
    return fpli_frame_moves(self->tables, self->next, &replies) == 0 ? MATES_BY_PAWN_DROP : NO_OBJECTION;
}

static objection try_hooks(const trial *self) {
    const fpl_variant *variant = self->tables->variant;
    fpl_view before = view_of(self->tables, self->now);
    fpl_view after = view_of(self->tables, self->next);
    for (size_t i = 0; i < variant->hook_count; i++) {
        const fpl_rule_def *hook = &variant->hooks[i];
        const char *text = hook->allow ? hook->allow(hook->context, &before, self->move, &after) : NULL;
        if (text && self->details) self->details->text = text;
        if (text) return HOOK_OBJECTS;
    }
    return NO_OBJECTION;
}

objection fpli_frame_try(const grid *tables, grid_frame *next, const grid_frame *now, fpl_move move, verdict *details) {
    const fpl_variant *variant = tables->variant;
    trial self = {tables, now, next, move, now->header.turn, fpl_opponent(now->header.turn), details};
    int to = tables->cell_of[fpl_move_to(move)];
    if (to != NO_CELL && to == now->kings[self.them]) return TAKES_KING;
    fpli_frame_play(tables, next, now, move, false);
    bool king_promotes =
        fpl_move_kind_of(move) == FPL_MOVE_PROMOTION && tables->cell_of[fpl_move_from(move)] == now->kings[self.us];
    bool is_plain =
        !variant->rules.has_pseudo_royals && !variant->rules.has_blasts && variant->hook_count == 0 && !king_promotes;
    objection found = is_plain ? try_king(&self) : try_royals(&self);
    if (found == NO_OBJECTION) found = try_check(&self);
    return found == NO_OBJECTION && variant->hook_count > 0 ? try_hooks(&self) : found;
}
