/* The builder as the reader of variant files sees it. */
#ifndef FPLI_CATALOG_BUILDER_H
#define FPLI_CATALOG_BUILDER_H

#include "catalog/definition.h"

struct fpl_variant_builder {
    fpl_allocator allocator;
    definition draft;
};

/* FPL_OK, or FPL_ERROR_VARIANT. */
fpl_status fpli_check_name(slice name, size_t most, fpl_error *error);

#endif
