/* Fast games of the engine against itself, on one thread. */
#ifndef FPLI_LEARN_SELF_PLAY_H
#define FPLI_LEARN_SELF_PLAY_H

#include "learn/games.h"
#include "learn/jobs.h"

#include <fairply/search.h>

/* With two different weights, each opening is played with both colours, and no move after it is random. */
typedef struct play_order {
    const fpl_weights *weights[2];
    uint32_t nodes_per_move;
    uint64_t nodes, games; /* no opening is begun after either many */
    size_t bytes;          /* nor once the games take this many */
    uint64_t deadline;     /* cuts a game short */
    bool is_exact;         /* a search stops at `nodes_per_move`; otherwise it finishes the depth that passes them */
} play_order;

typedef struct self_player {
    const fpl_learner_options *options;
    fpl_position *position; /* at the start between games, with room for the longest */
    fpl_search *searches[2];
    uint64_t random_state;

    /* Of the last order. */
    uint8_t *games;
    size_t length, capacity;
    uint64_t nodes, played;
    uint64_t results[3]; /* by the half points of the first weights */
    fpl_status status;
} self_player;

/* Close it in either case. */
bool fpli_self_player_open(self_player *self, const fpl_position *start, const fpl_learner_options *options,
                           size_t number);
void fpli_self_player_close(self_player *self);

void fpli_self_play(self_player *self, const play_order *order);

#endif
