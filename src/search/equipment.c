/* What a search needs anew when its variant or weights change: each worker's evaluator and histories. */
#include "base/memory.h"
#include "search/worker.h"

#include <string.h>

static size_t history_bytes(const worker *self) {
    size_t indices = self->facts.piece_to_count;
    return sizeof(history) + (indices + 1) * indices * sizeof(int16_t);
}

void fpli_clear_history(worker *self) {
    if (self->history) memset(self->history, 0, history_bytes(self));
}

void fpli_free_equipment(const fpl_allocator *allocator, worker *self) {
    fpli_free(allocator, self->evaluator);
    fpli_free(allocator, self->history);
    self->evaluator = NULL;
    self->history = NULL;
}

static bool equip(const fpl_allocator *allocator, worker *self, const fpl_weights *weights,
                  const fpl_variant *variant) {
    self->evaluator = fpli_evaluator_new(weights, variant, COUNT_OF(self->stack) - STACK_BELOW_ROOT, allocator);
    if (!self->evaluator) return false;
    fpli_find_move_facts(&self->facts, self->evaluator, variant);
    self->history = fpli_allocate_zeroed(allocator, 1, history_bytes(self));
    if (!self->history) fpli_free_equipment(allocator, self);
    return self->history != NULL;
}

/* A fingerprint leaves out the values that a variant states for its pieces. */
static uint64_t key_of_variant(const fpl_variant *variant) {
    uint64_t key = variant->fingerprint;
    for (const piece_rules *piece = variant->pieces; piece < variant->pieces + FPL_TYPE_LIMIT; piece++)
        key = 31 * key + ((uint64_t)piece->stated_values[0] << 32) + (uint64_t)piece->stated_values[1];
    return key;
}

static fpl_status choose_own_weights(fpl_search *search, const fpl_variant *variant, fpl_error *error) {
    uint64_t key = key_of_variant(variant);
    if (!search->own_weights || search->own_weights_key != key) {
        fpl_weights *chosen = NULL;
        fpl_status status = fpl_weights_new(&chosen, variant, &search->options.allocator, error);
        if (status != FPL_OK) return status;
        fpl_weights_free(search->own_weights);
        search->own_weights = chosen;
        search->own_weights_key = key;
    }
    search->limits.weights = search->own_weights;
    return FPL_OK;
}

fpl_status fpli_equip_workers(fpl_search *search, const fpl_position *position, size_t count, fpl_error *error) {
    const fpl_variant *variant = position->board.variant;
    const fpl_allocator *allocator = &search->options.allocator;
    fpl_status status = search->limits.weights ? fpl_weights_test_variant(search->limits.weights, variant, error)
                                               : choose_own_weights(search, variant, error);
    if (status != FPL_OK) return status;
    const fpl_weights *weights = search->limits.weights;
    for (size_t i = 0; i < search->options.threads && search->equipment_key != weights->key; i++)
        fpli_free_equipment(allocator, search->workers[i]);
    search->equipment_key = weights->key;
    for (size_t i = 0; i < count; i++) {
        worker *each = search->workers[i];
        if (!each->evaluator && !equip(allocator, each, weights, variant)) return FAIL_MEMORY(error);
        each->evaluator->weights = weights;
        fpli_choose_instructions(each->evaluator, fpl_position_backend(position));
    }
    return FPL_OK;
}
