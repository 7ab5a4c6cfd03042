#include "support/pgn/chunks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A chunk is small enough for a core's own cache, unless its games are too long for that. */
enum { CHUNK_BYTES = 256 << 10, MOST_CHUNK_BYTES = 1 << 20 };

static bool is_line_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_plain_tag(const char *at) {
    size_t name = strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    if (name == 0 || name > 64 || strncmp(at + 1 + name, " \"", 2) != 0) return false;
    at += name + 3;
    return strncmp(at + strcspn(at, "\"\\\r\n"), "\"]", 2) == 0;
}

/* Whether the text before `end` closes with a line of moves and their result. */
static bool ends_with_result(const char *start, const char *end) {
    static const char *const results[] = {"1-0", "0-1", "1/2-1/2", "*"};
    while (end > start && (is_line_break(end[-1]) || end[-1] == ' ')) end--;
    const char *word = end;
    while (word > start && !is_line_break(word[-1]) && word[-1] != ' ') word--;
    bool is_result = false;
    for (size_t i = 0; i < COUNT_OF(results); i++)
        is_result |= (size_t)(end - word) == strlen(results[i]) && memcmp(word, results[i], strlen(results[i])) == 0;
    if (!is_result) return false;
    const char *line = word;
    while (line > start && !is_line_break(line[-1])) line--;
    line += strspn(line, " \t");
    return *line != '[' && *line != '%' && !memchr(line, ';', (size_t)(end - line));
}

/* A whole tag at the start of a line is a tag even within a comment, and after a result it starts a game. So the reader
 * would end a game there, whatever came before. 0 if there is no such place. */
static size_t last_cut(const buffer *text) {
    for (size_t at = text->length; at-- > 1;) {
        const char *line = text->data + at;
        if (*line == '[' && is_line_break(line[-1]) && is_plain_tag(line) && ends_with_result(text->data, line))
            return at;
    }
    return 0;
}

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
        cut = last_cut(&next->text);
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
