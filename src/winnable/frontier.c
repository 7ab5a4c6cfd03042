#include "winnable/frontier.h"

#include "base/memory.h"

bool fpli_frontier_reserve(frontier *self, size_t count) {
    if (count <= self->capacity) return true;
    ticket *tickets = fpli_grow(self->allocator, self->tickets, &self->capacity, count, sizeof *tickets);
    if (tickets) self->tickets = tickets;
    return tickets;
}

static bool take_in_order(frontier *self, size_t order, uint32_t *number) {
    while (self->lowest[order] < PRIORITIES) {
        uint32_t *list = &self->lists[order][self->lowest[order]];
        if (*list == 0) {
            self->lowest[order]++;
            continue;
        }
        *number = *list - 1;
        ticket *first = &self->tickets[*number];
        *list = first->next[order];
        if (first->is_served) continue;
        first->is_served = true;
        return true;
    }
    return false;
}

bool fpli_frontier_take(frontier *self, uint32_t *number) {
    return take_in_order(self, self->turns++ % ORDERS, number) || take_in_order(self, 0, number);
}

void fpli_frontier_free(frontier *self) {
    fpli_free(self->allocator, self->tickets);
}
