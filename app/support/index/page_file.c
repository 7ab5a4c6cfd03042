#include "support/index/page_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGES_AT_ONCE = 32 };

/* For a given word, and for a given sum, it is one to one. */
static uint64_t add_word(uint64_t sum, const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    sum = (sum ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return sum << 29 | sum >> 35;
}

/* Four sums, so that the multiplications overlap. */
uint64_t checksum_of(uint64_t seed, const void *bytes, size_t length) {
    uint64_t sums[4] = {seed, length, 1, 2};
    const char *at = bytes;
    for (; length >= sizeof sums; length -= sizeof sums, at += sizeof sums) {
        sums[0] = add_word(sums[0], at);
        sums[1] = add_word(sums[1], at + 8);
        sums[2] = add_word(sums[2], at + 16);
        sums[3] = add_word(sums[3], at + 24);
    }
    char rest[sizeof sums] = {0};
    memcpy(rest, at, length);
    uint64_t total = 0;
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        total = add_word(total, (const char *)&(uint64_t){add_word(sums[i], rest + 8 * i)});
    return total;
}

/* Writing */

static void end_page(page_writer *self, size_t content) {
    uint64_t number = (self->length - 1) / PAGE_CONTENT_BYTES;
    uint64_t sum = checksum_of(self->seed + number, self->waiting.data + self->waiting.length - content, content);
    buffer_add_bytes(&self->waiting, (const char *)&sum, sizeof sum);
}

static void flush(page_writer *self) {
    if (self->failure.status == FPL_OK)
        output_write(&self->file, self->waiting.data, self->waiting.length, &self->failure);
    buffer_clear(&self->waiting);
}

uint64_t page_write(page_writer *self, const void *bytes, size_t length) {
    uint64_t start = self->length;
    for (size_t done = 0; done < length;) {
        size_t room = PAGE_CONTENT_BYTES - self->length % PAGE_CONTENT_BYTES;
        size_t part = length - done < room ? length - done : room;
        buffer_add_bytes(&self->waiting, (const char *)bytes + done, part);
        self->length += part;
        done += part;
        if (part == room) end_page(self, PAGE_CONTENT_BYTES);
        if (self->waiting.length == (size_t)PAGES_AT_ONCE * PAGE_BYTES) flush(self);
    }
    return start;
}

fpl_status page_writer_close(page_writer *self) {
    if (self->length % PAGE_CONTENT_BYTES > 0) end_page(self, self->length % PAGE_CONTENT_BYTES);
    flush(self);
    buffer_free(&self->waiting);
    if (self->failure.status == FPL_OK) return output_commit(&self->file, &self->failure);
    output_abandon(&self->file);
    return self->failure.status;
}

/* Reading */

page_reader page_reader_on(int descriptor, uint64_t file_bytes, uint64_t seed) {
    uint64_t last = file_bytes % PAGE_BYTES;
    uint64_t length = file_bytes / PAGE_BYTES * PAGE_CONTENT_BYTES + (last > sizeof seed ? last - sizeof seed : 0);
    return (page_reader){.descriptor = descriptor, .seed = seed, .length = length};
}

void page_reader_free(page_reader *self) {
    buffer_free(&self->pages);
}

static bool load_pages(page_reader *self, uint64_t first, uint64_t last) {
    uint64_t count = last - first < PAGES_AT_ONCE ? last - first + 1 : PAGES_AT_ONCE;
    uint64_t content = self->length - first * PAGE_CONTENT_BYTES;
    size_t length =
        (size_t)(content < count * PAGE_CONTENT_BYTES ? content + count * sizeof(uint64_t) : count * PAGE_BYTES);
    self->pages.length = 0;
    char *pages = buffer_reserve(&self->pages, length);
    if (pread(self->descriptor, pages, length, (off_t)(first * PAGE_BYTES)) != (ssize_t)length) return false;
    for (size_t at = 0; at < length; at += PAGE_BYTES) {
        size_t bytes = (length - at < PAGE_BYTES ? length - at : PAGE_BYTES) - sizeof(uint64_t);
        uint64_t sum = checksum_of(self->seed + first + at / PAGE_BYTES, pages + at, bytes);
        if (memcmp(&sum, pages + at + bytes, sizeof sum) != 0) return false;
    }
    self->first_page = first;
    self->pages.length = length;
    return true;
}

void page_read(page_reader *self, uint64_t offset, void *out, size_t length) {
    self->is_damaged |= offset > self->length || length > self->length - offset;
    char *at = out;
    while (length > 0 && !self->is_damaged) {
        uint64_t page = offset / PAGE_CONTENT_BYTES;
        bool is_held = page >= self->first_page && (page - self->first_page) * PAGE_BYTES < self->pages.length;
        self->is_damaged = !is_held && !load_pages(self, page, (offset + length - 1) / PAGE_CONTENT_BYTES);
        if (self->is_damaged) break;
        size_t within = offset % PAGE_CONTENT_BYTES;
        size_t part = length < PAGE_CONTENT_BYTES - within ? length : PAGE_CONTENT_BYTES - within;
        memcpy(at, self->pages.data + (page - self->first_page) * PAGE_BYTES + within, part);
        at += part, offset += part, length -= part;
    }
    memset(at, 0, length);
}

void *page_read_array(page_reader *self, uint64_t offset, uint64_t count, size_t size) {
    self->is_damaged |= count > self->length / size;
    if (self->is_damaged) return NULL;
    void *items = resize_array(NULL, (size_t)count, size);
    page_read(self, offset, items, (size_t)count * size);
    if (!self->is_damaged) return items;
    free(items);
    return NULL;
}
