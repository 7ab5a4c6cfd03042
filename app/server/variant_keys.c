#include "server/variant_keys.h"

#include <string.h>

typedef struct comparison {
    const char *name, *value;
    bool is_equal;
} comparison;

static void compare_key(void *context, const fpl_variant_key *key) {
    comparison *self = context;
    if (strcmp(key->name, self->name) == 0) self->is_equal = strcmp(key->value, self->value) == 0;
}

bool key_is(const fpl_variant *variant, const char *name, const char *value) {
    comparison self = {name, value};
    fpl_variant_visit_keys(variant, compare_key, &self);
    return self.is_equal;
}

static void add_key(void *list, const fpl_variant_key *key) {
    json_t *choices = json_array();
    for (const char *at = key->choices; at && *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        json_array_append_new(choices, json_stringn(at, length));
        at += length;
    }
    json_array_append_new(list,
                          json_pack("{ss ss ss so ss? sb}", "name", key->name, "value", key->value, "kind", key->kind,
                                    "choices", choices, "needs", key->needs, "default", key->is_default));
}

json_t *json_keys(const fpl_variant *variant) {
    json_t *list = json_array();
    fpl_variant_visit_keys(variant, add_key, list);
    return list;
}
