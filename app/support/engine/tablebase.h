/* Syzygy endgame tables, read by libfathom. That trusts its files and has globals, so it runs in a process of its own:
 * a damaged table can then end only that process. */
#ifndef APP_SUPPORT_ENGINE_TABLEBASE_H
#define APP_SUPPORT_ENGINE_TABLEBASE_H

#include <fairply/search.h>

typedef struct tablebase tablebase;

/* `path` lists folders, with colons between them. With NULL, `*out` is NULL, which the other calls take too. */
fpl_status tablebase_open(tablebase **out, const char *path, fpl_error *error);
void tablebase_close(tablebase *self);

/* For a search's limits. Any thread may probe. */
const fpl_tablebase *tablebase_for_search(const tablebase *self);

/* As fpl_tablebase's `probe`, for any position. */
bool tablebase_probe(tablebase *self, const fpl_position *position, int32_t *result, int32_t *distance);

/* True once, after a table has proved to be damaged. No probe succeeds from then on. */
bool tablebase_take_fault(tablebase *self, fpl_error *error);

#endif
