/* Variants in enough detail for a page that knows no rules. */
#ifndef APP_SERVER_VARIANT_JSON_H
#define APP_SERVER_VARIANT_JSON_H

#include "server/exchange.h"

/* With its definition, since its name would not find it. Any thread may call this. */
json_t *json_unlisted_variant(const fpl_variant *variant);

void answer_with_start_picture(exchange *asked, const fpl_variant *variant);
void answer_with_variant_list(exchange *asked);
void answer_with_variant(exchange *asked, const fpl_variant *variant);

#endif
