#include "support/index/build.h"

#include "support/base/error.h"
#include "support/chess/chess_text.h"
#include "support/cli/report.h"
#include "support/files/input.h"
#include "support/index/position_key.h"
#include "support/index/segment_writer.h"
#include "support/index/settings.h"
#include "support/system/clocks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct builder {
    const opening_source *openings;
    page_writer out;
    index_trailer trailer;
    segment_writer *segment;
    name_table players, opening_names;
    buffer segments, span_blocks, faulty_spans, reviewed_spans; /* arrays */
    file_extent spans[SPANS_PER_BLOCK];                         /* of the last block */
    scan_place place;
    bool may_end_span; /* after the last game */
} builder;

/* On any thread */

/* A game's output is this, its names, its start, and a line_step for each position. Too long a game has none. */
typedef struct game_heading {
    game_facts facts;
    uint32_t length;
    bool has_variant_tag;
} game_heading;

static void add_start(buffer *out, const fpl_pgn_game *header, const fpl_position *start) {
    buffer_add(out, fpl_variant_name(fpl_position_variant(start)));
    buffer_add(out, "\t");
    if (find_tag(header, "FEN")) add_fen(out, start, 0);
    buffer_add_bytes(out, "", 1);
}

static bool describe_game(void *context, fpl_pgn_game *header, const fpl_move *moves, size_t count, game_notes *notes) {
    const builder *self = context;
    if (count >= MOST_LINE_LENGTH) return true;
    const fpl_position *start = position_at(header, FPL_PGN_ROOT);
    line_step steps[MOST_LINE_LENGTH];
    fpl_position *position = copy_position(start);
    require_memory(fpl_position_reserve(position, count, NULL));
    key_tracker tracker = track_key(position);
    steps[0] = (line_step){FPL_NO_MOVE, (uint32_t)tracker.key};
    for (size_t i = 0; i < count; i++) {
        require_memory(fpl_position_play_unchecked(position, moves[i]));
        track_move(&tracker, position, moves[i]);
        steps[i + 1] = (line_step){moves[i], (uint32_t)tracker.key};
    }
    const char *variant = fpl_pgn_game_tag(header, "Variant");
    game_heading heading = {facts_of(header, position), (uint32_t)count + 1,
                            variant && variant[strspn(variant, " ?-")]};
    buffer_add_bytes(notes->output, (const char *)&heading, sizeof heading);
    add_game_names(notes->output, header, position, self->openings);
    add_start(notes->output, header, start);
    buffer_add_bytes(notes->output, (const char *)steps, heading.length * sizeof *steps);
    fpl_position_free(position);
    return true;
}

/* In turn */

static void write_spans(builder *self, size_t count) {
    uint64_t offset = page_write(&self->out, self->spans, count * sizeof *self->spans);
    buffer_add_bytes(&self->span_blocks, (const char *)&offset, sizeof offset);
}

static void start_span(builder *self, file_extent before) {
    if (self->trailer.span_count == UINT32_MAX)
        set_error(&self->out.failure, FPL_ERROR_LIMIT, "An index has at most four thousand million games");
    self->spans[self->trailer.span_count++ % SPANS_PER_BLOCK] = before;
    if (self->trailer.span_count % SPANS_PER_BLOCK == 0) write_spans(self, SPANS_PER_BLOCK);
}

/* `back` counts from the present span. */
static void mark_span(builder *self, buffer *marked, uint32_t back) {
    uint32_t number = (uint32_t)self->trailer.span_count - 1 - back;
    if (marked->length == 0 || memcmp(marked->data + marked->length - sizeof number, &number, sizeof number) != 0)
        buffer_add_bytes(marked, (const char *)&number, sizeof number);
}

/* A tag at the start of a line ends a sound game that has moves, whatever comes after the tag. */
static void accept_place(void *context, const scan_place *place) {
    builder *self = context;
    self->place = *place;
    if (!place->is_game) return;
    if (self->may_end_span && place->starts_with_tag && !place->is_broken) start_span(self, place->before);
    self->trailer.has_variant_tags &= place->starts_with_tag && !place->is_broken;
    self->may_end_span = false;
}

/* Whatever is said of a sound game, apart from the review, is said at its start or before it. */
static bool accept_fault(void *context, const scan_fault *fault) {
    builder *self = context;
    bool is_at_start = fault->error->line == self->place.before.lines + 1 && fault->error->column == self->place.column;
    bool is_of_review = fault->is_warning && fault->game > 0 && !is_at_start;
    if (fault->game == 0 && self->trailer.span_count > 1) mark_span(self, &self->faulty_spans, 1);
    mark_span(self, is_of_review ? &self->reviewed_spans : &self->faulty_spans, 0);
    if (!is_of_review) print_fault(fault);
    if (fault->error->status == FPL_ERROR_IO)
        set_error(&self->out.failure, FPL_ERROR_IO, "Not all games could be read");
    return true;
}

static uint32_t name_number(builder *self, name_table *table, const char *name) {
    if (table->count == MOST_NAMES || table->texts.length > MOST_NAME_BYTES) self->trailer.has_every_row = false;
    return self->trailer.has_every_row ? name_table_number(table, name) : 0;
}

static void write_segment(builder *self) {
    index_segment segment = segment_write(self->segment, &self->out);
    buffer_add_bytes(&self->segments, (const char *)&segment, sizeof segment);
}

static bool accept_game(void *context, const char *output, size_t length) {
    builder *self = context;
    if (length == 0) {
        mark_span(self, &self->faulty_spans, 0);
        self->trailer.has_every_row = self->trailer.has_variant_tags = false;
        return true;
    }
    game_heading heading;
    memcpy(&heading, output, sizeof heading);
    index_row row = {
        .facts = heading.facts, .span = (uint32_t)self->trailer.span_count - 1, .length = (uint16_t)heading.length};
    const char *text = output + sizeof heading;
    for (size_t which = 0; which < GAME_NAMES; which++, text += strlen(text) + 1)
        row.names[which] = name_number(self, which == NAME_OPENING ? &self->opening_names : &self->players, text);
    segment_add(self->segment, row, text, text + strlen(text) + 1);
    if (segment_is_full(self->segment)) write_segment(self);
    self->trailer.has_variant_tags &= heading.has_variant_tag;
    self->may_end_span = heading.length > 1;
    return self->out.failure.status == FPL_OK;
}

/* The end */

/* Without `add_key`, each name is a group of its own. It frees the names. */
static stored_groups write_groups(page_writer *out, name_table *names, void (*add_key)(buffer *out, const char *name)) {
    stored_groups stored = {.names = write_names(out, names)};
    stored.groups = out->length;
    name_table keys = {0};
    buffer key = {0};
    for (uint32_t i = 0; i < names->count; i++) {
        buffer_clear(&key);
        if (add_key) add_key(&key, name_table_text(names, i));
        uint32_t group = add_key ? name_table_number(&keys, buffer_text(&key)) : i;
        page_write(out, &group, sizeof group);
    }
    buffer_free(&key);
    name_table_free(&keys);
    name_table_free(names);
    return stored;
}

/* It frees the buffer. */
static stored_array write_gathered(page_writer *out, buffer *items, size_t size) {
    stored_array stored = write_array(out, items->data, items->length / size, size);
    buffer_free(items);
    return stored;
}

static void write_trailer(builder *self) {
    index_trailer *trailer = &self->trailer;
    if (!segment_is_empty(self->segment)) write_segment(self);
    segment_writer_free(self->segment);
    start_span(self, self->place.before);
    write_spans(self, trailer->span_count % SPANS_PER_BLOCK);
    trailer->players = write_groups(&self->out, &self->players, add_name_key);
    trailer->opening_names = write_groups(&self->out, &self->opening_names, NULL);
    trailer->span_blocks = write_gathered(&self->out, &self->span_blocks, sizeof(uint64_t));
    trailer->faulty_spans = write_gathered(&self->out, &self->faulty_spans, sizeof(uint32_t));
    trailer->reviewed_spans = write_gathered(&self->out, &self->reviewed_spans, sizeof(uint32_t));
    trailer->segments = write_gathered(&self->out, &self->segments, sizeof(index_segment));
    trailer->length = self->out.length + sizeof *trailer;
    page_write(&self->out, trailer, sizeof *trailer);
}

/* The file */

/* Games are later read at their offsets, so the file's bytes must be its text. */
static fpl_status require_plain_file(const char *path, file_stamp *stamp, fpl_error *error) {
    struct stat facts;
    if (strcmp(path, "-") == 0 || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)))
        return set_error(error, FPL_ERROR_IO, "Only a file can have an index");
    input *stream = NULL;
    if (input_open(&stream, path, NULL, error) != FPL_OK) return FPL_ERROR_IO;
    char text[64];
    char bytes[sizeof text];
    size_t length = 0;
    FILE *file = fopen(path, "rb");
    bool is_plain = file && fstat(fileno(file), &facts) == 0 &&
                    input_read(stream, text, sizeof text, &length, error) == FPL_OK &&
                    fread(bytes, 1, length, file) == length && memcmp(text, bytes, length) == 0;
    if (file) fclose(file);
    input_close(stream);
    if (!is_plain)
        return set_error(error, FPL_ERROR_IO,
                         "A file that is compressed or in UTF-16 cannot have an index: export it first");
    *stamp = stamp_of(&facts);
    return FPL_OK;
}

/* A change within the same tick of the file system's clock would leave the stamp as it is. A time in whole seconds is
 * taken for that of FAT, whose tick is two. */
static void await_next_tick(file_stamp stamp) {
    int64_t tick = stamp.changed % 1000000000 == 0 ? 2000 : 20;
    int64_t left = (int64_t)(stamp.changed / 1000000) + tick - unix_time();
    if (left > 0 && left <= tick) nanosleep(&(struct timespec){left / 1000, left % 1000 * 1000000}, NULL);
}

static scan_totals write_index(builder *self, const scan_settings *settings) {
    index_trailer *trailer = &self->trailer;
    trailer->reading = reading_checksum(settings);
    trailer->variant = variant_checksum(settings);
    trailer->openings = openings_checksum(self->openings);
    /* With --variant, the reader adds that tag itself. */
    trailer->has_variant_tags = settings->choice.variant == fpl_variant_standard();
    trailer->has_every_row = true;
    self->out.seed = checksum_of(0, trailer, sizeof *trailer);
    page_write(&self->out, &(index_prefix){INDEX_MAGIC, INDEX_VERSION, self->out.seed}, sizeof(index_prefix));
    self->segment = segment_writer_new();
    name_table_number(&self->players, "");
    name_table_number(&self->opening_names, "");
    start_span(self, (file_extent){0});
    await_next_tick(trailer->source);
    scan_job job = {.context = self,
                    .wants_warnings = true,
                    .process_line = describe_game,
                    .accept_place = accept_place,
                    .accept = accept_game,
                    .accept_fault = accept_fault};
    scan_totals totals = scan_games(settings, &job);
    write_trailer(self);
    struct stat facts;
    file_stamp now = stat(settings->paths[0], &facts) == 0 ? stamp_of(&facts) : (file_stamp){0};
    if (self->out.failure.status == FPL_OK && memcmp(&now, &trailer->source, sizeof now) != 0)
        set_error(&self->out.failure, FPL_ERROR_IO, "The games changed while they were read");
    return totals;
}

scan_totals build_index(const scan_settings *settings, const opening_source *openings, uint64_t *bytes) {
    builder *self = allocate_zeroed(sizeof *self);
    self->openings = openings;
    buffer path = {0};
    buffer_printf(&path, "%s" INDEX_ENDING, settings->paths[0]);
    scan_totals totals = {.exit_status = EXIT_BAD_INPUT};
    fpl_error *error = &self->out.failure;
    *bytes = 0;
    if (require_plain_file(settings->paths[0], &self->trailer.source, error) != FPL_OK) {
        report_error(settings->paths[0], error);
    } else if (output_open(&self->out.file, path.data, error) != FPL_OK) {
        report_error(path.data, error);
    } else {
        totals = write_index(self, settings);
        if (page_writer_close(&self->out) == FPL_OK)
            input_size(path.data, bytes);
        else
            totals.exit_status = report_error(path.data, error);
    }
    buffer_free(&path);
    free(self);
    return totals;
}
