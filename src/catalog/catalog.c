#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#include <fairply/catalog.h>

struct fpl_catalog {
    fpl_allocator allocator;
};

fpl_status fpl_catalog_new(fpl_catalog **out, const fpl_allocator *allocator, fpl_error *error) {
    fpl_allocator chosen = allocator ? *allocator : (fpl_allocator){0};
    fpl_catalog *catalog = fpli_resize(&chosen, NULL, 1, sizeof *catalog);
    if (!catalog) return FAIL_MEMORY(error);
    catalog->allocator = chosen;
    *out = catalog;
    return FPL_OK;
}

void fpl_catalog_free(fpl_catalog *catalog) {
    if (!catalog) return;
    fpl_allocator allocator = catalog->allocator;
    fpli_free(&allocator, catalog);
}

static bool is_name(slice typed, const char *name) {
    for (size_t i = 0; i < typed.length; i++) {
        if (typed.text[i] == ' ' || typed.text[i] == '-') continue;
        if (*name == '\0' || to_lower(typed.text[i]) != *name++) return false;
    }
    return *name == '\0';
}

fpl_status fpl_catalog_find(const fpl_catalog *catalog, const char *name, size_t length, const fpl_variant **out,
                            fpl_error *error) {
    static const char *const standard[] = {"standard", "chess", "normal", "fromposition"};
    static const char *const chess960[] = {"chess960", "fischerandom", "fischerrandom", "960"};
    (void)catalog;
    for (size_t i = 0; i < COUNT_OF(standard); i++) {
        bool is_standard = is_name((slice){name, length}, standard[i]);
        if (!is_standard && !is_name((slice){name, length}, chess960[i])) continue;
        *out = is_standard ? fpl_variant_standard() : fpl_variant_chess960();
        return FPL_OK;
    }
    return FAIL(error, FPL_ERROR_VARIANT, "There is no variant %s", fpli_quote(name, length).text);
}
