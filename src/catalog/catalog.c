#include "base/memory.h"
#include "catalog/ini.h"
#include "catalog/keys.h"

#include <fairply/catalog.h>

typedef struct entry {
    char name[FPL_MAX_VARIANT_NAME_BYTES + 1];
    _Atomic(const fpl_variant *) variant; /* NULL in a built-in one until it is asked for, and in a faulty one */
    section source;                       /* of a built-in one */
    fpl_error *fault;
} entry;

/* The two static variants come first, then the other built-in ones. */
struct fpl_catalog {
    fpl_allocator allocator;
    entry *entries;
    size_t count, capacity, builtin_count;
};

enum { STATIC_COUNT = 2 };

static const char *const aliases[][2] = {
    {"chess", "standard"},        {"normal", "standard"},        {"fromposition", "standard"},
    {"fischerandom", "chess960"}, {"fischerrandom", "chess960"}, {"fischerrandomchess", "chess960"},
    {"960", "chess960"},          {"3check", "threecheck"},      {"koth", "kingofthehill"},
    {"zh", "crazyhouse"},         {"5check", "fivecheck"},       {"mini", "minishogi"},
    {"duckchess", "duck"},        {"schess", "seirawan"},        {"chu", "chushogi"},
};

/* The next character that counts, or -1. */
static int next_of_name(slice *name) {
    while (name->length > 0) {
        char c = *name->text++;
        name->length--;
        if (c != ' ' && c != '-') return (unsigned char)to_lower(c);
    }
    return -1;
}

static bool same_name(slice a, slice b) {
    for (int c = 0; c >= 0;)
        if ((c = next_of_name(&a)) != next_of_name(&b)) return false;
    return true;
}

/* The last of the first `count` entries that has this name or alias, or NULL. */
static entry *look_up(const fpl_catalog *catalog, size_t count, slice name) {
    for (size_t i = count; i-- > 0;)
        if (same_name(name, slice_of(catalog->entries[i].name))) return &catalog->entries[i];
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (same_name(name, slice_of(aliases[i][0]))) return look_up(catalog, count, slice_of(aliases[i][1]));
    return NULL;
}

/* NULL for lack of memory. */
static entry *append(fpl_catalog *catalog, slice name, const fpl_variant *variant) {
    entry *entries =
        fpli_grow(&catalog->allocator, catalog->entries, &catalog->capacity, catalog->count + 1, sizeof *entries);
    if (!entries) return NULL;
    catalog->entries = entries;
    entry *added = &entries[catalog->count++];
    memset(added, 0, sizeof *added);
    memcpy(added->name, name.text, name.length);
    atomic_init(&added->variant, fpl_variant_retain(variant));
    return added;
}

fpl_status fpl_catalog_new(fpl_catalog **out, const fpl_allocator *allocator, fpl_error *error) {
    fpl_allocator chosen = allocator ? *allocator : (fpl_allocator){0};
    fpl_catalog *catalog = fpli_allocate_zeroed(&chosen, 1, sizeof *catalog);
    if (!catalog) return FAIL_MEMORY(error);
    catalog->allocator = chosen;
    entry *added = append(catalog, slice_of("standard"), fpl_variant_standard());
    if (added) added = append(catalog, slice_of("chess960"), fpl_variant_chess960());
    ini_cursor cursor = fpli_ini_open(slice_of(fpli_builtin_variants));
    for (section found; added && fpli_ini_next_section(&cursor, &found, &(fault_list){0});)
        if ((added = append(catalog, found.name, NULL)) != NULL) added->source = found;
    if (!added) {
        fpl_catalog_free(catalog);
        return FAIL_MEMORY(error);
    }
    catalog->builtin_count = catalog->count;
    *out = catalog;
    return FPL_OK;
}

static void drop_entries_from(fpl_catalog *catalog, size_t first) {
    for (size_t i = first; i < catalog->count; i++) {
        fpl_variant_release(catalog->entries[i].variant);
        fpli_free(&catalog->allocator, catalog->entries[i].fault);
    }
    catalog->count = first;
}

void fpl_catalog_free(fpl_catalog *catalog) {
    if (!catalog) return;
    fpl_allocator allocator = catalog->allocator;
    drop_entries_from(catalog, 0);
    fpli_free(&allocator, catalog->entries);
    fpli_free(&allocator, catalog);
}

/* Two threads may both make a built-in variant; the slower one drops its copy. */
static fpl_status open_entry(const fpl_catalog *catalog, entry *found, const fpl_variant **out, fpl_error *error) {
    if (found->fault) {
        if (error) *error = *found->fault;
        return FPL_ERROR_VARIANT;
    }
    if (!found->variant) {
        const fpl_variant *parent = NULL;
        const fpl_variant *made = NULL;
        entry *of_parent =
            found->source.parent.text ? look_up(catalog, catalog->builtin_count, found->source.parent) : NULL;
        fpl_status status = of_parent ? open_entry(catalog, of_parent, &parent, error) : FPL_OK;
        if (status == FPL_OK)
            status = fpli_ini_make(&found->source, parent, &catalog->allocator, &made, &(fault_list){.first = error});
        if (status != FPL_OK) return status == FPL_ERROR_MEMORY ? FAIL_MEMORY(error) : status;
        const fpl_variant *absent = NULL;
        if (!atomic_compare_exchange_strong(&found->variant, &absent, made)) fpl_variant_release(made);
    }
    *out = found->variant;
    return FPL_OK;
}

static fpl_status refuse_name(const fpl_catalog *catalog, slice name, fpl_error *error) {
    guess nearest = {.typed = name};
    for (size_t i = 0; i < catalog->count && error; i++) fpli_guess_offer(&nearest, catalog->entries[i].name);
    fpli_guess_offer(&nearest, "chess");
    fpli_error_set(error, FPL_ERROR_VARIANT, FPL_REASON_NONE, "There is no variant %s",
                   fpli_quote(name.text, name.length).text);
    fpli_guess_add_to(&nearest, error);
    return FPL_ERROR_VARIANT;
}

fpl_status fpl_catalog_find(const fpl_catalog *catalog, const char *name, size_t length, const fpl_variant **out,
                            fpl_error *error) {
    entry *found = look_up(catalog, catalog->count, (slice){name, length});
    if (found) return open_entry(catalog, found, out, error);
    fpl_status status = fpli_find_with_chess960(catalog, (slice){name, length}, out, error);
    return status == FPL_END ? refuse_name(catalog, (slice){name, length}, error) : status;
}

/* No built-in variant replaces another. */
static bool is_replaced(const fpl_catalog *catalog, const entry *old) {
    const entry *added = catalog->entries + catalog->builtin_count;
    for (const entry *at = old < added ? added : old + 1; at < catalog->entries + catalog->count; at++)
        if (same_name(slice_of(at->name), slice_of(old->name))) return true;
    return false;
}

size_t fpl_catalog_names(const fpl_catalog *catalog, const char **out, size_t capacity) {
    size_t total = 0;
    for (const entry *at = catalog->entries; at < catalog->entries + catalog->count; at++) {
        if (at->fault || is_replaced(catalog, at)) continue;
        if (total < capacity) out[total] = at->name;
        total++;
    }
    return total;
}

/* Summaries */

void fpl_variant_summarise(const fpl_variant *variant, fpl_variant_summary *out) {
    const definition *source = fpli_definition_of(variant);
    const char *title = source ? source->title : variant->is_chess960 ? "Chess960" : "Chess";
    const char *family = source ? source->family : CHESS_FAMILY;
    *out = (fpl_variant_summary){.title = title,
                                 .title_length = strlen(title),
                                 .family = family,
                                 .family_length = strlen(family),
                                 .description = variant->description,
                                 .description_length = strlen(variant->description),
                                 .files = variant->files,
                                 .ranks = variant->ranks};
}

static void take_text(const section *source, const char *key_text, const char **text, size_t *length) {
    slice value = fpli_ini_value(source, key_text);
    if (!value.text) return;
    *text = value.text;
    *length = value.length;
}

/* The built-in file spells a size as a letter or a number, and has no faults. */
static void take_size(const section *source, const char *key_text, int *size) {
    slice value = fpli_ini_value(source, key_text);
    uint64_t number = 0;
    if (value.length > 0)
        *size =
            fpli_read_number(value.text, value.length, FPL_MAX_FILES, &number) ? (int)number : value.text[0] - 'a' + 1;
}

static void summarise(const fpl_catalog *catalog, const entry *found, fpl_variant_summary *out) {
    const section *source = &found->source;
    if (!source->name.text) {
        fpl_variant_summarise(found->variant, out);
        return;
    }
    const entry *parent = source->parent.text ? look_up(catalog, catalog->builtin_count, source->parent) : NULL;
    summarise(catalog, parent ? parent : catalog->entries, out);
    out->title_length = out->description_length = 0;
    if (!parent) out->family_length = 0;
    take_text(source, "title", &out->title, &out->title_length);
    take_text(source, "family", &out->family, &out->family_length);
    take_text(source, "description", &out->description, &out->description_length);
    take_size(source, "maxFile", &out->files);
    take_size(source, "maxRank", &out->ranks);
}

fpl_status fpl_catalog_summarise(const fpl_catalog *catalog, const char *name, size_t length, fpl_variant_summary *out,
                                 fpl_error *error) {
    const entry *found = look_up(catalog, catalog->count, (slice){name, length});
    if (found && !found->fault) {
        summarise(catalog, found, out);
        return FPL_OK;
    }
    const fpl_variant *with_chess960 = NULL;
    fpl_status status = fpl_catalog_find(catalog, name, length, &with_chess960, error);
    if (status == FPL_OK) fpl_variant_summarise(with_chess960, out);
    return status;
}

/* Adding */

static fpl_status require_room(const fpl_catalog *catalog, fpl_error *error) {
    if (catalog->count - catalog->builtin_count < FPL_MAX_CATALOG_VARIANTS) return FPL_OK;
    return FAIL(error, FPL_ERROR_LIMIT, "A catalog takes at most %d variants", FPL_MAX_CATALOG_VARIANTS);
}

/* The same definition under the same name is no clash. */
static fpl_status add_variant(fpl_catalog *catalog, const fpl_variant *variant, bool *replaces, fpl_error *error) {
    entry *old = look_up(catalog, catalog->count, slice_of(variant->name));
    const fpl_variant *known = NULL;
    if (old && open_entry(catalog, old, &known, NULL) == FPL_ERROR_MEMORY) return FAIL_MEMORY(error);
    if (known && fpl_variant_fingerprint(known) == fpl_variant_fingerprint(variant)) return FPL_OK;
    if (known && (old < catalog->entries + STATIC_COUNT || old >= catalog->entries + catalog->builtin_count))
        return FAIL(error, FPL_ERROR_VARIANT, "There is already a variant %s, with other rules", old->name);
    *replaces = known != NULL;
    return append(catalog, slice_of(variant->name), variant) ? FPL_OK : FAIL_MEMORY(error);
}

fpl_status fpl_catalog_add(fpl_catalog *catalog, const fpl_variant *variant, fpl_error *error) {
    bool replaces = false;
    fpl_status status = require_room(catalog, error);
    return status == FPL_OK ? add_variant(catalog, variant, &replaces, error) : status;
}

/* The first section from `cursor` on that has this name. */
static bool find_section(ini_cursor cursor, slice name, section *found) {
    while (fpli_ini_next_section(&cursor, found, &(fault_list){0}))
        if (same_name(found->name, name)) return true;
    return false;
}

/* This reads the rest of the file, so only a file's first few `orphans` are told where their parent is. */
static void explain_missing_parent(const fpl_catalog *catalog, const section *child, size_t *orphans,
                                   fpl_error *fault) {
    enum { LONGEST_CYCLE = 8, MOST_EXPLAINED = 20 };
    quoted_text name = fpli_quote(child->parent.text, child->parent.length);
    if (++*orphans > MOST_EXPLAINED) {
        fpli_error_set(fault, FPL_ERROR_VARIANT, FPL_REASON_NONE, "There is no variant %s above this one", name.text);
        return;
    }
    section parent;
    if (!find_section(child->start, child->parent, &parent)) {
        refuse_name(catalog, child->parent, fault);
        return;
    }
    section ancestor = parent;
    int hops = 0;
    while (hops++ < LONGEST_CYCLE && ancestor.start.line != child->start.line && ancestor.parent.text &&
           find_section(child->start, ancestor.parent, &ancestor)) {
    }
    if (ancestor.start.line == child->start.line)
        fpli_error_set(fault, FPL_ERROR_VARIANT, FPL_REASON_NONE,
                       "The parents form a cycle: %s leads back to this variant", name.text);
    else
        fpli_error_set(fault, FPL_ERROR_VARIANT, FPL_REASON_NONE,
                       "The parent %s comes later, on line %llu: move it above this variant", name.text,
                       (unsigned long long)parent.start.line);
}

static fpl_status find_parent(const fpl_catalog *catalog, const section *child, const fpl_variant **parent,
                              size_t *orphans, fault_list *faults) {
    entry *found = look_up(catalog, catalog->count, child->parent);
    fpl_error fault;
    if (found && !found->fault) return open_entry(catalog, found, parent, NULL);
    if (found)
        fpli_error_set(&fault, FPL_ERROR_VARIANT, FPL_REASON_NONE, "The parent %s is faulty on line %llu", found->name,
                       (unsigned long long)found->fault->line);
    else
        explain_missing_parent(catalog, child, orphans, &fault);
    fpli_ini_report(&child->start, child->parent.text, &fault, false, faults);
    return FPL_ERROR_VARIANT;
}

static fpl_status add_section(fpl_catalog *catalog, const section *source, size_t *orphans, fault_list *faults) {
    const fpl_variant *parent = NULL;
    const fpl_variant *made = NULL;
    fpl_status status = source->is_well_formed ? FPL_OK : FPL_ERROR_VARIANT;
    if (status == FPL_OK && source->parent.text) status = find_parent(catalog, source, &parent, orphans, faults);
    if (status == FPL_ERROR_VARIANT) fpli_ini_check_keys(source, faults);
    if (status == FPL_OK) status = fpli_ini_make(source, parent, &catalog->allocator, &made, faults);
    if (status != FPL_OK) return status;
    bool replaces = false;
    fpl_error fault;
    status = add_variant(catalog, made, &replaces, &fault);
    if (replaces)
        fpli_error_set(&fault, FPL_ERROR_VARIANT, FPL_REASON_NONE, "This replaces the built-in variant %s", made->name);
    if (replaces || status == FPL_ERROR_VARIANT)
        fpli_ini_report(&source->start, source->name.text, &fault, replaces, faults);
    fpl_variant_release(made);
    return status;
}

/* Keeps the fault under the section's name, unless that would hide a variant which no section may replace. */
static fpl_status add_faulty(fpl_catalog *catalog, const section *source, const fpl_error *fault) {
    entry *old = look_up(catalog, catalog->count, source->name);
    if (!source->is_well_formed ||
        (old && (old < catalog->entries + STATIC_COUNT || old >= catalog->entries + catalog->builtin_count)))
        return FPL_OK;
    fpl_error *kept = fpli_resize(&catalog->allocator, NULL, 1, sizeof *kept);
    entry *added = kept ? append(catalog, source->name, NULL) : NULL;
    if (!added) {
        fpli_free(&catalog->allocator, kept);
        return FPL_ERROR_MEMORY;
    }
    fpli_error_set(kept, FPL_ERROR_VARIANT, fault->reason, "The variant %s is faulty: %s", added->name, fault->message);
    kept->line = fault->line;
    kept->column = fault->column;
    kept->offset = fault->offset;
    added->fault = kept;
    return FPL_OK;
}

static void pass_on(void *context, const fpl_error *fault, bool is_warning) {
    if (is_warning)
        fpli_warn(context, fault);
    else
        fpli_fault(context, fault);
}

static fpl_status add_sections(fpl_catalog *catalog, slice text, const fpl_diagnostics *diagnostics, fpl_error *error) {
    fault_list faults = {.listener = diagnostics ? *diagnostics : (fpl_diagnostics){0}, .first = error};
    ini_cursor cursor = fpli_ini_open(text);
    size_t sections = 0;
    size_t orphans = 0;
    for (section found; fpli_ini_next_section(&cursor, &found, &faults);) {
        if (++sections > FPL_MAX_CATALOG_VARIANTS || require_room(catalog, NULL) != FPL_OK)
            return FAIL(error, FPL_ERROR_LIMIT, "A catalog takes at most %d variants", FPL_MAX_CATALOG_VARIANTS);
        fpl_error first = {0};
        fpl_status status =
            add_section(catalog, &found, &orphans, &(fault_list){.listener = {pass_on, &faults}, .first = &first});
        if (status == FPL_ERROR_VARIANT) status = add_faulty(catalog, &found, &first);
        if (status != FPL_OK) return FAIL_MEMORY(error);
    }
    return faults.status;
}

fpl_status fpl_catalog_read(fpl_catalog *catalog, const char *text, size_t length, const fpl_diagnostics *diagnostics,
                            fpl_error *error) {
    if (length > FPL_MAX_VARIANT_FILE_BYTES)
        return FAIL(error, FPL_ERROR_LIMIT, "A variant file has at most %d bytes", FPL_MAX_VARIANT_FILE_BYTES);
    size_t earlier = catalog->count;
    fpl_status status = add_sections(catalog, (slice){length > 0 ? text : "", length}, diagnostics, error);
    if (status == FPL_ERROR_MEMORY || status == FPL_ERROR_LIMIT) drop_entries_from(catalog, earlier);
    return status;
}
