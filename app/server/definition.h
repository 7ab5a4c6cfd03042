/* Reads a variant file that a client sent, within the limits of docs/limits.md. Any thread may call these. */
#ifndef APP_SERVER_DEFINITION_H
#define APP_SERVER_DEFINITION_H

#include <fairply/fairply.h>

enum { MOST_DEFINITION_BYTES = 8 << 10, MOST_WORKSHOP_SQUARES = 256 };

/* The file's last variant, which the caller releases; or NULL, once `diagnostics` has heard why. A parent may come from
 * the catalog, which is not changed. */
const fpl_variant *read_definition(const fpl_catalog *catalog, const char *text, const fpl_diagnostics *diagnostics);

/* FPL_ERROR_LIMIT if a game from here could be too much work. A definition's own start has passed this test. */
fpl_status test_cost(const fpl_position *position, fpl_error *error);

/* Whether it is the catalog's own, rather than one that a client or an old game defines. */
bool is_listed(const fpl_catalog *catalog, const fpl_variant *variant);

#endif
