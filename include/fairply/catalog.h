/* A catalog knows variants by name: the built-in ones, and those of the variant files added to it. */
#ifndef FAIRPLY_CATALOG_H
#define FAIRPLY_CATALOG_H

#include <fairply/variant.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fpl_catalog fpl_catalog;

/* `allocator` may be NULL. A built-in variant is read only when it is first asked for. */
FPL_API fpl_status fpl_catalog_new(fpl_catalog **out, const fpl_allocator *allocator, fpl_error *error);
FPL_API void fpl_catalog_free(fpl_catalog *catalog);

/* Ignores case, spaces and hyphens, and knows the spellings of Lichess and Fairy-Stockfish, such as "From Position" and
 * "3check". With 960 after it, a name means fpl_variant_with_chess960. The variant lives as long as the catalog.
 * Several threads may call this at once, and then share the allocator. An unknown name is FPL_ERROR_VARIANT. */
FPL_API fpl_status fpl_catalog_find(const fpl_catalog *catalog, const char *name, size_t length,
                                    const fpl_variant **out, fpl_error *error);

enum { FPL_MAX_VARIANT_FILE_BYTES = 1 << 20, FPL_MAX_CATALOG_VARIANTS = 1000 };

/* Adds the variants of a file in Fairy-Stockfish's variants.ini format, and tells `diagnostics`, which may be NULL, of
 * every fault and warning. Unlike other calls it keeps what it can: with FPL_ERROR_VARIANT, only the faulty sections
 * and their children are left out, and finding one of those gives its first fault. A section may replace a built-in
 * variant other than standard and chess960. */
FPL_API fpl_status fpl_catalog_read(fpl_catalog *catalog, const char *text, size_t length,
                                    const fpl_diagnostics *diagnostics, fpl_error *error);

/* Adds a variant from a builder under its name, and retains it. */
FPL_API fpl_status fpl_catalog_add(fpl_catalog *catalog, const fpl_variant *variant, fpl_error *error);

/* The built-in variants, then the sound ones that were added. The names last until the catalog next changes. */
FPL_API size_t fpl_catalog_names(const fpl_catalog *catalog, const char **out, size_t capacity);

/* What a list of variants shows. The texts do not end with a zero byte, and any may be empty. */
typedef struct fpl_variant_summary {
    const char *title, *family, *description;
    size_t title_length, family_length, description_length;
    int files, ranks;
} fpl_variant_summary;

/* The texts live as long as the variant. */
FPL_API void fpl_variant_summarise(const fpl_variant *variant, fpl_variant_summary *out);

/* As fpl_catalog_find, but quick, since it makes no variant. The texts live as long as the catalog. */
FPL_API fpl_status fpl_catalog_summarise(const fpl_catalog *catalog, const char *name, size_t length,
                                         fpl_variant_summary *out, fpl_error *error);

/* A key of a variant file, with the value that it has in one variant. */
typedef struct fpl_variant_key {
    const char *name, *value; /* as in a file */

    /* What it takes: "switch", "number", "word", "piece", "pieces", "squares", "pairs" or "text". */
    const char *kind;
    const char *choices; /* of a word, apart by spaces; otherwise NULL */
    const char *needs;   /* the key without which it has no effect, or NULL */
    bool is_default;     /* a section without a parent need not set it */
} fpl_variant_key;

/* Calls `visit` for each key, in the order in which they apply: what an editor of variants needs. A key for both sides
 * comes once if they agree, and else once for each. Left out are pawnTypes, variantTemplate, old spellings, ignored
 * keys, and mobility regions that confine nothing. The texts last only for that call. */
FPL_API void fpl_variant_visit_keys(const fpl_variant *variant,
                                    void (*visit)(void *context, const fpl_variant_key *key), void *context);

#ifdef __cplusplus
}
#endif
#endif
