/* Boards that are no plain rectangle: a cylinder, whose sides are joined, and boards with squares left out. */
#include "rules/rule.h"

typedef struct board_shape_settings {
    bool wraps;
    region holes;
} board_shape_settings;

static const rule_key keys[] = {
    {KEY("cylinder", VALUE_SWITCH, board_shape_settings, wraps)},
    {KEY("holes", VALUE_REGION, board_shape_settings, holes)},
};
static const board_shape_settings defaults = {.wraps = false};

static bool compile(fpl_variant *variant, void *settings) {
    board_shape_settings *self = settings;
    variant->wraps = self->wraps;
    if (self->wraps) variant->traits |= FPL_VARIANT_CYLINDER;
    if (!fpli_region_is_empty(variant, &self->holes)) variant->holes = &self->holes;
    variant->has_walls |= variant->holes != NULL;
    return variant->wraps || variant->holes;
}

static void describe(const fpl_variant *variant, rule_text *text) {
    if (variant->wraps)
        fpli_say(text,
                 "The %c-file is next to the a-file, so a piece may leave by one side and come in at the other. "
                 "It may not go all the way round to its own square.",
                 'a' + variant->files - 1);
    if (variant->holes)
        fpli_say(text, "These squares are no part of the board, and only a leap can cross them: %s.",
                 fpli_region_phrase(variant, variant->holes).text);
}

static void validate(const fpl_variant *variant, fault_list *faults) {
    for (fpl_piece_type type = 1; type < FPL_TYPE_LIMIT && variant->wraps; type++) {
        bool is_oblique = false;
        FOR_EACH_STEP (way, &variant->pieces[type]) is_oblique |= (way->flags & STEP_INITIAL) && way->file != 0;
        if (!is_oblique) continue;
        fpli_warn_of_keys(faults, "cylinder: a first move of the %s across the seam cannot be answered en passant",
                          variant->pieces[type].name);
    }
}

const rule fpli_rule_board_shape = {KEYS(keys), DEFAULTS(defaults), .compile = compile, .describe = describe,
                                    .validate = validate};
