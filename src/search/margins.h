/* The numbers that decide what the search prunes, reduces and extends. Most are in the evaluation's units. A reduction
 * is in 1024ths of a ply. */
#ifndef FPLI_SEARCH_MARGINS_H
#define FPLI_SEARCH_MARGINS_H

#include "variant/variant.h"

/* Each has its value for most variants, and then for those where an attack on the king counts for more than material.
 * tools/tune_margins.c fits them. */
/* clang-format off */
#define MARGINS(MARGIN) \
    MARGIN(ASPIRATION_WINDOW,         16,   19) \
    MARGIN(REVERSE_FUTILITY_PER_PLY,  65,   76) \
    MARGIN(REVERSE_FUTILITY_SQUARED,   7,    7) \
    MARGIN(RAZORING_PER_PLY,         250,  312) \
    MARGIN(NULL_MOVE_MARGIN,         100,  112) \
    MARGIN(NULL_MOVE_SURPLUS,        180,  205) \
    MARGIN(PROBCUT_MARGIN,           200,  230) \
    MARGIN(SINGULAR_PER_16_PLIES,     26,   29) \
    MARGIN(DOUBLE_EXTENSION_MARGIN,   22,   25) \
    MARGIN(LATE_MOVES_PERCENT,       100,  107) \
    MARGIN(HISTORY_PRUNING_PER_PLY, 2200, 2200) \
    MARGIN(FUTILITY_BASE,            100,  117) \
    MARGIN(FUTILITY_PER_PLY,          90,  105) \
    MARGIN(CAPTURE_LOSS_PER_PLY,     110,  132) \
    MARGIN(QUIET_LOSS_SQUARED,        24,   28) \
    MARGIN(CHECK_LOSS_PER_PLY,       100,  137) \
    MARGIN(REDUCTION_BASE,           768,  768) \
    MARGIN(REDUCTION_SLOPE,          205,  205) \
    MARGIN(REDUCTION_BY_HISTORY,     170,  170) \
    MARGIN(CHECK_RELIEF,            1024, 1024) \
    MARGIN(DELTA_MARGIN,             150,  175)
/* clang-format on */

#define NAME_MARGIN(name, calm, sharp) name,
enum { MARGINS(NAME_MARGIN) MARGIN_COUNT };
#undef NAME_MARGIN

static inline const int *margins_for(const fpl_variant *variant) {
#define CALM_MARGIN(name, calm, sharp) calm,
#define SHARP_MARGIN(name, calm, sharp) sharp,
    static const int margins[2][MARGIN_COUNT] = {{MARGINS(CALM_MARGIN)}, {MARGINS(SHARP_MARGIN)}};
    return margins[(variant->flags & RULES_FAVOUR_ATTACK) != 0];
}

#endif
