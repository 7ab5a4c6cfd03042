#include "catalog/ini.h"

#include "catalog/builder.h"
#include "catalog/keys.h"

/* The last line that sets a key. */
typedef struct setting {
    ini_cursor line;
    slice value; /* its text is NULL if no line does */
} setting;

static slice between(const char *start, const char *end) {
    return (slice){start, (size_t)(end - start)};
}

static bool is_comment_sign(char c) {
    return c == '#' || c == ';';
}

static slice without_comment(slice text) {
    for (size_t i = 1; i < text.length; i++)
        if (is_comment_sign(text.text[i]) &&
            (text.text[i - 1] == ' ' || text.text[i - 1] == '\t' || text.text[i - 1] == ']'))
            return fpli_trimmed((slice){text.text, i});
    return text;
}

static slice unquoted(slice text) {
    bool is_quoted =
        text.length >= 2 && (text.text[0] == '"' || text.text[0] == '\'') && text.text[text.length - 1] == text.text[0];
    return is_quoted ? (slice){text.text + 1, text.length - 2} : text;
}

/* In a sentence, "#1" is a number and no comment. */
static bool starts_remark(slice text, size_t at) {
    bool is_number = text.text[at] == '#' && at + 1 < text.length && is_digit(text.text[at + 1]);
    return is_comment_sign(text.text[at]) && !is_number;
}

slice fpli_ini_sentence(slice value) {
    bool opens_quote = value.length > 0 && (value.text[0] == '"' || value.text[0] == '\'');
    for (size_t end = 1; opens_quote && end < value.length; end++) {
        if (value.text[end] != value.text[0]) continue;
        size_t next = end + 1 + fpli_space_length(value.text + end + 1, value.length - end - 1);
        if (next == value.length || starts_remark(value, next)) return (slice){value.text + 1, end - 1};
    }
    for (slice rest = value, word; (word = fpli_next_word(&rest)).length > 0;)
        if (starts_remark(word, 0)) return fpli_trimmed(between(value.text, word.text));
    return value;
}

ini_cursor fpli_ini_open(slice file) {
    return (ini_cursor){file, byte_order_mark_length(file.text, file.length), 1};
}

/* It looks only so far ahead at a time, since a file may have no line end of the one kind. */
static size_t end_of_line(slice file, size_t at) {
    enum { REACH = 256 };
    for (; at < file.length; at += REACH) {
        const char *start = file.text + at;
        size_t length = file.length - at < REACH ? file.length - at : REACH;
        const char *feed = memchr(start, '\n', length);
        const char *carriage_return = memchr(start, '\r', feed ? (size_t)(feed - start) : length);
        if (carriage_return || feed) return (size_t)((carriage_return ? carriage_return : feed) - file.text);
    }
    return file.length;
}

/* Takes the next line that is neither blank nor a comment, without the space before it. Empty at the end. */
static slice next_line(ini_cursor *cursor, ini_cursor *at) {
    const char *text = cursor->file.text;
    while (cursor->offset < cursor->file.length) {
        *at = *cursor;
        size_t end = end_of_line(cursor->file, cursor->offset);
        cursor->offset = end + 1 + (end + 1 < cursor->file.length && text[end] == '\r' && text[end + 1] == '\n');
        cursor->line++;
        slice line = between(text + at->offset + fpli_space_length(text + at->offset, end - at->offset), text + end);
        if (line.length > 0 && !is_comment_sign(line.text[0])) return line;
    }
    return (slice){text, 0};
}

void fpli_ini_report(const ini_cursor *line, const char *where, fpl_error *fault, bool is_warning, fault_list *faults) {
    const char *start = line->file.text + line->offset;
    fpl_error_locate(fault, start, (size_t)(where - start));
    fault->line = line->line;
    fault->offset += line->offset;
    if (is_warning)
        fpli_warn(faults, fault);
    else
        fpli_fault(faults, fault);
}

static void refuse_line(const ini_cursor *at, slice line, const char *remedy, fault_list *faults) {
    fpl_error fault;
    fpli_error_set(&fault, FPL_ERROR_VARIANT, FPL_REASON_NONE, "%s %s", fpli_quote(line.text, line.length).text,
                   remedy);
    fpli_ini_report(at, line.text, &fault, false, faults);
}

static void read_heading(section *found, slice line, fault_list *faults) {
    const char *end = line.text + line.length;
    bool is_closed = end[-1] == ']';
    const char *colon = memchr(line.text, ':', line.length);
    found->name = fpli_trimmed(between(line.text + 1, colon ? colon : end - is_closed));
    if (colon) found->parent = fpli_trimmed(between(colon + 1, end - is_closed));
    fpl_error fault;
    if (!is_closed)
        refuse_line(&found->start, line, "is no heading: write [name] or [name:parent]", faults);
    else if (fpli_check_name(found->name, FPL_MAX_VARIANT_NAME_BYTES, &fault) != FPL_OK)
        fpli_ini_report(&found->start, found->name.text, &fault, false, faults);
    else
        found->is_well_formed = true;
}

static const char *fault_of_preamble(slice line) {
    bool is_utf16 = take_prefix(&line, "\xFF\xFE") || take_prefix(&line, "\xFE\xFF");
    return is_utf16 ? "is UTF-16: save it as UTF-8" : "stands before any heading such as [name:chess]";
}

bool fpli_ini_next_section(ini_cursor *cursor, section *found, fault_list *faults) {
    *found = (section){0};
    bool is_outside = cursor->line == 1;
    for (slice line = next_line(cursor, &found->start); line.length > 0; line = next_line(cursor, &found->start)) {
        if (line.text[0] == '[') {
            read_heading(found, without_comment(fpli_trimmed(line)), faults);
            return true;
        }
        if (is_outside) refuse_line(&found->start, line, fault_of_preamble(line), faults);
        is_outside = false;
    }
    return false;
}

/* `settings` has KEY_LIMIT entries, or is NULL. */
static void read_settings(const section *source, setting *settings, fault_list *faults) {
    enum { MOST_FAULTS = 100, MOST_SUGGESTIONS = 5 };
    ini_cursor cursor = source->start;
    ini_cursor at;
    next_line(&cursor, &at);
    size_t fault_count = 0;
    for (slice line = next_line(&cursor, &at); line.length > 0 && line.text[0] != '['; line = next_line(&cursor, &at)) {
        const char *equals = memchr(line.text, '=', line.length);
        fpl_error fault;
        bool suggests = fault_count < MOST_SUGGESTIONS;
        size_t number =
            equals ? fpli_key_find(fpli_trimmed(between(line.text, equals)), suggests, &(key){0}, &fault) : NO_KEY;
        if (number != NO_KEY) {
            if (settings) settings[number] = (setting){at, fpli_trimmed(between(equals + 1, line.text + line.length))};
        } else if (++fault_count > MOST_FAULTS) {
            refuse_line(&at, line, "is one fault too many: the rest of the section is not read", faults);
            return;
        } else if (equals) {
            fpli_ini_report(&at, line.text, &fault, false, faults);
        } else {
            refuse_line(&at, line, "is no setting: write key = value", faults);
        }
    }
}

slice fpli_ini_value(const section *source, const char *key_text) {
    slice value = {0};
    ini_cursor cursor = source->start;
    ini_cursor at;
    next_line(&cursor, &at);
    for (slice line = next_line(&cursor, &at); line.length > 0 && line.text[0] != '['; line = next_line(&cursor, &at)) {
        if (!take_prefix(&line, key_text)) continue;
        line = fpli_trimmed(line);
        if (take_prefix(&line, "=")) value = fpli_ini_sentence(fpli_trimmed(line));
    }
    return value;
}

void fpli_ini_check_keys(const section *source, fault_list *faults) {
    read_settings(source, NULL, faults);
}

/* False if the board's size is in doubt, which would make faults of all that follows. */
static bool apply(definition *draft, const key *which, const setting *given, fault_list *faults) {
    bool is_free_text = which->kind == VALUE_DESCRIPTION || which->kind == VALUE_TITLE || which->kind == VALUE_FAMILY;
    slice value = is_free_text ? fpli_ini_sentence(given->value) : unquoted(without_comment(given->value));
    fpl_error fault = {.status = FPL_OK};
    bool is_set = fpli_key_set(draft, which, value, &fault) == FPL_OK;
    if (fault.status != FPL_OK) fpli_ini_report(&given->line, value.text + fault.offset, &fault, is_set, faults);
    if (is_set) return true;
    /* The letter still counts, lest each use of it be a fault. */
    if (which->kind == VALUE_PIECE && value.length > 0 && is_letter(value.text[0]))
        fpli_assign_letter(draft, which->slot, value.text[0]);
    return which->kind != VALUE_WIDTH && which->kind != VALUE_HEIGHT;
}

/* Puts a fault of the whole variant at its start position, if it is there; else at the first key of the section that it
 * names; else at the section's name. */
typedef struct fault_placer {
    const section *source;
    const setting *settings, *start;
    fault_list *faults;
} fault_placer;

/* A word in the midst of a message is taken for a key only if it has a capital inside, as `promotionLimit` has. */
static const setting *setting_named_in(const fault_placer *placer, const char *message) {
    for (const char *at = message; *at; at += *at != 0) {
        const char *start = at;
        bool is_key = at == message;
        for (; is_letter(*at) || is_digit(*at); at++) is_key |= at > start && is_upper(*at);
        size_t number = is_key && is_lower(*start) ? fpli_key_find(between(start, at), false, &(key){0}, NULL) : NO_KEY;
        if (number != NO_KEY && placer->settings[number].value.text) return &placer->settings[number];
    }
    return NULL;
}

static void place_fault(void *context, const fpl_error *fault, bool is_warning) {
    const fault_placer *placer = context;
    fpl_error placed = *fault;
    if (fault->line > 0 && placer->start->value.text) {
        size_t within = fault->offset <= placer->start->value.length ? (size_t)fault->offset : 0;
        fpli_ini_report(&placer->start->line, placer->start->value.text + within, &placed, is_warning, placer->faults);
        return;
    }
    if (fault->line > 0 && !is_warning)
        fpli_error_set(&placed, fault->status, fault->reason, "%s; set startFen", fault->message);
    const setting *named = fault->line == 0 ? setting_named_in(placer, fault->message) : NULL;
    if (named)
        fpli_ini_report(&named->line, named->value.text, &placed, is_warning, placer->faults);
    else
        fpli_ini_report(&placer->source->start, placer->source->name.text, &placed, is_warning, placer->faults);
}

/* Warns of a key that changes its default to no purpose. */
static void warn_of_idle_keys(const definition *draft, const setting *settings, fault_list *faults) {
    definition usual;
    usual.files = 0;
    for (key_cursor at = {0}; fpli_key_next(&at);) {
        const setting *given = &settings[at.number];
        if (!given->value.text || !at.key.needs || fpli_key_is_on(draft, at.key.needs)) continue;
        if (usual.files == 0) fpli_definition_inherit(&usual, NULL);
        if (fpli_key_is_same(draft, &usual, &at.key)) continue;
        fpl_error warning;
        fpli_error_set(&warning, FPL_ERROR_VARIANT, FPL_REASON_NONE, "%s has no effect without %s",
                       fpli_key_name(&at.key).text, at.key.needs);
        fpli_ini_report(&given->line, given->value.text, &warning, true, faults);
    }
}

fpl_status fpli_ini_make(const section *source, const fpl_variant *parent, const fpl_allocator *allocator,
                         const fpl_variant **out, fault_list *faults) {
    fpl_variant_builder *builder = NULL;
    if (fpl_variant_builder_new(&builder, parent, allocator, NULL) != FPL_OK) return FPL_ERROR_MEMORY;
    setting settings[KEY_LIMIT] = {0};
    read_settings(source, settings, faults);
    fault_placer placer = {source, settings, NULL, faults};
    bool has_board = true;
    for (key_cursor at = {0}; fpli_key_next(&at);) {
        const setting *given = &settings[at.number];
        if (at.key.kind == VALUE_FEN) placer.start = given;
        if (!given->value.text || apply(&builder->draft, &at.key, given, faults)) continue;
        builder->draft.files = builder->draft.ranks = FPL_MAX_FILES;
        has_board = false;
    }
    warn_of_idle_keys(&builder->draft, settings, faults);
    const fpl_variant *made = NULL;
    fault_list of_whole = {.listener = {place_fault, &placer}};
    fpl_status status =
        has_board ? fpli_make_variant(&builder->draft, source->name, allocator, &made, &of_whole) : FPL_ERROR_VARIANT;
    fpl_variant_builder_free(builder);
    if (status == FPL_OK) status = faults->status;
    if (status == FPL_OK)
        *out = made;
    else
        fpl_variant_release(made);
    return status;
}
