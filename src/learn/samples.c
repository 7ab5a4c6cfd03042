#include "learn/samples.h"

#include "base/logistic.h"
#include "base/memory.h"
#include "learn/jobs.h"

#include <string.h>

enum {
    BUFFER_BYTES = 16 << 20,
    MOST_SAMPLES = 1 << 16,
    LARGEST_SAMPLE = sizeof(sample) + 2 * sizeof(feature) * (MOST_PLACED + MOST_FOUND)
};

/* Neighbours in a game are much alike, so each visit takes only one position in so many. */
enum { TAKEN_ONE_IN = 4, MOST_BARREN_GAMES = 256 };

bool fpli_sampler_open(sampler *self, const game_store *games, fpl_position *start, const fpl_weights *weights,
                       uint64_t seed) {
    *self = (sampler){.games = games, .position = start, .random_state = scramble(seed)};
    self->tools = fpli_evaluator_new(weights, start->board.variant, 1, &games->allocator);
    self->buffer = fpli_resize(&games->allocator, NULL, BUFFER_BYTES, 1);
    self->places = fpli_resize(&games->allocator, NULL, MOST_SAMPLES, sizeof *self->places);
    return self->tools && self->buffer && self->places;
}

void fpli_sampler_close(sampler *self) {
    if (!self->games) return;
    fpli_free(&self->games->allocator, self->tools);
    fpli_free(&self->games->allocator, self->buffer);
    fpli_free(&self->games->allocator, self->places);
}

/* The lambda-return of temporal-difference learning, for White: a position's own score, blended with the later ones and
 * the result. What follows a random move says nothing of the position before it. */
static void find_targets(sampler *self, stored_game game) {
    float later = game.result == UNFINISHED ? -1 : (float)game.result / 2;
    for (size_t i = game.length; i-- > 0;) {
        scored_ply played = ply_of(game, i);
        float own = logistic((float)played.score / LOGIT);
        self->targets[i] = later = later < 0 || played.kind == PLY_EXPLORING ? own : own + self->lambda * (later - own);
    }
}

static size_t write_sample(sampler *self, sample *out, float target) {
    const board *now = &self->position->board;
    position_features found;
    fpli_list_features(self->tools, now, (unsigned)random_below(&self->random_state, 4), &found);
    out->turn = now->top->turn;
    out->target = out->turn == FPL_WHITE ? target : 1 - target;
    out->phase = (uint16_t)found.phase;
    feature *end = out->features;
    for (size_t side = 0; side < 2; side++) {
        const side_features *lists = &found.sides[side];
        memcpy(end, lists->added.items, lists->added.count * sizeof *end);
        memcpy(end + lists->added.count, lists->found.items, lists->found.count * sizeof *end);
        end += out->counts[side] = (uint16_t)(lists->added.count + lists->found.count);
    }
    return (size_t)((char *)end - (char *)out);
}

static bool has_room(const sampler *self, size_t used) {
    return used + LARGEST_SAMPLE <= BUFFER_BYTES && self->count < MOST_SAMPLES;
}

static size_t sample_game(sampler *self, stored_game game, size_t used) {
    board *now = &self->position->board;
    ply *start = now->top;
    find_targets(self, game);
    for (size_t i = 0; i < game.length && has_room(self, used); i++) {
        scored_ply played = ply_of(game, i);
        if (played.kind >= PLY_QUIET && random_below(&self->random_state, TAKEN_ONE_IN) == 0) {
            self->places[self->count++] = (uint32_t)used;
            used += write_sample(self, (sample *)(void *)(self->buffer + used), self->targets[i]);
        }
        (void)now->ops->play(now, played.move);
    }
    now->top = start;
    return used;
}

static void refill(sampler *self, size_t wanted) {
    size_t choices = self->games->count - self->first_game;
    for (size_t used = 0, barren = 0;
         choices > 0 && barren < MOST_BARREN_GAMES && self->count < wanted && has_room(self, used);) {
        size_t number = self->first_game + random_below(&self->random_state, choices);
        size_t before = used;
        used = sample_game(self, game_at(self->games->file + self->games->starts[number]), used);
        barren = used > before ? 0 : barren + 1;
    }
    for (size_t i = self->count; i > 1; i--) {
        size_t other = random_below(&self->random_state, i);
        uint32_t place = self->places[other];
        self->places[other] = self->places[i - 1];
        self->places[i - 1] = place;
    }
}

const sample *fpli_next_sample(sampler *self, size_t wanted) {
    if (self->count == 0) refill(self, wanted);
    if (self->count == 0) return NULL;
    for (size_t line = 0; self->count > 2 && line < 8; line++)
        PREFETCH(self->buffer + self->places[self->count - 3] + 64 * line);
    return (const sample *)(const void *)(self->buffer + self->places[--self->count]);
}
