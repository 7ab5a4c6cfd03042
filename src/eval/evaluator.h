/* An evaluator applies weights to the positions of one thread. */
#ifndef FPLI_EVAL_EVALUATOR_H
#define FPLI_EVAL_EVALUATOR_H

#include "board/board.h"
#include "eval/network.h"

enum { MOST_CELLS = 64 * MAX_SET_WORDS, MOST_COUNTED_IN_HAND = 32 };

/* The most features of one side that follow from the pieces' places, and the most others. */
enum {
    MOST_PLACED = 2 * FPL_MAX_SQUARES + 2 * MOST_ROLES * MOST_COUNTED_IN_HAND,
    MOST_FOUND = 6 * FPL_MAX_SQUARES + 4 * MOST_ROLES + 64
};

/* The pieces as one view last saw them, and the sums of their features. The next position is compared with these, so
 * that the search need not report its moves. */
typedef struct side_view {
    accumulator sums;
    fpl_piece cells[MOST_CELLS];
    uint16_t hands[2][MOST_ROLES];
    uint64_t walls[MAX_SET_WORDS];
} side_view;

typedef struct position_features {
    side_features sides[2]; /* the side to move first */
    int phase;
} position_features;

/* The squares beside one, in the order of their indices. */
typedef struct ring {
    uint16_t indices[8];
    int8_t files[8], ranks[8]; /* from the centre */
    size_t count;
} ring;

typedef struct evaluator evaluator;

/* Brings the pieces of each side's view up to date, but not its sums. A side whose king is on neither wing sees
 * the mirror image if its bit of `mirrors` is set. The lists are valid until the next call. */
typedef void feature_finder(evaluator *self, const board *at, const attack_map *map, unsigned mirrors,
                            position_features *out);

struct evaluator {
    const fpl_weights *weights;
    feature_finder *find_features;
    forward_pass *forward;
    size_t set_words, cell_count;
    char *maps; /* an attack_map and its arrays, every `map_size` bytes */
    size_t map_size;

    uint8_t role_of[256];               /* by piece */
    feature placements[2][256];         /* by viewer and piece: that of the first square */
    feature promotions[2][256];         /* likewise, for a piece that is promoted */
    uint16_t squares[2][2][MOST_CELLS]; /* by viewer, mirroring and index: what to add to a placement */
    uint8_t files[MOST_CELLS], ranks[MOST_CELLS];
    uint8_t buckets[MOST_MOBILITY + 1];

    /* Sets of `set_words` each, for each file or rank. The first index is how many more lines on each side they span.
     */
    uint64_t near_files[3][FPL_MAX_FILES * MAX_SET_WORDS], near_ranks[3][FPL_MAX_RANKS * MAX_SET_WORDS];
    uint64_t ahead[2][FPL_MAX_RANKS * MAX_SET_WORDS]; /* by colour: the ranks beyond it */

    side_view *views[2][2]; /* by colour and mirroring. Each starts a cache line */
    ring rings[MOST_CELLS]; /* by index */
    feature added[2][MOST_PLACED], removed[2][MOST_PLACED], found[2][MOST_FOUND];
};

/* The weights must fit the variant, and outlast each use. NULL for lack of memory. Free it with fpli_free. */
evaluator *fpli_evaluator_new(const fpl_weights *weights, const fpl_variant *variant, size_t map_count,
                              const fpl_allocator *allocator);

/* A new evaluator has the fastest that the CPU offers. A position's backend can hold it to slower ones. */
void fpli_choose_instructions(evaluator *self, fpl_backend backend);

static inline attack_map *map_at(const evaluator *self, size_t number) {
    return (attack_map *)(void *)(self->maps + number * self->map_size);
}

static inline void map_attacks(const evaluator *self, const board *at, attack_map *map) {
    at->ops->map_attacks(at, &self->weights->shape.order, map);
}

/* For the side to move. `map` is that of the position. */
int fpli_evaluate(evaluator *self, const board *at, const attack_map *map);

/* Lists every feature of the position as added or found. It is only for an evaluator that has not evaluated yet. */
void fpli_list_features(evaluator *self, const board *at, unsigned mirrors, position_features *out);

static inline int taper(const shape *inputs, int phase, table_sum sum) {
    return (int)(((int64_t)sum.middle * phase + (int64_t)sum.end * (inputs->full_phase - phase)) / inputs->full_phase);
}

/* For the side to move. */
static inline int value_of_features(const evaluator *self, const position_features *features) {
    const fpl_weights *weights = self->weights;
    const int16_t *outputs = weights->outputs + first_output(weights, features->phase);
    side_value ours = self->forward(weights, &features->sides[0], outputs);
    side_value theirs = self->forward(weights, &features->sides[1], outputs + weights->summary.width);
    table_sum tabled = {ours.tabled.middle - theirs.tabled.middle, ours.tabled.end - theirs.tabled.end};
    int64_t activations = (int64_t)ours.activations + theirs.activations;
    return taper(&weights->shape, features->phase, tabled) +
           (int)(activations * LOGIT / ((int64_t)ROW_UNIT * ROW_UNIT * OUTPUT_UNIT));
}

feature_finder fpli_find_features_64, fpli_find_features_128, fpli_find_features_256, fpli_find_features_wide,
    fpli_find_features_64_bmi2, fpli_find_features_128_bmi2, fpli_find_features_256_bmi2, fpli_find_features_wide_bmi2;

#endif
