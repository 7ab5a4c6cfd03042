/* What fitted weights mean in a player's terms. */
#include "learn/trainer.h"

#include <stdlib.h>

enum { SAMPLES = 40000, SWEEPS = 200, LEAST_SCALE = SCALE_UNIT / 4, LEVEL_SCORE = LOGIT / 4, MOST_GAMES = 4000 };

/* A piece's derived value counts as much as this many samples. Those beyond DECIDED logits say little of values. */
#define PRIOR_SAMPLES 40.0F
#define DECIDED 8.0F

/* Least squares, by the normal equations. The last unknown is White's advantage. */
typedef struct regression {
    size_t count;
    float products[MOST_ROLES + 1][MOST_ROLES + 1], moments[MOST_ROLES + 1];
} regression;

static void count_material(const fpl_weights *weights, const sample *example, float *leads) {
    static const feature_group counted[] = {GROUP_PLACEMENT, GROUP_HAND};
    feature_list seen = features_of(example, 0);
    for (size_t i = 0; i < COUNT_OF(counted); i++) {
        const group_layout *group = &weights->layout.groups[counted[i]];
        for (const feature *each = seen.items; each < seen.items + seen.count; each++) {
            if (*each < group->first || *each >= group->first + size_of_group(group)) continue;
            size_t first = (*each - group->first) / (group->sizes[1] * group->sizes[2]);
            leads[first / group->per_role] += first % 2 ? -1.0F : 1.0F;
        }
    }
}

static void add_sample(regression *self, const evaluator *tools, const sample *example) {
    accumulator sums[2];
    float logit = fpli_predict(tools, example, sums);
    if (logit > DECIDED || logit < -DECIDED) return;
    float leads[MOST_ROLES + 1] = {0};
    count_material(tools->weights, example, leads);
    leads[self->count - 1] = example->turn == FPL_WHITE ? 1 : -1;
    for (size_t i = 0; i < self->count; i++) {
        self->moments[i] += leads[i] * logit;
        for (size_t j = 0; j < self->count; j++) self->products[i][j] += leads[i] * leads[j];
    }
}

/* A piece's value is what the evaluation gains with each one more, all else being equal. It is solved by Gauss-Seidel.
 */
static void measure_values(fpl_weights *weights, sampler *samples) {
    size_t roles = weights->shape.order.count;
    regression sums = {.count = roles + 1};
    for (size_t i = 0; i < sums.count; i++) {
        sums.products[i][i] = PRIOR_SAMPLES;
        sums.moments[i] = i < roles ? PRIOR_SAMPLES * (float)weights->roles[i].derived / LOGIT : 0;
    }
    const sample *example = NULL;
    for (size_t i = 0; i < SAMPLES && (example = fpli_next_sample(samples, SAMPLES - i)); i++)
        add_sample(&sums, samples->tools, example);
    float values[MOST_ROLES + 1] = {0};
    for (size_t done = 0; done < SWEEPS * sums.count; done++) {
        size_t i = done % sums.count;
        float rest = sums.moments[i];
        for (size_t j = 0; j < sums.count; j++) rest -= sums.products[i][j] * values[j];
        values[i] += rest / sums.products[i][i];
    }
    for (size_t i = 0; i < roles; i++)
        weights->roles[i].value = (int16_t)clamp((int)(values[i] * LOGIT), -MAX_EVALUATION, MAX_EVALUATION);
}

/* The scale at which one of each piece comes to what it was derived to be, which is the scale that players know. Where
 * material means less than that, as in antichess, a centipawn is what it is in an even game. */
static int scale_of(const fpl_weights *weights) {
    int derived = 0;
    int learnt = 0;
    for (size_t role = 0; role < weights->shape.order.count; role++) {
        if (role == weights->shape.order.king) continue;
        derived += weights->roles[role].derived;
        learnt += weights->roles[role].value;
    }
    return derived <= 0 || 2 * learnt <= derived ? SCALE_UNIT : most(derived * SCALE_UNIT / learnt, LEAST_SCALE);
}

/* How much of its usual value material has in the middlegame and the endgame, by least squares again. With hands, a
 * low phase is no endgame. */
static void measure_scales(fpl_weights *weights, sampler *samples) {
    float products[3] = {PRIOR_SAMPLES, 0, PRIOR_SAMPLES};
    float moments[2] = {PRIOR_SAMPLES, PRIOR_SAMPLES};
    const sample *example = NULL;
    for (size_t i = 0; i < SAMPLES && (example = fpli_next_sample(samples, SAMPLES - i)); i++) {
        accumulator sums[2];
        float logit = fpli_predict(samples->tools, example, sums);
        if (logit > DECIDED || logit < -DECIDED) continue;
        float leads[MOST_ROLES + 1] = {0};
        count_material(weights, example, leads);
        float material = 0;
        for (size_t role = 0; role < weights->shape.order.count; role++)
            material += leads[role] * (float)weights->roles[role].value / LOGIT;
        float middle = material * (float)example->phase / (float)weights->shape.full_phase;
        float end = material - middle;
        products[0] += middle * middle;
        products[1] += middle * end;
        products[2] += end * end;
        moments[0] += middle * logit;
        moments[1] += end * logit;
    }
    float determinant = products[0] * products[2] - products[1] * products[1];
    const float shares[2] = {(moments[0] * products[2] - moments[1] * products[1]) / determinant,
                             (moments[1] * products[0] - moments[0] * products[1]) / determinant};
    int scales[2];
    for (size_t i = 0; i < 2; i++)
        scales[i] = least((int)((float)weights->scale / (shares[i] > 2      ? 2
                                                         : shares[i] > 0.5F ? shares[i]
                                                                            : 0.5F)),
                          2 * SCALE_UNIT);
    weights->scales = (tapered){(int16_t)scales[0], (int16_t)scales[1]};
}

static int draw_odds_of(const game_store *games) {
    uint64_t level[2] = {2, 1}; /* positions, by whether the game was drawn */
    for (size_t i = games->count > MOST_GAMES ? games->count - MOST_GAMES : 0; i < games->count; i++) {
        stored_game game = game_at(games->file + games->starts[i]);
        if (game.length == 0) continue;
        bool is_drawn =
            game.result == UNFINISHED ? abs(ply_of(game, game.length - 1).score) < 2 * LOGIT : game.result == DRAWN;
        for (size_t number = 0; number < game.length; number++)
            level[is_drawn] +=
                ply_of(game, number).kind != PLY_UNSEARCHED && abs(ply_of(game, number).score) <= LEVEL_SCORE;
    }
    uint64_t odds = 2 * level[true] * SCALE_UNIT / level[false];
    return odds < UINT16_MAX ? (int)odds : UINT16_MAX;
}

void fpli_calibrate(fpl_weights *weights, sampler *samples) {
    measure_values(weights, samples);
    weights->scale = scale_of(weights);
    weights->scales = (tapered){(int16_t)weights->scale, (int16_t)weights->scale};
    if (!(weights->shape.flags & SHAPE_HANDS)) measure_scales(weights, samples);
    weights->draw_odds = draw_odds_of(samples->games);
}
