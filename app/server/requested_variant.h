/* The variant that a request names or defines. */
#ifndef APP_SERVER_REQUESTED_VARIANT_H
#define APP_SERVER_REQUESTED_VARIANT_H

#include "server/exchange.h"

/* It must answer. The variant and the body last only for the call, unless it retains them; a position does. */
typedef void variant_handler(exchange *asked, const fpl_variant *variant, json_t *body);

/* The body has a "variant" of the catalog, a "definition" in the format of variant files, or neither for chess. It
 * refuses the request, or calls the handler on the loop: for a definition, later. Such a variant, and the body's "fen"
 * in it, are within the workshop's limits. Describe its positions with answer_about_position. */
void with_requested_variant(exchange *asked, json_t *body, variant_handler *handler);

/* Answers with a definition's faults, or with its variant and keys. */
void post_workshop(exchange *asked);

#endif
