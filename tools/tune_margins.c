/* Fits the search's margins by SPSA (simultaneous perturbation stochastic approximation). Each step moves every margin
 * up or down at random, plays a pair of games against the opposite choice, and leans towards the winner. usage:
 * tune_margins NODES_PER_MOVE PAIRS VARIANT... The variants take turns, and must share a column of
 * src/search/margins.h. It prints that column's new values. */
#include "learn/self_play.h"
#include "search/worker.h"

#include <fairply/catalog.h>
#include <fairply/notation.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_VARIANTS = 32, FIRST_VARIANT = 3 };

/* As shares of a margin: how far a trial is from it, and how far a lead of half a point moves it at first. */
#define PERTURBATION 0.3
#define FIRST_STEP 0.008

typedef struct arena {
    self_player player;
    fpl_weights *weights[2]; /* equal, but two, so that the games are a match */
} arena;

static bool open_arena(arena *self, const fpl_catalog *catalog, const char *name, const fpl_learner_options *options) {
    const fpl_variant *variant = NULL;
    fpl_position *start = NULL;
    bool is_open = fpl_catalog_find(catalog, name, strlen(name), &variant, NULL) == FPL_OK &&
                   fpl_position_new(&start, variant, NULL, NULL) == FPL_OK &&
                   fpl_weights_new(&self->weights[0], variant, NULL, NULL) == FPL_OK &&
                   fpl_weights_new(&self->weights[1], variant, NULL, NULL) == FPL_OK &&
                   fpli_self_player_open(&self->player, start, options, 0);
    fpl_position_free(start);
    if (!is_open) fprintf(stderr, "cannot play %s\n", name);
    return is_open;
}

static void take_step(arena *self, uint32_t nodes, double step_size, double margins[MARGIN_COUNT]) {
    int trials[2][MARGIN_COUNT];
    double signs[MARGIN_COUNT];
    for (size_t i = 0; i < MARGIN_COUNT; i++) {
        signs[i] = random_below(&self->player.random_state, 2) ? 1 : -1;
        trials[0][i] = (int)(margins[i] * (1 + signs[i] * PERTURBATION) + 0.5);
        trials[1][i] = (int)(margins[i] * (1 - signs[i] * PERTURBATION) + 0.5);
    }
    for (size_t side = 0; side < 2; side++) self->player.searches[side]->margins = trials[side];
    fpli_self_play(
        &self->player,
        &(play_order){{self->weights[0], self->weights[1]}, nodes, UINT64_MAX, 2, SIZE_MAX, NO_DEADLINE, true});
    double lead = (double)self->player.results[2] - (double)self->player.results[0];
    for (size_t i = 0; i < MARGIN_COUNT; i++) margins[i] *= 1 + step_size * lead * signs[i];
}

int main(int count, char **words) {
    static arena arenas[MOST_VARIANTS];
    static fpl_learner_options options;
    static fpl_catalog *catalog;
    long variants = count - FIRST_VARIANT;
    if (variants < 1 || variants > MOST_VARIANTS || fpl_catalog_new(&catalog, NULL, NULL) != FPL_OK) {
        fputs("usage: tune_margins NODES_PER_MOVE PAIRS VARIANT...\n", stderr);
        return EXIT_FAILURE;
    }
    for (long i = 0; i < variants; i++)
        if (!open_arena(&arenas[i], catalog, words[FIRST_VARIANT + i], &options)) return EXIT_FAILURE;

    double margins[MARGIN_COUNT];
    for (size_t i = 0; i < MARGIN_COUNT; i++) margins[i] = margins_for(arenas->player.position->board.variant)[i];
    uint32_t nodes = (uint32_t)strtoul(words[1], NULL, 10);
    long pairs = strtol(words[2], NULL, 10);
    for (long done = 0; done < pairs; done++)
        take_step(&arenas[done % variants], nodes, FIRST_STEP * (1 - 0.7 * (double)done / (double)pairs), margins);

#define QUOTE_MARGIN(name, calm, sharp) #name,
    static const char *const names[] = {MARGINS(QUOTE_MARGIN)};
    for (size_t i = 0; i < MARGIN_COUNT; i++) printf("%-26s %5.0f\n", names[i], margins[i]);
    return EXIT_SUCCESS;
}
