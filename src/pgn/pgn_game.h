#ifndef FPLI_PGN_PGN_GAME_H
#define FPLI_PGN_PGN_GAME_H

#include "position/position.h"

#include <fairply/pgn.h>

enum { MAX_TAGS = 1024 };

typedef struct pgn_tag {
    char *name, *value;
} pgn_tag;

struct fpl_pgn_game {
    fpl_position *line;
    pgn_tag *tags;
    size_t tag_count, tag_capacity;
};

#endif
