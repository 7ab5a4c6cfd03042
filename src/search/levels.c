/* The levels, and the ratings between them. */
#include "search/worker.h"

typedef struct rated_handicap {
    uint32_t elo;
    handicap handicap;
} rated_handicap;

/* The first and last rows are no levels, but end the range of ratings. The highest level has no handicap, and its row
 * is the limit at which it was rated. docs/engine.md has the method. */
static const rated_handicap ladder[FPL_MAX_LEVEL + 2] = {
    {FPL_MIN_ELO, {1, 500, 200}}, {900, {1, 300, 128}},   {1350, {60, 200, 64}},  {1700, {150, 140, 28}},
    {1850, {300, 100, 10}},       {1900, {600, 70, 3}},   {2000, {1500, 50, 0}},  {2150, {3500, 35, 0}},
    {2200, {8000, 22, 0}},        {2250, {20000, 12, 0}}, {2450, {100000, 0, 0}}, {FPL_MAX_ELO, {1000000, 0, 0}},
};

uint32_t fpl_level_elo(uint32_t level) {
    return level >= 1 && level <= FPL_MAX_LEVEL ? ladder[level].elo : 0;
}

static uint32_t part_way(uint32_t from, uint32_t to, const rated_handicap *below, uint32_t elo) {
    return (from * (below[1].elo - elo) + to * (elo - below->elo)) / (below[1].elo - below->elo);
}

handicap fpli_handicap_of(uint32_t level, uint32_t elo) {
    if (elo == 0 && (level == 0 || level == FPL_MAX_LEVEL)) return (handicap){0};
    if (elo == 0) return ladder[level].handicap;
    const rated_handicap *below = ladder;
    while (below[1].elo < elo) below++;
    const handicap *weaker = &below->handicap;
    const handicap *stronger = &below[1].handicap;
    return (handicap){part_way(weaker->nodes, stronger->nodes, below, elo),
                      (uint16_t)part_way(weaker->misjudging, stronger->misjudging, below, elo),
                      (uint8_t)part_way(weaker->overlooking, stronger->overlooking, below, elo)};
}
