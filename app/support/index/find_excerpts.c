/* From rows to the text of their games. */
#include "support/index/reader.h"

#include <stdlib.h>

typedef struct span_set {
    game_index *index;
    uint8_t *bits;
} span_set;

static void add_span(span_set *set, uint32_t number) {
    if (require_sound(set->index, number < set->index->trailer.span_count - 1))
        set->bits[number / 8] |= (uint8_t)(1U << number % 8);
}

static void add_row(void *set, row_cursor *cursor) {
    add_span(set, cursor->row.span);
}

static void add_listed(span_set *set, stored_array list) {
    uint32_t *numbers = page_read_array(&set->index->pages[OTHER_PAGES], list.offset, list.count, sizeof *numbers);
    for (size_t i = 0; numbers && i < list.count; i++) add_span(set, numbers[i]);
    free(numbers);
}

static file_extent read_span(game_index *index, const uint64_t *blocks, uint64_t number) {
    file_extent before;
    page_read(&index->pages[OTHER_PAGES], blocks[number / SPANS_PER_BLOCK] + number % SPANS_PER_BLOCK * sizeof before,
              &before, sizeof before);
    return before;
}

static void add_excerpts(const span_set *set, const uint64_t *blocks, excerpts *out) {
    game_index *index = set->index;
    uint64_t last = index->trailer.span_count - 1;
    file_extent end = {0};
    for (uint64_t number = 0; number < last; number++) {
        if (set->bits[number / 8] == 0) number |= 7;
        if (!(set->bits[number / 8] >> number % 8 & 1)) continue;
        file_extent start = read_span(index, blocks, number);
        require_sound(index, start.bytes >= end.bytes);
        end = read_span(index, blocks, number + 1);
        require_sound(index, start.bytes <= end.bytes && end.bytes <= index->trailer.source.bytes);
        excerpts_add(out, start, end);
    }
    end = read_span(index, blocks, last);
    require_sound(index, end.bytes == index->trailer.source.bytes);
    excerpts_add(out, end, end);
}

bool index_excerpts(game_index *index, const wanted_position *positions, size_t count, bool with_review,
                    excerpts *out) {
    const index_trailer *trailer = &index->trailer;
    page_reader *pages = &index->pages[OTHER_PAGES];
    require_sound(index, trailer->span_count - 1 < pages->length &&
                             trailer->span_blocks.count == trailer->span_count / SPANS_PER_BLOCK + 1);
    uint64_t *blocks = page_read_array(pages, trailer->span_blocks.offset, trailer->span_blocks.count, sizeof *blocks);
    if (!blocks) return false;
    span_set set = {index, allocate_zeroed((size_t)trailer->span_count / 8 + 1)};
    add_listed(&set, trailer->faulty_spans);
    if (with_review) add_listed(&set, trailer->reviewed_spans);
    for (size_t i = 0; i < count; i++) search_rows(index, &positions[i], false, add_row, &set);
    add_excerpts(&set, blocks, out);
    free(set.bits);
    free(blocks);
    if (is_damaged(index)) {
        excerpts_free(out);
        return false;
    }
    out->descriptor = index->source;
    index->source = -1;
    return true;
}
