/* Chooses among the built-in weights. A variant with none of its own borrows those of a variant with the same board and
 * kind of rules, and nearly the same pieces. */
#include "base/error.h"
#include "eval/weights.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A borrower's distance from its lender counts each role that has no twin, and less for each that it does without. */
enum { STRANGE_ROLE = 10, UNUSED_ROLE = 3, OTHER_GROUPS = 1, FARTHEST = 3 * STRANGE_ROLE - 1 };

static bool is_same_sort(const shape *ours, size_t role, const shape *theirs, size_t other) {
    return (role == ours->order.king) == (other == theirs->order.king) &&
           (ours->order.grouped >> role & 1) == (theirs->order.grouped >> other & 1);
}

/* The lender's role that moves in the same way, or else the nearest in value. NO_ROLE if none is of the same sort. */
static size_t find_model(const fpl_weights *ours, size_t role, const fpl_weights *lender) {
    size_t nearest = NO_ROLE;
    int least_gap = INT_MAX;
    for (size_t other = 0; other < lender->shape.order.count; other++) {
        bool is_twin = lender->roles[other].movement == ours->roles[role].movement;
        int gap = is_twin ? -1 : abs(lender->roles[other].derived - ours->roles[role].derived);
        if (gap >= least_gap || !is_same_sort(&ours->shape, role, &lender->shape, other)) continue;
        least_gap = gap;
        nearest = other;
    }
    return nearest;
}

static int distance_between(const fpl_weights *ours, const fpl_weights *lender) {
    if (ours->kinship != lender->kinship) return INT_MAX;
    int distance = ours->shape.flags != lender->shape.flags ? OTHER_GROUPS : 0;
    uint64_t used = 0;
    for (size_t role = 0; role < ours->shape.order.count; role++) {
        size_t model = find_model(ours, role, lender);
        if (model == NO_ROLE) return INT_MAX;
        if (lender->roles[model].movement != ours->roles[role].movement) distance += STRANGE_ROLE;
        used |= bit_of((unsigned)model);
    }
    return distance + UNUSED_ROLE * (int)(lender->shape.order.count - count_bits(used));
}

static int16_t within_range(int value) {
    return (int16_t)clamp(value, -MAX_EVALUATION, MAX_EVALUATION);
}

static void add_to_tables(fpl_weights *out, feature_group group, size_t index, int change) {
    const group_layout *ours = &out->layout.groups[group];
    if (ours->sizes[0] == 0) return;
    for (feature at = feature_at(ours, index, 0, 0); at < feature_at(ours, index + 1, 0, 0); at++)
        out->tables[at] =
            (tapered){within_range(out->tables[at].middle + change), within_range(out->tables[at].end + change)};
}

/* Leaves the derived tables where the lender has no such features. */
static void copy_group(fpl_weights *out, const fpl_weights *lender, feature_group group, const size_t *models) {
    const group_layout *ours = &out->layout.groups[group];
    const group_layout *theirs = &lender->layout.groups[group];
    size_t width = out->summary.width;
    size_t run = (size_t)least((int)ours->sizes[2], (int)theirs->sizes[2]);
    for (size_t first = 0; first < ours->sizes[0] && theirs->sizes[0] > 0; first++) {
        size_t source =
            ours->per_role ? models[first / ours->per_role] * ours->per_role + first % ours->per_role : first;
        for (size_t second = 0; second < ours->sizes[1]; second++) {
            feature to = feature_at(ours, first, second, 0);
            feature from =
                feature_at(theirs, source,
                           group == GROUP_TURN && (lender->shape.flags & SHAPE_HIDES_COLOUR) ? second % 2 : second, 0);
            memcpy(out->tables + to, lender->tables + from, run * sizeof *out->tables);
            memcpy(out->own_rows + to * width, lender->rows + from * width, run * width);
        }
    }
}

/* A piece keeps the difference between its derived value and its model's. */
static void correct_value(fpl_weights *out, size_t role, const fpl_weights *lender, size_t model) {
    role_facts *facts = &out->roles[role];
    int change = (facts->derived - lender->roles[model].derived) * SCALE_UNIT / lender->scale;
    facts->value = within_range(lender->roles[model].value + change);
    for (fpl_colour owner = FPL_WHITE; owner <= (out->shape.flags & SHAPE_SEPARATES_COLOURS ? FPL_BLACK : FPL_WHITE);
         owner++)
        add_to_tables(out, GROUP_PLACEMENT, placement_index(&out->shape, owner, owner, role), change);
    if (lender->shape.flags & SHAPE_HANDS) add_to_tables(out, GROUP_HAND, 2 * role, change);
}

/* For a hand that the lender lacks: a piece there gains what borrowing has added to it on the average square. */
static void fill_hand(fpl_weights *out, const fpl_weights *derived, size_t role, fpl_colour owner) {
    const group_layout *placed = &out->layout.groups[GROUP_PLACEMENT];
    feature first = feature_at(placed, placement_index(&out->shape, FPL_WHITE, owner, role), 0, 0);
    int squares = out->shape.files * out->shape.ranks;
    size_t width = out->summary.width;
    int middle = 0;
    int end = 0;
    for (feature at = first; at < first + (feature)squares; at++) {
        middle += out->tables[at].middle - derived->tables[at].middle;
        end += out->tables[at].end - derived->tables[at].end;
    }
    feature first_held = feature_at(&out->layout.groups[GROUP_HAND], 2 * role + owner, 0, 0);
    for (feature held = first_held; held < first_held + MOST_HELD; held++)
        out->tables[held] = (tapered){within_range(out->tables[held].middle + middle / squares),
                                      within_range(out->tables[held].end + end / squares)};
    for (size_t unit = 0; unit < width; unit++) {
        int sum = 0;
        for (feature at = first; at < first + (feature)squares; at++) sum += out->own_rows[at * width + unit];
        for (feature held = first_held; held < first_held + MOST_HELD; held++)
            out->own_rows[held * width + unit] = (int8_t)(sum / squares);
    }
}

static fpl_weights *borrow(const fpl_weights *derived, const fpl_weights *lender) {
    fpl_weights model = *derived;
    model.summary = lender->summary;
    model.summary.origin = FPL_WEIGHTS_BORROWED;
    model.scale = lender->scale;
    model.scales = lender->scales;
    model.draw_odds = lender->draw_odds;
    model.key ^= lender->key;
    memcpy(model.name, lender->name, sizeof model.name);
    fpl_weights *made = fpli_weights_like(&model, true, &derived->allocator);
    if (!made) return NULL;
    memcpy(made->tables, derived->tables, derived->layout.count * sizeof *made->tables);
    memcpy(made->outputs, lender->outputs, count_outputs(made->summary.width) * sizeof *made->outputs);
    size_t models[MOST_ROLES] = {0};
    for (size_t role = 0; role < made->shape.order.count; role++) models[role] = find_model(derived, role, lender);
    for (feature_group group = GROUP_PLACEMENT; group < GROUP_COUNT; group++) copy_group(made, lender, group, models);
    for (size_t role = 0; role < made->shape.order.count; role++) {
        if (role == made->shape.order.king) continue;
        correct_value(made, role, lender, models[role]);
        if (!(made->shape.flags & ~lender->shape.flags & SHAPE_HANDS)) continue;
        fill_hand(made, derived, role, FPL_WHITE);
        fill_hand(made, derived, role, FPL_BLACK);
    }
    return made;
}

/* NULL if none is near enough. Of two as near, the one with more games behind it is taken. */
static const weights_file *find_lender(const fpl_weights *derived) {
    const weights_file *nearest = NULL;
    int least_distance = FARTHEST;
    uint64_t games = 0;
    for (const weights_file *file = fpli_built_in_weights; file->bytes; file++) {
        fpl_weights header;
        if (!fpli_read_weights_header(&header, file->bytes, file->length, NULL)) continue;
        int distance = distance_between(derived, &header);
        if (distance > least_distance || (distance == least_distance && header.summary.games <= games)) continue;
        nearest = file;
        least_distance = distance;
        games = header.summary.games;
    }
    return nearest;
}

static const weights_file *find_own(const fpl_variant *variant) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT; type++)
        if (variant->pieces[type].stated_values[0] || variant->pieces[type].stated_values[1]) return NULL;
    for (const weights_file *file = fpli_built_in_weights; file->bytes; file++) {
        fpl_weights header;
        if (fpli_read_weights_header(&header, file->bytes, file->length, NULL) &&
            fpl_weights_test_variant(&header, variant, NULL) == FPL_OK)
            return file;
    }
    return NULL;
}

fpl_status fpl_weights_new(fpl_weights **out, const fpl_variant *variant, const fpl_allocator *allocator,
                           fpl_error *error) {
    const weights_file *file = find_own(variant);
    fpl_weights *derived = NULL;
    if (!file) {
        fpl_status status = fpl_weights_derive(&derived, variant, allocator, error);
        if (status != FPL_OK) return status;
        file = find_lender(derived);
    }
    fpl_weights *made = file ? fpli_weights_in_place(file->bytes, file->length, allocator) : derived;
    if (file && derived) {
        fpl_weights *lender = made;
        made = lender ? borrow(derived, lender) : NULL;
        fpl_weights_free(lender);
        fpl_weights_free(derived);
    }
    if (!made) return FAIL_MEMORY(error);
    *out = made;
    return FPL_OK;
}
