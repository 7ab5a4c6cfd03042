/* The numbers that decide what the search prunes, reduces and extends. Most are in the evaluation's units. A reduction
 * is in 1024ths of a ply. */
#ifndef FPLI_SEARCH_MARGINS_H
#define FPLI_SEARCH_MARGINS_H

#include "variant/variant.h"

/* Each has its value for most variants, and then for those where an attack on the king counts for more than material.
 * tools/tune_margins.c fits them. */
/* clang-format off */
#define MARGINS(MARGIN) \
    MARGIN(ASPIRATION_WINDOW,         16,   23) \
    MARGIN(REVERSE_FUTILITY_PER_PLY,  62,   80) \
    MARGIN(REVERSE_FUTILITY_SQUARED,   6,    7) \
    MARGIN(RAZORING_PER_PLY,         249,  314) \
    MARGIN(NULL_MOVE_MARGIN,          98,  122) \
    MARGIN(NULL_MOVE_SURPLUS,        151,  186) \
    MARGIN(PROBCUT_MARGIN,           189,  217) \
    MARGIN(SINGULAR_PER_16_PLIES,     30,   26) \
    MARGIN(DOUBLE_EXTENSION_MARGIN,   14,   27) \
    MARGIN(TRIPLE_EXTENSION_MARGIN,  100,  150) \
    MARGIN(LATE_MOVES_PERCENT,       134,  162) \
    MARGIN(HISTORY_PRUNING_PER_PLY, 1815, 1631) \
    MARGIN(FUTILITY_BASE,             87,  102) \
    MARGIN(FUTILITY_PER_PLY,          87,   92) \
    MARGIN(CAPTURE_LOSS_PER_PLY,      95,  137) \
    MARGIN(QUIET_LOSS_SQUARED,        36,   28) \
    MARGIN(CHECK_LOSS_PER_PLY,       127,  115) \
    MARGIN(REDUCTION_BASE,          1612,  741) \
    MARGIN(REDUCTION_SLOPE,          239,  392) \
    MARGIN(REDUCTION_BY_HISTORY,     158,  193) \
    MARGIN(HINDSIGHT_MARGIN,         140,  180) \
    MARGIN(CHECK_RELIEF,             861, 1089) \
    MARGIN(DELTA_MARGIN,             110,  143)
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
