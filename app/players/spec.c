#include "players/spec.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/cli/report.h"
#include "support/engine/engine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_PATIENCE_MS = 10000 };

/* Ends the text at its first lone comma, and returns what follows or NULL. Two commas stand for one. */
static char *cut_field(char *text) {
    char *out = text;
    for (; *text && (*text != ',' || text[1] == ','); text++) {
        text += *text == ',';
        *out++ = *text;
    }
    char *rest = *text ? text + 1 : NULL;
    *out = '\0';
    return rest;
}

static fpl_status read_number(const char *key, const char *text, uint64_t least, uint64_t most, uint64_t *number,
                              fpl_error *error) {
    if (read_whole_number(text, least, most, number)) return FPL_OK;
    return set_error(error, FPL_ERROR_SYNTAX, "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                     key, least, most, text);
}

static fpl_status read_text(const char *key, const char *text, const char **out, fpl_error *error) {
    *out = text;
    return *text ? FPL_OK : set_error(error, FPL_ERROR_SYNTAX, "Nothing follows '%s='", key);
}

static fpl_status set_for_engine(player_spec *spec, const char *key, const char *value, fpl_error *error) {
    if (strcasecmp(key, "threads") == 0) return read_number(key, value, 1, FPL_MAX_THREADS, &spec->threads, error);
    if (strcasecmp(key, "hash") == 0) return read_number(key, value, 1, MOST_HASH_MEGABYTES, &spec->megabytes, error);
    if (strcasecmp(key, "elo") == 0) return read_number(key, value, FPL_MIN_ELO, FPL_MAX_ELO, &spec->elo, error);
    if (strcasecmp(key, "weights") == 0) return read_text(key, value, &spec->weights, error);
    if (strcasecmp(key, "syzygy") == 0) return read_text(key, value, &spec->syzygy, error);
    if (strcasecmp(key, "level") != 0)
        return set_error(error, FPL_ERROR_SYNTAX,
                         "The engine has no setting '%s', only level, elo, weights, syzygy, threads, hash, depth, "
                         "nodes, movetime, book and "
                         "name",
                         key);
    spec->has_level = true;
    return read_number(key, value, LEVEL_RANDOM, FPL_MAX_LEVEL, &spec->level, error);
}

static void add_word(player_spec *spec, char *word) {
    size_t count = 0;
    while (spec->words && spec->words[count]) count++;
    spec->words = resize_array(spec->words, count + 2, sizeof *spec->words);
    spec->words[count] = word;
    spec->words[count + 1] = NULL;
}

static fpl_status set_for_program(player_spec *spec, const char *key, char *value, fpl_error *error) {
    if (strcmp(key, "timeout") == 0) return read_number(key, value, 1, LONGEST_MOVE_MS, &spec->patience_ms, error);
    if (strcmp(key, "arg") == 0) {
        add_word(spec, value);
        return FPL_OK;
    }
    if (strpbrk(value, "\r\n")) return set_error(error, FPL_ERROR_SYNTAX, "The value of %s has a line break", key);
    spec->options = resize_array(spec->options, spec->option_count + 1, sizeof *spec->options);
    spec->options[spec->option_count++] =
        (program_option){starts_with(key, "option.") ? key + strlen("option.") : key, value};
    return FPL_OK;
}

static fpl_status read_setting(player_spec *spec, char *key, fpl_error *error) {
    key += strspn(key, " ");
    char *value = strchr(key, '=');
    if (!value) return set_error(error, FPL_ERROR_SYNTAX, "A player's setting is NAME=VALUE, not '%s'", key);
    *value++ = '\0';
    if (strcmp(key, "depth") == 0) return read_number(key, value, 1, FPL_MAX_SEARCH_DEPTH, &spec->depth, error);
    if (strcmp(key, "nodes") == 0) return read_number(key, value, 1, INT64_MAX, &spec->nodes, error);
    if (strcmp(key, "movetime") == 0) return read_number(key, value, 1, LONGEST_MOVE_MS, &spec->move_ms, error);
    if (strcmp(key, "name") == 0) return read_text(key, value, &spec->name, error);
    if (strcmp(key, "book") == 0) return read_text(key, value, &spec->book, error);
    return spec->kind == PLAYER_ENGINE ? set_for_engine(spec, key, value, error)
                                       : set_for_program(spec, key, value, error);
}

/* Warns of a setting that replaces an earlier one. `seen` holds their names, each with its NUL. */
static void note_setting(buffer *seen, const char *key) {
    key += strspn(key, " ");
    for (size_t at = 0; at < seen->length; at += strlen(seen->data + at) + 1)
        if (strcasecmp(seen->data + at, key) == 0) {
            report("warning: a player's %s is given again, and the later value holds", key);
            return;
        }
    if (strcmp(key, "arg") != 0) buffer_add_bytes(seen, key, strlen(key) + 1);
}

/* A person's name with an = may be a miswritten engine, and surely is one if it starts with that word. */
static fpl_status check_name(const char *text, fpl_error *error) {
    static const char forms[] = "write engine,level=3 or uci:PROGRAM,depth=5, or person:NAME";
    if (!strchr(text, '=')) return FPL_OK;
    if (strcspn(text, ",:; ") == strlen("engine") && strncasecmp(text, "engine", strlen("engine")) == 0)
        return set_error(error, FPL_ERROR_SYNTAX, "'%s' has settings but is no engine: %s", text, forms);
    report("warning: '%s' is taken for a person's name: %s", text, forms);
    return FPL_OK;
}

static player_kind kind_of(const char *text, player_kind otherwise) {
    if (strcmp(text, "engine") == 0 || starts_with(text, "engine,")) return PLAYER_ENGINE;
    if (starts_with(text, "uci:")) return PLAYER_PROGRAM;
    return starts_with(text, "person:") ? PLAYER_PERSON : otherwise;
}

static fpl_status read_spec(player_spec *spec, const char *text, player_kind otherwise, fpl_error *error) {
    *spec = (player_spec){.kind = kind_of(text, otherwise),
                          .level = FPL_MAX_LEVEL,
                          .threads = 1,
                          .megabytes = DEFAULT_HASH_MEGABYTES,
                          .patience_ms = DEFAULT_PATIENCE_MS};
    bool has_prefix = starts_with(text, "uci:") || starts_with(text, "person:");
    spec->storage = copy_text(has_prefix ? strchr(text, ':') + 1 : text);
    if (spec->kind == PLAYER_PERSON) {
        spec->name = spec->storage;
        return has_prefix ? FPL_OK : check_name(text, error);
    }
    char *rest = cut_field(spec->storage);
    if (*spec->storage == '\0') return set_error(error, FPL_ERROR_SYNTAX, "Name the program, as in uci:stockfish");
    if (spec->kind == PLAYER_PROGRAM) add_word(spec, spec->storage);
    fpl_status status = FPL_OK;
    buffer seen = {0};
    while (rest && status == FPL_OK) {
        char *setting = rest;
        rest = cut_field(setting);
        status = read_setting(spec, setting, error);
        if (status == FPL_OK) note_setting(&seen, setting);
    }
    buffer_free(&seen);
    if (status == FPL_OK && spec->elo > 0 && spec->has_level)
        return set_error(error, FPL_ERROR_SYNTAX, "The engine takes a level or an elo, but not both");
    return status;
}

fpl_status player_spec_read(player_spec *spec, const char *text, fpl_error *error) {
    return read_spec(spec, text, PLAYER_PERSON, error);
}

fpl_status player_spec_read_engine(player_spec *spec, const char *text, fpl_error *error) {
    fpl_status status = read_spec(spec, text, PLAYER_PROGRAM, error);
    if (status != FPL_OK || spec->kind != PLAYER_PERSON) return status;
    return set_error(error, FPL_ERROR_ARGUMENT, "A person cannot play here: name engine or uci:PROGRAM");
}

bool is_weakened(const player_spec *spec) {
    return spec->level < FPL_MAX_LEVEL || spec->elo > 0;
}

void player_spec_free(player_spec *spec) {
    free(spec->words);
    free(spec->options);
    free(spec->storage);
    *spec = (player_spec){0};
}

const char *player_spec_option(const player_spec *spec, const char *name) {
    for (size_t i = spec->option_count; i-- > 0;)
        if (strcasecmp(spec->options[i].name, name) == 0) return spec->options[i].value;
    return NULL;
}
