/* Fits weights to games by stochastic gradient descent. */
#ifndef FPLI_LEARN_TRAINER_H
#define FPLI_LEARN_TRAINER_H

#include "learn/arithmetic.h"
#include "learn/jobs.h"
#include "learn/samples.h"

enum { MOST_SHARDS = 8 };

/* The features that share the first index of a group, such as all squares of one role. They share factors too. */
typedef struct family {
    feature first;
    unsigned lines, columns;
    size_t first_factor;
} family;

/* One job's share of each batch. */
typedef struct shard {
    sampler samples;
    float *gradients; /* a row for each feature, then the outputs' */
    float *scratch;   /* a row for each factor of a family, and one more */
} shard;

/* A weight is a parameter of its own, plus those of its factors: one for its family, one for
 * its line and one for its column. So what is learnt of a piece on one square helps on the others. */
typedef struct trainer {
    const fpl_learner_options *options;
    const arithmetic *loops;
    fpl_weights *base;    /* the parameters are added to its tables and rows, so that those are what they decay to */
    fpl_weights *weights; /* the parameters rounded. Each batch is judged by these, so rounding costs nothing later */
    size_t row_length;
    family *families;
    size_t family_count;
    parameters all; /* a row for each feature, then for each factor, then the outputs */
    size_t outputs_at;
    shard shards[MOST_SHARDS];
    size_t shard_count;

    /* Of the batch in hand. */
    size_t batch_size, samples_left;
    adam_step step;
    atomic_size_t families_begun;
} trainer;

/* Goes on from `base` if it has that width; otherwise it must have no network. It takes over `base`, which may be NULL
 * for lack of memory. Each shard borrows one of the positions. Close it in either case. */
bool fpli_trainer_open(trainer *self, fpl_weights *base, size_t width, const game_store *games,
                       fpl_position *const *starts, const fpl_learner_options *options);
void fpli_trainer_close(trainer *self);

typedef struct training_plan {
    size_t first_game; /* older ones are left out */
    uint64_t samples;
    uint64_t deadline; /* it takes fewer samples if it must */
    float boldness;    /* the share of the usual learning rate */
    float lambda;      /* as in a sampler */
} training_plan;

/* Fits `weights` further. */
void fpli_train(trainer *self, training_plan plan);

/* What the weights give for a sample, in logits. `sums` receives each side's accumulator. */
float fpli_predict(const evaluator *tools, const sample *example, accumulator sums[2]);

/* calibration.c */

/* Measures the pieces' values, the scale and the odds of a draw. */
void fpli_calibrate(fpl_weights *weights, sampler *samples);

#endif
