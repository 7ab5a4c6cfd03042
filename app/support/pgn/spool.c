#include "support/pgn/spool.h"

#include "support/cli/report.h"
#include "support/pgn/games.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct spooled_piece {
    uint64_t offset;
    size_t length, next; /* the file's next piece, or 0 */
} spooled_piece;

typedef struct spooled_file {
    char *path;
    size_t first, last;
} spooled_file;

static spooled_piece *pieces_of(const spool *self) {
    return (spooled_piece *)(void *)self->pieces.data;
}

static spooled_file *files_of(const spool *self) {
    return (spooled_file *)(void *)self->files.data;
}

static bool fail(spool *self) {
    report("cannot use a temporary file: %s", strerror(errno));
    self->has_failed = true;
    return false;
}

/* A name's key drops full stops, which would make one file of the rounds 1.1 and 11. */
static size_t file_number(spool *self, const char *path) {
    char *marked = copy_text(path);
    for (char *stop = marked; (stop = strchr(stop, '.')) != NULL;) *stop = '/';
    buffer key = {0};
    add_name_key(&key, marked);
    size_t number = name_table_number(&self->keys, buffer_text(&key));
    buffer_free(&key);
    free(marked);
    return number;
}

bool spool_add(spool *self, const char *path, const char *text, size_t length) {
    if (!self->waiting) self->waiting = tmpfile();
    if (!self->waiting || fwrite(text, 1, length, self->waiting) != length) return fail(self);
    size_t piece = (size_t)self->games++;
    buffer_add_bytes(&self->pieces, (const char *)&(spooled_piece){self->bytes, length, 0}, sizeof(spooled_piece));
    self->bytes += length;
    size_t number = file_number(self, path);
    if (number == self->files.length / sizeof(spooled_file)) {
        buffer_add_bytes(&self->files, (const char *)&(spooled_file){copy_text(path), piece, piece},
                         sizeof(spooled_file));
    } else {
        pieces_of(self)[files_of(self)[number].last].next = piece;
        files_of(self)[number].last = piece;
    }
    return true;
}

static bool write_file(spool *self, const spooled_file *file, const sink *model) {
    sink out = {.inputs = model->inputs, .heading = model->heading, .path = file->path};
    buffer text = {0};
    bool is_well = sink_open(&out);
    for (size_t next = file->first; is_well;) {
        const spooled_piece *piece = &pieces_of(self)[next];
        char *bytes = buffer_reserve(&text, piece->length);
        bool is_read = fseeko(self->waiting, (off_t)piece->offset, SEEK_SET) == 0 &&
                       fread(bytes, 1, piece->length, self->waiting) == piece->length;
        is_well = is_read ? sink_add(&out, bytes, piece->length) : fail(self);
        if ((next = piece->next) == 0) break;
    }
    buffer_free(&text);
    return sink_close(&out, self->has_failed ? "its games could not be read back" : NULL) && is_well;
}

bool spool_write(spool *self, const sink *model) {
    bool is_well = !self->has_failed;
    for (size_t i = 0; is_well && i < self->keys.count; i++) is_well = write_file(self, &files_of(self)[i], model);
    return is_well;
}

void spool_free(spool *self) {
    if (self->waiting) fclose(self->waiting);
    for (size_t i = 0; i < self->keys.count; i++) free(files_of(self)[i].path);
    name_table_free(&self->keys);
    buffer_free(&self->files);
    buffer_free(&self->pieces);
}
