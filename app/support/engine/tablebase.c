#include "support/engine/tablebase.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/engine/fathom.h"
#include "support/files/file_name.h"
#include "support/system/clocks.h"
#include "support/system/process.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { PATIENCE_MS = 10000, MOST_PIECES = 7, MOST_HALFMOVES = 100 };

struct tablebase {
    fpl_tablebase for_search;
    pthread_mutex_t lock; /* guards what follows */
    process *fathom;      /* NULL once a table has proved to be damaged */
    fpl_error fault;
};

/* Opening */

/* A table starts with the mark of its kind, and has whole blocks of 64 bytes and then a checksum of 16. */
static fpl_status check_table(const char *path, fpl_error *error) {
    const char *mark = has_ending(path, ".rtbw") ? "\x71\xE8\x23\x5D" : "\xD7\x66\x0C\xA5";
    char start[4] = {0};
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return set_error(error, FPL_ERROR_IO, "%s is not a file", path);
    FILE *file = fopen(path, "rb");
    if (!file) return set_error(error, FPL_ERROR_IO, "%s: %s", path, strerror(errno));
    bool has_mark = fread(start, sizeof start, 1, file) == 1 && memcmp(start, mark, sizeof start) == 0;
    fclose(file);
    if (!has_mark)
        return set_error(error, FPL_ERROR_SYNTAX, "%s is damaged: it does not start as a Syzygy table does", path);
    if (facts.st_size % 64 != 16)
        return set_error(error, FPL_ERROR_SYNTAX, "%s is damaged: no Syzygy table has its length", path);
    return FPL_OK;
}

static fpl_status check_folder(const char *name, fpl_error *error) {
    DIR *folder = opendir(name);
    if (!folder) return set_error(error, FPL_ERROR_IO, "Cannot read the Syzygy folder %s: %s", name, strerror(errno));
    fpl_status status = FPL_OK;
    buffer path = {0};
    for (const struct dirent *entry; status == FPL_OK && (entry = readdir(folder));) {
        if (entry->d_name[0] != 'K' || !(has_ending(entry->d_name, ".rtbw") || has_ending(entry->d_name, ".rtbz")))
            continue;
        buffer_clear(&path);
        buffer_printf(&path, "%s/%s", name, entry->d_name);
        status = check_table(path.data, error);
    }
    buffer_free(&path);
    closedir(folder);
    return status;
}

static fpl_status check_folders(const char *path, fpl_error *error) {
    char *names = copy_text(path);
    char *rest = NULL;
    fpl_status status = FPL_OK;
    for (char *name = strtok_r(names, ":", &rest); name && status == FPL_OK; name = strtok_r(NULL, ":", &rest))
        status = check_folder(name, error);
    free(names);
    return status;
}

static bool probe_for_search(void *context, const fpl_position *position, int32_t *result, int32_t *distance) {
    return tablebase_probe(context, position, result, distance);
}

fpl_status tablebase_open(tablebase **out, const char *path, fpl_error *error) {
    *out = NULL;
    if (!path) return FPL_OK;
#ifndef HAVE_FATHOM
    return set_error(error, FPL_ERROR_ARGUMENT,
                     "This build cannot read Syzygy tables: install libfathom-dev, and build again");
#endif
    fpl_status status = check_folders(path, error);
    if (status != FPL_OK) return status;
    process *fathom = process_fork(serve_fathom, path);
    if (!fathom) return set_error(error, FPL_ERROR_IO, "Cannot start the reader of Syzygy tables: %s", strerror(errno));
    const char *line = NULL;
    uint64_t pieces = 0;
    if (process_read(fathom, &line, steady_time() + PATIENCE_MS) != PROCESS_OK ||
        !read_whole_number(line, 3, MOST_PIECES, &pieces)) {
        process_end(fathom, NULL);
        return set_error(error, FPL_ERROR_IO, "%s has no Syzygy table, such as KQvK.rtbw", path);
    }
    tablebase *self = *out = allocate_zeroed(sizeof *self);
    *self = (tablebase){.for_search = {(uint32_t)pieces, probe_for_search, self}, .fathom = fathom};
    pthread_mutex_init(&self->lock, NULL);
    return FPL_OK;
}

void tablebase_close(tablebase *self) {
    if (!self) return;
    if (self->fathom) process_end(self->fathom, NULL);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

const fpl_tablebase *tablebase_for_search(const tablebase *self) {
    return self ? &self->for_search : NULL;
}

/* Probing */

/* Also names the table, such as KRvKN. */
static void describe_pieces(const fpl_position *position, uint64_t fields[FATHOM_FIELDS], buffer *name) {
    static const char letters[] = "KQRBNP";
    for (fpl_colour colour = FPL_WHITE; colour <= FPL_BLACK; colour++) {
        if (colour == FPL_BLACK) buffer_add(name, "v");
        for (const char *letter = letters; *letter; letter++) {
            fpl_piece piece = fpl_piece_of(colour, fpl_piece_from_letter(*letter));
            for (fpl_square square = FPL_A1; square <= FPL_H8; square++) {
                if (fpl_position_piece_at(position, square) != piece) continue;
                fields[FATHOM_WHITE + colour] |= UINT64_C(1) << square;
                fields[FATHOM_KINGS + (letter - letters)] |= UINT64_C(1) << square;
                buffer_add_bytes(name, letter, 1);
            }
        }
    }
}

static bool read_answer(const char *line, int32_t *result, int32_t *distance) {
    char *end = NULL;
    long found = strtol(line, &end, 10);
    uint64_t plies = 0;
    if (found < -1 || found > 1 || *end != ' ' || !read_whole_number(end + 1, 0, UINT16_MAX, &plies)) return false;
    *result = (int32_t)found;
    if (distance) *distance = (int32_t)plies;
    return true;
}

static bool ask(tablebase *self, const fpl_position *position, int32_t *result, int32_t *distance) {
    fpl_square passed = fpl_position_en_passant(position);
    uint32_t halfmoves = fpl_position_halfmove_clock(position);
    uint64_t fields[FATHOM_FIELDS] = {[FATHOM_HALFMOVES] = halfmoves < MOST_HALFMOVES ? halfmoves : MOST_HALFMOVES,
                                      [FATHOM_EN_PASSANT] = passed == FPL_NO_SQUARE ? 0 : passed,
                                      [FATHOM_IS_WHITES_TURN] = fpl_position_turn(position) == FPL_WHITE,
                                      [FATHOM_WANTS_DISTANCE] = distance != NULL};
    buffer name = {0};
    buffer request = {0};
    describe_pieces(position, fields, &name);
    for (size_t i = 0; i < FATHOM_FIELDS; i++)
        buffer_printf(&request, "%" PRIx64 "%c", fields[i], i + 1 < FATHOM_FIELDS ? ' ' : '\n');
    int64_t deadline = steady_time() + PATIENCE_MS;
    const char *line = NULL;
    bool is_answered = process_write(self->fathom, request.data, deadline) == PROCESS_OK &&
                       process_read(self->fathom, &line, deadline) == PROCESS_OK;
    bool is_known = is_answered && read_answer(line, result, distance);
    if (!is_known && !(is_answered && strcmp(line, FATHOM_UNKNOWN) == 0)) {
        process_end(self->fathom, NULL);
        self->fathom = NULL;
        set_error(&self->fault, FPL_ERROR_SYNTAX, "The Syzygy table for %s is damaged, or one that it leads to",
                  name.data);
    }
    buffer_free(&name);
    buffer_free(&request);
    return is_known;
}

bool tablebase_probe(tablebase *self, const fpl_position *position, int32_t *result, int32_t *distance) {
    if (!self || !fpl_tablebase_covers(&self->for_search, position)) return false;
    pthread_mutex_lock(&self->lock);
    bool is_known = self->fathom && ask(self, position, result, distance);
    pthread_mutex_unlock(&self->lock);
    return is_known;
}

bool tablebase_take_fault(tablebase *self, fpl_error *error) {
    if (!self) return false;
    pthread_mutex_lock(&self->lock);
    bool has_fault = self->fault.status != FPL_OK;
    if (has_fault) *error = self->fault;
    self->fault.status = FPL_OK;
    pthread_mutex_unlock(&self->lock);
    return has_fault;
}
