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

enum { CACHE_LINE = 64 };

static inline size_t in_whole_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

/* The first address from there on that starts a cache line. */
static inline void *line_from(void *address) {
    return (char *)address + (0 - (uintptr_t)address) % CACHE_LINE;
}

#define END_OF_FIELD(type, field) (offsetof(type, field) + sizeof((type *)NULL)->field)

/* Copies what the caller's size-prefixed struct has into ours and zeroes the rest. `given` may be NULL, or all zero.
 * Otherwise its `size` must be set. `last` is the last field that the type had when it was first released: no caller's
 * struct is shorter than that. */
#define READ_OPTIONS(type, last, ours, given, error)                                                                   \
    fpli_read_options(ours, sizeof(type), given, END_OF_FIELD(type, last), #type, error)
fpl_status fpli_read_options(void *ours, size_t size, const void *given, size_t least, const char *type,
                             fpl_error *error);

#endif
