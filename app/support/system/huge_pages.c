#include "support/system/huge_pages.h"

#include <stdlib.h>
#include <sys/mman.h>

void *resize_on_huge_pages(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    const size_t huge_page = 2 << 20;
    if (!block && size > huge_page / 2) {
        size_t whole = (size + huge_page - 1) / huge_page * huge_page;
        block = aligned_alloc(huge_page, whole);
        if (block) madvise(block, whole, MADV_HUGEPAGE);
        return block;
    }
#endif
    return realloc(block, size);
}
