#include "eval/features.h"

static group_layout group(bool is_used, unsigned first, unsigned second, unsigned third) {
    return (group_layout){.sizes = {is_used ? first : 0, second, third}};
}

static group_layout by_role(const shape *inputs, bool is_used, unsigned per_role, unsigned second, unsigned third) {
    return (group_layout){.sizes = {is_used ? per_role * (unsigned)inputs->order.count : 0, second, third},
                          .per_role = per_role};
}

layout fpli_layout_of(const shape *inputs) {
    unsigned flags = inputs->flags;
    unsigned files = (unsigned)inputs->files;
    unsigned ranks = (unsigned)inputs->ranks;
    bool has_king = inputs->order.king != NO_ROLE;
    bool has_pawn = inputs->pawn != NO_ROLE;
    layout made = {{
                       [GROUP_PLACEMENT] = by_role(inputs, true, flags & SHAPE_SEPARATES_COLOURS ? 4 : 2, ranks, files),
                       [GROUP_PROMOTED] = by_role(inputs, flags & SHAPE_PROMOTED, 2, 1, 1),
                       [GROUP_HAND] = by_role(inputs, flags & SHAPE_HANDS, 2, 1, MOST_HELD),
                       [GROUP_WALL] = group(flags & SHAPE_WALLS, 1, ranks, files),
                       [GROUP_TURN] = group(true, 2, 4, flags & SHAPE_PARTS ? MOST_PARTS : 1),
                       [GROUP_CASTLING] = group(has_king, 1, 1, 3),
                       [GROUP_CHECKS_LEFT] = group(flags & SHAPE_CHECKS_LEFT, 2, 1, MOST_CHECKS),
                       [GROUP_MOBILITY] = by_role(inputs, true, 1, HALF, HALF),
                       [GROUP_THREAT] = by_role(inputs, true, 1, 2, THREAT_STATES),
                       [GROUP_RING] = group(has_king, 1, 8, RING_STATES),
                       [GROUP_NEIGHBOUR] =
                           by_role(inputs, has_king && (flags & SHAPE_NEIGHBOURS), 2, NEIGHBOURHOOD, NEIGHBOURHOOD),
                       [GROUP_ATTACKER] = by_role(inputs, has_king, 1, 1, MOST_HITS),
                       [GROUP_PRESSURE] = group(has_king, 1, HALF, HALF),
                       [GROUP_CHECK] = by_role(inputs, has_king, 1, 2, flags & SHAPE_HANDS ? 4 : 2),
                       [GROUP_BARE_KING] = group(has_king, BARE_MEASURES, 1, MOST_STEPS_APART),
                       [GROUP_WEAK_PAWN] = group(has_pawn, 1, 2, 3),
                       [GROUP_OUTPOST] = by_role(inputs, has_pawn, 1, 4, 4),
                       [GROUP_PASSER] = group(has_pawn, 1, ranks, PASSER_STATES),
                       [GROUP_PASSER_KING] = group(has_pawn && has_king, 2, ranks, MOST_STEPS_APART - 2),
                       [GROUP_STOCK] = by_role(inputs, flags & SHAPE_STOCK, 1, 1, MOST_STOCK),
                       [GROUP_ROW] = group(flags & SHAPE_ROWS, MOST_LACKING, HALF, HALF),
                   },
                   0};
    for (group_layout *each = made.groups; each < made.groups + GROUP_COUNT; each++) {
        each->first = (feature)made.count;
        made.count += size_of_group(each);
    }
    return made;
}
