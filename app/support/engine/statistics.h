/* What a match's results say about the players. The two games of an opening are not independent, so the unit is the
 * pair; docs/matches.md has the method. */
#ifndef APP_SUPPORT_ENGINE_STATISTICS_H
#define APP_SUPPORT_ENGINE_STATISTICS_H

#include <stdint.h>

/* A pair gives the first player from 0 to 4 half points. */
enum { PAIR_SCORES = 5 };

/* From 0 to 1, with 95% confidence. Single games count as pairs of like results. With none, `score` is not a number. */
typedef struct score_estimate {
    double score, low, high;
} score_estimate;

score_estimate estimate_score(const uint64_t pairs[PAIR_SCORES]);

/* Any of these may be infinite, and with no pair `elo` is not a number. */
typedef struct elo_estimate {
    double elo, low, high; /* with 95% confidence */
} elo_estimate;

elo_estimate estimate_elo(const uint64_t pairs[PAIR_SCORES]);

/* A sequential probability ratio test between two Elo differences, with both error rates 5%. */
typedef struct sprt {
    double elo0, elo1;
} sprt;

#define SPRT_BOUND 2.9444389791664403 /* log(0.95 / 0.05) */

/* From SPRT_BOUND up it speaks for elo1, and from its negative down for elo0. */
double log_likelihood_ratio(sprt test, const uint64_t pairs[PAIR_SCORES]);

#endif
