#include "pgn/sink.h"

#include "cli/report.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { WRITE_BYTES = 64 << 10 };

static bool fail(sink *out, const fpl_error *error) {
    report_error(strcmp(out->path, "-") == 0 ? "stdout" : buffer_text(&out->name), error);
    out->has_failed = true;
    return false;
}

/* games.pgn becomes games-0001.pgn. */
static void name_next_file(sink *out) {
    const char *slash = strrchr(out->path, '/');
    const char *base = slash ? slash + 1 : out->path;
    const char *dot = *base ? strrchr(base + 1, '.') : NULL;
    size_t stem = dot ? (size_t)(dot - out->path) : strlen(out->path);
    buffer_clear(&out->name);
    buffer_add_bytes(&out->name, out->path, stem);
    if (out->games_per_file > 0) buffer_printf(&out->name, "-%04" PRIu64, out->games / out->games_per_file + 1);
    buffer_add(&out->name, out->path + stem);
}

bool sink_open(sink *out) {
    fpl_error error;
    name_next_file(out);
    for (size_t i = 0; i < out->inputs->path_count; i++) {
        if (!would_overwrite(buffer_text(&out->name), out->inputs->paths[i])) continue;
        set_error(&error, FPL_ERROR_IO, "It is also an input: write to another file");
        return fail(out, &error);
    }
    if (output_open(&out->file, buffer_text(&out->name), &error) != FPL_OK) return fail(out, &error);
    out->is_open = true;
    out->is_terminal = isatty(out->file.descriptor);
    buffer_add(&out->waiting, out->heading);
    return true;
}

static void make_lines_printable(buffer *text) {
    buffer shown = {0};
    for (char *line = text->data; line && *line;) {
        char *end = strchr(line, '\n');
        if (end) *end = '\0';
        buffer_add_printable(&shown, line);
        if (end) buffer_add(&shown, "\n");
        line = end ? end + 1 : NULL;
    }
    buffer_free(text);
    *text = shown;
}

bool sink_flush(sink *out) {
    fpl_error error;
    if (out->is_terminal) make_lines_printable(&out->waiting);
    fpl_status status = output_write(&out->file, out->waiting.data, out->waiting.length, &error);
    buffer_clear(&out->waiting);
    return status == FPL_OK || fail(out, &error);
}

static bool commit(sink *out) {
    fpl_error error;
    if (!sink_flush(out)) return false;
    out->is_open = false;
    return output_commit(&out->file, &error) == FPL_OK || fail(out, &error);
}

bool sink_add(sink *out, const char *text, size_t length) {
    bool is_full = out->games_per_file > 0 && out->games > 0 && out->games % out->games_per_file == 0;
    if (is_full && !(commit(out) && sink_open(out))) return false;
    out->games++;
    buffer_add_bytes(&out->waiting, text, length);
    return (out->waiting.length < WRITE_BYTES && !out->is_terminal) || sink_flush(out);
}

bool sink_close(sink *out, const char *shortfall) {
    if (out->is_open && !out->has_failed) {
        if (!shortfall || out->file.aside.length == 0)
            commit(out);
        else
            report("%s is not written, since %s", buffer_text(&out->name), shortfall);
    }
    if (out->is_open) output_abandon(&out->file);
    buffer_free(&out->name);
    buffer_free(&out->waiting);
    return !out->has_failed;
}
