/* Weights with no network, whose tables are set by reasoning from the rules. Learning starts from them. */
#include "base/bytes.h"
#include "base/memory.h"
#include "eval/shape.h"
#include "eval/weights.h"
#include "position/position.h"
#include "rules/checkmate.h"
#include "rules/connection.h"
#include "rules/drops.h"
#include "rules/extinction.h"
#include "rules/flipping.h"
#include "rules/gating.h"
#include "rules/goal.h"
#include "rules/material_counting.h"

#include <fairply/notation.h>

#include <stdio.h>

enum { COUNTED_PIECE = 10, HELD_BONUS = 15, GATE_RISK = 8, USUAL_DRAW_ODDS = SCALE_UNIT };

typedef struct deriver {
    fpl_weights *out;
    const fpl_variant *variant;
    const piece_values *values;
} deriver;

static void add(const deriver *self, feature_group group, size_t first, size_t second, size_t third, int middle,
                int end) {
    const group_layout *numbering = &self->out->layout.groups[group];
    if (numbering->sizes[0] == 0) return;
    tapered *entry = &self->out->tables[feature_at(numbering, first, second, third)];
    *entry = (tapered){(int16_t)clamp(entry->middle + middle, -MAX_EVALUATION, MAX_EVALUATION),
                       (int16_t)clamp(entry->end + end, -MAX_EVALUATION, MAX_EVALUATION)};
}

static void add_flat(const deriver *self, feature_group group, size_t first, size_t second, size_t third, int value) {
    add(self, group, first, second, third, value, value);
}

/* Material */

/* What having a piece of that value is worth. Where rows change sides, a lead means little. */
static int as_material(const fpl_variant *variant, int value) {
    if (SETTINGS(variant, flipping)->way == ENCLOSING_REVERSI) value /= 16;
    if (variant->flags & RULES_REWARD_LOSSES) value /= -6;
    return value + (SETTINGS(variant, material_counting)->way == COUNT_UNWEIGHTED ? COUNTED_PIECE : 0);
}

static bool has_king_safety(const fpl_variant *variant) {
    return !(variant->flags & (RULES_FORBID_CHECK | RULES_REWARD_LOSSES));
}

/* A king stays at home in the middlegame, and goes to the centre in the endgame. It may have a goal too. */
static void add_king(const deriver *self, size_t index, offset seen, fpl_colour owner, fpl_square square,
                     int placement) {
    const fpl_variant *variant = self->variant;
    offset at = place_of(square);
    int centrality = least(at.file, variant->files - 1 - at.file) + least(at.rank, variant->ranks - 1 - at.rank);
    int middle = has_king_safety(variant) ? -14 * least(rank_for(variant, owner, at.rank), 3) : 0;
    int end = SETTINGS(variant, drops)->captures_to_hand || !has_king_safety(variant) ? middle : 5 * centrality;
    int goal = fpli_region_is_empty(variant, &SETTINGS(variant, goal)->zone[owner]) ? 0 : placement;
    add(self, GROUP_PLACEMENT, index, (size_t)seen.rank, (size_t)seen.file, goal + middle, goal + end);
}

static void add_role(const deriver *self, size_t role) {
    const fpl_variant *variant = self->variant;
    const shape *inputs = &self->out->shape;
    fpl_piece_type type = inputs->order.types[role];
    int middle = as_material(variant, self->values->middle[type]);
    int end = as_material(variant, self->values->end[type]);
    self->out->roles[role].derived = self->out->roles[role].value = (int16_t)((middle + end) / 2);
    for (fpl_colour owner = FPL_WHITE; owner <= (inputs->flags & SHAPE_SEPARATES_COLOURS ? FPL_BLACK : FPL_WHITE);
         owner++) {
        size_t index = placement_index(inputs, owner, owner, role);
        FOR_EACH_SQUARE (square, variant) {
            offset seen = seen_by(inputs, owner, false, place_of(square));
            int placement = self->values->placement[owner][type][square];
            if (role == inputs->order.king)
                add_king(self, index, seen, owner, square, placement);
            else
                add(self, GROUP_PLACEMENT, index, (size_t)seen.rank, (size_t)seen.file, middle + placement,
                    end + placement);
        }
    }
    /* A piece that can only enter on a gate is lost with the last one, so it should not wait long. */
    bool needs_gate = lets_pieces_enter(variant) && !SETTINGS(variant, drops)->is_allowed;
    int bonus = needs_gate ? -middle / GATE_RISK : HELD_BONUS;
    for (size_t held = 0; held < MOST_HELD; held++)
        add(self, GROUP_HAND, 2 * role, 0, held, middle + bonus, end + bonus);
}

/* Activity */

/* Mobility counts for more where captures are forced, since a side with few moves can be made to take. It is most of
 * the game where there is no king, and having no move decides. */
static int value_of_a_move(const deriver *self) {
    game_value stalemate = SETTINGS(self->variant, checkmate)->stalemate;
    if (self->variant->flags & RULES_COMPEL_CAPTURES) return 5;
    if (self->out->shape.order.king != NO_ROLE || has_royalty(self->variant) || stalemate == GAME_DRAWN) return 3;
    return stalemate == GAME_LOST ? 20 : -20;
}

static void add_activity(const deriver *self, size_t role) {
    int value = self->values->middle[self->out->shape.order.types[role]];
    for (size_t bucket = 0; bucket < BUCKETS; bucket++)
        add_flat(self, GROUP_MOBILITY, role, bucket / HALF, bucket % HALF,
                 bucket_start(bucket) * value_of_a_move(self));
    if (self->variant->flags & RULES_SPOIL_EXCHANGES) return;
    for (size_t state = THREAT_HANGING; state < THREAT_STATES; state++)
        for (size_t is_to_move = 0; is_to_move < 2; is_to_move++)
            add_flat(self, GROUP_THREAT, role, is_to_move, state, -least(value, 400) / 12);
}

static void add_king_safety(const deriver *self) {
    int weight = self->variant->flags & RULES_FAVOUR_ATTACK ? 5 : 2;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        int hits = (int)bucket;
        add_flat(self, GROUP_PRESSURE, 0, bucket / HALF, bucket % HALF, -hits * (hits + 3) * weight / 2);
    }
    for (size_t role = 0; role < self->out->shape.order.count; role++)
        for (size_t is_to_move = 0; is_to_move < 2; is_to_move++)
            add_flat(self, GROUP_CHECK, role, is_to_move, CHECK_IS_SAFE, -8 * weight);
    /* Mop-up: the stronger side drives a bare king to the edge, and closes in. */
    for (size_t steps = 0; steps < MOST_STEPS_APART; steps++) {
        add_flat(self, GROUP_BARE_KING, BARE_FROM_EDGES, 0, steps, 16 * (int)steps - 250);
        add_flat(self, GROUP_BARE_KING, BARE_FROM_KING, 0, steps, 12 * (int)steps);
        add_flat(self, GROUP_BARE_KING, BARE_FROM_PIECES, 0, steps, 12 * (int)steps);
    }
}

/* Goals */

/* Checks still to give, and pieces that must not die out, count for more as they get fewer. A row that can still be
 * filled counts by the square of the pieces in it. */
static void add_goals(const deriver *self) {
    const extinction_settings *extinction = SETTINGS(self->variant, extinction);
    const connection_settings *connection = SETTINGS(self->variant, connection);
    for (size_t left = 0; left < MOST_CHECKS; left++)
        add_flat(self, GROUP_CHECKS_LEFT, 0, 0, left, 800 / (int)(left + 1));
    for (size_t role = 0; role < self->out->shape.order.count; role++)
        for (size_t spare = 0; spare < MOST_STOCK; spare++)
            add_flat(self, GROUP_STOCK, role, 0, spare,
                     (extinction->value == GAME_WON ? 400 : -400) / (int)(spare + 1));
    for (size_t lacking = 1; lacking <= MOST_LACKING; lacking++) {
        int filled = least(connection->row - (int)lacking, FPL_MAX_FILES);
        for (size_t bucket = 0; bucket < BUCKETS; bucket++)
            add_flat(self, GROUP_ROW, lacking - 1, bucket / HALF, bucket % HALF,
                     (connection->value == GAME_WON ? 5 : -5) * filled * filled * bucket_start(bucket));
    }
}

/* Kinship */

static void put_region(byte_writer *hash, const fpl_variant *variant, const region *area) {
    square_set squares = fpli_squares_in(variant, area);
    FOR_EACH_WORD (word, variant) put_integer(hash, squares.words[word], 8);
}

/* The steps are summed, so their order does not matter. First moves are left out. */
static uint32_t movement_of(const fpl_variant *variant, fpl_piece_type type) {
    const piece_rules *rules = &variant->pieces[type];
    byte_writer hash = {.checksum = rules->hook != NULL};
    FOR_EACH_STEP (way, rules) {
        uint64_t leap = (uint64_t)(uint8_t)way->file << 24 | (uint64_t)(uint8_t)way->rank << 16 |
                        (uint64_t)(uint8_t)way->lead_file << 8 | (uint8_t)way->lead_rank;
        uint64_t manner = (uint64_t)(way->flags & ~(unsigned)STEP_EN_PASSANT) << 8 | way->range;
        if (!(way->flags & STEP_INITIAL)) hash.checksum += scramble(manner << 32 | leap);
    }
    if (rules->barred) put_region(&hash, variant, rules->barred);
    return (uint32_t)scramble(hash.checksum);
}

/* The board, and the rules that change what a good position is. */
static uint64_t kinship_of(const fpl_variant *variant, const shape *inputs) {
    enum {
        DEFINING = RULES_TRY_CAPTURES | RULES_COMPEL_CAPTURES | RULES_FORBID_CHECK | RULES_DESTROY_ROYALS |
                   RULES_PLACE_PIECES | RULES_REWARD_LOSSES | RULES_AFFECT_ALL | RULES_KEEP_TURN | RULES_ADD_WALLS
    };
    const extinction_settings *extinction = SETTINGS(variant, extinction);
    type_set vital = inputs->order.king == NO_ROLE ? 0 : only_type(inputs->order.types[inputs->order.king]);
    bool has_other_stock = (inputs->flags & SHAPE_STOCK) && (extinction->types & ~vital);
    const uint64_t facts[] = {
        (uint64_t)variant->files,
        (uint64_t)variant->ranks,
        variant->wraps,
        variant->hook_count,
        variant->flags & DEFINING,
        inputs->flags & (SHAPE_PROMOTED | SHAPE_CHECKS_LEFT | SHAPE_ROWS),
        (inputs->flags & SHAPE_VIEW) | (inputs->flags & SHAPE_MIRRORS ? SHAPE_FLIPS_FILES : 0U),
        vital != 0,
        has_other_stock ? count_bits(extinction->types) : 0,
        has_other_stock ? 2 * (uint64_t)extinction->count + set_has(extinction->types, ALL_TOGETHER) : 0};
    byte_writer hash = {.checksum = EMPTY_CHECKSUM};
    for (size_t i = 0; i < COUNT_OF(facts); i++) put_integer(&hash, facts[i], 8);
    put_region(&hash, variant, &SETTINGS(variant, goal)->zone[FPL_WHITE]);
    if (variant->holes) put_region(&hash, variant, variant->holes);
    return hash.checksum;
}

static void fill_tables(const deriver *self) {
    const role_order *order = &self->out->shape.order;
    for (size_t role = 0; role < order->count; role++) {
        self->out->roles[role].movement = movement_of(self->variant, order->types[role]);
        add_role(self, role);
        if (role != order->king) add_activity(self, role);
    }
    if (has_king_safety(self->variant)) add_king_safety(self);
    add_goals(self);
}

fpl_status fpl_weights_derive(fpl_weights **out, const fpl_variant *variant, const fpl_allocator *allocator,
                              fpl_error *error) {
    fpl_position_options options = {.size = sizeof options, .allocator = allocator ? *allocator : (fpl_allocator){0}};
    fpl_position *start = NULL;
    fpl_status status = fpl_position_new(&start, variant, &options, error);
    if (status != FPL_OK) return status;
    piece_values *values = fpli_resize(&options.allocator, NULL, 1, sizeof *values);
    fpl_weights *made = NULL;
    if (values) {
        fpli_derive_piece_values(values, variant);
        fpl_weights model = {.fingerprint = variant->fingerprint,
                             .shape = fpli_shape_of(&start->board, values),
                             .scale = SCALE_UNIT,
                             .scales = {SCALE_UNIT, SCALE_UNIT},
                             .draw_odds = USUAL_DRAW_ODDS};
        model.kinship = kinship_of(variant, &model.shape);
        snprintf(model.name, sizeof model.name, "%s", variant->name);
        made = fpli_weights_like(&model, true, allocator);
    }
    if (made) {
        fill_tables(&(deriver){made, variant, values});
        fpli_weights_seal(made);
        *out = made;
    }
    fpli_free(&options.allocator, values);
    fpl_position_free(start);
    return made ? FPL_OK : FAIL_MEMORY(error);
}
