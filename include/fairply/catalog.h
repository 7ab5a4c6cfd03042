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
 * "3check". The variant lives as long as the catalog. An unknown name is FPL_ERROR_VARIANT. */
FPL_API fpl_status fpl_catalog_find(const fpl_catalog *catalog, const char *name, size_t length,
                                    const fpl_variant **out, fpl_error *error);

#ifdef __cplusplus
}
#endif
#endif
