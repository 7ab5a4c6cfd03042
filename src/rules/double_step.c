#include "rules/double_step.h"

static const rule_key keys[] = {
    {KEY("doubleStep", VALUE_SWITCH, double_step_settings, is_allowed)},
    {KEY("doubleStepRegion", VALUE_REGION, double_step_settings, zone[0]), .sides = MUST_BE_SIDED,
     .needs = "doubleStep"},
};

static const double_step_settings defaults = {true, {{{[1] = WHOLE_RANK}}, {{[6] = WHOLE_RANK}}}};

static bool compile(fpl_variant *variant, void *settings) {
    const double_step_settings *self = settings;
    if (self->is_allowed) memcpy(variant->first_move_zone, self->zone, sizeof self->zone);
    return self->is_allowed;
}

static void describe(const fpl_variant *variant, rule_text *text) {
    type_set movers = types_with_step(variant, STEP_INITIAL);
    if (!movers) return;
    bool only_pawns = !without_first(movers) && variant->pieces[first_square(movers)].kind == KIND_PAWN;
    const char *move = only_pawns ? "double step" : "special first move";
    if (!SETTINGS(variant, double_step)->is_allowed)
        fpli_say(text, "There is no %s.", move);
    else
        fpli_say(text, "%s may make its %s from %s for White, and from %s for Black.",
                 fpli_any_of(variant, movers).text, move,
                 fpli_region_phrase(variant, &variant->first_move_zone[FPL_WHITE]).text,
                 fpli_region_phrase(variant, &variant->first_move_zone[FPL_BLACK]).text);
}

static void validate(const fpl_variant *variant, fault_list *faults) {
    const double_step_settings *self = SETTINGS(variant, double_step);
    if (self->is_allowed && variant->ranks > 8 && types_with_step(variant, STEP_INITIAL) &&
        memcmp(&self->zone[FPL_BLACK], &defaults.zone[FPL_BLACK], sizeof(region)) == 0 &&
        !are_mirror_images(self->zone, variant->ranks))
        fpli_warn_of_keys(
            faults, "Black's double step starts on rank 7, and maxRank is %d: doubleStepRegionBlack does not follow it",
            variant->ranks);
}

const rule fpli_rule_double_step = {KEYS(keys), DEFAULTS(defaults), .compile = compile, .describe = describe,
                                    .validate = validate};
