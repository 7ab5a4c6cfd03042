/* Passing the turn. Two passes in a row draw. */
#ifndef FPLI_RULES_PASS_H
#define FPLI_RULES_PASS_H

#include "rules/rule.h"

typedef struct pass_settings {
    bool at_will[2], when_stuck[2];
    size_t run; /* the word of state that counts passes in a row; worked out */
} pass_settings;

static inline bool can_pass(const fpl_variant *variant, fpl_colour colour) {
    return SETTINGS(variant, pass)->at_will[colour] || SETTINGS(variant, pass)->when_stuck[colour];
}

/* Why the side to move, in a game that is not over, may not pass now. */
fpl_status fpli_explain_pass(const board *at, fpl_error *error);

/* Whether this rule offers a pass here, so that no other may offer it again. */
bool fpli_offers_pass(const board *at);

#endif
