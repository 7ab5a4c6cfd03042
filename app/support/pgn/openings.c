#include "support/pgn/openings.h"

#include "support/cli/report.h"
#include "support/files/file_name.h"
#include "support/files/files.h"

#include <fairply/notation.h>

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char installed_file[] = "/usr/share/pgn-extract/eco.pgn";

const option_spec opening_options[] = {
    {"openings", 0, "FILE", "Name openings from this TSV or PGN file, or a folder of them. May be repeated.",
     .repeat = REPEAT_ADDS},
    {0},
};

struct opening_book {
    char **paths;
    size_t path_count;
    uint64_t start_hash;
    pthread_mutex_t loading;
    atomic_bool is_loaded; /* after which nothing changes */
    fpl_openings *names;   /* NULL after a fault */
    buffer fault;
};

/* Choosing the files */

static int add_file(opening_book *book, const char *path) {
    if (access(path, R_OK) != 0) return report("cannot read the opening names in '%s': %s", path, strerror(errno));
    book->paths = resize_array(book->paths, book->path_count + 1, sizeof *book->paths);
    book->paths[book->path_count++] = copy_text(path);
    return EXIT_DONE;
}

static int is_opening_file(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' && (has_ending(name, ".tsv") || has_ending(name, ".csv") || has_ending(name, ".pgn"));
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int add_file_or_folder(opening_book *book, const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_opening_file, compare_entries);
    if (count < 0) return add_file(book, path);
    int status =
        count > 0 ? EXIT_DONE : report("the folder '%s' has no .tsv, .csv or .pgn file of opening names", path);
    for (int i = 0; i < count; i++) {
        buffer inner = {0};
        buffer_printf(&inner, "%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", entries[i]->d_name);
        if (status == EXIT_DONE) status = add_file(book, buffer_text(&inner));
        buffer_free(&inner);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static int add_chosen_files(opening_book *book, const arguments *given) {
    int status = EXIT_DONE;
    const char *path = NULL;
    for (size_t i = 0; status == EXIT_DONE && (path = option_text_at(given, "openings", i)); i++)
        status = add_file_or_folder(book, path);
    if (option_given(given, "openings")) return status;
    path = getenv("FAIRPLY_OPENINGS");
    if (path) return *path ? add_file_or_folder(book, path) : EXIT_DONE;
    return access(installed_file, R_OK) == 0 ? add_file(book, installed_file) : EXIT_DONE;
}

int choose_openings(const arguments *given, opening_book **book) {
    *book = resize_array(NULL, 1, sizeof **book);
    **book = (opening_book){0};
    pthread_mutex_init(&(*book)->loading, NULL);
    fpl_position *start = NULL;
    fpl_error error;
    if (fpl_position_new(&start, fpl_variant_standard(), NULL, &error) != FPL_OK) return report("%s", error.message);
    (*book)->start_hash = fpl_position_hash(start);
    fpl_position_free(start);
    return add_chosen_files(*book, given);
}

void opening_book_free(opening_book *book) {
    if (!book) return;
    for (size_t i = 0; i < book->path_count; i++) free(book->paths[i]);
    free(book->paths);
    pthread_mutex_destroy(&book->loading);
    fpl_openings_free(book->names);
    buffer_free(&book->fault);
    free(book);
}

bool has_openings(const opening_book *book) {
    return book->path_count > 0;
}

const char *opening_book_path(const opening_book *book, size_t index) {
    return index < book->path_count ? book->paths[index] : NULL;
}

/* Reading them */

static fpl_status read_names(fpl_openings *names, const char *path, fpl_error *error) {
    buffer text = {0};
    fpl_status status = read_text_file(path, FPL_MAX_OPENINGS_BYTES, &text, error);
    fpl_openings_flags flags = has_ending(path, ".pgn") ? FPL_OPENINGS_PGN : 0;
    if (status == FPL_OK) status = fpl_openings_read(names, buffer_text(&text), text.length, flags, error);
    buffer_free(&text);
    return status;
}

static void read_files(opening_book *book) {
    if (fpl_openings_new(&book->names, NULL, NULL) != FPL_OK) run_out_of_memory();
    for (size_t i = 0; i < book->path_count; i++) {
        fpl_error error;
        if (read_names(book->names, book->paths[i], &error) == FPL_OK) continue;
        describe_error(&book->fault, book->paths[i], &error);
        fpl_openings_free(book->names);
        book->names = NULL;
        return;
    }
}

static void load(opening_book *book) {
    if (atomic_load_explicit(&book->is_loaded, memory_order_acquire)) return;
    pthread_mutex_lock(&book->loading);
    if (!atomic_load(&book->is_loaded)) read_files(book);
    atomic_store(&book->is_loaded, true);
    pthread_mutex_unlock(&book->loading);
}

int require_openings(opening_book *book) {
    if (!has_openings(book))
        return report("no opening names are at hand: give --openings FILE, or install pgn-extract");
    load(book);
    return book->fault.data ? report("%s", book->fault.data) : EXIT_DONE;
}

/* Looking up */

const fpl_opening *last_opening(opening_book *book, const fpl_position *position) {
    if (fpl_position_variant(position) != fpl_variant_standard()) return NULL;
    if (fpl_position_plies(position) == 0 && fpl_position_hash(position) == book->start_hash) return NULL;
    load(book);
    const fpl_opening *found = NULL;
    if (book->names && fpl_openings_find_last(book->names, position, &found, NULL) != FPL_OK) run_out_of_memory();
    return found;
}
