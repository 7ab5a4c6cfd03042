/* Memory for hash tables. They are read at random, and huge pages spare most of those reads a TLB miss. */
#ifndef APP_SUPPORT_SYSTEM_HUGE_PAGES_H
#define APP_SUPPORT_SYSTEM_HUGE_PAGES_H

#include <stddef.h>

/* An fpl_allocator's `resize`. Small blocks come from the heap as usual. */
void *resize_on_huge_pages(void *context, void *block, size_t size);

#endif
