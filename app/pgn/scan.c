/* Each thread takes a chunk, reads its games into a batch of its own, waits for the chunk's turn, and hands the batch
 * on. A batch that grows large is handed on early, so memory stays bounded whatever the games give. */
#include "pgn/scan.h"

#include "cli/report.h"
#include "io/files.h"
#include "io/threads.h"
#include "pgn/chunks.h"
#include "pgn/games.h"
#include "pgn/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { WAITING_BATCH_BYTES = 4 << 20, LEADING_BATCH_BYTES = 64 << 10, NAME_BYTES = 40 };

typedef struct scan {
    const scan_settings *settings;
    const scan_job *job;
    atomic_bool is_stopped;

    pthread_mutex_t input_lock;
    chunk_source source;
    uint64_t chunks_taken;

    pthread_mutex_t turn_lock;
    pthread_cond_t turn_passed;
    uint64_t turn;

    /* These belong to the thread whose turn it is. */
    scan_totals totals;
    uint64_t lines_before, games_in_file;
    progress meter;
} scan;

typedef struct batch_fault {
    fpl_error error;
    bool is_warning, is_in_game;
    char players[2 * NAME_BYTES + 4];
} batch_fault;

typedef struct batch_entry {
    size_t fault_count, product_length;
    bool is_game, is_broken, has_product;
} batch_entry;

typedef struct scan_worker {
    scan *shared;
    chunk text;
    uint64_t chunk_number, bytes_read;
    bool has_turn;
    fpl_pgn_reader *reader;
    fpl_pgn_game *game;
    bool is_wanted;
    buffer entries, faults, products; /* the first two hold arrays */
} scan_worker;

void print_fault(const scan_fault *fault) {
    buffer line = {0};
    buffer_add_printable(&line, strcmp(fault->path, "-") == 0 ? "stdin" : fault->path);
    if (fault->error->line > 0) buffer_printf(&line, ":%" PRIu64 ":%" PRIu64, fault->error->line, fault->error->column);
    buffer_add(&line, fault->is_warning ? ": warning: " : ": ");
    if (fault->game > 0) buffer_printf(&line, "game %" PRIu64 "%s", fault->game, *fault->players ? " (" : ": ");
    if (*fault->players) buffer_printf(&line, "%s): ", fault->players);
    buffer_add_printable(&line, fault->error->message);
    fprintf(stderr, "%s\n", buffer_text(&line));
    buffer_free(&line);
}

/* In turn */

static batch_fault *faults_of(const scan_worker *self) {
    return (batch_fault *)(void *)self->faults.data;
}

static size_t count_faults(const scan_worker *self) {
    return self->faults.length / sizeof(batch_fault);
}

static bool hand_on_fault(scan *shared, const char *path, batch_fault *held) {
    if (held->error.line > 0) held->error.line += shared->lines_before;
    scan_fault fault = {path, held->is_in_game ? shared->games_in_file : 0, held->players, held->is_warning,
                        &held->error};
    ++*(held->is_warning ? &shared->totals.warnings : &shared->totals.errors);
    progress_hide(&shared->meter);
    if (shared->job->accept_fault) return shared->job->accept_fault(shared->job->context, &fault);
    print_fault(&fault);
    return true;
}

static void hand_on_entries(scan_worker *self) {
    scan *shared = self->shared;
    const scan_job *job = shared->job;
    const batch_entry *entries = (const batch_entry *)(void *)self->entries.data;
    const char *product = buffer_text(&self->products);
    size_t fault = 0;
    bool goes_on = !shared->is_stopped;
    for (size_t i = 0; goes_on && i < self->entries.length / sizeof *entries; i++) {
        shared->totals.games += entries[i].is_game;
        shared->games_in_file += entries[i].is_game;
        shared->totals.broken_games += entries[i].is_broken;
        for (size_t end = fault + entries[i].fault_count; goes_on && fault < end; fault++)
            goes_on = hand_on_fault(shared, self->text.path, &faults_of(self)[fault]);
        if (goes_on && entries[i].has_product && job->accept)
            goes_on = job->accept(job->context, product, entries[i].product_length);
        product += entries[i].product_length;
    }
    if (!goes_on) shared->is_stopped = true;
}

static void await_turn(scan_worker *self) {
    scan *shared = self->shared;
    if (self->has_turn) return;
    pthread_mutex_lock(&shared->turn_lock);
    while (shared->turn != self->chunk_number) pthread_cond_wait(&shared->turn_passed, &shared->turn_lock);
    pthread_mutex_unlock(&shared->turn_lock);
    self->has_turn = true;
    if (self->text.starts_file) shared->lines_before = shared->games_in_file = 0;
}

static void hand_on_batch(scan_worker *self) {
    scan *shared = self->shared;
    await_turn(self);
    if (shared->job->writes_to_terminal && self->products.length > 0) progress_hide(&shared->meter);
    hand_on_entries(self);
    buffer_clear(&self->entries);
    buffer_clear(&self->faults);
    buffer_clear(&self->products);
    if (self->text.stream) self->bytes_read = chunk_source_bytes_read(&shared->source);
    progress_show(&shared->meter, self->bytes_read, shared->totals.games);
}

/* A file with text in it but no game is seldom what its user thinks it is. */
static void warn_of_no_games(scan_worker *self, fpl_pgn_place end) {
    scan *shared = self->shared;
    if (!self->text.ends_file || shared->games_in_file > 0 || end.end == 0 || shared->is_stopped) return;
    batch_fault fault = {.error.message = "It holds no game: no line starts with a tag or a move", .is_warning = true};
    if (!hand_on_fault(shared, self->text.path, &fault)) shared->is_stopped = true;
}

static void pass_turn(scan_worker *self) {
    scan *shared = self->shared;
    pthread_mutex_lock(&shared->turn_lock);
    shared->turn++;
    pthread_cond_broadcast(&shared->turn_passed);
    pthread_mutex_unlock(&shared->turn_lock);
    self->has_turn = false;
}

/* On any thread */

static void hold_fault(void *context, const fpl_error *error, bool is_warning) {
    scan_worker *self = context;
    batch_fault fault = {.error = *error, .is_warning = is_warning};
    buffer_add_bytes(&self->faults, (const char *)&fault, sizeof fault);
}

void warn_of_game(game_notes *notes, const char *format, ...) {
    fpl_pgn_place place = fpl_pgn_reader_place(notes->worker->reader);
    fpl_error warning = {.line = place.line, .column = place.column, .offset = place.start};
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    hold_fault(notes->worker, &warning, true);
}

static bool ask_for_moves(void *context, const fpl_pgn_game *game) {
    scan_worker *self = context;
    return self->is_wanted = self->shared->job->wants_moves(self->shared->job->context, game);
}

static void add_short_name(buffer *out, const char *name) {
    size_t start = out->length;
    buffer_add_printable(out, name ? name : "?");
    if (out->length - start <= NAME_BYTES) return;
    for (out->length = start + NAME_BYTES; (out->data[out->length] & 0xC0) == 0x80;) out->length--;
    out->data[out->length] = '\0';
}

static void name_game_in_faults(scan_worker *self, size_t first) {
    const char *white = known_tag(self->game, "White");
    const char *black = known_tag(self->game, "Black");
    buffer players = {0};
    if (white || black) {
        add_short_name(&players, white);
        buffer_add(&players, " - ");
        add_short_name(&players, black);
    }
    for (size_t i = first; i < count_faults(self); i++) {
        batch_fault *fault = &faults_of(self)[i];
        fault->is_in_game = fault->error.offset >= fpl_pgn_reader_place(self->reader).start;
        if (fault->is_in_game) memcpy(fault->players, buffer_text(&players), players.length + 1);
    }
    buffer_free(&players);
}

/* Adds one entry to the batch. False at the end of the chunk. */
static bool read_entry(scan_worker *self) {
    const scan_job *job = self->shared->job;
    size_t faults_before = count_faults(self);
    size_t product_start = self->products.length;
    fpl_error error;
    self->is_wanted = true;
    fpl_status status = fpl_pgn_reader_next(self->reader, &self->game, &error);
    if (status == FPL_ERROR_MEMORY) require_memory(status);
    batch_entry entry = {.is_game = status != FPL_END && status != FPL_ERROR_IO};
    entry.is_broken = entry.is_game && status != FPL_OK;
    if (status != FPL_OK && status != FPL_END && !job->wants_warnings) hold_fault(self, &error, false);
    if (status == FPL_OK && self->is_wanted && job->digest)
        entry.has_product = job->digest(job->context, self->game, &(game_notes){&self->products, self});
    entry.product_length = self->products.length - product_start;
    entry.fault_count = count_faults(self) - faults_before;
    if (entry.is_game && entry.fault_count > 0) name_game_in_faults(self, faults_before);
    buffer_add_bytes(&self->entries, (const char *)&entry, sizeof entry);
    return entry.is_game;
}

static void read_games(scan_worker *self) {
    scan *shared = self->shared;
    fpl_pgn_reader_options options = shared->settings->reading;
    if (!shared->job->wants_comments) options.flags |= FPL_PGN_SKIP_COMMENTS;
    if (shared->job->wants_warnings) options.diagnostics = (fpl_diagnostics){hold_fault, self};
    options.wants_moves = shared->job->wants_moves ? ask_for_moves : NULL;
    options.context = self;
    require_memory(fpl_pgn_reader_new(&self->reader, read_chunk, &self->text, &options, NULL));
    while (!shared->is_stopped && read_entry(self)) {
        size_t held = self->entries.length + self->faults.length + self->products.length;
        if (held > (self->text.stream ? LEADING_BATCH_BYTES : WAITING_BATCH_BYTES)) hand_on_batch(self);
    }
    await_turn(self);
    uint64_t errors_before = shared->totals.errors;
    hand_on_batch(self);
    fpl_pgn_place end = fpl_pgn_reader_place(self->reader);
    if (shared->totals.errors == errors_before) warn_of_no_games(self, end);
    shared->lines_before += end.line - 1;
    fpl_pgn_reader_free(self->reader);
}

static void report_unopened(scan_worker *self) {
    scan *shared = self->shared;
    await_turn(self);
    if (shared->is_stopped) return;
    shared->totals.missed_a_file = true;
    if (!hand_on_fault(shared, self->text.path, &(batch_fault){.error = self->text.failure})) shared->is_stopped = true;
}

/* A chunk that streams keeps the input locked until it is read. */
static bool do_next_chunk(scan_worker *self) {
    scan *shared = self->shared;
    pthread_mutex_lock(&shared->input_lock);
    bool has_chunk = !shared->is_stopped && take_chunk(&shared->source, &self->text);
    bool streams = has_chunk && self->text.stream;
    self->chunk_number = shared->chunks_taken++;
    self->bytes_read = chunk_source_bytes_read(&shared->source);
    if (!streams) pthread_mutex_unlock(&shared->input_lock);
    if (!has_chunk) return false;
    (self->text.is_unopened ? report_unopened : read_games)(self);
    if (streams) pthread_mutex_unlock(&shared->input_lock);
    pass_turn(self);
    return true;
}

static void work(void *argument, size_t index) {
    (void)index;
    scan_worker self = {.shared = argument};
    while (do_next_chunk(&self)) continue;
    fpl_pgn_game_free(self.game);
    buffer_free(&self.text.text);
    buffer_free(&self.entries);
    buffer_free(&self.faults);
    buffer_free(&self.products);
}

static uint64_t total_size(const scan_settings *settings) {
    uint64_t total = 0;
    for (size_t i = 0; i < settings->path_count; i++) {
        uint64_t size = 0;
        if (!input_size(settings->paths[i], &size)) return 0;
        total += size;
    }
    return total;
}

scan_totals scan_games(const scan_settings *settings, const scan_job *job) {
    scan shared = {
        .settings = settings,
        .job = job,
        .input_lock = PTHREAD_MUTEX_INITIALIZER,
        .source = {.paths = settings->paths, .path_count = settings->path_count, .cuts = settings->threads > 1},
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_passed = PTHREAD_COND_INITIALIZER,
        .meter = progress_start(total_size(settings))};
    fpl_executor threads = thread_executor();
    threads.run(threads.context, settings->threads, work, &shared);
    progress_hide(&shared.meter);
    chunk_source_free(&shared.source);
    bool is_strict = settings->reading.flags & FPL_PGN_STRICT;
    bool has_failed = shared.totals.errors > 0 || (is_strict && shared.totals.warnings > 0);
    shared.totals.exit_status = has_failed ? EXIT_BAD_INPUT : EXIT_DONE;
    return shared.totals;
}
