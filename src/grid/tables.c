#include "base/memory.h"
#include "grid/frame.h"
#include "variant/movement.h"

#include <string.h>

enum { MODES = STEP_MOVES | STEP_CAPTURES, PRIVILEGES = STEP_INITIAL | STEP_ADVANCED, SPAN = 2 * FPL_MAX_FILES - 1 };

static const step glares[] = {{0, 1, ANY_RANGE, STEP_CAPTURES | STRIDE_GLARES, 0, 0},
                              {0, -1, ANY_RANGE, STEP_CAPTURES | STRIDE_GLARES, 0, 0},
                              {1, 0, ANY_RANGE, STEP_CAPTURES | STRIDE_GLARES, 0, 0},
                              {-1, 0, ANY_RANGE, STEP_CAPTURES | STRIDE_GLARES, 0, 0}};

/* The unused parts of the block behind the grid. */
typedef struct table_maker {
    grid *tables;
    const fpl_variant *variant;
    stride *strides;
    threat *threats;
} table_maker;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static stride stride_of(const grid *tables, fpl_colour colour, step way) {
    way = step_for(colour, way);
    stride result = {.delta = (int16_t)(way.file + way.rank * tables->width),
                     .lead = (int16_t)(way.lead_file + way.lead_rank * tables->width),
                     .range = way.range,
                     .flags = (uint8_t)(way.flags & ~STEP_EN_PASSANT),
                     .gate_count = (uint8_t)gate_count(way)};
    offset gate = {0, 0};
    for (int i = 0; i < result.gate_count; i++) {
        gate = further_along(way, gate);
        result.gates[i] = (int16_t)(gate.file + gate.rank * tables->width);
    }
    return result;
}

/* A leap too long for the board is left out: as a number of cells it could pass for another. */
static bool fits_board(const fpl_variant *variant, step way) {
    return abs(way.file + way.lead_file) < variant->files && abs(way.rank + way.lead_rank) < variant->ranks;
}

/* Gaits */

typedef enum stride_kind { LEAP, GATED_LEAP, RIDE, OTHER } stride_kind;

static stride_kind kind_of(step way) {
    if (is_bent(way) || (way.flags & STEP_HOPS)) return OTHER;
    bool is_plain = !(way.flags & (PRIVILEGES | STEP_LAME));
    if (way.range == 1) return is_plain ? LEAP : gate_count(way) <= 1 ? GATED_LEAP : OTHER;
    return is_plain && way.range == ANY_RANGE ? RIDE : OTHER;
}

static const stride *add_strides(table_maker *maker, const piece_rules *rules, fpl_colour colour, stride_kind kind) {
    const stride *first = maker->strides;
    for (size_t i = 0; i < rules->step_count; i++)
        if (kind_of(rules->steps[i]) == kind && fits_board(maker->variant, rules->steps[i]))
            *maker->strides++ = stride_of(maker->tables, colour, rules->steps[i]);
    return first;
}

/* The modes in which a piece reaches each offset from its square. */
typedef struct footprint {
    uint8_t always[SPAN][SPAN], at_first[SPAN][SPAN];
    bool overlaps;
} footprint;

static void tread(footprint *print, step way) {
    for (int leaps = way.flags & STEP_HOPS ? 2 : 1; leaps <= way.range; leaps++) {
        int file = FPL_MAX_FILES - 1 + way.lead_file + leaps * way.file;
        int rank = FPL_MAX_FILES - 1 + way.lead_rank + leaps * way.rank;
        if (file < 0 || file >= SPAN || rank < 0 || rank >= SPAN) return;
        print->overlaps |= ((print->always[file][rank] | print->at_first[file][rank]) & way.flags) != 0;
        (way.flags & STEP_INITIAL ? print->at_first : print->always)[file][rank] |= way.flags & MODES;
    }
}

static void study_footprint(piece_gait *gait, const piece_rules *rules, fpl_colour colour) {
    footprint print = {0};
    for (size_t i = 0; i < rules->step_count; i++) tread(&print, step_for(colour, rules->steps[i]));
    if (print.overlaps) gait->traits |= GAIT_OVERLAPS;
    for (int direction = 0; direction < 9; direction++) {
        for (int length = 2; length < FPL_MAX_FILES; length++) {
            int file = FPL_MAX_FILES - 1 + length * (direction % 3 - 1);
            int rank = FPL_MAX_FILES - 1 + length * (direction / 3 - 1);
            if (!(print.at_first[file][rank] & ~print.always[file][rank] & STEP_MOVES)) continue;
            gait->passing[direction] |= 1U << length;
            gait->traits |= GAIT_PASSES;
        }
    }
}

static void make_gait(table_maker *maker, fpl_colour colour, fpl_piece_type type) {
    const piece_rules *rules = &maker->variant->pieces[type];
    piece_gait *gait = &maker->tables->gaits[fpl_piece_of(colour, type)];
    gait->leaps = add_strides(maker, rules, colour, LEAP);
    gait->gated = add_strides(maker, rules, colour, GATED_LEAP);
    gait->rides = add_strides(maker, rules, colour, RIDE);
    gait->others = add_strides(maker, rules, colour, OTHER);
    gait->end = maker->strides;
    gait->role = rules->role;
    if (set_has(maker->variant->rules.promoting[colour], rules->role)) gait->traits |= GAIT_PROMOTES;
    if (set_has(maker->variant->rules.clock_resetters[colour], rules->role)) gait->traits |= GAIT_RESETS_CLOCK;
    study_footprint(gait, rules, colour);
    maker->tables->has_hooked_pieces |= rules->hook != NULL;
    maker->tables->has_confined_pieces |= rules->barred != NULL;
}

/* Threats */

static void add_threat(table_maker *maker, threat *first, fpl_piece piece, stride way) {
    way.flags &= (uint8_t)~STEP_MOVES;
    threat *same = first;
    while (same < maker->threats &&
           (same->way.delta != way.delta || same->way.lead != way.lead || same->way.flags != way.flags ||
            memcmp(same->way.gates, way.gates, sizeof way.gates) != 0))
        same++;
    if (same == maker->threats) maker->threats++->way = way;
    same->way.range = (uint8_t)larger(same->way.range, way.range);
    same->reach[piece] = (uint8_t)larger(same->reach[piece], way.range);
}

static stride_kind threat_kind(const threat *danger) {
    if (danger->way.lead != 0 || (danger->way.flags & (PRIVILEGES | STEP_LAME | STEP_HOPS))) return OTHER;
    return danger->way.range == 1 ? LEAP : RIDE;
}

/* Moves those of one kind to the front, and returns the first of the rest. */
static threat *gather(threat *first, const threat *end, stride_kind kind) {
    for (threat *next = first; next < end; next++) {
        if (threat_kind(next) != kind) continue;
        threat moved = *next;
        *next = *first;
        *first++ = moved;
    }
    return first;
}

static threat_list make_threats(table_maker *maker, fpl_colour colour, type_set roles, bool with_glares) {
    const fpl_variant *variant = maker->variant;
    threat *first = maker->threats;
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        const piece_rules *rules = &variant->pieces[type];
        for (size_t i = 0; i < rules->step_count && set_has(roles, rules->role); i++)
            if ((rules->steps[i].flags & STEP_CAPTURES) && fits_board(variant, rules->steps[i]))
                add_threat(maker, first, fpl_piece_of(colour, type), stride_of(maker->tables, colour, rules->steps[i]));
    }
    for (size_t i = 0; i < COUNT_OF(glares) && with_glares && variant->king != FPL_NO_TYPE; i++) {
        stride glare = stride_of(maker->tables, colour, glares[i]);
        glare.flags |= STRIDE_GLARES;
        add_threat(maker, first, fpl_piece_of(colour, variant->king), glare);
    }
    threat *rides = gather(first, maker->threats, LEAP);
    return (threat_list){first, rides, gather(rides, maker->threats, RIDE), maker->threats};
}

/* Cells */

static uint8_t zones_at(const fpl_variant *variant, fpl_colour colour, fpl_square square) {
    const rule_set *rules = &variant->rules;
    unsigned zones = fpli_privileges(variant, colour, square);
    if (region_has(&rules->promotion_zone[colour], square)) zones |= ZONE_PROMOTION;
    if (region_has(&rules->flag_zone[colour], square)) zones |= ZONE_FLAG;
    if (!region_has(&rules->no_en_passant[colour], square)) zones |= ZONE_EN_PASSANT;
    if (fpl_square_rank(square) == castling_rank(variant, colour)) zones |= ZONE_CASTLING;
    return (uint8_t)zones;
}

static void describe_cell(grid *tables, fpl_colour colour, fpl_square square, cell_rules *cell, uint64_t *drop_cells) {
    const fpl_variant *variant = tables->variant;
    cell->zones = zones_at(variant, colour, square);
    if (cell->zones & ZONE_FLAG) add_cell(tables->sides[colour].flag_cells, tables->cell_of[square]);
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++) {
        if (!variant_has_type(variant, type)) continue;
        fpl_piece piece = fpl_piece_of(colour, type);
        if (is_barred(variant, piece, square)) cell->barred |= only_type(type);
        if (variant->rules.forbids_stranding && fpli_is_stranded(variant, piece, square))
            cell->stranded |= only_type(type);
        if (type < LETTER_LIMIT && !set_has(cell->barred | cell->stranded, type) &&
            fpli_may_drop_on(variant, piece, square))
            add_cell(drop_cells + type * tables->words, tables->cell_of[square]);
    }
}

/* Whether the piece could, from here, reach a cell that it may not enter or where it may change. */
static bool is_intricate(const grid *tables, const cell_rules *cells, fpl_piece piece, int from) {
    const fpl_variant *variant = tables->variant;
    const piece_gait *gait = gait_of(tables, piece);
    fpl_piece_type type = fpl_piece_type_of(piece);
    bool upgrades = upgrade_of(variant, piece) != FPL_NO_TYPE;
    bool changes = upgrades || (gait->traits & GAIT_PROMOTES);
    if ((gait->traits & GAIT_OVERLAPS) || (upgrades && (cells[from].zones & ZONE_PROMOTION))) return true;
    if (!changes && !variant->pieces[type].barred && !variant->rules.forbids_stranding) return false;
    for (const stride *way = gait->leaps; way < gait->end; way++) {
        int to = from + way->lead;
        for (int left = way->range; left > 0 && tables->square_of[to] != FPL_NO_SQUARE; left--) {
            const cell_rules *target = &cells[to += way->delta];
            if (set_has(target->barred | target->stranded, type) || (changes && (target->zones & ZONE_PROMOTION)))
                return true;
        }
    }
    return false;
}

static void describe_cells(grid *tables, fpl_colour colour, cell_rules *cells, uint64_t *drop_cells) {
    const fpl_variant *variant = tables->variant;
    for (fpl_square square = 0; square != FPL_NO_SQUARE; square = next_square(variant, square))
        describe_cell(tables, colour, square, &cells[tables->cell_of[square]], drop_cells);
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        for (fpl_square square = 0; square != FPL_NO_SQUARE && variant_has_type(variant, type);
             square = next_square(variant, square))
            if (is_intricate(tables, cells, fpl_piece_of(colour, type), tables->cell_of[square]))
                cells[tables->cell_of[square]].intricate |= only_type(type);
    tables->sides[colour].cells = cells;
    tables->sides[colour].drop_cells = drop_cells;
}

static void make_side(table_maker *maker, fpl_colour colour) {
    const fpl_variant *variant = maker->variant;
    const rule_set *rules = &variant->rules;
    side_tables *side = &maker->tables->sides[colour];
    side->access[FPL_NO_PIECE] = STEP_MOVES;
    for (fpl_piece_type type = FPL_TYPE_LIMIT - 1; type > 0; type--) {
        if (!variant_has_type(variant, type)) continue;
        fpl_piece enemy = fpl_piece_of(fpl_opponent(colour), type);
        side->access[enemy] = side->access[enemy | FPL_WAS_PAWN] = STEP_CAPTURES;
        make_gait(maker, colour, type);
        if (set_has(rules->promoting[colour], type) && variant->pieces[side->pawn].kind != KIND_PAWN) side->pawn = type;
    }
    fpl_piece_type *choice = side->promotions;
    for (const fpl_piece_type *type = variant->promotions; *type != FPL_NO_TYPE; type++)
        if (set_has(rules->promotion_choices[colour], *type)) *choice++ = *type;
    side->threats = make_threats(maker, colour, ~(type_set)0, rules->has_flying_general);
    side->en_passant_threats = make_threats(maker, colour, rules->en_passant_takers[colour], false);
    maker->tables->has_flags |= !fpli_region_is_empty(variant, &rules->flag_zone[colour]);
    maker->tables->can_end |= maker->tables->has_flags || rules->may_pass[colour] || rules->passes_when_stuck[colour];
}

/* The whole */

static int thickest_leap(const fpl_variant *variant, size_t *step_total) {
    int thickness = 1;
    for (const piece_rules *rules = variant->pieces; rules < variant->pieces + FPL_TYPE_LIMIT; rules++) {
        *step_total += rules->step_count;
        for (const step *way = rules->steps; rules->step_count > 0 && way < rules->steps + rules->step_count; way++)
            thickness = larger(thickness, larger(larger(abs(way->file), abs(way->rank)),
                                                 larger(abs(way->lead_file), abs(way->lead_rank))));
    }
    return thickness;
}

static void number_cells(grid *tables, int wall) {
    for (size_t cell = 0; cell < MOST_CELLS; cell++) tables->square_of[cell] = FPL_NO_SQUARE;
    for (fpl_square square = 0; square != FPL_NO_SQUARE; square = next_square(tables->variant, square)) {
        int cell = (fpl_square_rank(square) + wall) * tables->width + fpl_square_file(square) + wall;
        tables->cell_of[square] = (uint16_t)cell;
        tables->square_of[cell] = square;
    }
}

grid *fpli_grid_new(const fpl_variant *variant, const fpl_allocator *allocator) {
    size_t steps = COUNT_OF(glares);
    int wall = thickest_leap(variant, &steps);
    int width = variant->files + wall;
    size_t cell_count = (size_t)(variant->ranks + 2 * wall) * (size_t)width + (size_t)wall;
    size_t words = ((size_t)(variant->ranks + wall) * (size_t)width - 1) / 64 + 1;
    size_t drop_words = LETTER_LIMIT * words;
    grid *tables =
        fpli_allocate_zeroed(allocator, 1,
                             sizeof(grid) + 2 * (cell_count * sizeof(cell_rules) + drop_words * sizeof(uint64_t) +
                                                 steps * (sizeof(stride) + 2 * sizeof(threat))));
    if (!tables) return NULL;
    cell_rules *cells = (cell_rules *)(void *)(tables + 1);
    uint64_t *drop_cells = (uint64_t *)(void *)(cells + 2 * cell_count);
    stride *strides = (stride *)(void *)(drop_cells + 2 * drop_words);
    table_maker maker = {tables, variant, strides, (threat *)(void *)(strides + 2 * steps)};

    const rule_set *rules = &variant->rules;
    tables->variant = variant;
    tables->width = width;
    tables->cell_count = cell_count;
    tables->words = words;
    tables->frame_size = sizeof(grid_frame) + (2 * words + (cell_count + 7) / 8) * sizeof(uint64_t);
    tables->can_end =
        rules->extinction != FATE_NONE || rules->has_blasts || rules->counts_checks || variant->hook_count > 0;
    number_cells(tables, wall);
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        make_side(&maker, colour);
        describe_cells(tables, colour, cells + colour * cell_count, drop_cells + colour * drop_words);
    }
    tables->tries_every_move = !rules->allows_checks || variant->hook_count > 0 || tables->has_hooked_pieces;
    return tables;
}

size_t fpli_grid_ply_size(const grid *tables) {
    return tables->frame_size;
}
