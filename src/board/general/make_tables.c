/* Makes the general board's tables from a variant. */
#include "base/memory.h"
#include "board/general/table_maker.h"
#include "rules/en_passant.h"
#include "rules/promotion.h"
#include "rules/rules.h"
#include "variant/movement.h"

/* Memory */

typedef struct table_block {
    struct table_block *next;
    size_t shared_size; /* 0 unless its contents are final */
    uint64_t data[];
} table_block;

void *fpli_table_block(table_maker *maker, size_t size) {
    table_block *block = fpli_allocate_zeroed(maker->allocator, 1, sizeof *block + size);
    maker->lacks_memory |= !block;
    if (!block) return NULL;
    block->next = maker->tables->blocks;
    maker->tables->blocks = block;
    return block->data;
}

const void *fpli_share_table(table_maker *maker, const void *data, size_t size) {
    for (const table_block *block = maker->tables->blocks; block; block = block->next)
        if (block->shared_size == size && memcmp(block->data, data, size) == 0) return block->data;
    void *copy = fpli_table_block(maker, size);
    if (!copy) return NULL;
    maker->tables->blocks->shared_size = size;
    return memcpy(copy, data, size);
}

void fpli_general_tables_free(general_tables *tables, const fpl_allocator *allocator) {
    for (table_block *block = tables ? tables->blocks : NULL, *next; block; block = next) {
        next = block->next;
        fpli_free(allocator, block);
    }
    fpli_free(allocator, tables);
}

/* What the rules let a piece do */

static void set_mask(const table_maker *maker, piece_tables *piece, piece_mask which, const region *area) {
    memcpy(mask_in(maker, piece, which), fpli_squares_in(maker->variant, area).words, maker->words * sizeof(uint64_t));
}

/* Returns the targets where a change could alter what is royal. */
static region note_changes(const fpl_variant *variant, piece_tables *piece, const piece_options *options) {
    region doubtful = {{0}};
    for (const fpl_piece_type *type = variant->promotions; *type != FPL_NO_TYPE; type++) {
        if (!set_has(options->promotions, *type)) continue;
        piece->promotions[piece->promotion_count++] = *type;
        if (variant->pieces[*type].limit > 0) piece->flags |= PIECE_HAS_LIMITS;
        if (may_be_royal(variant, *type) || may_be_royal(variant, piece->role)) doubtful = options->promotion_zone;
    }
    piece->upgrade = upgrade_of(variant, piece->role);
    if (piece->upgrade != FPL_NO_TYPE && (may_be_royal(variant, piece->upgrade) || may_be_royal(variant, piece->role)))
        doubtful = region_outside(&(region){{0}});
    if (piece->upgrade != FPL_NO_TYPE && variant->pieces[piece->upgrade].limit > 0) piece->flags |= PIECE_HAS_LIMITS;
    if (piece->upgrade != FPL_NO_TYPE || piece->promotion_count > 0) piece->flags |= PIECE_CHANGES;
    if (options->must_upgrade) piece->flags |= PIECE_MUST_UPGRADE;
    if (options->demotes) piece->flags |= PIECE_CHANGES | PIECE_DEMOTES;
    if (options->turns_on_capture) piece->flags |= PIECE_TURNS_ON_CAPTURE;
    if (options->turns_on_entry) piece->flags |= PIECE_TURNS_ON_ENTRY;
    if (options->demotes && (variant->pseudo_royals || piece->role == variant->king))
        doubtful = region_outside(&(region){{0}});
    if (!fpli_region_is_empty(variant, &doubtful)) piece->flags |= PIECE_HAS_DOUBTS;
    return doubtful;
}

/* Where a piece of that type may stand unchanged. */
static region standing_room(const fpl_variant *variant, fpl_piece piece, const piece_options *options) {
    const region *barred = rules_of(variant, piece)->barred;
    region room = region_outside(&options->stranded);
    if (barred) region_exclude(&room, &barred[owner_of(piece)]);
    return room;
}

static void set_drop_mask(const table_maker *maker, piece_tables *piece, piece_mask which, region zone, region room) {
    room = region_outside(&room);
    region_exclude(&zone, &room);
    set_mask(maker, piece, which, &zone);
}

static void make_masks(const table_maker *maker, piece_tables *piece) {
    const fpl_variant *variant = maker->variant;
    const piece_rules *rules = &variant->pieces[piece->role];
    fpl_piece plain = fpl_piece_of(piece->colour, piece->role);
    piece_options options = fpli_piece_options(variant, plain);
    region doubtful = note_changes(variant, piece, &options);
    region unconfined = region_outside(rules->barred ? &rules->barred[piece->colour] : &(region){{0}});
    region stays = standing_room(variant, plain, &options);
    set_drop_mask(maker, piece, MASK_DROPS, options.drop_zone, stays);
    if (options.drops_upgraded && piece->upgrade != FPL_NO_TYPE) {
        fpl_piece upgraded = fpl_piece_of(piece->colour, piece->upgrade);
        piece_options its_options = fpli_piece_options(variant, upgraded);
        set_drop_mask(maker, piece, MASK_UPGRADED_DROPS, options.drop_zone,
                      standing_room(variant, upgraded, &its_options));
        piece->flags |= PIECE_DROPS_UPGRADED;
    }
    if (options.must_promote) region_exclude(&stays, &options.promotion_zone);
    if (!options.gives_no_check) set_mask(maker, piece, MASK_ATTACKS, &unconfined);
    set_mask(maker, piece, MASK_LAST_CHANCE, &options.last_chance);
    set_mask(maker, piece, MASK_UNCONFINED, &unconfined);
    set_mask(maker, piece, MASK_ALLOWED, piece->flags & PIECE_CHANGES ? &unconfined : &stays);
    set_mask(maker, piece, MASK_STAYS, &stays);
    set_mask(maker, piece, MASK_PROMOTES, &options.promotion_zone);
    set_mask(maker, piece, MASK_UPGRADES, &options.upgrade_on_arrival);
    set_mask(maker, piece, MASK_UPGRADES_FROM, &options.upgrade_on_departure);
    set_mask(maker, piece, MASK_DOUBTFUL, &doubtful);
    if (options.spares_kin) piece->flags |= PIECE_SPARES_KIN;
    if (options.has_restricted_drops) piece->flags |= PIECE_DROP_IS_RESTRICTED;
    if (may_be_royal(variant, piece->role)) piece->flags |= PIECE_DROP_IS_DOUBTFUL;
    if (rules->hook) piece->flags |= PIECE_IS_HOOKED;
}

/* Attacks, seen from their target */

static uint64_t *row_of(const table_maker *maker, uint64_t *table, unsigned index) {
    return table + index * maker->tables->slot_count * maker->words;
}

static void add_origins(const table_maker *maker, uint64_t *origins, piece_tables *piece, const piece_rules *rules) {
    const uint64_t *unconfined = mask_in(maker, piece, MASK_ATTACKS);
    FOR_EACH_STEP (way, rules) {
        if (!(way->flags & STEP_CAPTURES)) continue;
        FOR_EACH_SQUARE (from, maker->variant)
            for (path at = path_from(maker->variant, piece->colour, *way, from); path_next(&at);)
                if (path_could_stop(&at) && has_index(unconfined, path_index(&at)))
                    add_index(row_of(maker, origins, path_index(&at)), maker->tables->index_of[from]);
    }
}

static void include_row(const table_maker *maker, uint64_t *row, const uint64_t *other) {
    for (size_t i = 0; i < maker->tables->slot_count * maker->words; i++) row[i] |= other[i];
}

/* `colour` is the attacker's. */
static const uint64_t *make_near(table_maker *maker, fpl_colour colour, uint64_t *origins, fpl_piece_type royal) {
    const fpl_variant *variant = maker->variant;
    if (royal == FPL_NO_TYPE) return origins;
    uint64_t *near = fpli_table_block(maker, maker->indices * maker->tables->slot_count * maker->words * sizeof *near);
    if (!near) return NULL;
    FOR_EACH_SQUARE (from, variant) {
        uint64_t *row = row_of(maker, near, maker->tables->index_of[from]);
        include_row(maker, row, row_of(maker, origins, maker->tables->index_of[from]));
        FOR_EACH_STEP (way, &variant->pieces[royal])
            for (path at = path_from(variant, fpl_opponent(colour), *way, from); path_next(&at);)
                if (path_could_stop(&at) &&
                    !is_barred(variant, fpl_piece_of(fpl_opponent(colour), royal), path_square(&at)))
                    include_row(maker, row, row_of(maker, origins, path_index(&at)));
    }
    return near;
}

/* The king, or else the one pseudo-royal type. One with many steps would make `near` costly and no smaller than the
 * board. */
static fpl_piece_type usual_royal(const fpl_variant *variant) {
    type_set types = variant->king != FPL_NO_TYPE ? only_type(variant->king) : variant->pseudo_royals;
    if (!types || without_first(types) || set_has(types, ALL_TOGETHER)) return FPL_NO_TYPE;
    fpl_piece_type royal = (fpl_piece_type)first_square(types);
    return variant->pieces[royal].step_count <= 16 ? royal : (fpl_piece_type)FPL_NO_TYPE;
}

static void make_side(table_maker *maker, fpl_colour colour) {
    const fpl_variant *variant = maker->variant;
    general_tables *tables = maker->tables;
    piece_tables *pieces = fpli_table_block(maker, tables->slot_count * sizeof *pieces);
    uint64_t *origins = fpli_table_block(maker, maker->indices * tables->slot_count * maker->words * sizeof *origins);
    if (!pieces || !origins) return;
    type_set takers = SETTINGS(variant, en_passant)->takers[colour];
    uint64_t taker_slots = 0;
    for (fpl_piece_type role = 1; role < FPL_TYPE_LIMIT; role++) {
        size_t slot = tables->slot_of[role];
        if (!is_role(variant, role)) continue;
        if (set_has(takers, role) || set_has(takers, ALL_TOGETHER)) taker_slots |= bit_of((unsigned)slot);
        pieces[slot].colour = colour;
        pieces[slot].role = role;
        make_masks(maker, &pieces[slot]);
        fpli_make_movement(maker, &pieces[slot], &variant->pieces[role]);
        add_origins(maker, origins + slot * maker->words, &pieces[slot], &variant->pieces[role]);
        tables->has_hooked_pieces |= variant->pieces[role].hook != NULL;
    }
    if (variant->king_threats.step_count > 0) {
        piece_tables *threats = &pieces[tables->role_count + 1];
        threats->colour = colour;
        set_mask(maker, threats, MASK_ATTACKS, (region[]){region_outside(&(region){{0}})});
        fpli_make_movement(maker, threats, &variant->king_threats);
        add_origins(maker, origins + (tables->role_count + 1) * maker->words, threats, &variant->king_threats);
    }
    tables->sides[colour] =
        (side_tables){pieces, origins, make_near(maker, colour, origins, usual_royal(variant)), taker_slots};
}

/* The whole */

static void number_squares_and_roles(general_tables *tables) {
    const fpl_variant *variant = tables->variant;
    FOR_EACH_SQUARE (square, variant) {
        tables->index_of[square] = (uint16_t)index_of(variant, square);
        tables->square_of[tables->index_of[square]] = square;
        add_square(variant, &tables->squares, square);
    }
    for (fpl_piece_type role = 1; role < FPL_TYPE_LIMIT; role++)
        if (is_role(variant, role)) tables->slot_of[role] = (uint8_t)++tables->role_count;
    for (unsigned piece = LETTER_LIMIT; piece < COUNT_OF(tables->slot_of); piece++)
        tables->slot_of[piece] = tables->slot_of[role_of(variant, (fpl_piece)piece)];
    tables->slot_count = tables->role_count + 2;
    tables->king_slot = tables->slot_of[variant->king];
    tables->royal_slot = tables->slot_of[usual_royal(variant)];
}

static void lay_out_frame(const table_maker *maker) {
    general_tables *tables = maker->tables;
    size_t slots = tables->role_count + 1;
    tables->hands_offset = sizeof(frame) + (SET_OF_SLOT_0 + slots) * maker->words * sizeof(uint64_t);
    tables->cells_offset = tables->hands_offset + (maker->variant->has_hands ? 2 * slots * sizeof(uint16_t) : 0);
    size_t size = tables->cells_offset + maker->indices + maker->variant->state_words * sizeof(uint16_t);
    tables->frame_size = (size + FRAME_UNIT - 1) / FRAME_UNIT * FRAME_UNIT;
}

_Static_assert(sizeof(frame) + (SET_OF_SLOT_0 + 2 * LETTER_LIMIT) * sizeof(square_set) + (size_t)8 * LETTER_LIMIT +
                       FPL_MAX_SQUARES + MOST_STATE_WORDS * sizeof(uint16_t) + FRAME_UNIT <=
                   sizeof(spare_ply),
               "the largest frame leaves room for the rules' state");

static void note_rules(table_maker *maker) {
    general_tables *tables = maker->tables;
    const fpl_variant *variant = maker->variant;
    const rule_lists *rules = &variant->rules;
    FOR_EACH_RULE (each, rules->add_moves) tables->adds_when |= (*each)->adds_when;
    unsigned doubts = RULES_TRY_CAPTURES | RULES_TRY_ALL | RULES_FORBID_CHECK | RULES_DESTROY_ROYALS;
    bool has_plain_king = tables->king_slot == tables->royal_slot;
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK && variant->king != FPL_NO_TYPE; colour++) {
        fpl_piece king = fpl_piece_of(colour, variant->king);
        has_plain_king &= !can_promote(variant, king) && !fpli_piece_options(variant, king).demotes;
    }
    tables->has_plain_royalty = has_plain_king && !variant->pseudo_royals && !(variant->flags & doubts) &&
                                !types_with_step(variant, STEP_NOT_OVER_KIN);
    tables->has_restrictions = *rules->ending || *rules->restrict_moves || *rules->continues;
    tables->rules_follow_moves =
        *rules->update || *rules->continues || (*rules->effect && (variant->flags & RULES_AFFECT_ALL));
    tables->rules_follow_captures = tables->rules_follow_moves || *rules->captured || *rules->effect;
    if (variant->blast_area.step_count == 0) return;
    piece_tables blast = {.colour = FPL_WHITE};
    fpli_make_movement(maker, &blast, &variant->blast_area);
    tables->blast_areas = blast.captures;
}

general_tables *fpli_general_tables_new(const fpl_variant *variant, const fpl_allocator *allocator) {
    table_maker maker = {.variant = variant, .allocator = allocator, .words = variant->set_words};
    maker.indices = (size_t)variant->stride * (size_t)variant->ranks;
    maker.tables = fpli_allocate_zeroed(allocator, 1, sizeof *maker.tables);
    maker.scratch = fpli_resize(allocator, NULL, SETS_OF_PART * maker.indices * maker.words, sizeof *maker.scratch);
    maker.lacks_memory = !maker.tables || !maker.scratch;
    if (!maker.lacks_memory) {
        maker.tables->variant = variant;
        number_squares_and_roles(maker.tables);
        lay_out_frame(&maker);
        note_rules(&maker);
        make_side(&maker, FPL_WHITE);
        make_side(&maker, FPL_BLACK);
    }
    fpli_free(allocator, maker.scratch);
    if (!maker.lacks_memory) return maker.tables;
    fpli_general_tables_free(maker.tables, allocator);
    return NULL;
}
