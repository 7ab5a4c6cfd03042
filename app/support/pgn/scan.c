/* Each thread takes a chunk and reads its games into a result. Results are handed on in turn; one that is ready before
 * its turn is left for the thread ahead, so that its own can take another chunk. A result that grows large waits for
 * its turn and is handed on in parts, so memory stays bounded whatever the games give. */
#include "support/pgn/scan.h"

#include "support/base/buffer.h"
#include "support/cli/report.h"
#include "support/pgn/chunks.h"
#include "support/pgn/games.h"
#include "support/pgn/progress.h"
#include "support/system/threads.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WAITING_RESULT_BYTES = 4 << 20, LEADING_RESULT_BYTES = 64 << 10, RESULTS_PER_THREAD = 3 };

/* What one chunk gives. */
typedef struct chunk_result {
    uint64_t number, bytes_read;
    const char *path;
    const excerpts *parts;
    bool starts_file, ends_file, is_unopened;
    bool is_waiting;                 /* whole, and left by its thread */
    fpl_pgn_place end;               /* within the chunk */
    buffer entries, faults, outputs; /* the first two hold arrays */
    char apart[64];                  /* keeps the next result, which another thread fills, off these cache lines */
} chunk_result;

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
    chunk_result *results; /* a ring, by number */
    size_t result_count;

    /* These belong to the thread whose turn it is. */
    scan_totals totals;
    file_extent before;          /* in the text of this file: the chunks before, but all games so far */
    uint64_t skipped_games;      /* between its excerpts */
    uint64_t encoding_warnings;  /* which a strict check does not count */
    bool has_warned_of_encoding; /* in this file */
    progress meter;
} scan;

typedef struct held_fault {
    fpl_error error;
    bool is_warning, is_in_game, is_of_encoding;
    players_text players;
} held_fault;

typedef struct held_entry {
    size_t games, fault_count, output_length;
    bool is_broken, has_output, starts_with_tag;
    fpl_pgn_place place; /* within the chunk */
} held_entry;

typedef struct scan_worker {
    scan *shared;
    chunk text;
    chunk_result *held;
    fpl_pgn_reader *reader;
    fpl_pgn_game *game;
    bool is_wanted;
    bool has_warned_of_encoding; /* in this chunk */
} scan_worker;

/* In turn */

static held_fault *faults_of(const chunk_result *self) {
    return (held_fault *)(void *)self->faults.data;
}

static size_t count_faults(const chunk_result *self) {
    return self->faults.length / sizeof(held_fault);
}

static bool hand_on_fault(scan *shared, const chunk_result *self, held_fault *held) {
    if (held->is_of_encoding && shared->has_warned_of_encoding) return true;
    shared->has_warned_of_encoding |= held->is_of_encoding;
    shared->encoding_warnings += held->is_of_encoding;
    uint64_t game = held->is_in_game ? shared->before.games : 0;
    if (held->error.line > 0) held->error.line += shared->before.lines;
    if (held->error.line > 0 && self->parts) held->error.line = line_in_file(self->parts, held->error.line);
    if (game > 0 && self->parts) game = game_in_file(self->parts, game);
    scan_fault fault = {self->path, game, held->players.text, held->is_warning, &held->error};
    ++*(held->is_warning ? &shared->totals.warnings : &shared->totals.errors);
    progress_hide(&shared->meter);
    if (shared->job->accept_fault) return shared->job->accept_fault(shared->job->context, &fault);
    if (!shared->settings->is_silent) print_fault(&fault);
    return true;
}

static void hand_on_place(const scan *shared, const held_entry *entry) {
    file_extent before = shared->before;
    before.bytes += entry->place.start;
    before.lines += entry->place.line - 1;
    scan_place place = {before, entry->place.column, entry->games > 0, entry->is_broken, entry->starts_with_tag};
    shared->job->accept_place(shared->job->context, &place);
}

static void hand_on_entries(scan *shared, const chunk_result *self) {
    const scan_job *job = shared->job;
    const held_entry *entries = (const held_entry *)(void *)self->entries.data;
    const char *output = buffer_text(&self->outputs);
    size_t fault = 0;
    bool goes_on = !shared->is_stopped;
    for (size_t i = 0; goes_on && i < self->entries.length / sizeof *entries; i++) {
        if (job->accept_place) hand_on_place(shared, &entries[i]);
        shared->totals.games += entries[i].games;
        shared->before.games += entries[i].games;
        shared->totals.broken_games += entries[i].is_broken;
        for (size_t end = fault + entries[i].fault_count; goes_on && fault < end; fault++)
            goes_on = hand_on_fault(shared, self, &faults_of(self)[fault]);
        if (goes_on && entries[i].has_output && job->accept)
            goes_on = job->accept(job->context, output, entries[i].output_length);
        if (goes_on && entries[i].is_broken && job->accept_broken)
            goes_on = job->accept_broken(job->context, output, entries[i].output_length);
        output += entries[i].output_length;
    }
    if (!goes_on) shared->is_stopped = true;
}

static void count_skipped_games(scan *shared, uint64_t so_far) {
    shared->totals.games += so_far - shared->skipped_games;
    shared->skipped_games = so_far;
}

static void hand_on_part(scan *shared, chunk_result *self) {
    if (self->starts_file) {
        shared->before = (file_extent){0};
        shared->skipped_games = 0;
        shared->has_warned_of_encoding = false;
    }
    self->starts_file = false;
    if (shared->job->writes_to_terminal && self->outputs.length > 0) progress_hide(&shared->meter);
    hand_on_entries(shared, self);
    uint64_t games = shared->before.games;
    if (self->parts && games > 0) count_skipped_games(shared, game_in_file(self->parts, games) - games);
    buffer_clear(&self->entries);
    buffer_clear(&self->faults);
    buffer_clear(&self->outputs);
    progress_show(&shared->meter, self->bytes_read, shared->totals.games);
}

/* A file with text in it but no game is seldom what its user thinks it is. */
static void warn_of_no_games(scan *shared, const chunk_result *self) {
    if (!self->ends_file || self->parts || shared->before.games > 0 || self->end.end == 0 || shared->is_stopped) return;
    held_fault fault = {.error.message = "It holds no game: no line starts with a tag or a move", .is_warning = true};
    if (!hand_on_fault(shared, self, &fault)) shared->is_stopped = true;
}

static void hand_on_rest(scan *shared, chunk_result *self) {
    uint64_t errors_before = shared->totals.errors;
    if (self->is_unopened && !shared->is_stopped) shared->totals.missed_a_file = true;
    hand_on_part(shared, self);
    if (shared->totals.errors == errors_before) warn_of_no_games(shared, self);
    if (self->parts && self->ends_file && !shared->is_stopped)
        count_skipped_games(shared, self->parts->items[self->parts->count - 1].skipped.games);
    shared->before.bytes += self->end.end;
    shared->before.lines += self->end.line - 1;
}

/* Taking turns */

static void await_turn(scan *shared, uint64_t number) {
    pthread_mutex_lock(&shared->turn_lock);
    while (shared->turn < number) pthread_cond_wait(&shared->turn_passed, &shared->turn_lock);
    pthread_mutex_unlock(&shared->turn_lock);
}

/* If it is the result's turn, hands it on, and those that wait behind it. */
static void leave_result(scan *shared, chunk_result *self) {
    pthread_mutex_lock(&shared->turn_lock);
    self->is_waiting = true;
    while (self->is_waiting && self->number == shared->turn) {
        self->is_waiting = false;
        pthread_mutex_unlock(&shared->turn_lock);
        hand_on_rest(shared, self);
        pthread_mutex_lock(&shared->turn_lock);
        self = &shared->results[++shared->turn % shared->result_count];
        pthread_cond_broadcast(&shared->turn_passed);
    }
    pthread_mutex_unlock(&shared->turn_lock);
}

/* On any thread */

static void hold_fault(void *context, const fpl_error *error, bool is_warning) {
    scan_worker *self = context;
    held_fault fault = {.error = *error, .is_warning = is_warning};
    buffer_add_bytes(&self->held->faults, (const char *)&fault, sizeof fault);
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

void refuse_game(game_notes *notes, const fpl_error *why) {
    warn_of_game(notes, "%s", why->message);
    held_fault *fault = &faults_of(notes->worker->held)[count_faults(notes->worker->held) - 1];
    fault->is_warning = false;
    fault->error.status = why->status;
    notes->is_refused = true;
}

static void warn_of_encoding(scan_worker *self) {
    warn_of_game(&(game_notes){.worker = self}, ASSUMED_ENCODING_WARNING);
    faults_of(self->held)[count_faults(self->held) - 1].is_of_encoding = true;
    self->has_warned_of_encoding = true;
}

static bool ask_for_moves(void *context, const fpl_pgn_game *game) {
    scan_worker *self = context;
    return self->is_wanted = self->shared->job->wants_moves(self->shared->job->context, game);
}

static void name_game_in_faults(scan_worker *self, const fpl_pgn_game *game, size_t first) {
    players_text players = name_players(game);
    for (size_t i = first; i < count_faults(self->held); i++) {
        held_fault *fault = &faults_of(self->held)[i];
        fault->is_in_game = fault->error.offset >= fpl_pgn_reader_place(self->reader).start;
        if (fault->is_in_game) fault->players = players;
    }
}

static bool is_game(fpl_status status) {
    return status != FPL_END && status != FPL_ERROR_IO;
}

/* What has just been read. */
typedef struct reading {
    fpl_status status;
    size_t faults_before;
    fpl_pgn_game *game;
    const fpl_move *moves; /* with a game that has none of its own */
    size_t move_count;
} reading;

static void add_entry(scan_worker *self, const reading *last) {
    const scan_job *job = self->shared->job;
    chunk_result *held = self->held;
    size_t output_start = held->outputs.length;
    if (last->status == FPL_ERROR_MEMORY) require_memory(last->status);
    held_entry entry = {.games = is_game(last->status), .place = fpl_pgn_reader_place(self->reader)};
    size_t length = 0;
    const char *text = fpl_pgn_reader_text(self->reader, &length);
    entry.starts_with_tag = length > 0 && *text == '[' && entry.place.column == 1;
    entry.is_broken = entry.games > 0 && last->status != FPL_OK;
    if (!self->has_warned_of_encoding && fpl_pgn_reader_assumed_windows_1252(self->reader)) warn_of_encoding(self);
    game_notes notes = {.output = &held->outputs, .worker = self};
    if (last->status == FPL_OK && self->is_wanted && job->process_game)
        entry.has_output = job->process_game(job->context, last->game, &notes);
    if (last->status == FPL_OK && self->is_wanted && job->process_line)
        entry.has_output = job->process_line(job->context, last->game, last->moves, last->move_count, &notes);
    entry.is_broken |= notes.is_refused;
    if (entry.is_broken && job->accept_broken) {
        held->outputs.length = output_start;
        buffer_add_bytes(&held->outputs, text, length);
    }
    entry.output_length = held->outputs.length - output_start;
    entry.fault_count = count_faults(held) - last->faults_before;
    if (entry.games > 0 && entry.fault_count > 0) name_game_in_faults(self, last->game, last->faults_before);
    buffer_add_bytes(&held->entries, (const char *)&entry, sizeof entry);
}

/* These two are false at the end of the chunk. */

static bool read_tree(scan_worker *self) {
    reading last = {.faults_before = count_faults(self->held)};
    last.status = fpl_pgn_reader_next(self->reader, &self->game, NULL);
    last.game = self->game;
    add_entry(self, &last);
    return is_game(last.status);
}

static bool read_lines(scan_worker *self) {
    reading last = {.faults_before = count_faults(self->held)};
    const fpl_pgn_batch *games = NULL;
    last.status = fpl_pgn_reader_next_batch(self->reader, &games, NULL);
    if (games->count == 0) add_entry(self, &last);
    bool has_fault = count_faults(self->held) > last.faults_before || fpl_pgn_reader_assumed_windows_1252(self->reader);
    if (games->count > 0 && !has_fault && !self->shared->job->process_line) { /* they are only counted */
        buffer_add_bytes(&self->held->entries, (const char *)&(held_entry){.games = games->count}, sizeof(held_entry));
        return true;
    }
    for (size_t i = 0; i < games->count; i++) {
        require_memory(fpl_pgn_reader_batch_game(self->reader, i, &last.game, NULL));
        last.moves = games->moves + games->starts[i];
        last.move_count = games->starts[i + 1] - games->starts[i];
        add_entry(self, &last);
        last.faults_before = count_faults(self->held);
    }
    return is_game(last.status);
}

static void read_games(scan_worker *self) {
    scan *shared = self->shared;
    fpl_pgn_reader_options options = shared->settings->reading;
    if (!shared->job->wants_comments) options.flags |= FPL_PGN_SKIP_COMMENTS;
    if (!shared->job->wants_warnings) options.flags |= FPL_PGN_SKIP_REVIEW;
    options.diagnostics = (fpl_diagnostics){hold_fault, self};
    self->has_warned_of_encoding = false;
    options.wants_moves = shared->job->wants_moves ? ask_for_moves : NULL;
    options.context = self;
    require_memory(fpl_pgn_reader_new(&self->reader, read_chunk, &self->text, &options, NULL));
    chunk_result *held = self->held;
    for (bool goes_on = true; goes_on;) {
        self->is_wanted = true;
        const scan_settings *settings = shared->settings;
        if (settings->is_given_up && settings->is_given_up(settings->context)) shared->is_stopped = true;
        goes_on = !shared->is_stopped && (shared->job->process_game ? read_tree : read_lines)(self);
        if (self->text.stream) held->bytes_read = chunk_source_bytes_read(&shared->source);
        size_t bytes = held->entries.length + held->faults.length + held->outputs.length;
        /* A stream may never end, so its faults are told at once. */
        bool is_due =
            self->text.stream ? bytes > LEADING_RESULT_BYTES || count_faults(held) > 0 : bytes > WAITING_RESULT_BYTES;
        if (!goes_on || !is_due) continue;
        await_turn(shared, held->number);
        hand_on_part(shared, held);
    }
    held->end = fpl_pgn_reader_place(self->reader);
    fpl_pgn_reader_free(self->reader);
}

static void hold_unopened(scan_worker *self) {
    hold_fault(self, &self->text.failure, false);
    buffer_add_bytes(&self->held->entries, (const char *)&(held_entry){.fault_count = 1}, sizeof(held_entry));
}

/* With the input locked. Waits until the ring has room. */
static chunk_result *start_result(scan *shared, const chunk *text) {
    uint64_t number = shared->chunks_taken++;
    if (number >= shared->result_count) await_turn(shared, number - shared->result_count + 1);
    chunk_result *self = &shared->results[number % shared->result_count];
    self->number = number;
    self->bytes_read = chunk_source_bytes_read(&shared->source);
    self->path = text->path;
    self->parts = text->parts;
    self->starts_file = text->starts_file;
    self->ends_file = text->ends_file;
    self->is_unopened = text->is_unopened;
    self->end = (fpl_pgn_place){.line = 1};
    return self;
}

/* A chunk that streams keeps the input locked until it is read. */
static bool do_next_chunk(scan_worker *self) {
    scan *shared = self->shared;
    pthread_mutex_lock(&shared->input_lock);
    bool has_chunk = !shared->is_stopped && take_chunk(&shared->source, &self->text);
    bool streams = has_chunk && self->text.stream;
    if (has_chunk) self->held = start_result(shared, &self->text);
    if (!streams) pthread_mutex_unlock(&shared->input_lock);
    if (!has_chunk) return false;
    (self->text.is_unopened ? hold_unopened : read_games)(self);
    if (streams) pthread_mutex_unlock(&shared->input_lock);
    leave_result(shared, self->held);
    return true;
}

static void work(void *argument, size_t index) {
    (void)index;
    scan_worker self = {.shared = argument};
    while (do_next_chunk(&self)) continue;
    fpl_pgn_game_free(self.game);
    buffer_free(&self.text.text);
}

static void free_results(scan *shared) {
    for (size_t i = 0; i < shared->result_count; i++) {
        buffer_free(&shared->results[i].entries);
        buffer_free(&shared->results[i].faults);
        buffer_free(&shared->results[i].outputs);
    }
    free(shared->results);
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
    scan shared = {.settings = settings,
                   .job = job,
                   .input_lock = PTHREAD_MUTEX_INITIALIZER,
                   .source = {.paths = settings->paths,
                              .path_count = settings->path_count,
                              .encoding = settings->choice.encoding,
                              .cuts = settings->threads > 1,
                              .choose_excerpts = job->choose_excerpts,
                              .context = job->context},
                   .turn_lock = PTHREAD_MUTEX_INITIALIZER,
                   .turn_passed = PTHREAD_COND_INITIALIZER,
                   .result_count = RESULTS_PER_THREAD * settings->threads,
                   .meter = progress_start(total_size(settings))};
    shared.meter.is_wanted &= !settings->is_silent;
    shared.results = resize_array(NULL, shared.result_count, sizeof(chunk_result));
    memset(shared.results, 0, shared.result_count * sizeof(chunk_result));
    fpl_executor threads = thread_executor();
    threads.run(threads.context, settings->threads, work, &shared);
    progress_hide(&shared.meter);
    chunk_source_free(&shared.source);
    free_results(&shared);
    bool is_strict = settings->reading.flags & FPL_PGN_STRICT;
    bool has_failed = shared.totals.errors > 0 || (is_strict && shared.totals.warnings > shared.encoding_warnings);
    shared.totals.exit_status = has_failed ? EXIT_BAD_INPUT : EXIT_DONE;
    return shared.totals;
}
