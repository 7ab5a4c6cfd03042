#include "support/engine/engine.h"

#include "support/base/error.h"
#include "support/base/words.h"
#include "support/system/clocks.h"
#include "support/system/huge_pages.h"
#include "support/system/threads.h"

uint64_t steady_milliseconds(void *context) {
    (void)context;
    return (uint64_t)steady_time();
}

fpl_status open_search(fpl_search **out, size_t megabytes, size_t threads, fpl_error *error) {
    fpl_search_options options = {
        .size = sizeof options,
        .allocator = {resize_on_huge_pages, NULL},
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
