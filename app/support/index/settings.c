#include "support/index/settings.h"

#include "support/files/file_stamp.h"
#include "support/index/page_file.h"
#include "support/system/clocks.h"

#include <string.h>

static uint64_t add_text(uint64_t sum, const char *text) {
    return checksum_of(sum, text ? text : "", text ? strlen(text) : 0);
}

/* What came through a pipe is never the same again. */
static uint64_t add_file(uint64_t sum, const char *path) {
    struct stat facts;
    bool is_file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
    file_stamp stamp = is_file ? stamp_of(&facts) : (file_stamp){.changed = (uint64_t)steady_microseconds()};
    return checksum_of(sum, &stamp, sizeof stamp);
}

uint64_t reading_checksum(const scan_settings *settings) {
    uint64_t sum = add_text(settings->reading.flags, fpl_version());
    sum = add_text(add_text(sum, settings->reading.piece_letters), settings->choice.encoding);
    const char *path = NULL;
    for (size_t i = 0; (path = option_text_at(settings->given, "variants", i)) != NULL; i++) sum = add_file(sum, path);
    return sum;
}

uint64_t variant_checksum(const scan_settings *settings) {
    return add_text(0, fpl_variant_name(settings->choice.variant));
}

uint64_t openings_checksum(const opening_source *openings) {
    uint64_t sum = openings->overrides_tags;
    const char *path = NULL;
    for (size_t i = 0; (path = opening_book_path(openings->book, i)) != NULL; i++) sum = add_file(sum, path);
    return sum;
}
