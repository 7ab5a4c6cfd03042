/* A move as an action: a plane for its kind and displacement, and in that plane the square that it leaves. A
 * displacement's ranks count forwards for the mover. */
#include "encoding/encoding.h"
#include "rules/drops.h"
#include "rules/gating.h"
#include "rules/pass.h"
#include "rules/promotion.h"
#include "rules/sittuyin_promotion.h"

#include <stdlib.h>

static int32_t add_plane(fpl_encoding *self) {
    self->action_count += self->squares;
    return (int32_t)(self->action_count - self->squares);
}

static int32_t *entry_for(fpl_encoding *self, size_t slot, offset by) {
    return self->first_action + slot * count_displacements(self->variant) + self->no_displacement +
           by.rank * (2 * self->variant->files - 1) + by.file;
}

/* Unless the board is too small for it, or it has its plane. */
static void add_displacement(fpl_encoding *self, size_t slot, offset by) {
    if (abs(by.file) < self->variant->files && abs(by.rank) < self->variant->ranks &&
        *entry_for(self, slot, by) == FPL_NO_ACTION)
        *entry_for(self, slot, by) = add_plane(self);
}

/* Black's steps are White's turned half round, so each counts with its mirror image. Round a cylinder's seam, a step
 * seems to go the other way. */
static void add_step(fpl_encoding *self, size_t slot, const step *way) {
    int files = self->variant->files;
    for (int count = way->lead_file || way->lead_rank ? 0 : 1; count <= way->range; count++) {
        offset by = {way->lead_file + count * way->file, way->lead_rank + count * way->rank};
        for (int sign = 1; sign >= -1; sign -= 2) {
            int file = self->variant->wraps ? (sign * by.file % files + files) % files : sign * by.file;
            add_displacement(self, slot, (offset){file, by.rank});
            if (self->variant->wraps) add_displacement(self, slot, (offset){file - files, by.rank});
        }
    }
}

static void add_steps_of(fpl_encoding *self, size_t slot, type_set roles) {
    for (const fpl_piece_type *type = self->types; type < self->types + self->type_count; type++) {
        const piece_rules *rules = &self->variant->pieces[*type];
        if (!set_has(roles, rules->role)) continue;
        FOR_EACH_STEP (way, rules) add_step(self, slot, way);
        FOR_EACH_LEG (way, rules)
            add_step(self, slot, &(step){.file = way->file, .rank = way->rank, .range = way->range});
    }
}

static void add_every_displacement(fpl_encoding *self, size_t slot) {
    for (int rank = 1 - self->variant->ranks; rank < self->variant->ranks; rank++)
        for (int file = 1 - self->variant->files; file < self->variant->files; file++)
            add_displacement(self, slot, (offset){file, rank});
}

static bool has_hooks(const fpl_variant *variant) {
    return fpl_variant_traits_of(variant) & FPL_VARIANT_HOOKS;
}

/* AlphaZero's queen moves and knight moves, each clockwise from straight ahead; and then any others. */
static void add_moves(fpl_encoding *self, size_t slot) {
    static const offset lines[] = {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}};
    static const offset leaps[] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        for (int count = 1; count < FPL_MAX_FILES; count++)
            add_displacement(self, slot, (offset){count * lines[i].file, count * lines[i].rank});
    for (size_t i = 0; i < COUNT_OF(leaps); i++) add_displacement(self, slot, leaps[i]);
    add_steps_of(self, slot, ~(type_set)0);
    if (has_hooks(self->variant)) add_every_displacement(self, slot);
}

/* In chess, promotion to a queen shares the planes of plain moves. */
static void add_promotions_of_chess(fpl_encoding *self) {
    static const fpl_piece_type lesser[] = {FPL_KNIGHT, FPL_BISHOP, FPL_ROOK};
    for (int file = -1; file <= 1; file++)
        *entry_for(self, SLOT_PROMOTION + FPL_QUEEN, (offset){file, 1}) =
            *entry_for(self, SLOT_PLAIN, (offset){file, 1});
    for (size_t i = 0; i < COUNT_OF(lesser); i++)
        for (int file = -1; file <= 1; file++)
            add_displacement(self, SLOT_PROMOTION + (size_t)lesser[i], (offset){file, 1});
}

/* In sittuyin a pawn promotes in place, or by a step of what it becomes. */
static void add_promotions(fpl_encoding *self, fpl_piece_type type) {
    const promotion_settings *settings = SETTINGS(self->variant, promotion);
    if (!set_has(settings->choices[FPL_WHITE] | settings->choices[FPL_BLACK], type)) return;
    add_steps_of(self, SLOT_PROMOTION + (size_t)type, settings->pawns[FPL_WHITE] | settings->pawns[FPL_BLACK]);
    if (SETTINGS(self->variant, sittuyin_promotion)->is_on) {
        add_displacement(self, SLOT_PROMOTION + (size_t)type, (offset){0, 0});
        add_steps_of(self, SLOT_PROMOTION + (size_t)type, only_type(type));
    }
    if (has_hooks(self->variant)) add_every_displacement(self, SLOT_PROMOTION + (size_t)type);
}

/* A demotion shares the planes of upgrades, unless the upgraded piece could also be upgraded again. */
static void add_demotions(fpl_encoding *self, fpl_piece_type type) {
    const fpl_variant *variant = self->variant;
    fpl_piece_type upgraded = type | FPL_UPGRADED;
    if (SETTINGS(variant, promotion)->demotes && variant_has_type(variant, upgraded) &&
        upgrade_of(variant, upgraded) != FPL_NO_TYPE)
        add_moves(self, SLOT_PROMOTION + (size_t)type);
}

static void add_gatings(fpl_encoding *self, fpl_piece_type type) {
    if (!lets_pieces_enter(self->variant)) return;
    add_moves(self, SLOT_GATING + (size_t)type);
    for (int file = 1 - self->variant->files; file < self->variant->files; file++)
        if (file != 0) add_displacement(self, SLOT_ROOK_GATING + (size_t)type, (offset){file, 0});
}

void fpli_lay_out_actions(fpl_encoding *self) {
    const fpl_variant *variant = self->variant;
    const drops_settings *drops = SETTINGS(variant, drops);
    const fpl_piece_type *end = self->types + self->type_count;
    self->no_displacement = count_displacements(variant) / 2;
    for (size_t i = 0; i < SLOT_COUNT * count_displacements(variant); i++) self->first_action[i] = FPL_NO_ACTION;
    for (size_t type = 0; type < FPL_TYPE_LIMIT; type++) self->first_drop[type] = FPL_NO_ACTION;
    add_moves(self, SLOT_PLAIN);
    if (variant->likeness >= MOVES_AS_CHESS) add_promotions_of_chess(self);
    for (const fpl_piece_type *type = self->types; type < end && *type < FPL_UPGRADED; type++) {
        if (variant->likeness < MOVES_AS_CHESS) add_promotions(self, *type);
        add_demotions(self, *type);
        add_gatings(self, *type);
    }
    if (variant->has_upgrades) add_moves(self, SLOT_TURNING);
    if (variant->hook_count > 0) add_every_displacement(self, SLOT_SPECIAL);
    for (const fpl_piece_type *type = self->types; type < end && drops->is_allowed; type++)
        if (*type < FPL_UPGRADED || drops->drops_upgraded) self->first_drop[*type] = add_plane(self);
    self->first_wall = variant->flags & RULES_ADD_WALLS ? add_plane(self) : FPL_NO_ACTION;
    bool passes = can_pass(variant, FPL_WHITE) || can_pass(variant, FPL_BLACK) || (variant->flags & RULES_KEEP_TURN) ||
                  has_hooks(variant);
    self->pass = passes ? (int32_t)self->action_count++ : FPL_NO_ACTION;
}

size_t fpl_encoding_count_actions(const fpl_encoding *encoding) {
    return encoding->action_count;
}

static int32_t action_at(const fpl_encoding *self, int32_t first, fpl_colour mover, fpl_square square) {
    return first == FPL_NO_ACTION ? FPL_NO_ACTION : first + self->places[mover][square];
}

/* By displacement, which may be negative. */
static const int32_t *planes_of(const fpl_encoding *self, size_t slot) {
    return self->first_action + slot * count_displacements(self->variant) + self->no_displacement;
}

ALWAYS_INLINE int32_t action_in(const fpl_encoding *self, const int32_t *planes, fpl_colour mover, fpl_square from,
                                fpl_square to) {
    return action_at(self, planes[self->coordinates[mover][to] - self->coordinates[mover][from]], mover, from);
}

static int32_t action_between(const fpl_encoding *self, fpl_colour mover, size_t slot, fpl_square from, fpl_square to) {
    return action_in(self, planes_of(self, slot), mover, from, to);
}

/* Castling is from the king to its rook, but in chess from the usual start it is the king's two steps. */
static NOINLINE int32_t action_of_other(const fpl_encoding *self, fpl_colour mover, fpl_move move) {
    fpl_square from = fpl_move_from(move);
    fpl_square to = fpl_move_to(move);
    fpl_piece_type type = fpl_move_new_type(move);
    size_t letter = type < LETTER_LIMIT ? type : 0;
    int32_t action = FPL_NO_ACTION;
    switch (fpl_move_kind_of(move)) {
    case FPL_MOVE_PROMOTION:
        action = action_between(self, mover, SLOT_PROMOTION + letter, from, to);
        return action != FPL_NO_ACTION ? action : action_between(self, mover, SLOT_TURNING, from, to);
    case FPL_MOVE_CASTLING:
        if (is_orthodox(self->variant) && !self->variant->is_chess960 && from % 8 == FPL_E1)
            to = (fpl_square)(to > from ? from + 2 : from - 2);
        return action_between(self, mover, SLOT_PLAIN, from, to);
    case FPL_MOVE_EN_PASSANT: return action_between(self, mover, SLOT_PLAIN, from, to);
    case FPL_MOVE_SPECIAL:
        return action_between(self, mover, self->variant->hook_count > 0 ? SLOT_SPECIAL : SLOT_PLAIN, from, to);
    case FPL_MOVE_GATING:
    case FPL_MOVE_CASTLING_GATING_KING: return action_between(self, mover, SLOT_GATING + letter, from, to);
    case FPL_MOVE_CASTLING_GATING_ROOK: return action_between(self, mover, SLOT_ROOK_GATING + letter, from, to);
    case FPL_MOVE_DROP: return action_at(self, self->first_drop[type], mover, to);
    case FPL_MOVE_WALL: return action_at(self, self->first_wall, mover, to);
    case FPL_MOVE_PASS: return self->pass;
    default: return FPL_NO_ACTION;
    }
}

void fpl_encoding_write_actions(const fpl_encoding *encoding, fpl_colour mover, const fpl_move *moves, size_t count,
                                int32_t *out) {
    mover = mover == FPL_BLACK;
    const int32_t *planes = planes_of(encoding, SLOT_PLAIN);
    for (size_t i = 0; i < count; i++)
        out[i] = LIKELY(fpl_move_kind_of(moves[i]) == FPL_MOVE_NORMAL)
                     ? action_in(encoding, planes, mover, fpl_move_from(moves[i]), fpl_move_to(moves[i]))
                     : action_of_other(encoding, mover, moves[i]);
}
