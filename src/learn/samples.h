/* Positions to fit to, drawn at random from the games. Each has its features, and the score that they should give. */
#ifndef FPLI_LEARN_SAMPLES_H
#define FPLI_LEARN_SAMPLES_H

#include "eval/evaluator.h"
#include "learn/games.h"

typedef struct sample {
    float target; /* the expected score of the side to move */
    uint16_t phase;
    uint16_t counts[2]; /* of each side's features */
    fpl_colour turn;
    feature features[];
} sample;

static inline feature_list features_of(const sample *self, size_t side) {
    return (feature_list){self->features + (side ? self->counts[0] : 0), self->counts[side]};
}

/* A shuffle buffer: it is filled from many games, and emptied in a random order. */
typedef struct sampler {
    const game_store *games;
    size_t first_game; /* older ones are left alone */
    float lambda;      /* how much of a position's target comes from those after it */
    fpl_position *position;
    evaluator *tools;
    uint64_t random_state;
    char *buffer;
    uint32_t *places; /* of the samples that are left */
    size_t count;
    float targets[MOST_GAME_PLIES];
} sampler;

/* It borrows the position, which has room for the longest game. Close it in either case. */
bool fpli_sampler_open(sampler *self, const game_store *games, fpl_position *start, const fpl_weights *weights,
                       uint64_t seed);
void fpli_sampler_close(sampler *self);

/* Valid until the next call. `wanted` is about how many more will be asked for. NULL if the games have none. */
const sample *fpli_next_sample(sampler *self, size_t wanted);

#endif
