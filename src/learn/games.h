/* The games that weights are fitted to. They are held as their file has them: a header, each game, and a checksum.
 * A game is its number of plies and its result, then each move with its flags and score. */
#ifndef FPLI_LEARN_GAMES_H
#define FPLI_LEARN_GAMES_H

#include "base/bytes.h"
#include "position/position.h"

enum { GAME_HEADER_BYTES = 3, PLY_BYTES = 6, MOST_GAME_PLIES = 4000 };

/* The first three are White's half points. */
typedef enum game_result { BLACK_WON, DRAWN, WHITE_WON, UNFINISHED } game_result;

typedef enum ply_kind {
    PLY_UNSEARCHED, /* a random move of the opening */
    PLY_NOISY,      /* the position's score rests on a check or a capture, so no evaluation could give it */
    PLY_QUIET,
    PLY_EXPLORING /* quiet too, but a random move was played instead of the best */
} ply_kind;

typedef struct scored_ply {
    fpl_move move;
    ply_kind kind;
    int score; /* for White, before the move */
} scored_ply;

typedef struct stored_game {
    size_t length;
    game_result result;
    const uint8_t *plies;
} stored_game;

static inline stored_game game_at(const uint8_t *bytes) {
    return (stored_game){bytes[0] | (size_t)bytes[1] << 8, (game_result)bytes[2], bytes + GAME_HEADER_BYTES};
}

static inline size_t bytes_of_game(size_t plies) {
    return GAME_HEADER_BYTES + plies * PLY_BYTES;
}

static inline scored_ply ply_of(stored_game game, size_t number) {
    byte_reader bytes = {game.plies + number * PLY_BYTES, PLY_BYTES, 0};
    uint32_t flagged = (uint32_t)take_integer(&bytes, 4);
    return (scored_ply){flagged & 0x3FFFFFFF, (ply_kind)(flagged >> 30), take_int16(&bytes)};
}

static inline void put_ply(byte_writer *out, scored_ply played) {
    put_integer(out, played.move | (uint32_t)played.kind << 30, 4);
    put_integer(out, (uint16_t)played.score, 2);
}

typedef struct game_store {
    fpl_allocator allocator;
    uint8_t *file;
    size_t length, capacity; /* of the header and the games */
    size_t *starts;          /* where each game is, the oldest first */
    size_t count, starts_capacity;
    uint64_t plies;
} game_store;

/* Close it in either case. */
bool fpli_games_open(game_store *self, const fpl_position *start, size_t bytes, const fpl_allocator *allocator);
void fpli_games_close(game_store *self);

/* Adds whole games, and drops the oldest as needed. False for lack of memory, with nothing changed. */
bool fpli_games_add(game_store *self, const uint8_t *games, size_t length);

const uint8_t *fpli_games_write(game_store *self, size_t *length);

/* Replays every game on `start`, and leaves that as it was. */
fpl_status fpli_games_read(game_store *self, fpl_position *start, const uint8_t *file, size_t length, fpl_error *error);

#endif
