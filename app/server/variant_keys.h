/* The keys of a variant file, with their values in a variant. */
#ifndef APP_SERVER_VARIANT_KEYS_H
#define APP_SERVER_VARIANT_KEYS_H

#include "support/json/json.h"

bool key_is(const fpl_variant *variant, const char *name, const char *value);
json_t *json_keys(const fpl_variant *variant);

#endif
