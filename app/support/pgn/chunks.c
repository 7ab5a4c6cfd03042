#include "support/pgn/chunks.h"

#include <fairply/pgn.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A chunk is small enough for a core's own cache, unless its games are too long for that. */
enum { CHUNK_BYTES = 256 << 10, MOST_CHUNK_BYTES = 1 << 20 };

static fpl_status read_file_text(chunk_source *source, char *out, size_t capacity, size_t *length, fpl_error *error) {
    return source->parts ? excerpts_read(source->parts, out, capacity, length, error)
                         : input_read(source->stream, out, capacity, length, error);
}

/* False if the file ends first. */
static bool fill(chunk_source *source, chunk *next) {
    size_t wanted = next->text.length + CHUNK_BYTES;
    buffer_reserve(&next->text, CHUNK_BYTES);
    for (size_t length = 1; length > 0 && next->text.length < wanted; next->text.length += length)
        read_file_text(source, next->text.data + next->text.length, wanted - next->text.length, &length,
                       &next->failure);
    next->text.data[next->text.length] = '\0';
    return next->text.length == wanted;
}

static void close_file(chunk_source *source) {
    source->bytes_of_closed_files = chunk_source_bytes_read(source);
    input_close(source->stream);
    if (source->parts) close(source->parts->descriptor);
    source->stream = NULL;
    source->parts = NULL;
}

static bool open_next_file(chunk_source *source, fpl_error *error) {
    const char *path = source->paths[source->next_path];
    if (source->choose_excerpts) {
        if (!source->all_parts) source->all_parts = allocate_zeroed(source->path_count * sizeof(excerpts));
        excerpts *parts = &source->all_parts[source->next_path];
        source->choose_excerpts(source->context, path, parts);
        if (parts->count > 0) source->parts = parts;
    }
    source->next_path++;
    return source->parts || input_open(&source->stream, path, source->encoding, error) == FPL_OK;
}

bool take_chunk(chunk_source *source, chunk *next) {
    if (source->rest.length == 0) close_file(source);
    bool starts_file = !source->stream && !source->parts;
    if (starts_file && source->next_path == source->path_count) return false;
    buffer_clear(&next->text);
    *next = (chunk){.text = next->text, .starts_file = starts_file, .ends_file = true};
    next->is_unopened = starts_file && !open_next_file(source, &next->failure);
    next->path = source->paths[source->next_path - 1];
    next->parts = source->parts;
    if (next->is_unopened) return true;

    buffer_add_bytes(&next->text, source->rest.data, source->rest.length);
    buffer_clear(&source->rest);
    size_t cut = 0;
    while (source->cuts && cut == 0 && next->text.length < MOST_CHUNK_BYTES) {
        if (!fill(source, next)) return true;
        cut = fpl_pgn_last_cut(next->text.data, next->text.length);
    }
    if (cut == 0) {
        next->stream = source;
        return true;
    }
    buffer_add_bytes(&source->rest, next->text.data + cut, next->text.length - cut);
    next->text.length = cut;
    next->ends_file = false;
    return true;
}

fpl_status read_chunk(void *context, char *out, size_t capacity, size_t *length, fpl_error *error) {
    chunk *self = context;
    size_t left = self->text.length - self->taken;
    if (left == 0 && self->stream) return read_file_text(self->stream, out, capacity, length, error);
    *length = left < capacity ? left : capacity;
    memcpy(out, buffer_text(&self->text) + self->taken, *length);
    self->taken += *length;
    if (left > 0 || self->failure.status == FPL_OK) return FPL_OK;
    *error = self->failure;
    return error->status;
}

uint64_t chunk_source_bytes_read(const chunk_source *source) {
    const excerpts *parts = source->parts;
    if (parts) return source->bytes_of_closed_files + parts->bytes_read + parts->items[parts->current].skipped.bytes;
    return source->bytes_of_closed_files + (source->stream ? input_bytes_read(source->stream) : 0);
}

void chunk_source_free(chunk_source *source) {
    close_file(source);
    for (size_t i = 0; source->all_parts && i < source->path_count; i++) excerpts_free(&source->all_parts[i]);
    free(source->all_parts);
    buffer_free(&source->rest);
}
