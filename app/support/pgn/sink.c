#include "support/pgn/sink.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/cli/report.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WRITE_BYTES = 64 << 10 };

static bool fail(sink *out, const fpl_error *error) {
    report_error(strcmp(out->path, "-") == 0 ? "stdout" : buffer_text(&out->name), error);
    out->has_failed = true;
    return false;
}

static size_t stem_length(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *base = slash ? slash + 1 : path;
    const char *dot = *base ? strrchr(base + 1, '.') : NULL;
    return dot ? (size_t)(dot - path) : strlen(path);
}

void add_part_path(buffer *out, const char *path, const char *part) {
    size_t stem = stem_length(path);
    buffer_add_bytes(out, path, stem);
    if (*part) buffer_add(out, "-");
    buffer_add(out, part);
    buffer_add(out, path + stem);
}

/* Part 0 is the path itself. */
static const char *name_part(sink *out, uint64_t part) {
    char number[24] = "";
    if (part > 0) snprintf(number, sizeof number, "%04" PRIu64, part);
    buffer_clear(&out->name);
    add_part_path(&out->name, out->path, number);
    return out->name.data;
}

static bool is_input(const sink *out, const char *path) {
    for (size_t i = 0; i < out->inputs->path_count; i++)
        if (would_overwrite(path, out->inputs->paths[i])) return true;
    return false;
}

/* Warns of a file that could be mistaken for a part of this run. */
static void warn_of_other_parts(sink *out) {
    size_t stem = stem_length(out->path);
    buffer pattern = {0};
    for (size_t i = 0; i == 0 || out->path[i - 1]; i++) {
        if (i == stem) buffer_add(&pattern, "-[0-9][0-9][0-9][0-9]*");
        if (out->path[i]) buffer_printf(&pattern, "%s%c", strchr("*?[\\", out->path[i]) ? "\\" : "", out->path[i]);
    }
    glob_t found = {0};
    size_t count = glob(pattern.data, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t part = strtoull(found.gl_pathv[i] + stem + 1, NULL, 10);
        if (part <= out->parts || strcmp(found.gl_pathv[i], name_part(out, part)) != 0) continue;
        report("warning: %s is named like a part, but is not from this run", found.gl_pathv[i]);
        break;
    }
    globfree(&found);
    buffer_free(&pattern);
}

/* An earlier split may have had more parts. Only those numbered right after ours, with no gap, are surely from it. */
static void remove_higher_parts(sink *out) {
    uint64_t part = out->parts + 1;
    for (struct stat facts; lstat(name_part(out, part), &facts) == 0 && S_ISREG(facts.st_mode); part++)
        if (is_input(out, out->name.data) || access(out->name.data, W_OK) != 0 || unlink(out->name.data) != 0) break;
    uint64_t count = part - out->parts - 1;
    if (count > 0)
        report("removed %" PRIu64 " part%s of an earlier split, from %s on", count, plural(count),
               name_part(out, out->parts + 1));
}

bool sink_open(sink *out) {
    fpl_error error;
    if (is_input(out, name_part(out, out->games_per_file > 0 ? out->parts + 1 : 0))) {
        set_error(&error, FPL_ERROR_IO, "It is also an input: write to another file");
        return fail(out, &error);
    }
    /* Parts replace their files one by one, so a missing input must show before the first. */
    for (size_t i = 0; out->games_per_file > 0 && out->parts == 0 && i < out->inputs->path_count; i++) {
        const char *path = out->inputs->paths[i];
        if (strcmp(path, "-") == 0 || access(path, R_OK) == 0) continue;
        set_error(&error, FPL_ERROR_IO, "Cannot read it: %s", strerror(errno));
        out->has_failed = true;
        return !report_error(path, &error);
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
    if (output_commit(&out->file, &error) != FPL_OK) return fail(out, &error);
    out->parts++;
    return true;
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
        if (!shortfall || out->file.target.length == 0)
            commit(out);
        else
            report("%s is not written, since %s", buffer_text(&out->name), shortfall);
    }
    if (out->is_open) output_abandon(&out->file);
    if (out->games_per_file > 0 && out->parts > 0) {
        if (!out->has_failed && !shortfall) remove_higher_parts(out);
        warn_of_other_parts(out);
    }
    buffer_free(&out->name);
    buffer_free(&out->waiting);
    return !out->has_failed;
}
