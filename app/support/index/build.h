/* Writes the index of a file of games. */
#ifndef APP_SUPPORT_INDEX_BUILD_H
#define APP_SUPPORT_INDEX_BUILD_H

#include "support/pgn/games.h"
#include "support/pgn/scan.h"

/* For the settings' one path. It reports the faults that `pgn filter` would, and the games in error are left out.
 * `bytes` is the index's size, or 0 if none could be written, which is reported too. */
scan_totals build_index(const scan_settings *settings, const opening_source *openings, uint64_t *bytes);

#endif
