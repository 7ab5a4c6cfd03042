/* One catalog and one small search for all the tests of a suite. */
#ifndef TESTS_SUPPORT_SHARED_SEARCH_H
#define TESTS_SUPPORT_SHARED_SEARCH_H

#include "support/testing.h"

extern fpl_catalog *catalog;
extern fpl_search *search;

/* For cmocka_run_group_tests. */
int open_search(void **fixture);
int close_search(void **fixture);

const fpl_variant *variant_named(const char *name);

#endif
