/* The states that a search has yet to expand, in several orders that take turns. Each state is handed out once. */
#ifndef FPLI_WINNABLE_FRONTIER_H
#define FPLI_WINNABLE_FRONTIER_H

#include <fairply/base.h>

enum { ORDERS = 3, PRIORITIES = 256 };

/* A list holds a state's number plus one, and ends with 0. */
typedef struct ticket {
    uint32_t next[ORDERS];
    bool is_served;
} ticket;

/* Zero but for the allocator is empty. */
typedef struct frontier {
    const fpl_allocator *allocator;
    ticket *tickets;
    size_t capacity, turns;
    unsigned lowest[ORDERS];
    uint32_t lists[ORDERS][PRIORITIES];
} frontier;

/* Makes room for the states numbered below `count`; false for lack of memory. */
bool fpli_frontier_reserve(frontier *self, size_t count);

/* Every state joins order 0, and first. The lowest priority is served first, and of equals the newest. */
static inline void frontier_add(frontier *self, size_t order, uint32_t number, unsigned priority) {
    if (priority >= PRIORITIES) priority = PRIORITIES - 1;
    if (priority < self->lowest[order]) self->lowest[order] = priority;
    self->tickets[number].is_served = false;
    self->tickets[number].next[order] = self->lists[order][priority];
    self->lists[order][priority] = number + 1;
}

/* False when all have been served. */
bool fpli_frontier_take(frontier *self, uint32_t *number);
void fpli_frontier_free(frontier *self);

#endif
