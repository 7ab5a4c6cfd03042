/* What lists of variants show, and the keys that change no rule. */
#include "support/testing.h"

static fpl_variant_summary summary_of(const fpl_catalog *catalog, const char *name) {
    fpl_variant_summary summary;
    assert_ok(fpl_catalog_summarise(catalog, name, strlen(name), &summary, NULL));
    return summary;
}

static void assert_same_text(const char *text, size_t length, const char *expected, size_t expected_length) {
    assert_int_equal(length, expected_length);
    assert_memory_equal(text, expected, length);
}

static void assert_labels(const fpl_catalog *catalog, const char *name, const char *title, const char *family) {
    fpl_variant_summary summary = summary_of(catalog, name);
    assert_same_text(summary.title, summary.title_length, title, strlen(title));
    assert_same_text(summary.family, summary.family_length, family, strlen(family));
}

TEST(a_built_in_summary_is_that_of_the_whole_definition) {
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    const char *names[FPL_MAX_CATALOG_VARIANTS];
    size_t count = fpl_catalog_names(catalog, names, FPL_MAX_CATALOG_VARIANTS);
    for (size_t i = 0; i < count; i++) {
        fpl_variant_summary quick = summary_of(catalog, names[i]);
        const fpl_variant *variant = NULL;
        assert_ok(fpl_catalog_find(catalog, names[i], strlen(names[i]), &variant, NULL));
        fpl_variant_summary whole;
        fpl_variant_summarise(variant, &whole);
        assert_same_text(quick.title, quick.title_length, whole.title, whole.title_length);
        assert_same_text(quick.family, quick.family_length, whole.family, whole.family_length);
        assert_same_text(quick.description, quick.description_length, whole.description, whole.description_length);
        assert_int_equal(quick.files, fpl_variant_files(variant));
        assert_int_equal(quick.ranks, fpl_variant_ranks(variant));
    }
    fpl_catalog_free(catalog);
}

TEST(a_family_is_inherited_and_a_title_is_not) {
    const char file[] = "[a:chess]\ntitle = The first # one\nfamily = My own\n[b:a]\n[c:chess]\n[bad:chess]\nrook = 1";
    fpl_catalog *catalog = NULL;
    assert_ok(fpl_catalog_new(&catalog, NULL, NULL));
    assert_int_equal(fpl_catalog_read(catalog, file, strlen(file), NULL, NULL), FPL_ERROR_VARIANT);
    assert_labels(catalog, "chess", "Chess", "Chess");
    assert_labels(catalog, "a", "The first", "My own");
    assert_labels(catalog, "b", "", "My own");
    assert_labels(catalog, "c", "", "Chess");
    assert_labels(catalog, "b960", "", "My own");
    fpl_variant_summary summary;
    assert_int_equal(fpl_catalog_summarise(catalog, "bad", 3, &summary, NULL), FPL_ERROR_VARIANT);
    assert_int_equal(fpl_catalog_summarise(catalog, "none", 4, &summary, NULL), FPL_ERROR_VARIANT);
    fpl_catalog_free(catalog);
}

TEST(labels_and_figures_are_written_but_change_no_rule) {
    const fpl_variant *variant = NULL;
    assert_ok(read_odd("[odd:chess]\ntitle = Odd\nfamily = Mine\npieceFigures = n:camel +p:と", &variant, NULL));
    assert_int_equal(fpl_variant_fingerprint(variant), fpl_variant_fingerprint(fpl_variant_standard()));
    char definition[4096];
    fpl_variant_write_definition(variant, definition, sizeof definition);
    assert_non_null(strstr(definition, "title = Odd\nfamily = Mine\npieceFigures = +p:と n:camel\n"));
    fpl_variant_release(variant);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_built_in_summary_is_that_of_the_whole_definition),
                                       cmocka_unit_test(a_family_is_inherited_and_a_title_is_not),
                                       cmocka_unit_test(labels_and_figures_are_written_but_change_no_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
