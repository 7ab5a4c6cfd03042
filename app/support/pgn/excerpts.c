#include "support/pgn/excerpts.h"

#include "support/base/buffer.h"
#include "support/base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static file_extent difference(file_extent end, file_extent start) {
    return (file_extent){end.bytes - start.bytes, end.lines - start.lines, end.games - start.games};
}

void excerpts_add(excerpts *self, file_extent start, file_extent end) {
    if (self->count + 2 > self->capacity) {
        self->capacity = 2 * self->count + 2;
        self->items = resize_array(self->items, self->capacity, sizeof *self->items);
    }
    if (self->count == 0) self->items[self->count++] = (excerpt){0};
    excerpt *last = &self->items[self->count - 1];
    last->skipped = difference(start, last->joined);
    bool continues = self->count > 1 && last[-1].skipped.bytes == last->skipped.bytes;
    if (!continues) self->count++;
    self->items[self->count - 1] = (excerpt){difference(end, last->skipped), last->skipped};
}

void excerpts_free(excerpts *self) {
    free(self->items);
    *self = (excerpts){0};
}

fpl_status excerpts_read(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    excerpts *self = context;
    for (*length = 0; *length < capacity && self->current + 1 < self->count;) {
        const excerpt *part = &self->items[self->current];
        uint64_t left = part[1].joined.bytes - self->bytes_read;
        self->current += left == 0;
        if (left == 0) continue;
        ssize_t got = pread(self->descriptor, out + *length, left < capacity - *length ? left : capacity - *length,
                            (off_t)(self->bytes_read + part->skipped.bytes));
        if (got <= 0 && *length > 0) break;
        if (got <= 0)
            return set_error(error, FPL_ERROR_IO, "Cannot read it: %s", got ? strerror(errno) : "it has shrunk");
        *length += (size_t)got;
        self->bytes_read += (size_t)got;
    }
    return FPL_OK;
}

/* What was left out before the excerpt that has that game, or else that line. */
static file_extent skipped_before(const excerpts *self, bool is_game, uint64_t number) {
    size_t low = 0;
    for (size_t high = self->count - 1; high - low > 1;) {
        size_t middle = (low + high) / 2;
        const file_extent *before = &self->items[middle].joined;
        *((is_game ? before->games : before->lines) < number ? &low : &high) = middle;
    }
    return self->items[low].skipped;
}

uint64_t line_in_file(const excerpts *self, uint64_t line) {
    return line + skipped_before(self, false, line).lines;
}

uint64_t game_in_file(const excerpts *self, uint64_t game) {
    return game + skipped_before(self, true, game).games;
}
