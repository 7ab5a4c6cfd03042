/* What the parts of a learner share: its options, and random numbers. */
#ifndef FPLI_LEARN_JOBS_H
#define FPLI_LEARN_JOBS_H

#include "base/keys.h"

#include <fairply/learn.h>

static inline void run_jobs(const fpl_learner_options *options, size_t count, void (*job)(void *argument, size_t index),
                            void *argument) {
    if (count > 1)
        options->executor.run(options->executor.context, count, job, argument);
    else
        job(argument, 0);
}

#define NO_DEADLINE UINT64_MAX

static inline uint64_t learner_time(const fpl_learner_options *options) {
    return options->milliseconds ? options->milliseconds(options->context) : 0;
}

static inline bool is_time_to_stop(const fpl_learner_options *options, uint64_t deadline) {
    return (options->should_stop && options->should_stop(options->context)) ||
           (deadline != NO_DEADLINE && learner_time(options) >= deadline);
}

static inline size_t random_below(uint64_t *state, size_t limit) {
    return (size_t)(scramble((*state)++) % limit);
}

#endif
