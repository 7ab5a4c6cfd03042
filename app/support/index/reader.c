/* Opening an index, and seeing that it can be believed. */
#include "support/index/reader.h"

#include "support/cli/report.h"
#include "support/index/settings.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_damaged(const game_index *index) {
    for (size_t i = 0; i < PAGE_READERS; i++)
        if (index->pages[i].is_damaged) return true;
    return false;
}

bool require_sound(game_index *index, bool holds) {
    index->pages[OTHER_PAGES].is_damaged |= !holds;
    return holds;
}

void read_name(game_index *index, const stored_names *names, uint64_t number, buffer *out) {
    page_reader *pages = &index->pages[OTHER_PAGES];
    uint64_t ends[2];
    page_read(pages, names->starts.offset + number * sizeof *ends, ends, sizeof ends);
    size_t length = require_sound(index, ends[1] - ends[0] - 1 < pages->length) ? (size_t)(ends[1] - ends[0] - 1) : 0;
    buffer_clear(out);
    page_read(pages, names->texts + ends[0], buffer_reserve(out, length), length);
    out->data[out->length = length] = '\0';
}

static void warn_of_index(const game_index *index, const char *why) {
    if (index->settings->is_silent) return;
    report("warning: %s" INDEX_ENDING " is not used, since %s; 'fairply pgn index' writes it anew", index->source_path,
           why);
}

/* Returns why it cannot be used, or NULL. Damage is left for the caller to see. */
static const char *load(game_index *index, int descriptor) {
    index_prefix prefix;
    struct stat facts;
    bool is_index = fstat(descriptor, &facts) == 0 && pread(descriptor, &prefix, sizeof prefix, 0) == sizeof prefix &&
                    memcmp(prefix.magic, INDEX_MAGIC, sizeof INDEX_MAGIC) == 0;
    for (size_t i = 0; i < PAGE_READERS; i++)
        index->pages[i] =
            page_reader_on(descriptor, is_index ? (uint64_t)facts.st_size : 0, is_index ? prefix.seed : 0);
    if (is_index && prefix.version != INDEX_VERSION) return "it is from another version of fairply";
    page_reader *pages = &index->pages[OTHER_PAGES];
    const index_trailer *trailer = &index->trailer;
    page_read(pages, pages->length - sizeof *trailer, &index->trailer, sizeof *trailer);
    /* A file that was cut at the end of a page has other bytes where its trailer would be. */
    if (!require_sound(index, !pages->is_damaged && trailer->length == pages->length)) return NULL;
    file_stamp now = fstat(index->source, &facts) == 0 ? stamp_of(&facts) : (file_stamp){0};
    if (memcmp(&now, &trailer->source, sizeof now) != 0) return "the file of games has changed";
    if (trailer->reading != reading_checksum(index->settings) ||
        (!trailer->has_variant_tags && trailer->variant != variant_checksum(index->settings)))
        return "it was made with other options for reading, or by another version";
    index->segments = page_read_array(pages, trailer->segments.offset, trailer->segments.count, sizeof(index_segment));
    return NULL;
}

game_index *index_open(const char *path, const scan_settings *settings) {
    buffer name = {0};
    buffer_printf(&name, "%s" INDEX_ENDING, path);
    int descriptor = strcmp(path, "-") != 0 ? open(name.data, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
    buffer_free(&name);
    if (descriptor < 0) return NULL;
    game_index *index = allocate_zeroed(sizeof *index);
    *index = (game_index){
        .source_path = copy_text(path), .source = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC), .settings = settings};
    const char *why = load(index, descriptor);
    if (why && index->source >= 0) warn_of_index(index, why);
    /* A file with no game gets a warning from the scan. */
    if (!why && !is_damaged(index) && index->trailer.segments.count > 0) return index;
    index_close(index);
    return NULL;
}

void index_close(game_index *index) {
    if (!index) return;
    if (is_damaged(index)) warn_of_index(index, "it is damaged");
    if (index->source >= 0) close(index->source);
    close(index->pages[OTHER_PAGES].descriptor);
    for (size_t i = 0; i < PAGE_READERS; i++) page_reader_free(&index->pages[i]);
    free(index->segments);
    free(index->source_path);
    free(index);
}
