#include "support/engine/engine.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/system/clocks.h"
#include "support/system/threads.h"

#include <stdlib.h>
#include <sys/mman.h>

/* The hash table is read at random, and huge pages spare most of those reads a TLB miss. */
static void *resize_onto_large_pages(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    const size_t large_page = 2 << 20;
    if (!block && size > large_page / 2) {
        size_t whole = (size + large_page - 1) / large_page * large_page;
        block = aligned_alloc(large_page, whole);
        if (block) madvise(block, whole, MADV_HUGEPAGE);
        return block;
    }
#endif
    return realloc(block, size);
}

uint64_t steady_milliseconds(void *context) {
    (void)context;
    return (uint64_t)steady_time();
}

fpl_status open_search(fpl_search **out, size_t megabytes, size_t threads, fpl_error *error) {
    fpl_search_options options = {
        .size = sizeof options,
        .allocator = {resize_onto_large_pages, NULL},
        .table_bytes = megabytes << 20,
        .threads = threads,
        .executor = thread_executor(),
        .milliseconds = steady_milliseconds,
    };
    fpl_status status = fpl_search_new(out, &options, error);
    if (status != FPL_ERROR_MEMORY) return status;
    return set_error(error, status, "There is not enough memory for a hash table of %zu MiB and %zu thread%s",
                     megabytes, threads, plural(threads));
}

fpl_status think(fpl_search *search, const fpl_position *position, const fpl_search_limits *limits,
                 const fpl_search_result **out, fpl_error *error) {
    fpl_status status = fpl_search_prepare(search, position, limits, error);
    return status == FPL_OK ? fpl_search_run(search, out, error) : status;
}

uint64_t nodes_per_second(uint64_t nodes, uint64_t milliseconds) {
    return nodes * 1000 / (milliseconds > 0 ? milliseconds : 1);
}
