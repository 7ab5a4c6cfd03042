/* What an index depends on, besides the file of games. */
#ifndef APP_SUPPORT_INDEX_SETTINGS_H
#define APP_SUPPORT_INDEX_SETTINGS_H

#include "support/pgn/games.h"
#include "support/pgn/scan.h"

/* Checksums, as an index_trailer has them. The first is also of the program's version. */
uint64_t reading_checksum(const scan_settings *settings);
uint64_t variant_checksum(const scan_settings *settings);
uint64_t openings_checksum(const opening_source *openings);

#endif
