#include "rules/pass.h"

#include "rules/rules.h"

static const rule_key keys[] = {
    {KEY("pass", VALUE_SWITCH, pass_settings, at_will[0]), .sides = MAY_BE_SIDED},
    {KEY("passOnStalemate", VALUE_SWITCH, pass_settings, when_stuck[0]), .sides = MAY_BE_SIDED},
};
static const pass_settings defaults = {.run = 0};

static bool compile(fpl_variant *variant, void *settings) {
    if (!can_pass(variant, FPL_WHITE) && !can_pass(variant, FPL_BLACK)) return false;
    pass_settings *self = settings;
    self->run = fpli_reserve_state(variant, 1, false);
    if (!self->at_will[FPL_WHITE] || !self->at_will[FPL_BLACK] || self->when_stuck[FPL_WHITE] ||
        self->when_stuck[FPL_BLACK])
        variant->flags |= RULES_SPOIL_NULL_MOVE;
    return true;
}

static phrase sentence(const fpl_variant *variant, fpl_colour colour) {
    const pass_settings *self = SETTINGS(variant, pass);
    return fpli_phrase("%s", self->when_stuck[colour] ? "a player who has no move passes, which is written --."
                             : self->at_will[colour]  ? "a player who is not in check may pass, which is written --."
                                                      : "");
}

static void describe(const fpl_variant *variant, rule_text *text) {
    fpli_say_by_side(text, sentence);
    if (can_pass(variant, FPL_WHITE) && can_pass(variant, FPL_BLACK)) fpli_say(text, "Two passes in a row are a draw.");
}

bool fpli_offers_pass(const board *at) {
    fpl_colour us = at->top->turn;
    if (!can_pass(at->variant, us) || at->ops->count_pieces(at, us, ALL_TOGETHER) == 0) return false;
    move_filter others = {ANY_SQUARE, ANY_SQUARE, KIND_BIT(FPL_MOVE_PASS), .ignores_ending = true};
    return !SETTINGS(at->variant, pass)->when_stuck[us] || at->ops->find(at, others, NULL, 0) == 0;
}

static void add_moves(move_sink *sink) {
    const board *at = sink->board;
    if (sink->has_moves && SETTINGS(at->variant, pass)->when_stuck[at->top->turn]) return;
    if (!(sink->omitted_kinds & KIND_BIT(FPL_MOVE_PASS)) && fpli_offers_pass(at)) sink->offer(sink, FPL_PASS);
}

/* A search may pass for a side that cannot. That does not count. */
static void update(const board *before, fpl_move move, board *after) {
    uint16_t *run = &rule_state(after)[SETTINGS(before->variant, pass)->run];
    *run = (uint16_t)(move == FPL_PASS && can_pass(before->variant, before->top->turn) && parts_played(before) == 0
                          ? *run + 1
                          : 0);
}

static bool is_over(const board *at, ending *out) {
    return rule_state(at)[SETTINGS(at->variant, pass)->run] >= 2 &&
           fpli_end(out, FPL_NO_COLOUR, "Both sides have passed");
}

fpl_status fpli_explain_pass(const board *at, fpl_error *error) {
    error->status = FPL_OK;
    if (fpli_explain_move(at, FPL_PASS, FPL_PASS, error) != FPL_OK) return FPL_ERROR_ILLEGAL;
    if (!can_pass(at->variant, at->top->turn)) return REFUSE(error, FPL_REASON_BAD_PATTERN, "A player may not pass");
    return REFUSE(error, FPL_REASON_VARIANT_RULE, "%s may pass only when there is no other move",
                  side_on(at, at->top->turn));
}

const rule fpli_rule_pass = {
    KEYS(keys),           DEFAULTS(defaults),       .compile = compile,
    .describe = describe, .adds_when = AT_ANY_TIME, .add_moves = add_moves,
    .update = update,     .precedence = BY_PASSES,  .ending = is_over,
};
