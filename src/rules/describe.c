/* A variant's rules in words. */
#include "rules/rules.h"

static size_t write_rules(const fpl_variant *variant, const char *omitted, char *out, size_t capacity) {
    rule_text text = {variant, writer_on(out, capacity), omitted};
    for (size_t id = 0; id < RULE_COUNT; id++) fpli_rules[id]->describe(variant, &text);
    return finish_text(&text.writer);
}

size_t fpl_variant_write_rules(const fpl_variant *variant, fpl_write_rules_flags flags, char *out, size_t capacity) {
    if (!(flags & FPL_RULES_UNLIKE_CHESS)) return write_rules(variant, NULL, out, capacity);
    phrase of_chess;
    write_rules(fpl_variant_standard(), NULL, of_chess.text, sizeof of_chess.text);
    return write_rules(variant, of_chess.text, out, capacity);
}
