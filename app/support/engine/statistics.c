#include "support/engine/statistics.h"

#include <math.h>

enum { HALVINGS = 50 };

/* Half of the 95th percentile of chi-squared with one degree of freedom. */
#define INTERVAL_DROP 1.920729410347062

static double elo_of(double score) {
    return score <= 0 ? -HUGE_VAL : score >= 1 ? HUGE_VAL : 400 * log10(score / (1 - score));
}

static double score_of(double elo) {
    return 1 / (1 + pow(10, -elo / 400));
}

static double deviation(int half_points, double mean) {
    return half_points / (PAIR_SCORES - 1.0) - mean;
}

/* How far the log-likelihood falls if the distribution of pairs must have this mean. The likeliest such distribution
 * is the observed one divided by 1 + tilt * deviation, for the tilt that maximises the sum below. */
static double likelihood_drop(const uint64_t pairs[PAIR_SCORES], double mean) {
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (int step = 0; step < HALVINGS; step++) {
        double tilt = (low + high) / 2;
        double slope = 0;
        for (int i = 0; i < PAIR_SCORES; i++)
            if (pairs[i] > 0) slope += (double)pairs[i] * deviation(i, mean) / (1 + tilt * deviation(i, mean));
        *(slope > 0 ? &low : &high) = tilt;
    }
    double drop = 0;
    for (int i = 0; i < PAIR_SCORES; i++)
        if (pairs[i] > 0) drop += (double)pairs[i] * log1p((low + high) / 2 * deviation(i, mean));
    return drop;
}

static double interval_end(const uint64_t pairs[PAIR_SCORES], double inside, double outside) {
    for (int step = 0; step < HALVINGS && fabs(inside - outside) > 1e-12; step++) {
        double middle = (inside + outside) / 2;
        *(likelihood_drop(pairs, middle) < INTERVAL_DROP ? &inside : &outside) = middle;
    }
    return inside;
}

score_estimate estimate_score(const uint64_t pairs[PAIR_SCORES]) {
    double count = 0;
    double sum = 0;
    for (int i = 0; i < PAIR_SCORES; i++) {
        count += (double)pairs[i];
        sum += (double)pairs[i] * deviation(i, 0);
    }
    if (count == 0) return (score_estimate){NAN, 0, 1};
    double mean = sum / count;
    return (score_estimate){mean, interval_end(pairs, mean, 0), interval_end(pairs, mean, 1)};
}

elo_estimate estimate_elo(const uint64_t pairs[PAIR_SCORES]) {
    score_estimate found = estimate_score(pairs);
    return (elo_estimate){elo_of(found.score), elo_of(found.low), elo_of(found.high)};
}

double log_likelihood_ratio(sprt test, const uint64_t pairs[PAIR_SCORES]) {
    return likelihood_drop(pairs, score_of(test.elo0)) - likelihood_drop(pairs, score_of(test.elo1));
}
