#include "support/shared_search.h"

fpl_catalog *catalog;
fpl_search *search;

int open_search(void **fixture) {
    (void)fixture;
    fpl_search_options options = {.size = sizeof options, .table_bytes = 1 << 18};
    return fpl_catalog_new(&catalog, NULL, NULL) != FPL_OK || fpl_search_new(&search, &options, NULL) != FPL_OK;
}

int close_search(void **fixture) {
    (void)fixture;
    fpl_search_free(search);
    fpl_catalog_free(catalog);
    return 0;
}

const fpl_variant *variant_named(const char *name) {
    const fpl_variant *variant = NULL;
    assert_ok(fpl_catalog_find(catalog, name, strlen(name), &variant, NULL));
    return variant;
}
