#include "eval/goals.h"

#include "rules/connection.h"
#include "rules/extinction.h"

static feature *find_checks_left(const group_layout *group, const board *at, fpl_colour us, feature *out) {
    for (unsigned whose = 0; whose < 2; whose++)
        *out++ = feature_at(group, whose, 0,
                            (size_t)clamp((int)counter_of(at, (fpl_colour)(us ^ whose)), 1, MOST_CHECKS) - 1);
    return out;
}

/* The count of all pieces together goes with the first role. */
static feature *find_stock(const fpl_weights *weights, const board *at, fpl_colour us, feature *out) {
    const extinction_settings *settings = SETTINGS(at->variant, extinction);
    for (type_set types = settings->types; types;) {
        unsigned type = take_first(&types);
        size_t role = type == ALL_TOGETHER ? 0 : fpli_role_number(&weights->shape, (fpl_piece_type)type);
        if (role >= weights->shape.order.count) continue;
        int spare = clamp(stock_of(at, us, type) - settings->count, 0, MOST_STOCK - 1);
        *out++ = feature_at(&weights->layout.groups[GROUP_STOCK], role, 0, (size_t)spare);
    }
    return out;
}

/* Counts the rows in that direction that hold some of our pieces and nothing else, by how many they lack. It follows
 * all rows at once: `lacking[n]` has the ends of those that lack n so far. */
static void count_rows(const fpl_variant *variant, const square_set *ours, const square_set *vacant, offset way,
                       int length, int counts[MOST_LACKING + 1]) {
    square_set lacking[MOST_LACKING + 1] = {*ours, *vacant};
    for (int i = 1; i < length; i++) {
        for (size_t n = 0; n <= MOST_LACKING; n++) shift_squares(variant, &lacking[n], way);
        FOR_EACH_WORD (word, variant) {
            for (size_t n = MOST_LACKING; n > 0; n--)
                lacking[n].words[word] =
                    (lacking[n].words[word] & ours->words[word]) | (lacking[n - 1].words[word] & vacant->words[word]);
            lacking[0].words[word] &= ours->words[word];
        }
    }
    for (int n = 1; n <= MOST_LACKING && n < length; n++) counts[n] += count_squares(variant, &lacking[n]);
}

static feature *find_rows(const group_layout *group, const board *at, fpl_colour us, feature *out) {
    const connection_settings *settings = SETTINGS(at->variant, connection);
    square_set ours = {{0}};
    square_set vacant = {{0}};
    at->ops->pieces(at, us, settings->types, &ours);
    at->ops->vacant(at, &vacant);
    offset ways[4];
    int counts[MOST_LACKING + 1] = {0};
    for (size_t i = 0, count = list_directions(settings, ways); i < count; i++)
        count_rows(at->variant, &ours, &vacant, ways[i], least(settings->row, FPL_MAX_FILES + 1), counts);
    for (size_t n = 1; n <= MOST_LACKING; n++) *out++ = feature_at(group, n - 1, 0, bucket_for(counts[n]));
    return out;
}

feature *fpli_find_goals(const fpl_weights *weights, const board *at, fpl_colour us, feature *out) {
    const group_layout *groups = weights->layout.groups;
    unsigned flags = weights->shape.flags;
    if (flags & SHAPE_CHECKS_LEFT) out = find_checks_left(&groups[GROUP_CHECKS_LEFT], at, us, out);
    if (flags & SHAPE_STOCK) out = find_stock(weights, at, us, out);
    return flags & SHAPE_ROWS ? find_rows(&groups[GROUP_ROW], at, us, out) : out;
}
