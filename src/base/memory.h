/* Allocation through the caller's allocator, and option structs that grow between releases. */
#ifndef FPLI_BASE_MEMORY_H
#define FPLI_BASE_MEMORY_H

#include <fairply/base.h>

/* All return NULL when memory runs out or `count * size` overflows. The allocator may be all zero, but not NULL. */
void *fpli_resize(const fpl_allocator *allocator, void *block, size_t count, size_t size);
void *fpli_allocate_zeroed(const fpl_allocator *allocator, size_t count, size_t size);
char *fpli_copy_text(const fpl_allocator *allocator, const char *text, size_t length);
void fpli_free(const fpl_allocator *allocator, void *block);

/* Returns the array with room for `needed` items, growing geometrically; NULL leaves it and `capacity` as they were. */
void *fpli_grow(const fpl_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t item_size);

/* Copies what the caller's size-prefixed struct has into ours and zeroes the rest. `given` may be NULL. */
void fpli_read_options(void *ours, size_t size, const void *given);

#endif
