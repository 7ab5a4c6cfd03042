#include "learn/trainer.h"

#include "base/cpu.h"
#include "base/logistic.h"
#include "base/memory.h"

#include <string.h>

enum {
    LEAST_BATCH = 256,
    MOST_BATCH = 8192,
    USUAL_STEPS = 1500,
    WARM_UP_STEPS = 64,
    MOST_FACTORS = 1 + 2 * FPL_MAX_FILES
};

/* AdamW's settings. A factor is shared by many features, so it decays more slowly. */
#define RATE 0.0015F
#define DECAY 1.0F
#define FACTOR_DECAY 0.25F
#define EPSILON 0.001F

/* How far from 0 a new network's parameters start. */
#define FIRST_OUTPUTS 0.3F
#define FIRST_FACTORS 0.02F

/* Making one */

static bool has_lines(const family *each) {
    return each->lines > 1 && each->columns > 1;
}

static size_t count_factors(const family *each) {
    return 1 + (has_lines(each) ? each->lines + each->columns : 0);
}

/* Returns the number of rows of parameters. */
static size_t list_families(trainer *self) {
    const layout *numbering = &self->weights->layout;
    size_t rows = numbering->count;
    for (const group_layout *group = numbering->groups; group < numbering->groups + GROUP_COUNT; group++) {
        for (size_t first = 0; first < group->sizes[0]; first++) {
            family *each = &self->families[self->family_count++];
            *each = (family){feature_at(group, first, 0, 0), group->sizes[1], group->sizes[2], rows};
            rows += count_factors(each);
        }
    }
    return rows;
}

static float random_within(uint64_t *state, float limit) {
    return limit * ((float)random_below(state, 2001) / 1000 - 1);
}

/* A new network needs its units to differ. A feature's own parameter starts at 0, so one that is rare adds no noise. */
static void start_network(trainer *self) {
    size_t width = self->weights->summary.width;
    uint64_t state = self->options->seed;
    bool is_new = self->base->summary.width == 0;
    float *outputs = self->all.values + self->outputs_at;
    for (size_t unit = 0; unit < 2 * width; unit++) {
        float end = is_new ? random_within(&state, FIRST_OUTPUTS) : (float)self->base->outputs[unit] / OUTPUT_UNIT;
        float middle = is_new ? end : (float)self->base->outputs[count_outputs(width) - 2 * width + unit] / OUTPUT_UNIT;
        outputs[unit] = (middle + end) / 2;
        outputs[2 * width + unit] = (middle - end) / 2;
    }
    for (size_t at = self->weights->layout.count * self->row_length; is_new && at < self->outputs_at;
         at += self->row_length)
        for (size_t unit = 0; unit < width; unit++) self->all.values[at + unit] = random_within(&state, FIRST_FACTORS);
}

static const arithmetic *fastest_arithmetic(void) {
#ifdef FPLI_X86_BACKENDS
    if (fpli_cpu_supports(FPL_BACKEND_AVX512)) return &fpli_arithmetic_avx512;
    if (fpli_cpu_supports(FPL_BACKEND_BMI2)) return &fpli_arithmetic_bmi2;
#endif
    return &fpli_arithmetic_portable;
}

/* The floats start on a cache line, and the block that holds them is noted just before. */
static float *allocate_floats(const trainer *self, size_t count) {
    char *block =
        fpli_allocate_zeroed(&self->options->allocator, count + 2 * CACHE_LINE / sizeof(float), sizeof(float));
    if (!block) return NULL;
    char *start = line_from(block + sizeof block);
    memcpy(start - sizeof block, &block, sizeof block);
    return (float *)(void *)start;
}

static void free_floats(const trainer *self, float *floats) {
    char *block = NULL;
    if (floats) memcpy(&block, (char *)floats - sizeof block, sizeof block);
    fpli_free(&self->options->allocator, block);
}

bool fpli_trainer_open(trainer *self, fpl_weights *base, size_t width, const game_store *games,
                       fpl_position *const *starts, const fpl_learner_options *options) {
    *self = (trainer){.options = options, .loops = fastest_arithmetic(), .base = base, .row_length = width + BLOCK};
    if (!base) return false;
    fpl_weights model = *base;
    model.summary.width = (uint32_t)width;
    size_t features = base->layout.count;
    self->weights = fpli_weights_like(&model, true, &options->allocator);
    self->families = fpli_resize(&options->allocator, NULL, features, sizeof *self->families);
    if (!self->weights || !self->families) return false;
    self->outputs_at = list_families(self) * self->row_length;
    size_t total = self->outputs_at + 4 * width;
    float *floats = allocate_floats(self, 3 * total);
    if (!floats) return false;
    self->all = (parameters){floats, floats + total, floats + 2 * total};
    start_network(self);
    while (self->shard_count < options->threads && self->shard_count < MOST_SHARDS) {
        size_t number = self->shard_count++;
        shard *each = &self->shards[number];
        each->gradients = allocate_floats(self, features * self->row_length + count_outputs(width));
        each->scratch = allocate_floats(self, (MOST_FACTORS + 1) * self->row_length);
        if (!each->gradients || !each->scratch ||
            !fpli_sampler_open(&each->samples, games, starts[number], self->weights, ~options->seed + number))
            return false;
    }
    return true;
}

void fpli_trainer_close(trainer *self) {
    if (!self->options) return;
    for (shard *each = self->shards; each < self->shards + self->shard_count; each++) {
        fpli_sampler_close(&each->samples);
        free_floats(self, each->gradients);
        free_floats(self, each->scratch);
    }
    free_floats(self, self->all.values);
    fpli_free(&self->options->allocator, self->families);
    fpl_weights_free(self->weights);
    fpl_weights_free(self->base);
}

/* Gradients */

float fpli_predict(const evaluator *tools, const sample *example, accumulator sums[2]) {
    position_features features = {.phase = example->phase};
    for (size_t side = 0; side < 2; side++) {
        memset(sums[side].units, 0, tools->weights->summary.width * sizeof *sums->units);
        sums[side].tabled = (table_sum){0};
        features.sides[side] = (side_features){.sums = &sums[side], .added = features_of(example, side)};
    }
    return (float)value_of_features(tools, &features) / LOGIT;
}

/* The loss is half cross-entropy and half squared error, which cares more for positions that are still open. */
static void add_gradients(const trainer *self, shard *own, const sample *example) {
    const fpl_weights *weights = self->weights;
    size_t width = weights->summary.width;
    accumulator sums[2];
    float expected = logistic(fpli_predict(own->samples.tools, example, sums));
    float slope = (expected - example->target) * (0.5F + 2 * expected * (1 - expected));
    float middle = slope * (float)example->phase / (float)weights->shape.full_phase;
    float *of_outputs = own->gradients + weights->layout.count * self->row_length;
    float *row = own->scratch + MOST_FACTORS * self->row_length;
    memset(row + width, 0, BLOCK * sizeof *row);
    for (size_t side = 0; side < 2; side++) {
        size_t first = first_output(weights, example->phase) + side * width;
        self->loops->backward(sums[side].units, weights->outputs + first, width, slope, of_outputs + first, row);
        row[width] = side == 0 ? middle : -middle;
        row[width + 1] = side == 0 ? slope - middle : middle - slope;
        self->loops->scatter(own->gradients, self->row_length, features_of(example, side), row);
    }
}

static void find_gradients(void *argument, size_t index) {
    trainer *self = argument;
    shard *own = &self->shards[index];
    const sample *example = NULL;
    for (size_t i = 0; i < self->batch_size && (example = fpli_next_sample(&own->samples, self->samples_left)); i++)
        add_gradients(self, own, example);
}

/* Steps */

static parameters parameters_at(const trainer *self, size_t at) {
    return (parameters){self->all.values + at, self->all.means + at, self->all.variances + at};
}

/* Leaves the sum of all shards' gradients in the first's. */
static float *gather_gradients(const trainer *self, size_t at, size_t length) {
    for (size_t i = 1; i < self->shard_count; i++) {
        self->loops->add(self->shards[0].gradients + at, self->shards[i].gradients + at, length);
        memset(self->shards[i].gradients + at, 0, length * sizeof(float));
    }
    return self->shards[0].gradients + at;
}

static void step_family(const trainer *self, const family *each, float *of_factors) {
    size_t length = self->row_length;
    size_t size = (size_t)each->lines * each->columns;
    float *gradients = gather_gradients(self, each->first * length, size * length);
    for (size_t i = 0; i < size; i++) {
        self->loops->add(of_factors, gradients + i * length, length);
        if (!has_lines(each)) continue;
        self->loops->add(of_factors + (1 + i / each->columns) * length, gradients + i * length, length);
        self->loops->add(of_factors + (1 + each->lines + i % each->columns) * length, gradients + i * length, length);
    }
    self->loops->descend(parameters_at(self, each->first * length), gradients, size * length, self->step);
    adam_step gentler = self->step;
    gentler.kept = 1 - (1 - gentler.kept) * FACTOR_DECAY;
    self->loops->descend(parameters_at(self, each->first_factor * length), of_factors, count_factors(each) * length,
                         gentler);
}

static int16_t rounded(float number, int limit) {
    return (int16_t)(number > (float)limit    ? limit
                     : number < (float)-limit ? -limit
                                              : (int)(number + (number < 0 ? -0.5F : 0.5F)));
}

static void round_family(const trainer *self, const family *each, float *sum) {
    const fpl_weights *base = self->base;
    size_t length = self->row_length;
    size_t width = self->weights->summary.width;
    const float *factors = self->all.values + each->first_factor * length;
    for (size_t i = 0, at = each->first; i < (size_t)each->lines * each->columns; i++, at++) {
        memcpy(sum, self->all.values + at * length, length * sizeof *sum);
        self->loops->add(sum, factors, length);
        if (has_lines(each)) {
            self->loops->add(sum, factors + (1 + i / each->columns) * length, length);
            self->loops->add(sum, factors + (1 + each->lines + i % each->columns) * length, length);
        }
        for (size_t unit = 0; unit < base->summary.width; unit++)
            sum[unit] += (float)base->rows[at * width + unit] * (1.0F / ROW_UNIT);
        self->loops->quantise(sum, self->weights->own_rows + at * width, width);
        self->weights->tables[at] =
            (tapered){rounded((float)base->tables[at].middle + LOGIT * sum[width], MAX_EVALUATION),
                      rounded((float)base->tables[at].end + LOGIT * sum[width + 1], MAX_EVALUATION)};
    }
}

static void step_families(void *argument, size_t index) {
    trainer *self = argument;
    float *scratch = self->shards[index].scratch;
    for (size_t next; (next = self->families_begun++) < self->family_count;) {
        step_family(self, &self->families[next], scratch);
        round_family(self, &self->families[next], scratch + MOST_FACTORS * self->row_length);
    }
}

/* From -1 for the endgame's bucket to 1 for the middlegame's. */
static float lean_of(size_t bucket) {
    return 2 * (float)bucket / (OUTPUT_BUCKETS - 1) - 1;
}

/* An output has two parameters: its mean over the buckets, and how it leans towards the middlegame. */
static void step_outputs(trainer *self) {
    size_t count = 2 * (size_t)self->weights->summary.width;
    float *of_buckets = gather_gradients(self, self->weights->layout.count * self->row_length, count * OUTPUT_BUCKETS);
    float gradients[4 * FPL_MAX_NETWORK_WIDTH] = {0};
    for (size_t bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) {
        float lean = lean_of(bucket);
        for (size_t i = 0; i < count; i++) {
            gradients[i] += of_buckets[bucket * count + i];
            gradients[count + i] += of_buckets[bucket * count + i] * lean;
        }
    }
    memset(of_buckets, 0, count * OUTPUT_BUCKETS * sizeof *of_buckets);
    /* They have no base to decay to, so those of a network that is continued do not decay. */
    adam_step by = self->step;
    if (self->base->summary.width > 0) by.kept = 1;
    self->loops->descend(parameters_at(self, self->outputs_at), gradients, 2 * count, by);
    const float *values = self->all.values + self->outputs_at;
    for (size_t bucket = 0; bucket < OUTPUT_BUCKETS; bucket++) {
        float lean = lean_of(bucket);
        for (size_t i = 0; i < count; i++)
            self->weights->outputs[bucket * count + i] =
                rounded((values[i] + values[count + i] * lean) * OUTPUT_UNIT, MOST_OUTPUT);
    }
}

static void take_step(trainer *self) {
    self->families_begun = 0;
    run_jobs(self->options, self->shard_count, step_families, self);
    step_outputs(self);
}

/* The share of the time that is left. */
static float time_left(const trainer *self, uint64_t started, uint64_t deadline) {
    uint64_t now = learner_time(self->options);
    return deadline == NO_DEADLINE ? 1 : now >= deadline ? 0 : (float)(deadline - now) / (float)(deadline - started);
}

/* The rate rises while Adam's means settle, and then falls in a straight line. */
void fpli_train(trainer *self, training_plan plan) {
    uint64_t started = learner_time(self->options);
    uint64_t samples = plan.samples;
    uint64_t wanted = samples / USUAL_STEPS;
    self->batch_size = (size_t)(wanted < LEAST_BATCH  ? LEAST_BATCH
                                : wanted > MOST_BATCH ? MOST_BATCH
                                                      : wanted) /
                       self->shard_count;
    uint64_t steps = samples / (self->batch_size * self->shard_count) + 1;
    for (shard *each = self->shards; each < self->shards + self->shard_count; each++) {
        each->samples.first_game = plan.first_game;
        each->samples.lambda = plan.lambda;
        each->samples.count = 0;
    }
    float floor = EPSILON * EPSILON * (float)(self->batch_size * self->shard_count);
    self->step = (adam_step){0, 1, floor};
    take_step(self);
    for (uint64_t done = 0; done < steps && !is_time_to_stop(self->options, plan.deadline); done++) {
        uint64_t left = (steps - done) * self->batch_size;
        self->samples_left = left < SIZE_MAX ? (size_t)left : SIZE_MAX;
        run_jobs(self->options, self->shard_count, find_gradients, self);
        float by_steps = (float)(steps - done) / (float)steps;
        float by_time = time_left(self, started, plan.deadline);
        float rate = RATE * plan.boldness * (by_steps < by_time ? by_steps : by_time) *
                     (done < WARM_UP_STEPS ? (float)done / WARM_UP_STEPS : 1);
        self->step = (adam_step){rate, 1 - rate * DECAY, floor};
        take_step(self);
    }
}
